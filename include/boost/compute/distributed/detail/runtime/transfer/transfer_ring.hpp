// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_TRANSFER_RING_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_TRANSFER_RING_HPP

#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/host_copy.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/transfer.hpp>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Transfers that several rings take in turn, a block at a time.
class transfer_backlog
{
public:
    explicit transfer_backlog(std::vector<transfer> all) : m_all(std::move(all)) {}

    /// Returns the next `bytes`, or all that is left.
    std::vector<transfer> take(index bytes)
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        std::vector<transfer> taken;
        while (bytes != 0 && m_next != m_all.size()) {
            transfer &rest = m_all[m_next];
            const index size = std::min(bytes, rest.size);
            taken.push_back({rest.from, rest.to, size});
            rest = {rest.from + size, rest.to + size, rest.size - size};
            m_next += rest.size == 0 ? 1 : 0;
            bytes -= size;
        }
        return taken;
    }

private:
    std::mutex m_mutex;
    std::vector<transfer> m_all;
    std::size_t m_next = 0;
};

/// Passes transfers through a few slots of host memory, so that one slot fills while another
/// drains. Small transfers share a slot. One thread at a time may use a ring.
class transfer_ring
{
public:
    struct shape
    {
        /// There are none between two places on the host, where bytes are copied directly.
        std::vector<char *> slots;
        index slot_size = 0;
        /// How many slots may be filling at once. The others are draining.
        std::size_t filling = 1;
        /// Whether the transfers together are more than the host's caches hold.
        bool is_large = false;
        /// If set, reads go to this queue, and so overlap the writes to the same device.
        std::shared_ptr<const device_queue::side_queue> reader;
    };

    transfer_ring(const call_commands &commands, transfer_backlog &backlog, shape form)
        : m_commands(commands), m_backlog(backlog), m_shape(std::move(form)),
          m_slots(m_shape.slots.size())
    {}

    transfer_ring(const transfer_ring &) = delete;
    transfer_ring &operator=(const transfer_ring &) = delete;

    ~transfer_ring()
    {
        for (slot &each : m_slots) {
            for (command_tracker &tracker : each.in_flight) {
                tracker.settle();
            }
        }
    }

    /// Moves one slot's bytes on. Returns false once there are none left to start.
    bool step()
    {
        if (m_slots.empty()) {
            return copy_on_host();
        }
        if (m_drained != m_filled) {
            drain(m_drained++ % m_slots.size());
        }
        while (m_filled - m_drained < m_shape.filling && fill(m_filled % m_slots.size())) {
            ++m_filled;
        }
        return m_drained != m_filled;
    }

    /// Waits until the last bytes have arrived.
    void finish()
    {
        for (slot &each : m_slots) {
            each.wait();
        }
    }

private:
    struct slot
    {
        void wait()
        {
            for (command_tracker &tracker : in_flight) {
                tracker.wait();
            }
            in_flight.clear();
        }

        std::vector<transfer> load;
        std::vector<command_tracker> in_flight;
    };

    void deliver(const transfer &block, const char *from) const
    {
        if (m_shape.is_large) {
            copy_past_caches(block.to.host, from, block.size);
        } else {
            std::memcpy(block.to.host, from, block.size);
        }
    }

    bool copy_on_host()
    {
        const std::vector<transfer> load = m_backlog.take(m_shape.slot_size);
        for (const transfer &each : load) {
            deliver(each, each.from.host);
        }
        return !load.empty();
    }

    command_tracker &tracker_for(slot &user, std::size_t queue_index) const
    {
        if (user.in_flight.empty() || user.in_flight.back().number() != queue_index) {
            user.in_flight.push_back(m_commands.fork(queue_index));
        }
        return user.in_flight.back();
    }

    bool fill(std::size_t number)
    {
        slot &next = m_slots[number];
        next.load = m_backlog.take(m_shape.slot_size);
        if (next.load.empty()) {
            return false;
        }
        next.wait();
        char *at = m_shape.slots[number];
        for (const transfer &each : next.load) {
            if (each.from.is_on_host()) {
                std::memcpy(at, each.from.host, each.size);
            } else {
                command_tracker &reader = tracker_for(next, each.from.queue_index);
                if (m_shape.reader) {
                    reader.use_side_queue(m_shape.reader);
                }
                reader.read(each.from.buffer, each.from.offset, each.size, at);
                reader.flush();
            }
            at += each.size;
        }
        return true;
    }

    void drain(std::size_t number)
    {
        slot &next = m_slots[number];
        next.wait();
        const char *at = m_shape.slots[number];
        for (const transfer &each : next.load) {
            if (each.to.is_on_host()) {
                deliver(each, at);
            } else {
                command_tracker &writer = tracker_for(next, each.to.queue_index);
                writer.write(at, each.to.buffer, each.to.offset, each.size);
                writer.flush();
            }
            at += each.size;
        }
    }

    const call_commands &m_commands;
    transfer_backlog &m_backlog;
    shape m_shape;
    std::vector<slot> m_slots;
    /// How many times a slot has begun to fill, and to drain.
    std::size_t m_filled = 0;
    std::size_t m_drained = 0;
};

} // namespace boost::compute::distributed::detail

#endif
