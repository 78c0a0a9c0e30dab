// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_STATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_STATE_HPP

#include <boost/compute/distributed/detail/container/hash_table/table_shards.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

#include <boost/optional.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

/// A hash table's operations on many keys, each of which goes to the device queue that owns it.
class table_state : public table_shards
{
public:
    /// Keys and values on their owners' device queues.
    struct batch
    {
        operand keys;
        operand values;
        /// There is one share per device queue.
        layout shares;
    };

    /// Folds the values of equal numbers, in their order. It may change both operands, which become
    /// the distinct numbers in ascending order, and their folds.
    using combiner = void (*)(call &, operand &numbers, operand &values, const callable &op);

    /// What becomes of the values of one key. Without `combine`, one of them stays.
    struct reduction
    {
        combiner combine = nullptr;
        callable op;
        /// Whether `op` adds integers, which gives the same in any order.
        bool is_sum = false;
    };

    table_state(call &work, const type &entry, bool is_map, const key_functions &functions,
                index capacity);

    /// `values` is null for a set. Returns the number of new keys.
    index insert(call &work, const operand &keys, const operand *values, const reduction &how);

    /// Returns the number of keys that were there.
    index erase(call &work, const operand &keys);

    /// Writes each key's value, or `if_missing`; without that, whether the key is there.
    void look_up(call &work, const operand &keys, const bytes *if_missing, destination &out);

    /// Sends the entries that kernels made to their owners. Changes nothing if it throws.
    void redistribute(call &work, const reduction &how);

private:
    static operand as(call &work, const type &element, const operand &given);

    /// Whether one device queue owns all hashes. Keys then need no routing.
    bool has_one_owner() const;

    layout all_on_owner(index size) const;

    router route(call &work, const operand &keys, const operand *values, index answer_size) const;

    boost::optional<router> send_keys(call &work, const operand &keys, index answer_size) const;

    batch send(call &work, const operand &keys, const operand &values) const;

    /// Scratch shards with room for each device queue's keys, but for no more than one past
    /// `allowed`.
    std::vector<shard> scratch_shards(call &work, const layout &shares, index allowed) const;

    /// The keys that each scratch shard took. Throws if they are more than `allowed`.
    std::vector<index> scratch_counts(call &work, const std::vector<shard> &scratch,
                                      const layout &shares, index allowed) const;

    /// Whether all keys would fit as things are, even if each were new.
    bool surely_fits(const batch &sent, const std::vector<header> &headers) const;

    /// Throws unless each device queue can take `fresh` more keys, and rebuilds the shards that
    /// need it.
    void make_room(call &work, const std::vector<header> &headers, const std::vector<index> &fresh);

    index insert_batch(call &work, const batch &sent, const reduction &how,
                       const std::vector<header> &headers);

    /// Numbers the keys in a scratch table, and folds each one's values, so that one work-item has
    /// all of a key: no lock is needed, and the operands keep their order.
    void reduce(call &work, const batch &sent, const reduction &how,
                const std::vector<header> &headers);

    void release() override
    {
        table_shards::release();
        m_starts = {};
    }

    /// Where each device queue's hashes start, as a table for kernels.
    callable::capture m_starts;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/container/hash_table/table_state.ipp>
#endif

#endif
