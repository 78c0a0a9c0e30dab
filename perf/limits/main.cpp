// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Shows on each device how time and memory grow from the benchmark's size to ten times that, and
// that a process does not grow with its number of calls. Every element of every result is checked.

#include <boost/compute/distributed.hpp>

#include "harness/buffer_meter.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;

namespace limits {

using numbers = dc::vector<cl_uint>;

/// Element i of the input is i times `spread`, which `unspread` undoes, modulo 2^32.
constexpr cl_uint spread = 2654435761U;
constexpr cl_uint unspread = 244002641U;
static_assert(spread * unspread == 1);

constexpr cl_uint half = 1U << 31;
constexpr cl_uint run_length = 100;

void require(bool right)
{
    if (!right) {
        throw std::runtime_error("a result is wrong");
    }
}

/// Asks `is_next` about each element in turn, on the host.
template<class Check>
void check_elements(const numbers &all, const dc::command_queue &q, Check is_next)
{
    std::vector<cl_uint> block(std::size_t(1) << 24);
    for (std::size_t begin = 0; begin < all.size(); begin += block.size()) {
        block.resize(std::min(block.size(), all.size() - begin));
        dc::copy(dc::views::slice(all, begin, begin + block.size()), block, q);
        require(std::all_of(block.begin(), block.end(), std::ref(is_next)));
    }
}

void fill_input(numbers &x, const dc::command_queue &q)
{
    dc::iota(x, 0U, q);
    dc::transform(x, x, _1 * spread, q);
}

/// The best of three runs after one that builds, in milliseconds. Each starts from a fresh input.
double best_of_three(numbers &x, const dc::command_queue &q, const std::function<void()> &run)
{
    std::vector<double> times;
    while (times.size() < 4) {
        fill_input(x, q);
        const auto start = std::chrono::steady_clock::now();
        run();
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        times.push_back(time.count());
    }
    return *std::min_element(times.begin() + 1, times.end());
}

double time_transform(numbers &x, const dc::command_queue &q)
{
    const double time = best_of_three(x, q, [&] { dc::transform(x, x, _1 * unspread, q); });
    check_elements(x, q, [i = 0U](cl_uint each) mutable { return each == i++; });
    return time;
}

double time_reduce(numbers &x, const dc::command_queue &q)
{
    cl_uint sum = 0;
    const double time = best_of_three(x, q, [&] { sum = dc::reduce(x, 0U, q); });
    require(sum == cl_uint(cl_ulong(x.size()) * (x.size() - 1) / 2 * spread));
    return time;
}

double time_scan(numbers &x, const dc::command_queue &q)
{
    const double time = best_of_three(x, q, [&] { dc::inclusive_scan(x, x, q); });
    check_elements(
        x, q, [i = 0U, sum = 0U](cl_uint each) mutable { return each == (sum += i++ * spread); });
    return time;
}

double time_copy_if(numbers &x, const dc::command_queue &q)
{
    numbers kept(q);
    const double time = best_of_three(x, q, [&] { dc::copy_if(x, dc::into(kept), _1 < half, q); });
    cl_uint i = 0;
    const std::size_t size = x.size();
    const auto skip = [&] {
        while (i < size && i * spread >= half) {
            ++i;
        }
    };
    check_elements(kept, q, [&](cl_uint each) {
        skip();
        return each == i++ * spread;
    });
    skip();
    require(i == size);
    return time;
}

double time_reduce_by_key(numbers &x, const dc::command_queue &q)
{
    numbers keys(x.size(), q);
    numbers heads(q);
    numbers sums(q);
    dc::iota(keys, 0U, q);
    dc::transform(keys, keys, _1 / run_length, q);
    const double time = best_of_three(
        x, q, [&] { dc::reduce_by_key(keys, x, dc::into(heads), dc::into(sums), q); });
    require(heads.size() == (x.size() + run_length - 1) / run_length);
    check_elements(heads, q, [key = 0U](cl_uint each) mutable { return each == key++; });
    check_elements(sums, q, [first = cl_ulong(0), size = x.size()](cl_uint each) mutable {
        const cl_ulong count = std::min<cl_ulong>(run_length, size - first);
        const cl_ulong sum = first * count + count * (count - 1) / 2;
        first += count;
        return each == cl_uint(sum * spread);
    });
    return time;
}

double time_sort(numbers &x, const dc::command_queue &q)
{
    const double time = best_of_three(x, q, [&] { dc::sort(x, q); });
    // The input's elements all differ, so these are all of them if they rise and are among them.
    check_elements(x, q, [least = cl_ulong(0), size = x.size()](cl_uint each) mutable {
        return std::exchange(least, cl_ulong(each) + 1) <= each && each * unspread < size;
    });
    return time;
}

void print_growth(const dc::command_queue &q, std::size_t size)
{
    using workload = double (*)(numbers &, const dc::command_queue &);
    const std::pair<const char *, workload> workloads[] = {
        {"transform", time_transform},         {"reduce", time_reduce},
        {"inclusive_scan", time_scan},         {"copy_if", time_copy_if},
        {"reduce_by_key", time_reduce_by_key}, {"sort", time_sort}};
    std::printf("  %-15zu %10s %10s %6s   peak bytes an element\n", size, "ms", "ms, 10x", "ratio");
    for (const auto &[name, run] : workloads) {
        std::vector<double> times;
        std::vector<double> peaks;
        for (const std::size_t count : {size, 10 * size}) {
            q.trim();
            const perf::buffer_meter meter;
            numbers x(count, q);
            times.push_back(run(x, q));
            peaks.push_back(double(meter.peak_bytes()) / double(count));
        }
        std::printf("  %-15s %10.2f %10.2f %6.2f   %6.2f %6.2f\n", name, times[0], times[1],
                    times[1] / times[0], peaks[0], peaks[1]);
        std::fflush(stdout);
    }
}

long resident_kibibytes()
{
    long pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

void print_drift(const dc::command_queue &q)
{
    const auto run = [&](int calls) {
        for (int i = 0; i < calls / 4; ++i) {
            numbers x(1000, q);
            dc::iota(x, 0U, q);
            dc::inclusive_scan(x, x, q);
            require(dc::reduce_async(x, 0U, q).get() == 999U * 1000 * 1001 / 6);
        }
        return resident_kibibytes();
    };
    const long before = run(4000);
    std::printf("  resident memory grows by %ld KiB over 100,000 calls\n", run(100000) - before);
}

} // namespace limits

int main(int argc, char *argv[])
try {
    const std::string mode = argc > 1 ? argv[1] : "";
    const std::string power = argc > 2 ? argv[2] : "";
    const bool is_power = power.size() == 2 && power >= "10" && power <= "28" &&
                          power.find_first_not_of("0123456789") == std::string::npos;
    if (!(argc == 2 && mode == "calls") && !(mode == "sizes" && argc == (is_power ? 3 : 2))) {
        std::fprintf(stderr, "usage: perf_limits sizes [POWER]\n"
                             "       perf_limits calls\n"
                             "The sizes are 2^POWER and ten times that. POWER is from 10 to 28;\n"
                             "unless given, 28 on a GPU and 27 on a CPU.\n");
        return 2;
    }
    const dc::command_queue all = dc::all_devices();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const bc::device &device = all.get_device(i);
        const bool gpu = (device.type() & bc::device::gpu) != 0;
        const dc::command_queue q(all.get(i));
        std::printf("%s\n", device.name().c_str());
        if (mode == "calls") {
            limits::print_drift(q);
        } else {
            limits::print_growth(q, std::size_t(1) << (is_power ? std::stoi(power)
                                                       : gpu    ? 28
                                                                : 27));
        }
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "perf_limits: %s\n", error.what());
    return 1;
}
