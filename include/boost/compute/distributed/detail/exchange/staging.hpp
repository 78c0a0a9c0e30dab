// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STAGING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STAGING_HPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>

#include <algorithm>
#include <vector>

// Puts whole operands on one device queue, leaf by leaf, for kernels that access any position of a
// piece. A staged operand has the shape of its original, so the same kernel serves both.

namespace boost::compute::distributed::detail {

/// Kernels that take whole pieces count in 32 bits, and some add the sizes of several.
inline constexpr index largest_whole_piece = index(1) << 30;

/// Cuts the positions of `data` into as few pieces as can each have one buffer per leaf. None is
/// empty.
inline layout whole_pieces(const call &work, const operand &data,
                           index longest = largest_whole_piece)
{
    return cut_at_buffers(
        work, {&data}, ownership(work, {&data}, data.size), [&](const piece &part) {
            return std::min(longest,
                            work.device(part.queue_index).largest_allocation / data.widest());
        });
}

enum class staged_leaves
{
    all,
    /// Only the leaves that are not already in one buffer on the device queue.
    distant
};

/// `data` with scratch memory on a device queue for some of its leaves. Nothing is copied.
inline operand with_room_on(call &work, std::size_t queue_index, operand data, staged_leaves which)
{
    const piece whole{0, data.size, queue_index};
    if (data.data && data.size != 0 &&
        (which == staged_leaves::all || !is_in_place(work, data, whole))) {
        operand room = on_queue(work, queue_index, *data.element, data.size);
        room.joined = data.joined;
        return room;
    }
    for (operand &each : data.inputs) {
        each = with_room_on(work, queue_index, each, which);
    }
    return data;
}

/// An operand of the shape of `data`, whose leaves are scratch memory laid out as `shares`.
inline operand with_room_in(call &work, const layout &shares, operand data)
{
    if (data.data) {
        data.data = allocate(work, shares, data.element->size, lifetime::call);
    }
    data.offset = 0;
    data.size = shares.back().end();
    for (operand &each : data.inputs) {
        each = with_room_in(work, shares, each);
    }
    return data;
}

/// Calls `visit` with each leaf of `from` and the corresponding leaf of `to`, unless they are the
/// same memory.
template<class Visitor>
void for_each_leaf_pair(const operand &from, const operand &to, const Visitor &visit)
{
    if (from.data && from.data != to.data) {
        visit(from, to);
    }
    for (std::size_t i = 0; i < from.inputs.size(); ++i) {
        for_each_leaf_pair(from.inputs[i], to.inputs[i], visit);
    }
}

inline void start_leaf_transfers(call &work, const operand &from, const operand &to)
{
    for_each_leaf_pair(from, to,
                       [&](const operand &a, const operand &b) { start_transfer(work, a, b); });
}

/// Allocates what `start_leaf_transfers` will need.
inline void reserve_leaf_transfers(call &work, const operand &from, const operand &to)
{
    for_each_leaf_pair(from, to,
                       [&](const operand &a, const operand &b) { reserve_transfer(work, a, b); });
}

/// Starts to bring `data` to a device queue. The result is complete after the call's next `wait`.
inline operand bring(call &work, std::size_t queue_index, const operand &data)
{
    operand nearby = with_room_on(work, queue_index, data, staged_leaves::distant);
    start_leaf_transfers(work, data, nearby);
    return nearby;
}

/// The generated arguments for operands that are on the device queue. `spare` stands for empty
/// ones.
inline arguments bind_staged(const call &work, std::size_t queue_index,
                             const kernel_bindings &bindings, cl_mem spare = nullptr)
{
    return bindings.bind(work, queue_index, 0, [&](const operand &leaf, bool) {
        return leaf.size != 0 ? locate_in_place(leaf, 0) : location{spare, 0};
    });
}

} // namespace boost::compute::distributed::detail

#endif
