// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_BITS_BITS_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_BITS_BITS_STATE_IPP

#include <boost/compute/distributed/detail/container/bits/bits_state.hpp>

#include <boost/compute/distributed/detail/container/bits/bits.cl.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

inline index count_bits(call &work, const operand &words)
{
    const operand counts = applied(type_of<index>(), from_expression("popcount($0)"), {words});
    return *fold<index>(work, counts, erase<index, index>(bc::plus<index>()), index(0));
}

/// A header that gives a number of bits.
inline bytes bits_header(index size, bool notes)
{
    header words{};
    words[kernels::bits_word::size_low] = cl_uint(size);
    words[kernels::bits_word::size_high] = cl_uint(size >> 32);
    words[kernels::bits_word::notes] = notes;
    return to_bytes(words);
}

/// Divides a bitset's words among the device queues. Every part is exchanged with every device
/// queue, so small ones are merged, and the commands stay in proportion to the bytes.
inline layout word_shares(call &work, index words)
{
    layout shares;
    for (const piece &each : divide(work, words, {sizeof(cl_uint)})) {
        if (shares.empty() || shares.back().size * sizeof(cl_uint) >=
                                  work.tuned(each.queue_index).staging_bytes / 16) {
            shares.push_back(each);
        } else {
            shares.back() = {shares.back().begin, shares.back().size + each.size,
                             shares.back().size != 0 ? shares.back().queue_index
                                                     : each.queue_index};
        }
    }
    return shares;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bitset_state::bitset_state(call &work, index size)
    : m_count(divide_up(size, 32)), m_copies(work.queue().size(), copy::stale)
{
    m_capacity = size;
    make_handles("bitset", kernels::bits_word::macros(), {kernels::bits}, {});
    if (is_alone()) {
        m_shards.push_back(new_shard(work, 0));
        m_words = plane(0, 0);
    } else {
        for (std::size_t i = 0; i < m_copies.size(); ++i) {
            m_shards.emplace_back(work, i, 0);
        }
        m_words = allocated(work, type_of<cl_uint>(), word_shares(work, m_count), lifetime::vector);
    }
    map(work, constant(cl_uint(0)).slice(0, m_count), m_words);
    work.wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void bitset_state::change_all(call &work, change how)
{
    const guard held = settle(work);
    const index whole = capacity() / 32;
    apply(work, 0, whole, how, ~cl_uint(0));
    apply(work, whole, m_count - whole, how, bit(capacity()) - 1);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void bitset_state::change_one(call &work, change how, index position)
{
    const guard held = settle(work);
    check_index(work.name(), position, capacity());
    apply(work, position / 32, 1, how, bit(position));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool bitset_state::test(call &work, index position)
{
    const guard held = settle(work);
    check_index(work.name(), position, capacity());
    return (from_bytes<cl_uint>(read_elements(work, m_words, {position / 32})) & bit(position)) !=
           0;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index bitset_state::count(call &work)
{
    const guard held = settle(work);
    return count_bits(work, m_words);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
shard bitset_state::new_shard(call &work, std::size_t queue_index) const
{
    const index planes = is_alone() ? 1 : 2;
    check_shard(work, queue_index, capacity(), shard::largest(work, queue_index) / planes * 8);
    shard made(work, queue_index, planes * m_count * sizeof(cl_uint));
    made.start_write(work, 0, bits_header(capacity(), !is_alone()));
    return made;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void bitset_state::apply(call &work, index first, index count, change how, cl_uint mask)
{
    callable body;
    body.expression = "($0 & " + body.add_value(how == change::flip ? ~cl_uint(0) : ~mask);
    body.expression += ") ^ " + body.add_value(how == change::reset ? cl_uint(0) : mask);
    const operand words = m_words.slice(first, count);
    std::fill(m_copies.begin(), m_copies.end(), copy::stale);
    map(work, applied(type_of<cl_uint>(), std::move(body), {words}), words);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bitset_state::guard bitset_state::settle(call &work)
{
    guard held = lock(work);
    if (std::count(m_copies.begin(), m_copies.end(), copy::lent) == 0) {
        return held;
    }
    const layout shares(m_words.data->segments.begin(), m_words.data->segments.end());
    const operand joined = allocated(work, type_of<cl_uint>(), shares, lifetime::vector);
    const operand *before = &m_words;
    for (std::size_t i = 0; i < m_copies.size(); ++i) {
        if (m_copies[i] == copy::lent) {
            // Where the device queue neither set nor reset a bit, it flipped it or left it.
            map(work,
                applied(type_of<cl_uint>(), from_expression("bitselect($0 ^ $1 ^ $2, $2, $3)"),
                        {*before, m_words, plane(i, 0), plane(i, 1)}),
                joined);
            before = &joined;
        }
    }
    m_words = joined;
    std::fill(m_copies.begin(), m_copies.end(), copy::stale);
    return held;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool bitset_state::check(call &work)
{
    const guard held = settle(work);
    const index size = capacity();
    return size % 32 == 0 ||
           from_bytes<cl_uint>(read_elements(work, m_words, {m_count - 1})) < bit(size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void bitset_state::before_kernel(call &work, bool)
{
    // A kernel that this call built earlier may not have run yet.
    const bool again = !m_lending_call.expired();
    const std::vector<copy> before = m_copies;
    settle(work);
    for (std::size_t i = 0; again && i < before.size(); ++i) {
        if (before[i] == copy::lent) {
            before_kernel_on(work, i, true);
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void bitset_state::before_kernel_on(call &work, std::size_t queue_index, bool writable)
{
    if (is_alone()) {
        return;
    }
    if (m_copies[queue_index] == copy::stale) {
        if (m_shards[queue_index].words().size == header_words) {
            replace(work, new_shard(work, queue_index));
        }
        start_transfer(work, m_words, plane(queue_index, 0));
        map(work, constant(cl_uint(0)).slice(0, m_count), plane(queue_index, 1));
        work.wait();
        m_copies[queue_index] = copy::current;
    }
    if (writable) {
        m_copies[queue_index] = copy::lent;
        m_lending_call = work.memory().lifetime();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
locks_state::locks_state(call &work, index size)
{
    m_capacity = size;
    make_handles("locks", kernels::bits_word::macros(), {kernels::locks}, {});
    for (std::size_t i = 0; i < work.queue().size(); ++i) {
        check_shard(work, i, size, shard::largest(work, i) * 8);
        m_shards.emplace_back(work, i, divide_up(size, 8));
        m_shards.back().start_write(work, 0, bits_header(size, false));
    }
    clear(work);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void locks_state::clear(call &work)
{
    const guard held = lock(work);
    zero_bodies(work, m_shards);
    work.wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool locks_state::check(call &work)
{
    return count_bits(work, bodies_of(m_shards)) == 0;
}

} // namespace boost::compute::distributed::detail

#endif
