// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_IPP

#include <boost/compute/distributed/detail/primitives/map/permute.hpp>

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/map/indexed_access.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
index checked_reach(call &work, const operand &indices, index limit, const operand *mask)
{
    // Negative indices become the largest of all. Narrow ones are folded faster as such.
    if (mask == nullptr && indices.size != 0 && indices.element->size <= sizeof(cl_uint)) {
        const index largest =
            *fold<cl_uint>(work, indices, erase<cl_uint, cl_uint>(bc::max<cl_uint>()));
        if (largest < std::min<index>(limit, CL_INT_MAX)) {
            return largest + 1;
        }
    }
    std::vector<operand> inputs{indices};
    callable after = from_expression("(min((ulong)$0, ULONG_MAX - 1) + 1)");
    if (mask != nullptr) {
        inputs.push_back(*mask);
        after.expression = "$1 ? " + after.expression + " : 0";
    }
    const operand ends = applied(type_of<index>(), std::move(after), std::move(inputs));
    const index reach = *fold<index>(work, ends, erase<index, index>(bc::max<index>()), index(0));
    if (reach > std::min(limit, unbounded / 2)) {
        callable is_largest;
        is_largest.expression = "($0 == " + is_largest.add_value(reach) + ")";
        const index position = find_first(work, {ends}, is_largest);
        const auto largest = from_bytes<index>(
            read_elements(work, converted(type_of<index>(), indices), {position}));
        const std::string text = indices.element->is_signed ? std::to_string(std::int64_t(largest))
                                                            : std::to_string(largest);
        refuse<std::out_of_range>(
            work.name(),
            "index " + text + " is outside the range" +
                (limit != unbounded ? " of " + std::to_string(limit) + " elements" : "") +
                "; it is at position " + std::to_string(position));
    }
    return reach;
}

inline constexpr const char *stretch_search = R"CL(
static uint dc_stretch_of(ulong dc_index, __global const ulong *dc_begins, uint dc_count)
{
    uint dc_low = 0;
    for (; dc_count > 1; dc_count -= dc_count / 2)
        dc_low += dc_begins[dc_low + dc_count / 2] <= dc_index ? dc_count / 2 : 0;
    return dc_low;
}
)CL";

BOOST_COMPUTE_DISTRIBUTED_DECL
callable stretch_finder(call &work, const layout &stretches)
{
    const std::size_t few = stretches.size() <= 2 ? 2 : stretches.size() <= 4 ? 4 : 8;
    callable search;
    if (stretches.size() <= few) {
        // Comparing with each start needs no loop and no table.
        for (std::size_t i = 1; i < few; ++i) {
            search.expression += i == 1 ? "((ulong)$0 >= " : " + ((ulong)$0 >= ";
            search.expression +=
                search.add_value(i < stretches.size() ? stretches[i].begin : unbounded) + ")";
        }
        return search;
    }
    bytes begins;
    for (const piece &each : stretches) {
        begins += to_bytes(each.begin);
    }
    search.expression = search.require("dc_stretch_search", stretch_search) + "dc_stretch_of($0, ";
    search.expression +=
        search.add(replicate(work, host_copy(work, type_of<index>(), begins), lifetime::call));
    search.expression += ", " + search.add_value(cl_uint(stretches.size())) + ")";
    return search;
}

/// Sends each index, and perhaps a value, to the one of `table`'s `stretches` that it falls in, and
/// calls `serve(router)` for each batch. The work is done where `first` is.
template<class Server>
void route_indices(call &work, const operand &table, const layout &stretches,
                   const operand &indices, const operand *values, const operand *mask,
                   const operand &first, const Server &serve)
{
    const operand owners = applied(type_of<cl_uint>(), stretch_finder(work, stretches), {indices});
    operand_list inputs{&first, &indices};
    for (const operand *each : {values, mask}) {
        if (each != nullptr) {
            inputs.push_back(each);
        }
    }
    const index widest =
        std::max(indices.element->size, (values != nullptr ? *values : table).element->size);
    for (layout &batch : routed_batches(work, inputs, widest)) {
        // It frees the memory of the batch before.
        work.wait();
        serve(router(work, std::move(batch), &indices, values, owners, queues_of(stretches), mask));
    }
}

