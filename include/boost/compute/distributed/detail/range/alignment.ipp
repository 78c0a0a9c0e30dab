// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_ALIGNMENT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_ALIGNMENT_IPP

#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <algorithm>
#include <cstddef>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool is_in_place(const call &work, const operand &leaf, const piece &part)
{
    if (leaf.is_on_host()) {
        return false;
    }
    const segment &found = leaf.data->find(leaf.offset + part.begin);
    return (leaf.joined || leaf.offset + part.end() <= found.end()) &&
           work.at(queue_index_of(work, found)).is_sibling_of(work.at(part.queue_index));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index staged_element_size(const call &work, const operand_list &operands, const piece &part)
{
    index largest = 0;
    for (const operand *each : operands) {
        each->for_each_leaf([&](const operand &leaf) {
            if (!is_in_place(work, leaf, part)) {
                largest = std::max<index>(largest, leaf.element->size);
            }
        });
    }
    return largest;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_reachable(const call &work, const operand &data, index size)
{
    data.for_each_leaf([&](const operand &leaf) {
        for_each_segment(leaf, size,
                         [&](const segment &each, index, index) { queue_index_of(work, each); });
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
boost::optional<std::size_t> sole_device(const call &work, const operand_list &operands)
{
    boost::optional<std::size_t> found;
    bool sole = true;
    for (const operand *data : operands) {
        data->for_each_leaf([&](const operand &leaf) {
            sole = sole && (leaf.size == 0 || !leaf.data->segments.empty());
            for_each_segment(leaf, leaf.size, [&](const segment &each, index, index) {
                const std::size_t own = queue_index_of(work, each);
                found = found.value_or(own);
                sole = sole && work.at(own).is_sibling_of(work.at(*found));
            });
        });
    }
    return sole ? found : boost::none;
}

/// Appends the leaves under `node` that are in several buffers. Returns whether each can be joined.
inline bool find_split_leaves(operand &node, std::vector<operand *> &found)
{
    std::size_t buffers = 0;
    if (node.data) {
        for_each_segment(node, node.size, [&](const segment &, index, index) { ++buffers; });
    }
    if (buffers > 1) {
        found.push_back(&node);
    }
    return buffers <= joined_buffers &&
           std::all_of(node.inputs.begin(), node.inputs.end(),
                       [&](operand &each) { return find_split_leaves(each, found); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void join_buffers(const call &work, const std::vector<operand *> &operands, std::size_t most)
{
    std::vector<operand *> leaves;
    if (std::all_of(operands.begin(), operands.end(),
                    [&](operand *each) { return find_split_leaves(*each, leaves); }) &&
        !leaves.empty() && leaves.size() <= most &&
        sole_device(work, {operands.begin(), operands.end()})) {
        for (operand *each : leaves) {
            each->joined = true;
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void join_on_gpu(const call &work, const std::vector<operand *> &operands, std::size_t most)
{
    const auto device = sole_device(work, {operands.begin(), operands.end()});
    if (device && work.wants_gpu_kernels(*device)) {
        join_buffers(work, operands, most);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout ownership(const call &work, const operand_list &operands, index size, footprint needs)
{
    check_range_size(work.name(), size);
    const operand *anchor = nullptr;
    for (const operand *each : operands) {
        each->for_each_leaf([&](const operand &leaf) {
            const auto &parts = leaf.data->segments;
            if (!parts.empty() &&
                (anchor == nullptr ||
                 (anchor->data->segments[0].device == nullptr && parts[0].device != nullptr))) {
                anchor = &leaf;
            }
        });
    }
    if (anchor == nullptr) {
        for (const operand *each : operands) {
            needs.doubles = needs.doubles || each->element->has_doubles || each->needs_doubles();
        }
        return divide(work, size, needs);
    }
    layout shares;
    for_each_segment(*anchor, size, [&](const segment &each, index begin, index end) {
        if (anchor->joined && !shares.empty()) {
            shares[0].size = end;
        } else {
            shares.push_back({begin, end - begin, queue_index_of(work, each)});
        }
    });
    return shares;
}

/// It keeps counts within a piece in 32 bits, and its groups within a device's grid.
inline constexpr index longest_piece = index(1) << 31;

BOOST_COMPUTE_DISTRIBUTED_DECL
layout align(const call &work, const operand_list &operands, const layout &shares)
{
    return cut_at_buffers(work, operands, shares, [&](const piece &part) {
        const index staged = staged_element_size(work, operands, part);
        const device_info &device = work.device(part.queue_index);
        return staged == 0
                   ? longest_piece
                   : std::min(device.tuned.staging_bytes, device.largest_allocation) / staged;
    });
}

/// Whether the call has one device queue, and the operands have memory, each leaf in one buffer.
inline bool is_one_piece(const call &work, const operand_list &operands, index size)
{
    bool any = false;
    bool whole = work.queue_count() == 1 && size != 0 && size <= longest_piece;
    for (const operand *each : operands) {
        each->for_each_leaf([&](const operand &leaf) {
            const std::vector<segment> &parts = leaf.data->segments;
            any = true;
            whole = whole && parts.size() == 1 && leaf.offset + size <= parts[0].end() &&
                    queue_index_of(work, parts[0]) == 0;
        });
    }
    return any && whole;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout align(const call &work, const operand_list &operands, index size)
{
    // The general way gives the same, and would be a tenth of a short call's time on the host.
    if (is_one_piece(work, operands, size)) {
        return {{0, size, 0}};
    }
    return align(work, operands, ownership(work, operands, size));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout vector_layout(const call &work, const layout &pieces)
{
    const auto earlier = [](const piece &a, const piece &b) {
        return a.queue_index < b.queue_index;
    };
    return std::is_sorted(pieces.begin(), pieces.end(), earlier)
               ? by_queue(work, pieces)
               : divide(work, pieces.back().end());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout by_queue(const call &work, const layout &pieces)
{
    layout shares(work.queue().size());
    for (const piece &each : pieces) {
        shares[each.queue_index].size += each.size;
    }
    for (std::size_t i = 1; i < shares.size(); ++i) {
        shares[i].begin = shares[i - 1].end();
        shares[i].queue_index = i;
    }
    return shares;
}

} // namespace boost::compute::distributed::detail

#endif
