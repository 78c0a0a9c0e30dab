// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_RANKS_RANK_EXCHANGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_RANKS_RANK_EXCHANGE_HPP

#include <boost/compute/distributed/detail/core/network.hpp>
#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/device/device_queue.hpp>
#include <mutex>

#include <exception>
#include <initializer_list>
#include <vector>

namespace boost::compute::distributed::detail {

/// What one call has to tell the other ranks. In a call of one process, it does nothing.
///
/// All ranks run the same host code over all device queues, and each enqueues the commands of its
/// own. Whatever crosses ranks waits here for `send`. Each exchange begins with a vote, so a rank
/// that has failed need only `abandon` the call to stop all others at their next vote.
class rank_exchange
{
public:
    /// Host memory that the rank of a device queue has filled, and that `key` determines.
    struct keyed_block
    {
        std::size_t queue_index;
        index key;
        char *data;
        index size;
    };

    explicit rank_exchange(call_commands &commands) : m_commands(commands) {}

    /// Makes the call span the ranks of `peers`, which no other call can use until this one ends.
    void join(network &peers);

    /// Identifies the set of ranks that the call spans. It is 0 for a call of one process.
    index group() const { return m_peers != nullptr ? m_peers->group() : 0; }

    /// Adds to the values that must be the same on all ranks.
    void note(std::initializer_list<index> values);

    index digest() const { return m_digest; }

    /// Has `send` give all ranks the host memory that the rank of device queue `i` has filled.
    void share(std::size_t i, void *data, index size);

    /// Gives all ranks these blocks now. Only keys that are new to the network cost messages.
    void share_once(const std::vector<keyed_block> &blocks);

    int rank_of(std::size_t i) const
    {
        const device_queue &owner = *m_commands.owner(i);
        return owner.is_local() ? m_peers->rank() : owner.rank;
    }

    /// Throws if any rank has failed, or is not at the same point of the same call. Returns whether
    /// `claim` is true on any rank.
    bool vote(bool claim = false) { return vote(nullptr, claim); }

    /// Votes, shares what is pending, and delivers this rank's messages. Its commands must be
    /// complete.
    void send(const std::vector<network::message> &messages, const network::slots &memory,
              const network::block_copier &copy);

    /// Tells the others of this rank's exception, unless it came from them, and throws it again.
    [[noreturn]] void abandon(const std::exception_ptr &failure);

private:
    bool vote(const std::exception_ptr &failure, bool claim);

    call_commands &m_commands;
    network *m_peers = nullptr;
    std::unique_lock<std::recursive_mutex> m_turn;
    index m_digest = 0;
    std::vector<network::shared_block> m_shared_blocks;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/ranks/rank_exchange.ipp>
#endif

#endif
