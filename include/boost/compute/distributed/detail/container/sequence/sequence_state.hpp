// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_STATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_STATE_HPP

#include <boost/compute/distributed/detail/container/common/container_state.hpp>
#include <boost/compute/distributed/detail/container/sequence/ring.cl.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

enum class sequence_kind
{
    vector,
    deque,
    queue,
    stack
};

enum class sequence_end
{
    front,
    back
};

/// A sequence whose parts are rings, one per device queue. The parts follow each other in the
/// cyclic order of the device queues, starting at any of them, so that a queue can reuse the shards
/// that it has drained.
class sequence_state : public container_state
{
public:
    sequence_state(call &work, sequence_kind kind, const type &element, index capacity);

    index size(call &work);

    /// The elements, where they are.
    operand elements(call &work);

    /// Throws unless `count` more elements fit.
    void check_fits(call &work, index count);

    /// Puts `values` before the first element or after the last, in their order.
    void push(call &work, sequence_end side, const operand &values);

    /// Hands `count` elements at one end, in their order, to `deliver`, and then drops them.
    template<class Deliver>
    void pop(call &work, sequence_end side, index count, const Deliver &deliver)
    {
        const guard held = settle(work);
        const index size = m_order.size();
        if (count > size) {
            refuse<std::out_of_range>(work.name(), "cannot take " + std::to_string(count) +
                                                       " elements from " + std::to_string(size));
        }
        deliver(elements_of(m_order, m_shards)
                    .slice(side == sequence_end::front ? 0 : size - count, count));
        m_order.drop(side, count);
        publish(work);
    }

    /// Replaces the elements from `first` to `last` with `values`.
    void splice(call &work, index first, index last, const operand &values);

    void clear(call &work);

private:
    struct ring
    {
        /// The number of elements that bulk pushes put here before they go on to the next device
        /// queue.
        index share;
        index slots;
        index first;
        index size;

        void move_first(index forward) { first = slots != 0 ? (first + forward) % slots : 0; }
    };

    struct order
    {
        std::vector<ring> rings;
        std::size_t first_queue = 0;

        /// The device queue that is number `k` from one end.
        std::size_t queue_index(sequence_end side, std::size_t k) const;

        index size() const;

        void drop(sequence_end side, index count);
    };

    using word = kernels::ring_word;

    index most(const call &work, std::size_t queue_index) const;

    shard new_shard(call &work, std::size_t queue_index, index slots) const;

    void append(storage &sequence, const shard &memory, const ring &part) const;

    operand elements_of(const shard &memory, const ring &part) const;

    operand elements_of(const order &parts, const std::vector<shard> &shards) const;

    /// Moves a ring into a larger shard.
    void grow(call &work, shard &memory, ring &part, index slots) const;

    void check_room(const call &work, index count) const;

    /// How many of `count` new elements at one end each device queue takes: the last device queue
    /// in use and the empty ones after it fill their shares, and then go beyond them. Turns the
    /// order so that all empty device queues are at that end.
    std::vector<index> place(const call &work, order &parts, sequence_end side, index count) const;

    /// Makes the sequence `parts` with `values` at one end. Changes nothing if it throws.
    void extend(call &work, order parts, sequence_end side, const operand &values);

    index room(std::size_t queue_index) const;

    void start_header(call &work, std::size_t queue_index) const;

    /// Writes the bounds into the headers of the shards.
    void publish(call &work);

    /// Locks the container, and updates the bounds by what kernels have pushed and popped.
    guard settle(call &work);

    /// Updates the bounds of the rings in `shards`. Returns whether kernels have changed any.
    bool settle_rings(call &work, const std::vector<shard> &shards);

    /// Pops at an end leave a gap before that end's pushes, which then have to close up.
    void settle_ring(call &work, std::size_t queue_index, const header &words, ring &part,
                     std::vector<std::pair<operand, operand>> &moves) const;

    bool check(call &work) override;

    /// They must take turns if all elements might not fit, since no device sees what the others
    /// push.
    bool needs_turns(index elements) const override
    {
        return elements > capacity() - std::min(m_size, capacity());
    }

    /// Only the two device queues take part, so a turn costs the same however many there are.
    void pass_turn(call &work, std::size_t from, std::size_t to) override;

    void before_kernel(call &work, bool) override { settle(work); }

    /// Grows the shard, since a kernel may push everything that fits on one device.
    void before_kernel_on(call &work, std::size_t queue_index, bool writable) override;

    sequence_kind m_kind;
    const type &m_element;
    /// The number of elements whose room the header takes.
    index m_skip;
    order m_order;
    /// The size when the headers were written.
    index m_size = 0;
    /// Whether turns have left the room in some headers out of date.
    bool m_rooms_are_stale = false;
    /// Whether a kernel has ever been able to change it.
    bool m_lent = false;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/container/sequence/sequence_state.ipp>
#endif

#endif
