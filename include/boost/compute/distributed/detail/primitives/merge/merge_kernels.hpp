// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_KERNELS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_KERNELS_HPP

#include <boost/compute/distributed/detail/primitives/merge/merge.cl.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/sort/records.hpp>

#include <algorithm>

namespace boost::compute::distributed::detail {

// How to build and launch the kernels of merge.cl.hpp.

/// A key with values remembers where in its tile it came from.
inline index origin_size(const records &like)
{
    return like.has_values() ? sizeof(cl_ushort) : 0;
}

/// A CPU's tile has each key twice, with an origin that may be padded to the key's size.
inline index merge_chunk(const device_info &device, const records &like)
{
    const index entry_size = like.key_size() + round_up(origin_size(like), like.key_size());
    const index private_size = 2 * entry_size + like.value_size();
    return floor_power_of_two(std::min(
        {device.private_memory / private_size, device.tuned.smallest_chunk, index(1) << 16}));
}

inline primitive describe_merge(const device_info &device, const records &like,
                                bool segmented = false)
{
    const tuning &tuned = device.tuned;
    primitive wanted{"merge",
                     {kernels::merge, kernels::merge_cpu},
                     {kernels::merge, kernels::merge_gpu},
                     like.settings(device) + defines({{"DC_CHUNK", merge_chunk(device, like)},
                                                      {"DC_SEGMENTED", segmented}})};
    wanted.group = tuned.merge_group;
    wanted.items = std::clamp<index>(
        tuned.merge_bytes / std::max({like.key_size(), like.value_size(), index(4)}), 1, 32);
    wanted.local_per_element = like.key_size() + origin_size(like);
    wanted.local_per_work_item = (segmented ? 3 : 1) * sizeof(cl_uint);
    wanted.gpu_only = device.constant_loop_bounds;
    return wanted;
}

inline kernel_bindings merge_bindings(const callable &before, const records &left,
                                      const records &right, const records &to)
{
    const type *key = left.keys().element;
    kernel_bindings bindings = left.moved_to(to);
    bindings.input("right_key", right.keys())
        .function("before", before, type_of<cl_uint>(), {key, key});
    if (right.has_values()) {
        bindings.input("right_value", right.values());
    }
    return bindings;
}

/// The most elements that one work-group sorts.
inline index merge_tile(const built_kernel &kernel, const records &like)
{
    return kernel.gpu ? kernel.group * ((kernel.items - 1) | 1) : merge_chunk(*kernel.device, like);
}

/// Starts one pass of merges. It `splits` unless each pair is a single tile.
inline void launch_merge(call &work, const built_kernel &kernel, index tiles, bool splits,
                         const arguments &fixed, const arguments &bound)
{
    if (splits) {
        kernel.launch(work, "dc_merge_split", kernel.groups_for(tiles), fixed, bound);
        if (tiles > kernel.group) {
            kernel.launch(work, "dc_merge_check", kernel.groups_for(tiles), fixed, bound);
        }
    }
    kernel.launch(work, "dc_merge", tiles, fixed, bound);
}

} // namespace boost::compute::distributed::detail

#endif
