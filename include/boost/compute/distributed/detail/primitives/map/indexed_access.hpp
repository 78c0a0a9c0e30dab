// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDEXED_ACCESS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDEXED_ACCESS_HPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

// Functions that capture the buffers of one device, and read or write them at any index.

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
    // Loads keep the plain choice, which compilers can vectorise.
    const bool masks = writable && parts.size() != 1;
    std::string text = masks ? "(*(__global " + data.element->alias() + " *)(" : "(*(";
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (i + 1 != parts.size()) {
            const std::string end = target.add_value(parts[i]->end() - data.offset);
            text += masks ? "DC_IF_BELOW((ulong)$0, " + end + ", " : "(ulong)$0 < " + end + " ? ";
        }
        text += masks ? "DC_ADDRESS(" : "";
        text += target.add({data.element, {}, {*parts[i]}, writable}) + (masks ? ", " : " + (");
        text += "(ulong)$0 + " + target.add_value(parts[i]->in_buffer(data.offset));
        text += i + 1 == parts.size() ? ")" : masks ? "), " : ") : ";
    }
    return text + std::string(masks ? parts.size() + 1 : 2, ')');
}

/// The elements of `data` at `indices`, which are in `stretch`.
inline operand loads(const operand &data, const piece &stretch, const operand &indices)
{
    callable load;
    load.expression = element_at(load, data, stretch, false);
    operand node = applied(*data.element, std::move(load), {indices});
    node.source = std::make_shared<const operand>(data.slice(stretch.begin, stretch.size));
    return node;
}

/// The step that writes `values` to `data` at `indices`, which are in `stretch`. With a `mask`, it
/// writes only where that is not zero.
inline map_step stores(const operand &data, const piece &stretch, const operand &indices,
                       const operand &values, const operand *mask = nullptr)
{
    callable store;
    const std::string target = element_at(store, data, stretch, true);
    store.expression = "(DC_PREFETCH_TARGET(" + target + "), " + target + " = " +
                       convert("$1", *values.element, *data.element) + ", 0)";
    std::vector<operand> inputs{indices, values};
    if (mask != nullptr) {
        store.expression = "$2 ? " + store.expression + " : 0";
        inputs.push_back(*mask);
    }
    const type &nothing = type_of<cl_int>();
    return {applied(nothing, std::move(store), std::move(inputs)), discarded(nothing),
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

} // namespace boost::compute::distributed::detail

#endif
