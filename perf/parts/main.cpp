// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Times every algorithm that moves data on several parts, beside its floor: the time on one part,
// plus the bytes that must change context over the pinned upload rate.

#include "../harness/parts_on.hpp"
#include "link_model.hpp"
#include "workload.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <iostream>
#include <set>
#include <stdexcept>
#include <thread>

namespace parts {
namespace {

using perf::parts_on;

const char *const usage =
    "usage: perf_parts [--log2_size=16..30] [gpu] [cpu] [model] [WORKLOAD...]\n"
    "The default is gpu at 2^28 elements and cpu at 2^26, with all workloads.\n"
    "model simulates 2, 4 and 8 GPUs, and runs alone.\n";

struct options
{
    unsigned log2_size = 0;
    std::set<std::string> settings;
    std::vector<workload> workloads;
};

options parse(const std::vector<std::string> &words)
{
    const std::vector<workload> known = all_workloads();
    options result;
    for (const std::string &word : words) {
        const char *const end = word.data() + word.size();
        const auto found = std::find_if(known.begin(), known.end(),
                                        [&](const workload &each) { return each.name == word; });
        if (found != known.end()) {
            result.workloads.push_back(*found);
        } else if (word == "gpu" || word == "cpu" || word == "model") {
            result.settings.insert(word);
        } else if (word.rfind("--log2_size=", 0) != 0 ||
                   std::from_chars(word.data() + 12, end, result.log2_size).ptr != end ||
                   result.log2_size < 16 || result.log2_size > 30) {
            throw std::invalid_argument("does not know \"" + word + "\"\n" + usage);
        }
    }
    result.settings =
        result.settings.empty() ? std::set<std::string>{"gpu", "cpu"} : result.settings;
    result.workloads = result.workloads.empty() ? known : result.workloads;
    return result;
}

double milliseconds(const std::function<void()> &run)
{
    const auto start = std::chrono::steady_clock::now();
    run();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
        .count();
}

using stopwatch = std::function<double(const std::function<void()> &)>;

/// The best of some warm runs, in ms.
double best_time(const std::function<void()> &prepare, const std::function<void()> &run,
                 const stopwatch &watch = milliseconds, int runs = 5)
{
    double best = 0;
    for (int i = 0; i <= runs; ++i) {
        prepare();
        const double time = watch(run);
        best = i <= 1 ? time : std::min(best, time);
    }
    return best;
}

double checked_time(const workload &job, const arrays<numbers> &in, const reference &right,
                    const dc::execution_policy &q, const stopwatch &watch = milliseconds,
                    int runs = 5)
{
    operands o(in, q);
    const auto &run = q.get_queue().size() == 1 && job.on_one_part ? job.on_one_part : job.run;
    const double time = best_time(
        [&] {
            if (job.prepare) {
                job.prepare(o);
            }
        },
        [&] { run(o); }, watch, runs);
    if (job.result(o) != right.result) {
        throw std::runtime_error("wrong result: " + job.name + " on " +
                                 std::to_string(q.get_queue().size()) + " parts");
    }
    return time;
}

reference solve(const workload &job, const arrays<numbers> &in, unsigned log2_size,
                unsigned log2_contexts)
{
    reference right{std::size_t(1) << log2_contexts, log2_size - log2_contexts};
    right.result.reserve(in.keys.size());
    job.solve(in, right);
    return right;
}

/// Calls `time` with each workload and its reference. A few references are worked out at once, but
/// never beside a timed run.
void for_each_solved(const options &given, const arrays<numbers> &in, unsigned log2_size,
                     unsigned log2_contexts,
                     const std::function<void(const workload &, const reference &)> &time)
{
    const std::size_t batch = std::clamp(std::thread::hardware_concurrency(), 1U, 12U);
    for (std::size_t first = 0; first < given.workloads.size(); first += batch) {
        std::vector<std::future<reference>> solved;
        for (std::size_t i = first; i < std::min(first + batch, given.workloads.size()); ++i) {
            solved.push_back(std::async(std::launch::async, [&, i] {
                return solve(given.workloads[i], in, log2_size, log2_contexts);
            }));
        }
        for (const std::future<reference> &each : solved) {
            each.wait();
        }
        for (std::size_t i = 0; i < solved.size(); ++i) {
            time(given.workloads[first + i], solved[i].get());
        }
    }
}

/// The bytes per ms.
double pinned_upload_rate(const dc::command_queue &gpu, std::size_t size)
{
    const std::vector<cl_uint, dc::pinned_allocator<cl_uint>> pinned(size, 1, gpu);
    dc::vector<cl_uint> target(size, gpu);
    return double(size * sizeof(cl_uint)) /
           best_time([] {}, [&] { dc::copy(pinned, target, gpu); });
}

/// The bytes per ms in each direction, while a plain download and a plain upload run at once. Two
/// contexts on one GPU share its link in this way.
double duplex_rate(const dc::command_queue &two, std::size_t size)
{
    const std::size_t bytes = size * sizeof(cl_uint);
    std::vector<cl_uint, dc::pinned_allocator<cl_uint>> down(size, 1, two), up(size, 1, two);
    const bc::buffer from(two.get_context(0), bytes), to(two.get_context(1), bytes);
    return double(bytes) /
           best_time([] {},
                     [&] {
                         two.get(0).enqueue_read_buffer_async(from, 0, bytes, down.data());
                         two.get(0).flush();
                         two.get(1).enqueue_write_buffer(to, 0, bytes, up.data());
                         two.get(0).finish();
                     });
}

/// Copies the half of a vector that is on one device to the half of another that is on the other.
void time_gpu_with_cpu(const dc::command_queue &gpu, const bc::device &cpu, const numbers &host,
                       double rate)
{
    dc::command_queue both =
        dc::context(std::vector<bc::context>{gpu.get_context(0), bc::context(cpu)});
    both.set_weights(dc::equal_weights);
    const dc::vector<cl_uint> from(host, both);
    dc::vector<cl_uint> to(host.size(), 0, both);
    const auto half = long(host.size() / 2);
    for (const long first : {0L, half}) {
        const double time = best_time(
            [] {},
            [&] { dc::copy_n(from.begin() + first, half, to.begin() + (half - first), both); });
        std::printf("copy from the %s: %.2f ms, %.0f%% of the pinned rate\n",
                    first == 0 ? "GPU to the CPU" : "CPU to the GPU", time,
                    100 * double(half * sizeof(cl_uint)) / time / rate);
    }
    numbers swapped(host.size());
    dc::copy(to, swapped, both);
    std::rotate(swapped.begin(), swapped.begin() + half, swapped.end());
    if (swapped != host) {
        throw std::runtime_error("wrong result: copy between the GPU and the CPU");
    }
}

void time_gpu(const options &given, const bc::device &device, const std::vector<bc::device> &cpus)
{
    const unsigned log2_size = given.log2_size != 0 ? given.log2_size : 28;
    const arrays<numbers> in = make_inputs(log2_size);
    const dc::command_queue one = parts_on(device, 1, 1), four = parts_on(device, 1, 4),
                            two = parts_on(device, 2, 1);
    const double rate = pinned_upload_rate(one, in.keys.size());
    std::printf("%s, 2^%u elements, ms; pinned upload at %.1f GB/s, or %.1f beside a download\n",
                device.name().c_str(), log2_size, rate / 1e6,
                duplex_rate(two, in.keys.size()) / 1e6);
    std::printf("%-20s %9s | %9s %6s | %9s %9s %9s %6s\n", "", "one part", "4 queues", "ratio",
                "2 contexts", "MiB moved", "floor", "ratio");
    for_each_solved(given, in, log2_size, 1, [&](const workload &job, const reference &right) {
        const double alone = checked_time(job, in, right, one);
        const double shared = checked_time(job, in, right, four);
        const double separate = checked_time(job, in, right, two);
        const double floor = alone + double(right.bytes) / rate;
        std::printf("%-20s %9.2f | %9.2f %6.2f | %10.2f %9zu %9.2f %6.2f\n", job.name.c_str(),
                    alone, shared, shared / alone, separate, right.bytes >> 20, floor,
                    separate / floor);
        std::fflush(stdout);
    });
    if (!cpus.empty()) {
        time_gpu_with_cpu(one, cpus.front(), in.order, rate);
    }
}

void time_cpu(const options &given, const bc::device &device)
{
    const unsigned log2_size = given.log2_size != 0 ? given.log2_size : 26;
    const arrays<numbers> in = make_inputs(log2_size);
    const dc::command_queue one = parts_on(device, 1, 1), four = parts_on(device, 4, 1);
    std::printf("%s, %u cores, 2^%u elements, ms\n", device.name().c_str(), device.compute_units(),
                log2_size);
    std::printf("%-20s %9s | %9s %9s %6s\n", "", "one part", "4 contexts", "MiB moved", "ratio");
    for_each_solved(given, in, log2_size, 2, [&](const workload &job, const reference &right) {
        const double alone = checked_time(job, in, right, one, milliseconds, 3);
        const double separate = checked_time(job, in, right, four, milliseconds, 3);
        std::printf("%-20s %9.2f | %10.2f %9zu %6.2f\n", job.name.c_str(), alone, separate,
                    right.bytes >> 20, separate / alone);
        std::fflush(stdout);
    });
}

/// 2^22 real elements stand for the size that is asked for.
void time_model(const options &given, const bc::device &device)
{
    if (!link_model::is_loaded()) {
        throw std::runtime_error("the model needs an OpenCL loader with layers");
    }
    const unsigned log2_size = given.log2_size != 0 ? given.log2_size : 28;
    const unsigned log2_real = std::min(log2_size, 22U);
    link_model::machine rates;
    rates.scale = double(1U << (log2_size - log2_real));
    const stopwatch watch = [&](const std::function<void()> &run) {
        link_model::start(rates);
        run();
        return 1e3 * link_model::now();
    };
    const arrays<numbers> in = make_inputs(log2_real);
    std::vector<dc::execution_policy> machines;
    for (const int gpus : {1, 2, 4, 8}) {
        const dc::command_queue queue = parts_on(device, gpus, 1);
        dc::detail::retune(queue, rates.tuning());
        machines.push_back(dc::execution_policy(queue).kernels(dc::kernel_kind::gpu));
    }
    std::printf("A model: 2^%u elements, kernels at %.0f GB/s, links at %.0f GB/s; ms on 1, 2, 4 "
                "and 8 GPUs\n",
                log2_size, rates.kernel_rate / 1e9, rates.link_rate / 1e9);
    for (const workload &job : given.workloads) {
        if (!job.streams) {
            continue;
        }
        const reference right = solve(job, in, log2_real, 0);
        std::string exchanges;
        std::printf("%-20s", job.name.c_str());
        for (const dc::execution_policy &q : machines) {
            double exchange = 0;
            const stopwatch with_exchange = [&](const std::function<void()> &run) {
                const double time = watch(run);
                exchange = link_model::exchange_time();
                return time;
            };
            std::printf(" %9.2f", checked_time(job, in, right, q, with_exchange, 1));
            const double share = double(in.keys.size() * sizeof(cl_uint)) * rates.scale /
                                 double(q.get_queue().size());
            exchanges +=
                q.get_queue().size() > 1
                    ? " " + std::to_string(exchange / (share / rates.link_rate)).substr(0, 4)
                    : "";
        }
        std::printf("%s\n", job.name == "sort"
                                ? ("   exchange over one share on one link:" + exchanges).c_str()
                                : "");
        std::fflush(stdout);
    }
}

void run(const options &given)
{
    if (given.settings.count("model") != 0) {
        // The loader reads this when it is first asked for the platforms.
        setenv("OPENCL_LAYERS", LINK_MODEL_LIBRARY, 1);
    }
    std::vector<bc::device> gpus;
    std::vector<bc::device> cpus;
    for (const bc::device &each : bc::system::devices()) {
        (dc::detail::is_cpu(each) ? cpus : gpus).push_back(each);
    }
    if (given.settings.count("model") != 0) {
        time_model(given, (cpus.empty() ? gpus : cpus).at(0));
        return;
    }
    for (const std::string &setting : given.settings) {
        if ((setting == "gpu" ? gpus : cpus).empty()) {
            std::printf("skipped: there is no %s\n", setting.c_str());
        } else if (setting == "gpu") {
            time_gpu(given, gpus.front(), cpus);
        } else {
            time_cpu(given, cpus.front());
        }
    }
}

} // namespace
} // namespace parts

int main(int argc, char **argv)
try {
    parts::run(parts::parse({argv + 1, argv + argc}));
} catch (const std::exception &error) {
    std::cerr << "perf_parts: " << error.what() << '\n';
    return 1;
}
