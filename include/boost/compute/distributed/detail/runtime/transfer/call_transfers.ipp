// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CALL_TRANSFERS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CALL_TRANSFERS_IPP

#include <boost/compute/distributed/detail/runtime/transfer/call_transfers.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/threads/thread_group.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/channel.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/mapped_buffers.hpp>

#include <algorithm>
#include <cstring>
#include <exception>
#include <list>
#include <map>
#include <set>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_transfers::reserve(const transfer &planned)
{
    if (is_direct(planned)) {
        return;
    }
    if (crosses_ranks(planned)) {
        for (const address &end : {planned.from, planned.to}) {
            if (owner(end).is_local() && !owner(end).info.host_memory) {
                message_slots(end.queue_index);
            }
        }
        return;
    }
    const channel way = channel::between(m_commands, planned.from, planned.to);
    const device_queue &user = *m_commands.owner(way.queue_index);
    if (way.form != channel::kind::host && user.is_local()) {
        index &size = m_reserved[{way.queue_index, static_cast<int>(way.form)}];
        size += planned.size;
        way.rings(user.info, m_memory, size, m_one_thread ? 1 : unbounded);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call_transfers::start(const transfer &wanted)
{
    const auto &[from, to, size] = wanted;
    if (m_commands.recorded() != nullptr) {
        m_commands.recorded()->add(
            [wanted](call_commands &, call_transfers &own) { own.start(wanted); });
        const bool in_order = !from.is_on_host() && !to.is_on_host() && is_direct(wanted);
        m_records_a_wait = m_records_a_wait || !in_order;
        return in_order;
    }
    if (from.is_on_host() && to.is_on_host()) {
        std::memmove(to.host, from.host, size);
        return false;
    }
    if (to.is_on_host() && size <= 64 && is_direct(wanted)) {
        m_ranks.share(from.queue_index, to.host, size);
        m_commands.read_small(from.queue_index, from.buffer, from.offset, size, to.host);
        return false;
    }
    if (is_direct(wanted) && (from.is_on_host() || to.is_on_host())) {
        enqueue(wanted);
        return false;
    }
    if (is_direct(wanted)) {
        m_commands.copy(to.queue_index, from.buffer, from.offset, to.buffer, to.offset, size);
        m_copied_to.insert(to.buffer);
        return true;
    }
    if (to.is_on_host()) {
        m_ranks.share(from.queue_index, to.host, size);
    }
    if (from.buffer != nullptr || to.buffer != nullptr) {
        m_collected.push_back(wanted);
    }
    return false;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_transfers::enqueue(const transfer &wanted)
{
    const auto &[from, to, size] = wanted;
    if (m_commands.recorded() != nullptr) {
        m_commands.recorded()->add(
            [wanted](call_commands &, call_transfers &own) { own.enqueue(wanted); });
    } else if (from.is_on_host()) {
        m_commands.write(to.queue_index, from.host, to.buffer, to.offset, size);
    } else {
        m_ranks.share(from.queue_index, to.host, size);
        m_commands.read(from.queue_index, from.buffer, from.offset, size, to.host);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_transfers::finish()
{
    // Commands on one device are in order, so a graph waits only for what has left its device.
    if (m_commands.recorded() != nullptr) {
        if (std::exchange(m_records_a_wait, false)) {
            m_commands.recorded()->add([](call_commands &, call_transfers &own) { own.finish(); });
        }
        return;
    }
    const std::set<cl_mem> written = std::exchange(m_copied_to, {});
    if (m_collected.empty() && m_ranks.group() == 0) {
        m_commands.wait();
        return;
    }
    const std::vector<transfer> original = std::exchange(m_collected, {});
    std::vector<transfer> mapped = original;
    mapped_buffers buffers(m_commands);
    buffers.start(mapped);
    // The links need not wait for copies within devices, unless they are to carry what those write.
    if (m_commands.in_progress() > command_tracker::activity::copies ||
        std::any_of(original.begin(), original.end(),
                    [&](const transfer &each) { return written.count(each.from.buffer) != 0; })) {
        m_commands.wait();
    }
    run_channels(original, mapped, written);
    if (m_ranks.group() != 0) {
        m_commands.wait();
        run_messages(original, mapped);
    }
    buffers.finish();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call_transfers::is_direct(const transfer &wanted) const
{
    const auto &[from, to, size] = wanted;
    const device_queue &user = owner(to.is_on_host() ? from : to);
    if (!from.is_on_host() && !to.is_on_host() && !user.is_sibling_of(owner(from))) {
        return false;
    }
    const bool is_small = size < 2 * channel::block_of(user.info);
    // A CPU's runtime copies on one thread.
    if (user.info.host_memory) {
        return is_small;
    }
    const char *const host = from.is_on_host() ? from.host : to.host;
    return host == nullptr || is_small || user.info.tuned.pinned_block == 0 || !user.is_local() ||
           user.pinned->holds(host);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call_transfers::crosses_ranks(const transfer &wanted) const
{
    return !wanted.from.is_on_host() && !wanted.to.is_on_host() &&
           owner(wanted.from).rank != owner(wanted.to).rank;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_transfers::run_channels(const std::vector<transfer> &original,
                                  const std::vector<transfer> &mapped, std::set<cl_mem> written)
{
    // Each sender begins with the receiver after itself, so that no two compete for one link.
    const auto distance = [&](std::size_t i) {
        const std::size_t count = m_commands.queue_count();
        return (original[i].to.queue_index + count - original[i].from.queue_index) % count;
    };
    std::multimap<std::size_t, std::size_t> by_distance;
    for (std::size_t i = 0; i < original.size(); ++i) {
        if (!crosses_ranks(original[i])) {
            by_distance.emplace(distance(i), i);
            written.insert(mapped[i].to.buffer);
        }
    }
    written.erase(nullptr);
    std::map<channel, std::vector<transfer>> channels;
    for (const auto &[unused, i] : by_distance) {
        channels[channel::between(m_commands, original[i].from, original[i].to)].push_back(
            mapped[i]);
    }

    const auto copying =
        static_cast<index>(std::count_if(channels.begin(), channels.end(), [](const auto &each) {
            return each.first.form != channel::kind::relay;
        }));
    const index threads_each =
        divide_up(2 * index(std::thread::hardware_concurrency()) + 1, std::max<index>(copying, 1));
    std::list<transfer_backlog> backlogs;
    std::list<transfer_ring> own_rings;
    std::list<transfer_ring> other_rings;
    bool caller_is_busy = false;
    for (auto &[way, all] : channels) {
        device_queue &user = *m_commands.owner(way.queue_index);
        index size = 0;
        // Two queues may not use a buffer while one of them writes it.
        bool reads_aside = !written.empty() && !m_one_thread;
        for (const transfer &each : all) {
            size += each.size;
            reads_aside =
                reads_aside && !each.from.is_on_host() && written.count(each.from.buffer) == 0;
        }
        const bool needs_cores = way.form != channel::kind::relay && !m_one_thread &&
                                 !user.info.one_thread && size >= 2 * channel::block_of(user.info);
        transfer_backlog &backlog = backlogs.emplace_back(std::move(all));
        for (transfer_ring::shape &ring :
             way.rings(user.info, m_memory, size, needs_cores ? threads_each : 1)) {
            ring.reader = reads_aside ? user.borrow_queue() : nullptr;
            (needs_cores && caller_is_busy ? other_rings : own_rings)
                .emplace_back(m_commands, backlog, std::move(ring));
            caller_is_busy = caller_is_busy || needs_cores || way.form == channel::kind::relay;
        }
    }

    thread_group threads;
    for (transfer_ring &ring : other_rings) {
        threads.start([&] {
            while (!threads.stopping() && ring.step()) {
            }
            ring.finish();
        });
    }
    // Each ring has commands in flight while the caller waits for another.
    for (bool more = true; more && !threads.stopping();) {
        more = false;
        for (transfer_ring &ring : own_rings) {
            more = ring.step() || more;
        }
    }
    for (transfer_ring &ring : own_rings) {
        ring.finish();
    }
    threads.finish();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_transfers::run_messages(const std::vector<transfer> &original,
                                  const std::vector<transfer> &mapped)
{
    std::vector<network::message> messages;
    std::vector<address> own_ends;
    network::slots slots{};
    index slot_size = 0;
    for (std::size_t i = 0; i < original.size(); ++i) {
        const auto &[from, to, size] = original[i];
        if (!crosses_ranks(original[i])) {
            continue;
        }
        const address &own =
            own_ends.emplace_back(owner(from).is_local() ? mapped[i].from : mapped[i].to);
        messages.push_back(
            {m_ranks.rank_of(from.queue_index), m_ranks.rank_of(to.queue_index), size,
             std::min(channel::block_of(owner(from).info), channel::block_of(owner(to).info)),
             own.host});
        if (!own.is_on_host() && channel::block_of(owner(own).info) > slot_size) {
            slots = message_slots(own.queue_index);
            slot_size = channel::block_of(owner(own).info);
        }
    }
    m_ranks.send(messages, slots, [&](std::size_t number, index offset, index size, char *slot) {
        const address own = own_ends[number] + offset;
        if (messages[number].from == m_ranks.rank_of(own.queue_index)) {
            m_commands.read(own.queue_index, own.buffer, own.offset, size, slot);
        } else {
            m_commands.write(own.queue_index, slot, own.buffer, own.offset, size);
        }
        m_commands.wait(own.queue_index);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
network::slots call_transfers::message_slots(std::size_t queue_index)
{
    // The relay is idle while messages pass, so they use its memory.
    const device_info &device = m_commands.owner(queue_index)->info;
    const std::vector<char *> pairs =
        channel{channel::kind::relay, queue_index}.rings(device, m_memory, unbounded, 1)[0].slots;
    network::slots slots{};
    for (std::size_t i = 0; i < slots.size(); ++i) {
        slots[i] = pairs[i / 2] + i % 2 * channel::block_of(device);
    }
    return slots;
}

} // namespace boost::compute::distributed::detail

#endif
