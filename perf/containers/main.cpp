// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Times the concurrent containers on each device: a GPU beside one random compare-and-swap per key,
// and a CPU beside TBB. Every result is checked.

#include <boost/compute/distributed.hpp>

#include "harness/buffer_meter.hpp"
#include "workload.hpp"

#include <cstdio>
#include <exception>
#include <stdexcept>
#include <string>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using perf::containers::best_time;

namespace {

constexpr int timed_runs = 5;

void expect(bool right, const std::string &what)
{
    if (!right) {
        throw std::runtime_error("wrong result of " + what);
    }
}

/// `peer` is 0 where there is none, and `bar` where none is set.
void print_row(const char *what, double time, double peer, double bar)
{
    std::printf("  %-34s %10.2f ms", what, time);
    if (peer != 0) {
        std::printf(" %7.3f", time / peer);
    }
    if (peer != 0 && bar != 0) {
        std::printf("  (bar %.1f: %s)", bar, time / peer <= bar ? "met" : "MISSED");
    }
    std::printf("\n");
    std::fflush(stdout);
}

/// One 64-bit compare-and-swap per key, at a random slot of a table twice their number.
double time_yardstick(const dc::vector<cl_uint> &keys, const dc::command_queue &q)
{
    const char *const source = R"CL(
        #pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
        __kernel void swap_in(__global const uint *keys, __global ulong *slots)
        {
            const uint key = keys[get_global_id(0)];
            atom_cmpxchg(slots + mul_hi(key, 2 * (uint)get_global_size(0)), 0, upsample(1u, key));
        })CL";
    dc::vector<cl_ulong> slots(2 * keys.size(), q);
    bc::kernel kernel(bc::program::build_with_source(source, q.get_context(0)), "swap_in");
    kernel.set_args(keys.get_buffer(0), slots.get_buffer(0));
    const double time = best_time(
        timed_runs, [&] { dc::fill(slots, cl_ulong(0), q); },
        [&] { q.get(0).enqueue_1d_range_kernel(kernel, 0, keys.size(), 256).wait(); });
    // Random keys fill 2 (1 - 1 / sqrt(e)) slots each.
    const std::size_t filled = slots.size() - dc::count(slots, cl_ulong(0), q);
    expect(filled > keys.size() * 3 / 4 && filled <= keys.size(), "the yardstick");
    return time;
}

struct targets
{
    perf::containers::peer_times peer;
    double insert_bar = 0;
    double find_bar = 0;
    double push_bar = 0;
};

void time_map(const dc::vector<cl_uint> &keys, const dc::command_queue &q, const targets &against)
{
    const auto positions = dc::views::iota(cl_uint(0), cl_uint(keys.size()));
    const dc::vector<cl_uint> values(positions.begin(), positions.end(), q);
    dc::vector<cl_uint> found(keys.size(), q);
    const auto check = [&](const char *what) {
        expect(dc::equal(found, values, q), what);
        dc::fill(found, cl_uint(0), q);
    };

    const perf::buffer_meter meter;
    dc::concurrent::unordered_map<cl_uint, cl_uint> map(keys.size(), q);
    const auto clear = [&] { map.clear(q); };
    const auto insert = [&] { expect(map.insert(keys, values, q) == keys.size(), "insert"); };
    const auto find = [&] { map.find(keys, found, 0, q); };
    print_row("insert", best_time(timed_runs, clear, insert), against.peer.insert,
              against.insert_bar);
    print_row("find",
              best_time(
                  timed_runs, [] {}, find),
              against.peer.find, against.find_bar);
    const double bytes = static_cast<double>(meter.peak_bytes()) / static_cast<double>(keys.size());
    check("find");

    BOOST_COMPUTE_CLOSURE(cl_uint, put, (cl_uint key, cl_uint value), (map),
                          { return concurrent_insert(map, key, value) ? value : 0; });
    BOOST_COMPUTE_CLOSURE(cl_uint, get, (cl_uint key), (map), {
        uint value = 0;
        concurrent_find(map, key, &value);
        return value;
    });
    print_row("insert in a closure",
              best_time(2, clear, [&] { dc::transform(keys, values, found, put, q); }),
              against.peer.insert, 0);
    check("insert in a closure");
    print_row("find in a closure",
              best_time(
                  timed_runs, [] {}, [&] { dc::transform(keys, found, get, q); }),
              against.peer.find, 0);
    check("find in a closure");
    std::printf("  %-34s %10.2f bytes        (bar 20: %s)\n", "memory an entry of capacity", bytes,
                bytes <= 20 ? "met" : "MISSED");
}

void time_vector(const dc::vector<cl_uint> &keys, const dc::command_queue &q,
                 const targets &against)
{
    dc::concurrent::vector<cl_uint> list(keys.size(), q);
    BOOST_COMPUTE_CLOSURE(int, push, (cl_uint key), (list),
                          { return concurrent_push_back(list, key); });
    const auto fill = [&] {
        dc::for_each(keys, push, q);
        expect(list.full(q), "push_back");
    };
    print_row("push_back in a closure",
              best_time(
                  timed_runs, [&] { list.clear(q); }, fill),
              against.peer.push, against.push_bar);
    dc::vector<cl_uint> expected(keys);
    dc::sort(expected, q);
    dc::sort(list.device_range(q), q);
    expect(dc::equal(list.device_range(q), expected, q), "push_back");
}

void time_device(const bc::device &device, const std::vector<cl_uint> &host_keys)
{
    std::printf("%s, %u compute units, %zu keys\n", device.name().c_str(), device.compute_units(),
                host_keys.size());
    const dc::command_queue q{bc::context(device)};
    const dc::vector<cl_uint> keys(host_keys, q);
    targets against;
    if ((device.type() & bc::device::gpu) != 0) {
        const double yardstick = time_yardstick(keys, q);
        print_row("random compare-and-swap", yardstick, 0, 0);
        against = {{yardstick, yardstick, yardstick}, 2, 1, 0.5};
    } else {
#ifdef BOOST_COMPUTE_DISTRIBUTED_PERF_TBB
        against = {perf::containers::time_tbb(host_keys, 1), 0.5, 0.5, 1};
        print_row("TBB insert", against.peer.insert, 0, 0);
        print_row("TBB find", against.peer.find, 0, 0);
        print_row("TBB push_back", against.peer.push, 0, 0);
#else
        std::printf("  TBB was not found, so there is no peer\n");
#endif
    }
    time_map(keys, q, against);
    time_vector(keys, q, against);
}

} // namespace

int main(int argc, char *argv[])
try {
    const std::string kind = argc > 1 ? argv[1] : "all";
    const std::string power = argc > 2 ? argv[2] : "26";
    if (argc > 3 || (kind != "all" && kind != "gpu" && kind != "cpu") || power.size() != 2 ||
        power.find_first_not_of("0123456789") != std::string::npos || power < "10" ||
        power > "29") {
        std::fprintf(stderr, "usage: perf_containers [all|gpu|cpu [POWER]]\n"
                             "Uses 2^POWER keys. POWER is from 10 to 29, and 26 unless given.\n");
        return 2;
    }
    const auto keys = perf::containers::distinct_keys(std::size_t(1) << std::stoul(power));
    bool timed = false;
    for (const bc::device &device : bc::system::devices()) {
        if (kind == "all" || (kind == "gpu") == ((device.type() & bc::device::gpu) != 0)) {
            time_device(device, keys);
            timed = true;
        }
    }
    if (!timed) {
        throw std::runtime_error("there is no such device");
    }
} catch (const std::exception &error) {
    std::fprintf(stderr, "perf_containers: %s\n", error.what());
    return 1;
}
