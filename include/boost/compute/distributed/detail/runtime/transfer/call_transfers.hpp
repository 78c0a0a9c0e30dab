// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CALL_TRANSFERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CALL_TRANSFERS_HPP

#include <boost/compute/distributed/detail/runtime/call/call_resources.hpp>
#include <boost/compute/distributed/detail/runtime/ranks/rank_exchange.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/transfer.hpp>

#include <map>
#include <set>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Moves all of a call's data: within a device, to and from the host, between contexts and between
/// ranks. What a device can do alone is enqueued at once. The rest is collected until the call
/// waits, and then moves over all links at the same time.
class call_transfers
{
public:
    call_transfers(call_commands &commands, call_resources &memory, rank_exchange &ranks)
        : m_commands(commands), m_memory(memory), m_ranks(ranks)
    {}

    /// Keeps the copying to the caller's thread.
    void use_one_thread() { m_one_thread = true; }

    /// Allocates what `start` will need for such a transfer, on top of those reserved so far. Only
    /// the device queues of its ends matter.
    void reserve(const transfer &planned);

    /// The transfer is complete after the call's next `wait`, and until then its source must not
    /// change. The exception is one for which this returns true, as it does on all ranks or none:
    /// that one is in order with the other commands of its device. All ranks get what reaches the
    /// host.
    bool start(const transfer &wanted);

    /// Enqueues a small transfer between the host and a device, in order with the device's other
    /// commands.
    void enqueue(const transfer &wanted);

    /// Waits for the call's commands, and performs the transfers that were collected.
    void finish();

    /// Whether this rank has collected any.
    bool pending() const { return !m_collected.empty(); }

private:
    const device_queue &owner(const address &end) const
    {
        return *m_commands.owner(end.queue_index);
    }

    /// Whether one command of a device is the quickest way for it.
    bool is_direct(const transfer &wanted) const;
    bool crosses_ranks(const transfer &wanted) const;

    /// `original` are the transfers before their buffers were mapped.
    /// `written` are the buffers that commands in flight write.
    void run_channels(const std::vector<transfer> &original, const std::vector<transfer> &mapped,
                      std::set<cl_mem> written);
    void run_messages(const std::vector<transfer> &original, const std::vector<transfer> &mapped);

    /// The host memory through which messages pass to and from a device with a link.
    network::slots message_slots(std::size_t queue_index);

    call_commands &m_commands;
    call_resources &m_memory;
    rank_exchange &m_ranks;
    bool m_one_thread = false;
    std::vector<transfer> m_collected;
    /// The buffers that copies within a device have written since the last `finish`.
    std::set<cl_mem> m_copied_to;
    /// Whether a transfer has been recorded that the next `finish` has to complete.
    bool m_records_a_wait = false;
    /// The bytes reserved so far, by device queue and kind of channel.
    std::map<std::pair<std::size_t, int>, index> m_reserved;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/transfer/call_transfers.ipp>
#endif

#endif
