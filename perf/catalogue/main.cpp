// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "../harness/parallel.hpp"
#include "../harness/parts_on.hpp"
#include "opencl.hpp"

#include <boost/compute/distributed/all_devices.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdio>
#include <future>
#include <iostream>
#include <numeric>
#include <set>
#include <stdexcept>

// Times the algorithms that perf/run leaves out, each beside its peer, on one device at a time, and
// then on several parts of that device. Our result must be the peer's, and the same on all parts.

namespace catalogue {
namespace {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

number scrambled(std::uint64_t x)
{
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 32) * 0xd1342543de82ef95;
    return number(x >> 33);
}

host_arrays make_inputs(std::size_t n)
{
    host_arrays all(array_count);
    const std::function<number(std::size_t)> element[] = {
        scrambled,
        [](std::size_t i) { return scrambled(i) % 16; },
        [n](std::size_t i) { return number(i % (n / 2) * 2 + scrambled(i) % 3); },
        [](std::size_t i) { return number(i); },
        [n](std::size_t i) { return number(i * 0x9e3779b1 % n); },
        scrambled,
        scrambled};
    std::vector<std::future<void>> filling;
    for (std::size_t k = 0; k < all.size(); ++k) {
        filling.push_back(std::async(std::launch::async, [&, k] {
            all[k].resize(n);
            std::generate(all[k].begin(), all[k].end(),
                          [&, i = std::size_t(0)]() mutable { return element[k](i++); });
        }));
    }
    for (std::future<void> &each : filling) {
        each.get();
    }
    return all;
}

/// Reads arrays that no library uses. A large cache would otherwise keep much of what a library's
/// own `reset` has copied, but only if that copy's stores went through the cache.
void clear_caches(const host_arrays &inputs)
{
    std::atomic<number> total{0};
    for (const array each : {keys, tied, halves}) {
        const number *const first = inputs[each].data();
        perf::for_each_block(inputs[each].size(), [&](std::size_t begin, std::size_t end) {
            total += std::accumulate(first + begin, first + end, number(0));
        });
    }
}

/// One library's form of an algorithm.
struct entrant
{
    const contender *library;
    std::string name;
    double milliseconds = 0;
    std::array<std::uint64_t, 3> answer{};
};

/// Where a part of the outputs or their order is unspecified, the checksums leave it out.
void take_checksums(entrant &each, std::size_t n)
{
    const std::string &name = each.name;
    const bool has_end = name == "unique_by_key" || name.rfind("top_k", 0) == 0;
    const std::size_t count = has_end ? each.answer[0] : name == "nth_element" ? n / 2 : n;
    const bool ordered = name != "nth_element" && name != "random_shuffle";
    each.answer[1] = each.library->checksum(out, count, ordered);
    each.answer[2] = each.library->checksum(out2, count, true);
}

/// Keeps the best of two to thirty warm runs of each. They take turns, so that noise hits all
/// alike.
void measure(std::array<entrant, 4> &all, const host_arrays &inputs, bool is_cpu)
{
    for (int run = 0; run <= 30; ++run) {
        for (entrant &each : all) {
            if (run > 2 && each.milliseconds * run > 150) {
                continue;
            }
            const bool is_sorted = each.name == "inplace_merge" || each.name == "unique_by_key";
            each.library->reset(is_sorted ? halves : keys, places);
            if (is_cpu) {
                clear_caches(inputs);
            }
            const auto begin = std::chrono::steady_clock::now();
            each.answer[0] = each.library->jobs.at(each.name)();
            const std::chrono::duration<double, std::milli> time =
                std::chrono::steady_clock::now() - begin;
            each.milliseconds = run <= 1 ? time.count() : std::min(each.milliseconds, time.count());
            if (run == 2) {
                take_checksums(each, inputs[keys].size());
            }
        }
    }
}

/// The answer of a selection, from the host.
std::uint64_t selected_on_host(const std::string &name, const host_arrays &inputs)
{
    const std::vector<number> &all = inputs[name.find("tied") != std::string::npos ? tied : keys];
    const bool is_nth = name == "nth_element";
    std::vector<number> chosen =
        is_nth ? all : std::vector<number>(std::stoul(name.substr(name.rfind(':') + 1)));
    if (is_nth) {
        std::nth_element(chosen.begin(), chosen.begin() + long(all.size() / 2), chosen.end());
        chosen.resize(all.size() / 2);
    } else {
        std::partial_sort_copy(all.begin(), all.end(), chosen.begin(), chosen.end(),
                               std::greater<>());
    }
    return std::inner_product(
        chosen.begin(), chosen.end(), inputs[ascending].begin(), std::uint64_t(0), std::plus<>(),
        [&](number value, number index) { return digest{!is_nth}(index, value); });
}

/// Returns whether all results were right.
bool time_device(const bc::device &device, unsigned log2_size, const std::set<std::string> &wanted)
{
    const bool is_cpu = dc::detail::is_cpu(device);
    const std::size_t n = std::size_t(1) << log2_size;
    const host_arrays inputs = make_inputs(n);
    const dc::command_queue q = bc::context(device);
    std::vector<bc::buffer> buffers;
    const contender ours = on_library(inputs, q, buffers);
    std::vector<bc::buffer> unused;
    const contender shared = on_library(inputs, perf::parts_on(device, 1, 4), unused);
    const contender separate =
        on_library(inputs, perf::parts_on(device, is_cpu ? 4 : 2, 1), unused);
    std::vector<contender> peers;
    if (!is_cpu) {
        peers.push_back(on_boost_compute(ours, buffers, q.get(0)));
    }
#ifdef BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA
    if (device.platform().name() == "NVIDIA CUDA") {
        peers.push_back(on_thrust(inputs));
    }
#endif
#ifdef BOOST_COMPUTE_DISTRIBUTED_PERF_TBB
    if (is_cpu) {
        peers.push_back(on_standard_library(inputs));
    }
#endif
    std::printf("%s, 2^%u elements: our ms, the peer's, the ratio, and our ms on four queues "
                "and in %s contexts\n",
                device.name().c_str(), log2_size, is_cpu ? "four" : "two");
    bool right = true;
    for (const auto &entry : ours.jobs) {
        const std::string &name = entry.first;
        const auto peer = std::find_if(peers.begin(), peers.end(), [&](const contender &each) {
            return each.jobs.count(name) != 0;
        });
        const bool selects = name == "nth_element" || name.rfind("top_k", 0) == 0;
        if ((!wanted.empty() && wanted.count(name) == 0) || name == "sort" || name == "reduce") {
            continue;
        }
        // An algorithm with no peer stands beside our own sort or reduce.
        const std::string yardstick = peer != peers.end()     ? name
                                      : name == "nth_element" ? "sort"
                                                              : "reduce";
        std::array<entrant, 4> all{{{&ours, name},
                                    {peer != peers.end() ? &*peer : &ours, yardstick},
                                    {&shared, name},
                                    {&separate, name}}};
        measure(all, inputs, is_cpu);
        const auto &[own, other, on_queues, in_contexts] = all;
        const bool agrees =
            (peer != peers.end() ? own.answer == other.answer
                                 : !selects || own.answer[1] == selected_on_host(name, inputs)) &&
            on_queues.answer == own.answer && in_contexts.answer == own.answer;
        std::printf("%-26s %9.3f %9.3f %6.2f %9.3f %9.3f  %s%s\n", name.c_str(), own.milliseconds,
                    other.milliseconds, own.milliseconds / other.milliseconds,
                    on_queues.milliseconds, in_contexts.milliseconds,
                    (peer != peers.end() ? peer->name : "our " + yardstick).c_str(),
                    agrees ? "" : "  THE RESULTS DIFFER");
        std::fflush(stdout);
        right = right && agrees;
    }
    return right;
}

} // namespace
} // namespace catalogue

int main(int argc, char **argv)
try {
    const std::string usage =
        "usage: perf_catalogue gpu|cpu 17..30 [ALGORITHM...], for 2^17 to 2^30 elements";
    const std::string kind = argc > 2 ? argv[1] : "";
    const long log2_size = argc > 2 ? std::strtol(argv[2], nullptr, 10) : 0;
    if ((kind != "gpu" && kind != "cpu") || log2_size < 17 || log2_size > 30) {
        throw std::invalid_argument(usage);
    }
    const auto devices =
        boost::compute::distributed::all_devices([&](const boost::compute::device &each) {
            return boost::compute::distributed::detail::is_cpu(each) == (kind == "cpu");
        });
    return catalogue::time_device(devices.get_device(0), unsigned(log2_size),
                                  {argv + 3, argv + argc})
               ? 0
               : 1;
} catch (const std::exception &error) {
    std::cerr << "perf_catalogue: " << error.what() << '\n';
    return 1;
}