/// Whether kernels can write to some elements of `old` and leave the others, while they read
/// `inputs`.
inline bool can_change_in_place(const operand &old, std::initializer_list<const operand *> inputs)
{
    return old.is_stored() && old.is_writable() && !old.is_on_host() &&
           std::all_of(inputs.begin(), inputs.end(), [&](const operand *each) {
               return each == nullptr || find_overlap(*each, old, old.size) == overlap::none;
           });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void scatter_elements(call &work, operand values, const operand &indices, const operand &old,
                      destination &out, const operand *mask)
{
    if (old.size == 0) {
        return;
    }
    values = without_effects(work, values);
    // Each batch builds and allocates in its turn, so an input is not written until all are done.
    const bool direct = can_change_in_place(old, {&values, &indices, mask});
    const operand target = direct ? old : copy_to_devices(work, old);
    const layout stretches = indexed_stretches(work, target);
    if (stretches.size() == 1) {
        map_steps(work, {stores(target, stretches[0], indices, values, mask)});
    } else {
        route_indices(work, target, stretches, indices, &values, mask, indices,
                      [&](const router &sent) {
                          std::vector<map_step> steps;
                          for (std::size_t i = 0; i < stretches.size(); ++i) {
                              const piece &share = sent.shares()[i];
                              steps.push_back(stores(target, stretches[i],
                                                     sent.keys().slice(share.begin, share.size),
                                                     sent.values().slice(share.begin, share.size)));
                          }
                          map_steps(work, steps);
                      });
    }
    if (!direct) {
        map(work, target, out);
    }
}

/// Sends each index to the device that has its element, and the element back. With a `mask`,
/// `result` is a vector's memory or the call's.
inline void gather_by_routing(call &work, const operand &indices, const operand &source,
                              const layout &stretches, const operand &result,
                              const operand *mask = nullptr)
{
    const operand &first = mask != nullptr ? result : indices;
    route_indices(work, source, stretches, indices, nullptr, mask, first, [&](const router &sent) {
        const operand found = allocated(work, *source.element, sent.shares());
        std::vector<map_step> steps;
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            const piece &share = sent.shares()[i];
            steps.push_back(
                {loads(source, stretches[i], sent.keys().slice(share.begin, share.size)),
                 found.slice(share.begin, share.size), share.queue_index});
        }
        map_steps(work, steps);
        sent.answer(found, result);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void gather_elements(call &work, const operand &indices, operand source, destination &out)
{
    out.recycle_unless_in({&indices, &source});
    out.open_like(work, {&indices}, indices.size);
    if (indices.size == 0) {
        return;
    }
    const bool in_place = find_overlap(indices, out.data, indices.size) != overlap::none ||
                          find_overlap(source, out.data, indices.size) != overlap::none;
    source = in_buffers_apart_from(work, source, out.data);
    const layout stretches = indexed_stretches(work, source);
    const bool one_stretch = stretches.size() == 1;
    if (one_stretch &&
        (work.queue_count() == 1 || sole_device(work, {&source, &indices, &out.data}))) {
        map(work, loads(source, stretches[0], indices), out.data);
    } else if (is_worth_replicating(work, source, indices)) {
        callable load;
        load.expression = load.add(replicate(work, source, lifetime::call)) + "[$0]";
        map(work, applied(*source.element, std::move(load), {indices}), out.data);
    } else if (one_stretch) {
        map_steps(work, {{loads(source, stretches[0], apart_from(work, indices, out.data)),
                          out.data, stretches[0].queue_index}});
    } else if (in_place) {
        // Each batch builds and allocates in its turn, so an input is not written until all are
        // done.
        const operand found =
            allocated(work, *source.element, ownership(work, {&indices, &out.data}, indices.size));
        gather_by_routing(work, indices, source, stretches, found);
        map(work, found, out.data);
    } else {
        gather_by_routing(work, indices, source, stretches, out.data);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void gather_where(call &work, const operand &indices, const operand &mask, operand source,
                  const operand &old, destination &out)
{
    source = in_buffers_apart_from(work, source, old);
    const layout stretches = indexed_stretches(work, source);
    if (stretches.size() == 1 || is_worth_replicating(work, source, indices)) {
        // The other positions read the first element, which is then in the cache.
        const operand valid =
            applied(*indices.element, from_expression("$1 ? $0 : 0"), {indices, mask});
        const operand found = converted(*old.element, gathered(work, valid, source));
        map(work, applied(*old.element, from_expression("$0 ? $1 : $2"), {mask, found, old}), out);
        return;
    }
    const bool direct =
        can_change_in_place(old, {&indices, &mask}) && old.data->segments[0].device != nullptr;
    const operand target = direct ? old : copy_to_devices(work, old);
    gather_by_routing(work, indices, source, stretches, target, &mask);
    if (!direct) {
        map(work, target, out);
    }
}

} // namespace boost::compute::distributed::detail

#endif
