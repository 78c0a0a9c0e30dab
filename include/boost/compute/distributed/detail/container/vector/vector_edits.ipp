// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_EDITS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_EDITS_IPP

#include <boost/compute/distributed/detail/container/vector/vector_edits.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// The number of the first part that may grow.
inline std::size_t open_part(const std::vector<segment> &parts)
{
    std::size_t last = parts.size() - 1;
    while (last != 0 && parts[last].size == 0) {
        --last;
    }
    return last;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index capacity_of(const contents &old)
{
    if (!old.elements) {
        return 0;
    }
    const std::vector<segment> &parts = old.elements->data->segments;
    index capacity = parts[open_part(parts)].begin;
    for (std::size_t i = open_part(parts); i < parts.size(); ++i) {
        capacity += parts[i].capacity() / old.elements->element->size;
    }
    return capacity;
}

/// The same buffers with another size, which is within their capacity.
inline shared_elements with_size(const operand &old, index size)
{
    const auto memory = std::make_shared<storage>(*old.data);
    const auto replaced = std::make_shared<std::atomic<bool>>(false);
    const std::size_t open = open_part(memory->segments);
    index begin = 0;
    for (std::size_t i = 0; i < memory->segments.size(); ++i) {
        segment &part = memory->segments[i];
        part.begin = begin;
        part.size =
            std::min(size - begin, i < open ? part.size : part.capacity() / old.element->size);
        part.replaced = replaced;
        begin = part.end();
    }
    return std::make_shared<const operand>(stored(*old.element, memory, size));
}

inline shared_elements with_room(call &work, const type &element, const contents &old, index size,
                                 index capacity)
{
    return with_size(*new_elements(work, element, capacity, weights_for(work, old)), size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
shared_elements with_capacity(call &work, const type &element, const contents &old, index capacity)
{
    const operand before = readable(work, element, old);
    shared_elements result = with_room(work, element, old, before.size, capacity);
    map(work, before, *result);
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
shared_elements spliced(call &work, const type &element, const contents &old, index begin,
                        index count, index gap)
{
    check_range_size(work.name(), gap);
    work.ranks().note({begin, count, gap});
    const operand before = readable(work, element, old);
    const index size = before.size - count + gap;
    const index capacity = capacity_of(old);
    const bool at_end = begin + count == before.size;
    if (old.elements && size <= capacity && (at_end || count + gap == 0) &&
        old.elements->data->home->get() == work.queue()) {
        return with_size(*old.elements, size);
    }
    // Growing by half keeps a loop of appends linear.
    const index room = gap == 0           ? size
                       : size <= capacity ? capacity
                       : at_end           ? std::max(size, before.size + before.size / 2)
                                          : size;
    shared_elements result = with_room(work, element, old, size, room);
    map(work, before.slice(0, begin), *result);
    map(work, before.from(begin + count), result->from(begin + gap));
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index edited_position(const call &work, const contents &old, const cursor &at, index count)
{
    if (at.whole != old.elements) {
        refuse(work.name(), "the iterator belongs to another vector, or is no longer valid");
    }
    if (at.at > at.size() || count > at.size() - at.at) {
        refuse<std::out_of_range>(work.name(), "the position is outside the vector of " +
                                                   std::to_string(at.size()) + " elements");
    }
    return at.at;
}

} // namespace boost::compute::distributed::detail

#endif
