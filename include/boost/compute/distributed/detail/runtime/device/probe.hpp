// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_PROBE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_PROBE_HPP

#include <boost/compute/distributed/detail/runtime/call/call.hpp>

#include <algorithm>
#include <chrono>
#include <string>

namespace boost::compute::distributed::detail {

inline constexpr const char *probe_kernel = R"CL(
// Reads and writes one 16-byte word per work-item.
__kernel void dc_probe(__global uint4 *words, uint keep)
{
    const size_t i = get_global_id(0);
    words[i] = keep ? words[i] + 1 : (uint4)(0);
}

// Each work-item computes a chain of dependent steps, and stores one value.
__kernel void dc_probe_arithmetic(__global uint *words, uint steps)
{
    uint x = get_global_id(0);
    for (uint k = 0; k < steps; ++k)
        x = (x ^ x >> 15) * 0x2c1b3c6du + k;
    words[get_global_id(0)] = x;
}
)CL";

inline device_speeds measure_speeds(call &work, std::size_t i)
{
    device_queue &target = work.at(i);
    const auto code =
        target.build(work.name(), "common", {"probe"}, [] { return std::string(probe_kernel); });
    // Larger than the caches of most devices, and still only milliseconds on a slow one.
    const index size = floor_power_of_two(
        std::min({index(128) << 20, target.info.memory / 16, work.device(i).largest_allocation}));
    const index group = floor_power_of_two(std::min<index>({256, code->largest_group, size / 16}));
    const bc::buffer words = target.allocate(work.name(), size);

    const auto seconds = [&](const char *kernel, index groups, cl_uint argument) {
        const auto start = std::chrono::steady_clock::now();
        work.commands().launch(i, *code, kernel, groups, group,
                               make_arguments(words.get(), argument));
        work.commands().wait(i);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    };
    const auto best_of_three = [&](const char *kernel, index groups, cl_uint argument) {
        return std::min({seconds(kernel, groups, argument), seconds(kernel, groups, argument),
                         seconds(kernel, groups, argument)});
    };
    device_speeds speeds;
    // The first launch only touches the pages.
    seconds("dc_probe", size / 16 / group, 0);
    speeds.memory = double(size) / best_of_three("dc_probe", size / 16 / group, 1);

    const index groups = std::min(64 * target.info.cores, size / 4 / group);
    cl_uint steps = 1;
    seconds("dc_probe_arithmetic", groups, steps);
    while (steps < 1U << 20 && seconds("dc_probe_arithmetic", groups, steps) < 0.004) {
        steps *= 2;
    }
    steps *= 2;
    speeds.arithmetic =
        double(groups * group * steps) / best_of_three("dc_probe_arithmetic", groups, steps);
    return speeds;
}

/// A local device queue's speeds, measured once per queue.
inline device_speeds probed_speeds(call &work, std::size_t i)
{
    queue_state &state = *access::state(work.queue());
    const std::lock_guard<std::mutex> lock(state.probed_mutex);
    if (state.probed.count(i) == 0) {
        state.probed.emplace(i, measure_speeds(work, i));
    }
    return state.probed[i];
}

/// The speeds of all device queues. Each rank measures its own.
inline std::vector<device_speeds> probed_speeds(const command_queue &queue)
{
    queue_state &state = *access::state(queue);
    std::vector<device_speeds> all(queue.size());
    std::unique_lock<std::mutex> lock(state.probed_mutex);
    if (state.probed.size() != all.size()) {
        lock.unlock();
        call::perform("measured_weights", queue, [&](call &work) {
            for (std::size_t i = 0; i < all.size(); ++i) {
                all[i] = work.at(i).is_local() ? probed_speeds(work, i) : device_speeds();
                work.ranks().share(i, &all[i], sizeof(device_speeds));
            }
            work.wait();
        });
        lock.lock();
    }
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = state.probed.emplace(i, all[i]).first->second;
    }
    return all;
}

} // namespace boost::compute::distributed::detail

#endif
