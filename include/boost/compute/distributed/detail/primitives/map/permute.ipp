// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_IPP

#include <boost/compute/distributed/detail/primitives/map/permute.hpp>

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
index checked_reach(call &work, const operand &indices, index limit)
{
    // Negative indices become the largest of all.
    const auto largest = fold<index>(work, indices, erase<index, index>(bc::max<index>()));
    if (largest && *largest >= std::min(limit, unbounded / 2)) {
        const std::string text = indices.element->is_signed ? std::to_string(std::int64_t(*largest))
                                                            : std::to_string(*largest);
        refuse<std::out_of_range>(
            work.name(),
            "index " + text + " is outside the range" +
                (limit != unbounded ? " of " + std::to_string(limit) + " elements" : ""));
    }
    return largest ? *largest + 1 : 0;
}

/// Adds the buffers under a stretch of `data` to `target`'s captures, and returns the text for the
/// element at index `$0`. The stretch has at most `joined_buffers`.
inline std::string element_at(callable &target, const operand &data, const piece &stretch,
                              bool writable)
{
    std::vector<const segment *> parts;
    for_each_segment(data.slice(stretch.begin, stretch.size), stretch.size,
                     [&](const segment &each, index, index) { parts.push_back(&each); });
    // Two shapes make two programs.
    parts.resize(parts.size() == 1 ? 1 : joined_buffers, parts.back());
    std::string text = "(*(";
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i + 1 != parts.size()) {
            text += "(ulong)$0 < " + target.add_value(parts[i]->end() - data.offset) + " ? ";
        }
        text += target.add({data.element, {}, {*parts[i]}, writable});
        text += " + ((ulong)$0 + " + target.add_value(parts[i]->in_buffer(data.offset));
        text += i + 1 != parts.size() ? ") : " : ")";
    }
    return text + "))";
}

/// The elements of `data` at `indices`, which are in `stretch`.
inline operand loads(const operand &data, const piece &stretch, const operand &indices)
{
    callable load;
    load.expression = element_at(load, data, stretch, false);
    return applied(*data.element, std::move(load), {indices});
}

/// The step that writes `values` to `data` at `indices`, which are in `stretch`.
inline map_step stores(const operand &data, const piece &stretch, const operand &indices,
                       const operand &values)
{
    callable store;
    store.expression = element_at(store, data, stretch, true);
    store.expression =
        "(" + store.expression + " = " + convert("$1", *values.element, *data.element) + ", 0)";
    const type &nothing = type_of<cl_int>();
    return {applied(nothing, std::move(store), {indices, values}), discarded(nothing),
            stretch.queue_index};
}

/// Cuts a stored operand into the fewest stretches that one kernel each can index.
inline layout indexed_stretches(const call &work, const operand &data)
{
    layout stretches;
    std::size_t buffers = 0;
    for (const piece &each : ownership(work, {&data}, data.size)) {
        if (buffers % joined_buffers != 0 &&
            work.at(each.queue_index).is_sibling_of(work.at(stretches.back().queue_index))) {
            stretches.back().size += each.size;
            ++buffers;
        } else {
            stretches.push_back(each);
            buffers = 1;
        }
    }
    return stretches;
}

inline constexpr const char *stretch_search = R"CL(
#ifndef DC_STRETCH_SEARCH
#define DC_STRETCH_SEARCH
static uint dc_stretch_of(ulong dc_index, __global const ulong *dc_begins, uint dc_count)
{
    uint dc_low = 0;
    for (; dc_count > 1; dc_count -= dc_count / 2)
        dc_low += dc_begins[dc_low + dc_count / 2] <= dc_index ? dc_count / 2 : 0;
    return dc_low;
}
#endif
)CL";

/// Sends each index, and perhaps a value, to the stretch that it falls in, and calls
/// `serve(router)` for each batch. `width` is the size of the elements that are indexed.
template<class Server>
void route_indices(call &work, const layout &stretches, const operand &indices,
                   const operand *values, index width, const Server &serve)
{
    bytes begins;
    std::vector<std::size_t> homes;
    for (const piece &each : stretches) {
        begins += to_bytes(each.begin);
        homes.push_back(each.queue_index);
    }
    callable search;
    search.expression = search.require("dc_stretch_search", stretch_search) + "dc_stretch_of($0, ";
    search.expression +=
        search.add(replicate(work, host_copy(work, type_of<index>(), begins), lifetime::call));
    search.expression += ", " + search.add_value(cl_uint(homes.size())) + ")";
    const operand owners = applied(type_of<cl_uint>(), std::move(search), {indices});
    const operand &second = values != nullptr ? *values : indices;
    const index widest = std::max<index>({indices.element->size, second.element->size, width});
    for (layout &batch : routed_batches(work, {&indices, &second}, widest)) {
        // It frees the memory of the batch before.
        work.wait();
        serve(router(work, std::move(batch), indices, values, owners, homes));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand reversed_copy(call &work, const operand &values)
{
    const operand copy = allocated(work, *values.element, ownership(work, {&values}, values.size));
    const auto turned = std::make_shared<storage>(*copy.data);
    std::vector<map_step> steps;
    for (segment &part : turned->segments) {
        if (part.size != 0) {
            callable backwards;
            backwards.expression = backwards.add_value(part.end() - 1) + " - $0";
            const operand indices = applied(type_of<index>(), std::move(backwards), {positions()});
            steps.push_back(stores(copy, part, indices, values.slice(part.begin, part.size)));
        }
        part.begin = values.size - part.end();
    }
    map_steps(work, steps);
    std::reverse(turned->segments.begin(), turned->segments.end());
    return stored(*values.element, turned, values.size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void scatter_elements(call &work, operand values, const operand &indices, const operand &old,
                      destination &out)
{
    if (values.size == 0) {
        return;
    }
    values = without_effects(work, values);
    // Each batch builds and allocates in its turn, so an input is not written until all are done.
    const bool direct = old.is_stored() && !old.is_on_host() &&
                        find_overlap(values, old, old.size) == overlap::none &&
                        find_overlap(indices, old, old.size) == overlap::none;
    const operand target = direct ? old : copy_to_devices(work, old);
    const layout stretches = indexed_stretches(work, target);
    if (stretches.size() == 1) {
        map_steps(work, {stores(target, stretches[0], indices, values)});
    } else {
        route_indices(work, stretches, indices, &values, 0, [&](const router &sent) {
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

/// Sends each index to the device that has its element, and the element back.
inline void gather_by_routing(call &work, const operand &indices, const operand &source,
                              const layout &stretches, const operand &result)
{
    route_indices(work, stretches, indices, nullptr, source.element->size, [&](const router &sent) {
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

} // namespace boost::compute::distributed::detail

#endif
