// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Usage: perf_functions [LOG2_SIZE]
//
// Calls whose speed on a CPU depends on what its compiler makes of a function: on one part, on four
// queues and in two contexts, beside the same in C++.

#include "../harness/parts_on.hpp"
#include "host.hpp"

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

namespace functions {
namespace {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using step = std::function<void()>;

constexpr std::size_t columns = 4096;

/// The best of five runs, in ms.
double best_time(const step &reset, const step &run)
{
    double best = INFINITY;
    for (int i = 0; i < 5; ++i) {
        reset();
        const auto begin = std::chrono::steady_clock::now();
        run();
        const std::chrono::duration<double, std::milli> taken =
            std::chrono::steady_clock::now() - begin;
        best = std::min(best, taken.count());
    }
    return best;
}

/// Times `peer(input, data)` and `ours(input, data, queue)`, where `data` begins as a copy of the
/// input. They must leave the same in it, in the same order unless `any_order`.
template<class T, class Peer, class Ours>
void compare(const char *name, const std::vector<dc::command_queue> &queues,
             const std::vector<T> &input, const Peer &peer, const Ours &ours,
             bool any_order = false)
{
    std::vector<T> right;
    const double peer_time = best_time([&] { right = input; }, [&] { peer(input, right); });
    if (any_order) {
        std::sort(right.begin(), right.end());
    }
    std::vector<double> times;
    for (const dc::command_queue &q : queues) {
        const dc::vector<T> in(input, q);
        dc::vector<T> data(in.size(), q);
        times.push_back(best_time([&] { dc::copy(in, data, q); }, [&] { ours(in, data, q); }));
        if (any_order) {
            dc::sort(data, q);
        }
        if (!dc::equal(data, right, q)) {
            throw std::runtime_error(std::string(name) + ": wrong result");
        }
    }
    std::printf("%-34s %9.2f %9.2f %10.2f %9.2f %6.2f\n", name, times[0], times[1], times[2],
                peer_time, times[0] / peer_time);
}

void time_loops(const std::vector<dc::command_queue> &queues, const host::words &input)
{
    BOOST_COMPUTE_FUNCTION(cl_uint, mix, (cl_uint x), {
        for (uint i = 0; i < 12; ++i) {
            x = (x ^ x >> 15) * 0x85EBCA6BU + i;
        }
        return x;
    });
    compare("transform, a loop of 12 rounds", queues, input, host::mix,
            [&](auto &in, auto &out, auto &q) { dc::transform(in, out, mix, q); });

    using around = dc::neighbourhood<cl_uint, 2>;
    BOOST_COMPUTE_FUNCTION(cl_uint, blur, (around u), {
        uint sum = 0;
        for (int y = -2; y <= 2; ++y) {
            for (int x = -2; x <= 2; ++x) {
                sum += u[y][x];
            }
        }
        return sum;
    });
    compare(
        "stencil, loops over 5 x 5", queues, input,
        [](auto &in, auto &out) { host::blur(in, columns, out); },
        [&](auto &in, auto &out, auto &q) {
            dc::stencil(dc::views::grid(in, in.size() / columns, columns), out, 2, blur, q);
        });
}

void time_divisions(const std::vector<dc::command_queue> &queues, const host::words &input)
{
    compare("transform, _1 / 7", queues, input, host::divide_by_7,
            [](auto &in, auto &out, auto &q) { dc::transform(in, out, _1 / 7, q); });
    compare(
        "count_if, _1 % 3 == 0", queues, input,
        [](auto &in, auto &out) { out[0] = host::count_multiples_of_3(in); },
        [](auto &in, auto &out, auto &q) { out[0] = dc::count_if(in, _1 % 3 == 0, q); });
}

void time_comparisons(const std::vector<dc::command_queue> &queues, const host::words &input)
{
    BOOST_COMPUTE_FUNCTION(bool, before, (cl_uint a, cl_uint b),
                           { return (a << 8 | a >> 24) < (b << 8 | b >> 24); });
    compare(
        "min_element with a comparator", queues, input,
        [](auto &in, auto &out) { out[0] = host::least_rotated(in); },
        [&](auto &in, auto &out, auto &q) {
            out[0] = dc::min_element(in, before, q) - in.begin();
        });

    host::pairs pairs(input.size() / 4);
    for (std::size_t i = 0; i < pairs.size(); ++i) {
        pairs[i] = {input[2 * i] % 100000, input[2 * i + 1]};
    }
    compare(
        "sort, a quarter as many pairs", queues, pairs, [](auto &, auto &all) { host::sort(all); },
        [](auto &, auto &all, auto &q) { dc::sort(all, q); });
}

void time_chance(const std::vector<dc::command_queue> &queues, const host::words &input)
{
    compare(
        "views::random", queues, input, [](auto &, auto &out) { host::draw(42, out); },
        [](auto &, auto &out, auto &q) {
            const auto bits =
                dc::views::random(out.size(), 42, std::uniform_int_distribution<cl_ulong>());
            dc::transform(bits, out, _1 >> 32, q);
        });
    compare(
        "random_shuffle; the peer is serial", queues, input,
        [](auto &, auto &all) { host::shuffle(all); },
        [](auto &, auto &all, auto &q) { dc::random_shuffle(all, 1, q); }, true);
}

void time_all(int log2_size)
{
    const bc::device device = dc::all_devices([](const bc::device &each) {
                                  return (each.type() & CL_DEVICE_TYPE_CPU) != 0;
                              }).get_device(0);
    const std::vector queues{perf::parts_on(device, 1, 1), perf::parts_on(device, 1, 4),
                             perf::parts_on(device, 2, 1)};
    host::words input(std::size_t(1) << log2_size);
    std::generate(input.begin(), input.end(), std::mt19937(1));
    std::printf(
        "%s, 2^%d words: ms, and our time on one part over the peer's\n%44s %9s %10s %9s %6s\n",
        device.name().c_str(), log2_size, "one part", "4 queues", "2 contexts", "peer", "ratio");
    time_loops(queues, input);
    time_divisions(queues, input);
    time_comparisons(queues, input);
    time_chance(queues, input);
}

} // namespace
} // namespace functions

int main(int argc, char **argv)
try {
    const int log2_size = argc > 1 ? std::atoi(argv[1]) : 25;
    if (log2_size < 12 || log2_size > 30 || argc > 2) {
        throw std::invalid_argument("usage: perf_functions [LOG2_SIZE], with a size from 12 to 30");
    }
    functions::time_all(log2_size);
} catch (const std::exception &error) {
    std::fprintf(stderr, "perf_functions: %s\n", error.what());
    return 1;
}
