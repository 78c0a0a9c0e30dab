// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_IPP

#include <boost/compute/distributed/detail/primitives/map/reverse.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/mapped_reverse.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>
#include <boost/compute/distributed/detail/primitives/map/reverse.cl.hpp>
#include <boost/compute/distributed/detail/range/mirror.hpp>

#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

inline kernel_bindings bindings_for(const mirrored_pair &pair)
{
    kernel_bindings bindings;
    bindings.input("front", pair.front)
        .input("back", pair.back)
        .output("new_front", pair.front, *pair.front.element)
        .output("new_back", pair.back, *pair.back.element);
    return bindings;
}

/// Reverses a stored operand that is all on the device of one device queue.
inline void reverse_on(call &work, std::size_t queue_index, const operand &data)
{
    const std::vector<mirrored_pair> pairs = mirrored_pairs(data, index(1) << 31);
    const device_info &device = work.device(queue_index);
    primitive wanted{"reverse", {kernels::reverse_cpu}, {kernels::reverse_gpu}, ""};
    wanted.group = device.tuned.map_group;
    wanted.items = device.tuned.map_bytes / data.element->size;
    wanted.gpu_only = device.constant_loop_bounds;
    const built_kernel kernel = build_kernel(work, queue_index, bindings_for(pairs[0]), wanted);
    work.agree();
    for (const mirrored_pair &each : pairs) {
        const index size = each.front.size;
        const index tile = kernel.tile(size);
        kernel.launch(work, "dc_reverse", divide_up(size, tile), make_arguments(size, tile),
                      bind_staged(work, queue_index, bindings_for(each)));
    }
    work.timing().count_elements({0, data.size, queue_index});
    work.wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void reverse_elements(call &work, const operand &data, destination &out)
{
    const bool direct =
        data.size > 1 && data.is_stored() && data.is_writable() && !data.is_on_host();
    if (const auto home = direct ? sole_device(work, {&data}) : boost::none) {
        reverse_on(work, *home, data);
    } else if (!direct || !reverse_mapped(work, data)) {
        map(work, resolved(work, reversed(data)), out);
    }
}

} // namespace boost::compute::distributed::detail

#endif
