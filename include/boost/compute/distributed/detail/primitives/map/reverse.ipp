// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_IPP

#include <boost/compute/distributed/detail/primitives/map/reverse.hpp>

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/mapped_reverse.hpp>
#include <boost/compute/distributed/detail/primitives/map/indexed_access.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>

#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

inline constexpr const char *exchange_source = R"CL(
static DC_ELEMENT dc_exchange(__global DC_ELEMENT *dc_place, DC_ELEMENT dc_new)
{
    const DC_ELEMENT dc_old = *dc_place;
    *dc_place = dc_new;
    return dc_old;
}
)CL";

BOOST_COMPUTE_DISTRIBUTED_DECL
void reverse_elements(call &work, const operand &data, destination &out)
{
    const bool direct =
        data.size > 1 && data.is_stored() && data.is_writable() && !data.is_on_host();
    const layout stretches = direct ? indexed_stretches(work, data) : layout();
    if (stretches.size() != 1) {
        if (!direct || !reverse_mapped(work, data)) {
            map(work, resolved(work, reversed(data)), out);
        }
        return;
    }

    // Each element of the first half becomes the result of an exchange with its mirror image. A
    // step has the mirror images of one buffer, so that a CPU can vectorise it.
    const index half = data.size / 2;
    const operand back = data.from(data.size - half);
    std::vector<map_step> steps;
    for_each_segment(back, half, [&](const segment &, index begin, index end) {
        const operand front = data.slice(half - end, end - begin);
        callable exchange;
        exchange.expression = add_source(exchange, "dc_exchange", exchange_source,
                                         {{"DC_ELEMENT", data.element->name}});
        exchange.expression +=
            "(&" + element_at(exchange, back, {begin, end - begin}, true) + ", $1)";
        steps.push_back(
            {applied(*data.element, std::move(exchange), {progression(end - 1, index(-1)), front}),
             front, stretches[0].queue_index});
    });
    map_steps(work, steps, overlap::in_step);
}

} // namespace boost::compute::distributed::detail

#endif
