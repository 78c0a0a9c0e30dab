// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROBE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROBE_HPP

#include <boost/compute/distributed/detail/runtime/call.hpp>

#include <algorithm>
#include <chrono>
#include <string>

namespace boost::compute::distributed::detail {

inline constexpr const char *probe_kernel = R"CL(
// Reads and writes one 16-byte word a work-item.
__kernel void dc_probe(__global uint4 *words, uint keep)
{
    const size_t i = get_global_id(0);
    words[i] = keep ? words[i] + 1 : (uint4)(0);
}
)CL";

/// The bytes a second that a lane updates in place. Memory speed is what limits most algorithms.
inline double measure_speed(call &work, std::size_t i)
{
    lane &target = work.at(i);
    const auto code = target.build(work.name(), "probe", [] { return std::string(probe_kernel); });
    // Larger than the caches of most devices, and still only milliseconds on a slow one.
    const index size = floor_power_of_two(
        std::min({index(128) << 20, target.traits.memory / 16, work.tuned(i).largest_allocation}));
    const index group = floor_power_of_two(std::min<index>({256, code->largest_group, size / 16}));
    const bc::buffer words = target.allocate(work.name(), size);

    double speed = 0;
    // The first round only touches the pages.
    for (int round = 0; round < 4; ++round) {
        const auto start = std::chrono::steady_clock::now();
        work.launch(i, *code, "dc_probe", size / 16 / group, group,
                    make_arguments(words.get(), round > 0));
        work.wait();
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
        speed = round > 0 ? std::max(speed, static_cast<double>(size) / time.count()) : 0;
    }
    return speed;
}

} // namespace boost::compute::distributed::detail

#endif
