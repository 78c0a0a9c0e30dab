// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_ALIGNMENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_ALIGNMENT_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <algorithm>
#include <vector>

// Decides which device queue works on which positions of several operands at once.

namespace boost::compute::distributed::detail {

using operand_list = short_list<const operand *, 6>;

/// Calls `visit(segment, begin, end)` for each segment under the first `size` elements of a leaf,
/// with the positions in the leaf that it holds.
template<class Visitor>
void for_each_segment(const operand &leaf, index size, const Visitor &visit)
{
    for (const segment &each : leaf.data->segments) {
        const index begin = std::max(each.begin, leaf.offset);
        const index end = std::min(each.end(), leaf.offset + size);
        if (begin < end) {
            visit(each, begin - leaf.offset, end - leaf.offset);
        }
    }
}

/// Whether a kernel on the piece's device queue can take the piece of a leaf where it is.
bool is_in_place(const call &work, const operand &leaf, const piece &part);

/// The size of the largest element among the leaves that are not in place for a piece, else 0.
index staged_element_size(const call &work, const operand_list &operands, const piece &part);

/// Throws unless the call has a device queue for all of the memory under the first `size` elements.
void check_reachable(const call &work, const operand &data, index size);
/// The device queue with the first element of `operands`, if they have memory and all of it is on
/// that device queue or its siblings.
boost::optional<std::size_t> sole_device(const call &work, const operand_list &operands);

/// Lets one launch work across the parts of operands that are all on one device, by joining the
/// leaves that have several. It changes nothing if more than `most` leaves have, since a kernel's
/// arguments are limited. Choosing a buffer per element suits a GPU and random access, but keeps
/// a CPU's loops from being vectorised.
void join_buffers(const call &work, const std::vector<operand *> &operands, std::size_t most = 4);

/// The same, but only if that device gets the GPU kernels.
void join_on_gpu(const call &work, const std::vector<operand *> &operands, std::size_t most = 4);

inline footprint footprint_of(const type &element)
{
    return {element.size, element.has_doubles};
}

/// Assigns each position to a device queue. It follows the first vector among the operands, or else
/// the first plain buffer, or else the queue's weights for positions with the given `needs`.
layout ownership(const call &work, const operand_list &operands, index size, footprint needs = {});

/// Cuts `shares` into pieces, none empty, that cross no buffer's end in any leaf that is not
/// joined, and have at most `limit(piece)` positions.
template<class Limit>
layout cut_at_buffers(const call &work, const operand_list &operands, const layout &shares,
                      const Limit &limit)
{
    const index size = shares.empty() ? 0 : shares.back().end();
    std::vector<index> cuts;
    for (const operand *each : operands) {
        check_reachable(work, *each, size);
        each->for_each_leaf([&](const operand &leaf) {
            for_each_segment(leaf, size, [&](const segment &, index, index end) {
                if (end != size && !leaf.joined) {
                    cuts.push_back(end);
                }
            });
        });
    }
    std::sort(cuts.begin(), cuts.end());

    layout pieces;
    for (const piece &share : shares) {
        for (index begin = share.begin; begin < share.end();) {
            const auto cut = std::upper_bound(cuts.begin(), cuts.end(), begin);
            const index end = cut == cuts.end() ? share.end() : std::min(*cut, share.end());
            const piece part{begin, end - begin, share.queue_index};
            append_split(pieces, part, limit(part));
            begin = end;
        }
    }
    return pieces;
}

/// Cuts such pieces for a kernel. A piece whose data has to move is no larger than a staging block.
layout align(const call &work, const operand_list &operands, const layout &shares);

/// The same for the first `size` positions, each on the device queue that owns it.
layout align(const call &work, const operand_list &operands, index size);

/// The layout for a new vector that leaves each of `pieces` on its device queue: one share per
/// device queue, in the queue's order. If the pieces are in another order, the queue's weights
/// decide.
layout vector_layout(const call &work, const layout &pieces);

/// One share per device queue, with as many positions as it has among `pieces`.
layout by_queue(const call &work, const layout &pieces);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/range/alignment.ipp>
#endif

#endif
