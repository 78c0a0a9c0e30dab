// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TRANSFER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TRANSFER_HPP

#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <algorithm>

namespace boost::compute::distributed::detail {

// Copies between stored operands, wherever they are. Host memory is the same on all ranks.

/// Calls `visit` with each `transfer` that copies one stored operand to another of the same element
/// size.
template<class Visitor>
void for_each_transfer(const call &work, const operand &from, const operand &to,
                       const Visitor &visit)
{
    // The user's own memory has no owner here.
    if (to.is_on_host() && !to.data->owners.empty()) {
        work.forbid_recording(needs_the_host);
    }
    const index width = from.element->size;
    for (index done = 0; done < from.size;) {
        index count = from.size - done;
        const auto locate = [&](const operand &leaf) {
            const index position = leaf.offset + done;
            if (leaf.is_on_host()) {
                return address::on_host(leaf.data->host + position * width);
            }
            const segment &home = leaf.data->find(position);
            count = std::min(count, home.end() - position);
            return address::on_device(queue_index_of(work, home), home.buffer.get(),
                                      home.in_buffer(position) * width);
        };
        const address source = locate(from);
        const address target = locate(to);
        visit(transfer{source, target, count * width});
        done += count;
    }
}

/// Allocates what `start_transfer` will need.
inline void reserve_transfer(call &work, const operand &from, const operand &to)
{
    for_each_transfer(work, from, to,
                      [&](const transfer &each) { work.transfers().reserve(each); });
}

/// Starts to copy one stored operand to another that it does not overlap. `call_transfers::start`
/// tells when that is complete, and what the result means.
inline bool start_transfer(call &work, const operand &from, const operand &to)
{
    bool in_order = true;
    for_each_transfer(work, from, to, [&](const transfer &each) {
        work.ranks().note({each.from.queue_index, each.from.offset, each.to.queue_index,
                           each.to.offset, each.size});
        in_order = work.transfers().start(each) && in_order;
    });
    return in_order;
}

/// Copies a few elements between the host and a device, in order with the device's other commands.
inline void enqueue_transfer(call &work, const operand &from, const operand &to)
{
    for_each_transfer(work, from, to,
                      [&](const transfer &each) { work.transfers().enqueue(each); });
}

} // namespace boost::compute::distributed::detail

#endif
