// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_STATE_IPP

#include <boost/compute/distributed/detail/container/sequence/sequence_state.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
sequence_state::sequence_state(call &work, sequence_kind kind, const type &element, index capacity)
    : m_kind(kind), m_element(element), m_skip(divide_up(header_bytes, element.size))
{
    m_capacity = capacity;
    const layout shares = divide(work, capacity, footprint_of(element));
    for (const piece &share : shares) {
        check_shard(work, share.queue_index, share.size, most(work, share.queue_index));
    }
    for (const piece &share : shares) {
        m_shards.push_back(new_shard(work, share.queue_index, share.size));
        m_order.rings.push_back({share.size, share.size, 0, 0});
    }
    const bool adaptor = kind == sequence_kind::queue || kind == sequence_kind::stack;
    make_handles(
        "sequence",
        word::macros() + "#define DC_ELEMENT " + element.alias() + "\n" +
            define("DC_SKIP", m_skip) + define("DC_BOTH_ENDS", kind == sequence_kind::deque) +
            define("DC_ADAPTOR", adaptor) + define("DC_POPS_FRONT", kind == sequence_kind::queue),
        {kernels::ring}, {&element});
    publish(work);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index sequence_state::size(call &work)
{
    const guard held = settle(work);
    return m_order.size();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand sequence_state::elements(call &work)
{
    const guard held = settle(work);
    return elements_of(m_order, m_shards);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::check_fits(call &work, index count)
{
    const guard held = settle(work);
    check_room(work, count);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::push(call &work, sequence_end side, const operand &values)
{
    const operand safe = without_effects(work, converted(m_element, values));
    const guard held = settle(work);
    check_room(work, safe.size);
    extend(work, m_order, side, safe);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::splice(call &work, index first, index last, const operand &values)
{
    const operand safe = without_effects(work, converted(m_element, values));
    const guard held = settle(work);
    const operand all = elements_of(m_order, m_shards);
    if (first > last || last > all.size) {
        refuse<std::out_of_range>(work.name(), "positions " + std::to_string(first) + " to " +
                                                   std::to_string(last) + " are no range of " +
                                                   std::to_string(all.size) + " elements");
    }
    check_room(work, safe.size - std::min(safe.size, last - first));
    if (first == all.size) {
        extend(work, m_order, sequence_end::back, safe);
    } else if (first != last || safe.size != 0) {
        // Whatever can fail comes before the first old element is written over.
        const operand tail = allocated(
            work, m_element, divide(work, safe.size + all.size - last, {0, m_element.has_doubles}));
        map(work, safe, tail);
        start_transfer(work, all.from(last), tail.from(safe.size));
        work.wait();
        order shorter = m_order;
        shorter.drop(sequence_end::back, all.size - first);
        extend(work, std::move(shorter), sequence_end::back, tail);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::clear(call &work)
{
    const guard held = lock(work);
    m_order.drop(sequence_end::back, m_order.size());
    publish(work);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::size_t sequence_state::order::queue_index(sequence_end side, std::size_t k) const
{
    return (first_queue + (side == sequence_end::front ? k : rings.size() - 1 - k)) % rings.size();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index sequence_state::order::size() const
{
    index total = 0;
    for (const ring &each : rings) {
        total += each.size;
    }
    return total;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::order::drop(sequence_end side, index count)
{
    for (std::size_t k = 0; count != 0; ++k) {
        ring &part = rings[queue_index(side, k)];
        const index taken = std::min(count, part.size);
        part.size -= taken;
        part.move_first(side == sequence_end::front ? taken : 0);
        part.first = part.size != 0 ? part.first : 0;
        count -= taken;
    }
    first_queue = size() != 0 ? first_queue : 0;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index sequence_state::most(const call &work, std::size_t queue_index) const
{
    const index fitting = (header_bytes + shard::largest(work, queue_index)) / m_element.size;
    return std::min(std::max(fitting, m_skip) - m_skip, (index(1) << 31) - 1);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
shard sequence_state::new_shard(call &work, std::size_t queue_index, index slots) const
{
    return {work, queue_index, slots != 0 ? (m_skip + slots) * m_element.size - header_bytes : 0};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::append(storage &sequence, const shard &memory, const ring &part) const
{
    const index straight = std::min(part.size, part.slots - part.first);
    memory.append_to(sequence, m_skip + part.first, straight);
    if (straight != part.size) {
        memory.append_to(sequence, m_skip, part.size - straight);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand sequence_state::elements_of(const shard &memory, const ring &part) const
{
    const auto sequence = std::make_shared<storage>();
    append(*sequence, memory, part);
    return stored(m_element, sequence, part.size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand sequence_state::elements_of(const order &parts, const std::vector<shard> &shards) const
{
    const auto sequence = std::make_shared<storage>();
    for (std::size_t k = 0; k < shards.size(); ++k) {
        const std::size_t queue_index = parts.queue_index(sequence_end::front, k);
        append(*sequence, shards[queue_index], parts.rings[queue_index]);
    }
    return stored(m_element, sequence, parts.size());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::grow(call &work, shard &memory, ring &part, index slots) const
{
    const shard larger = new_shard(work, memory.memory().queue_index, slots);
    const ring moved{part.share, slots, 0, part.size};
    start_transfer(work, elements_of(memory, part), elements_of(larger, moved));
    work.wait();
    memory = larger;
    part = moved;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::check_room(const call &work, index count) const
{
    const index size = m_order.size();
    if (count > capacity() - std::min(size, capacity())) {
        refuse_overflow(work,
                        std::to_string(size) + " elements and " + std::to_string(count) + " more");
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> sequence_state::place(const call &work, order &parts, sequence_end side,
                                         index count) const
{
    const std::size_t queue_count = parts.rings.size();
    const sequence_end other =
        side == sequence_end::front ? sequence_end::back : sequence_end::front;
    while (parts.size() != 0 && parts.rings[parts.queue_index(other, 0)].size == 0) {
        parts.first_queue =
            (parts.first_queue + (side == sequence_end::back ? 1 : queue_count - 1)) % queue_count;
    }
    std::size_t open = 1;
    while (open < queue_count && parts.rings[parts.queue_index(side, open - 1)].size == 0) {
        ++open;
    }
    std::vector<index> counts(queue_count);
    const auto fill = [&](std::size_t queue_index, index limit) {
        const index used = parts.rings[queue_index].size + counts[queue_index];
        const index taken = std::min(count, std::max(limit, used) - used);
        counts[queue_index] += taken;
        count -= taken;
    };
    for (std::size_t k = open; k-- != 0;) {
        fill(parts.queue_index(side, k), parts.rings[parts.queue_index(side, k)].share);
    }
    for (std::size_t k = 0; k < open; ++k) {
        const ring &part = parts.rings[parts.queue_index(side, k)];
        if (part.share != 0 || part.size != 0) {
            fill(parts.queue_index(side, k), most(work, parts.queue_index(side, k)));
        }
    }
    return count == 0 ? counts : std::vector<index>();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::extend(call &work, order parts, sequence_end side, const operand &values)
{
    std::vector<shard> shards = m_shards;
    std::vector<index> counts = place(work, parts, side, values.size);
    if (counts.empty()) {
        // The device queues at that end cannot grow enough, so all elements go back to their
        // shares.
        const operand old = elements_of(parts, shards);
        parts.drop(sequence_end::back, old.size);
        counts = place(work, parts, sequence_end::back, old.size + values.size);
        for (std::size_t i = 0; i < shards.size(); ++i) {
            ring &part = parts.rings[i];
            part = {part.share, std::max(part.share, counts.at(i)), 0, counts[i]};
            shards[i] = new_shard(work, i, part.slots);
        }
        start_transfer(
            work, old,
            elements_of(parts, shards).from(side == sequence_end::front ? values.size : 0));
    } else {
        for (std::size_t i = 0; i < shards.size(); ++i) {
            ring &part = parts.rings[i];
            if (part.size + counts[i] > part.slots) {
                const index ample = std::min({2 * part.slots, capacity(), most(work, i)});
                grow(work, shards[i], part, std::max(part.size + counts[i], ample));
            }
            part.size += counts[i];
            part.move_first(side == sequence_end::front ? part.slots - counts[i] : 0);
        }
    }
    const operand all = elements_of(parts, shards);
    map(work, values,
        all.slice(side == sequence_end::front ? 0 : all.size - values.size, values.size));
    work.wait();
    m_shards = std::move(shards);
    m_order = std::move(parts);
    publish(work);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index sequence_state::room(std::size_t queue_index) const
{
    const ring &part = m_order.rings[queue_index];
    return std::min(part.slots - part.size, capacity() - std::min(m_size, capacity()));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::start_header(call &work, std::size_t queue_index) const
{
    const ring &part = m_order.rings[queue_index];
    header words{};
    words[word::slots] = cl_uint(part.slots);
    words[word::first] = cl_uint(part.first);
    words[word::size] = cl_uint(part.size);
    words[word::room] = cl_uint(room(queue_index));
    m_shards[queue_index].start_write(work, 0, to_bytes(words));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::publish(call &work)
{
    m_size = m_order.size();
    for (std::size_t i = 0; i < m_shards.size(); ++i) {
        start_header(work, i);
    }
    work.wait();
    m_rooms_are_stale = false;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
sequence_state::guard sequence_state::settle(call &work)
{
    guard held = lock(work);
    if (m_lent && (settle_rings(work, m_shards) || m_rooms_are_stale)) {
        publish(work);
    }
    return held;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::pass_turn(call &work, std::size_t from, std::size_t to)
{
    const guard held = lock(work);
    if (settle_rings(work, {m_shards[from]})) {
        m_size = m_order.size();
        m_rooms_are_stale = true;
        start_header(work, from);
    }
    if (m_rooms_are_stale) {
        start_header(work, to);
        work.wait();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool sequence_state::settle_rings(call &work, const std::vector<shard> &shards)
{
    const std::vector<header> headers = read_headers(work, shards);
    order parts = m_order;
    std::vector<std::pair<operand, operand>> moves;
    bool changed = false;
    for (std::size_t i = 0; i < headers.size(); ++i) {
        if (headers[i][word::pushed] != 0 || headers[i][word::popped] != 0) {
            changed = true;
            const std::size_t queue_index = shards[i].memory().queue_index;
            settle_ring(work, queue_index, headers[i], parts.rings[queue_index], moves);
        }
    }
    if (!moves.empty()) {
        work.wait();
    }
    for (const auto &[from, to] : moves) {
        start_transfer(work, from, to);
    }
    m_order = std::move(parts);
    return changed;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::settle_ring(call &work, std::size_t queue_index, const header &words,
                                 ring &part, std::vector<std::pair<operand, operand>> &moves) const
{
    const bool both = m_kind == sequence_kind::deque;
    const index pops = std::min<index>(words[word::popped], part.size);
    const index popped_front = both                             ? words[word::popped + 1]
                               : m_kind == sequence_kind::queue ? pops
                                                                : 0;
    const index popped_back = pops - popped_front;
    const index pushed_front = both ? words[word::pushed + 1] : 0;
    const index pushed_back =
        std::min<index>(words[word::pushed], room(queue_index)) - pushed_front;

    part.move_first(part.slots - pushed_front);
    part.size += pushed_front + pushed_back;
    const operand all = elements_of(m_shards[queue_index], part);
    const auto move = [&](index from, index to, index count) {
        if (from != to && count != 0) {
            moves.emplace_back(on_queue(work, queue_index, m_element, count), all.slice(to, count));
            start_transfer(work, all.slice(from, count), moves.back().first);
        }
    };
    move(0, popped_front, pushed_front);
    move(part.size - pushed_back, part.size - pushed_back - popped_back, pushed_back);
    part.move_first(popped_front);
    part.size -= pops;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool sequence_state::check(call &work)
{
    const guard held = settle(work);
    const std::vector<header> headers = read_headers(work, m_shards);
    return std::equal(headers.begin(), headers.end(), m_order.rings.begin(),
                      [](const header &words, const ring &part) {
                          return words[word::slots] == part.slots &&
                                 words[word::first] == part.first &&
                                 words[word::size] == part.size && part.size <= part.slots;
                      });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sequence_state::before_kernel_on(call &work, std::size_t queue_index, bool writable)
{
    m_lent = m_lent || writable;
    ring &part = m_order.rings[queue_index];
    const index limit = std::min(capacity(), most(work, queue_index));
    const index free = capacity() - std::min(m_size, capacity());
    if (writable && part.slots < std::min(part.size + free, limit)) {
        grow(work, m_shards[queue_index], part, limit);
        start_header(work, queue_index);
    }
}

} // namespace boost::compute::distributed::detail

#endif
