// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_RANKS_RANK_EXCHANGE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_RANKS_RANK_EXCHANGE_IPP

#include <boost/compute/distributed/detail/runtime/ranks/rank_exchange.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/ranks/failure.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <limits>
#include <string_view>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::join(network &peers)
{
    m_turn = std::unique_lock(peers.in_use);
    m_peers = &peers;
    peers.failed_together = false;
    for (const char each : std::string_view(m_commands.operation())) {
        note({index(each)});
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::note(std::initializer_list<index> values)
{
    m_digest = extend_hash(m_digest, values);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::share(std::size_t i, void *data, index size)
{
    if (m_peers != nullptr) {
        m_shared_blocks.push_back({rank_of(i), static_cast<char *>(data), size});
        note({index(rank_of(i)), size});
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::share_once(const std::vector<keyed_block> &blocks)
{
    std::vector<network::shared_block> unknown;
    for (const keyed_block &each : blocks) {
        if (const auto known = m_peers->known_blocks.find(each.key);
            known == m_peers->known_blocks.end()) {
            unknown.push_back({rank_of(each.queue_index), each.data, each.size});
            note({index(unknown.back().rank), each.size});
        } else if (!m_commands.owner(each.queue_index)->is_local()) {
            known->second.copy(each.data, each.size);
        }
    }
    if (unknown.empty()) {
        return;
    }
    vote();
    m_peers->share(unknown);
    for (const keyed_block &each : blocks) {
        m_peers->known_blocks.try_emplace(each.key, each.data, each.size);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::send(const std::vector<network::message> &messages,
                         const network::slots &memory, const network::block_copier &copy)
{
    const bool any_messages = vote(!messages.empty());
    m_peers->share(std::exchange(m_shared_blocks, {}));
    if (!any_messages) {
        return;
    }
    // A device that fails must not stop the messages that other ranks are waiting for.
    std::exception_ptr failure;
    m_peers->deliver(messages, memory,
                     [&](std::size_t number, index offset, index size, char *slot) {
                         try {
                             copy(number, offset, size, slot);
                         } catch (...) {
                             failure = failure ? failure : std::current_exception();
                         }
                     });
    vote(failure, false);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void rank_exchange::abandon(const std::exception_ptr &failure)
{
    if (m_peers != nullptr && !m_peers->failed_together) {
        vote(failure, false);
    }
    std::rethrow_exception(failure);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool rank_exchange::vote(const std::exception_ptr &failure, bool claim)
{
    if (m_peers == nullptr) {
        return claim;
    }
    note({0});
    constexpr std::int64_t nobody = std::numeric_limits<std::int64_t>::max();
    const auto digest = static_cast<std::int64_t>(m_digest);
    const auto [failed_rank, low, high, claimed] =
        m_peers->least({failure ? m_peers->rank() : nobody, digest, ~digest, claim ? -1 : 0});
    m_peers->failed_together = failed_rank != nobody || low != ~high;
    if (failed_rank != nobody) {
        bytes packed = failure ? pack_failure(failure) : bytes();
        index size = packed.size();
        m_peers->share({{int(failed_rank), reinterpret_cast<char *>(&size), sizeof(size)}});
        packed.resize(size);
        m_peers->share({{int(failed_rank), packed.data(), size}});
        if (failure) {
            std::rethrow_exception(failure);
        }
        throw_failure(packed, failed_rank);
    }
    if (low != ~high) {
        refuse(m_commands.operation(),
               "the ranks made different calls, or gave different sizes or weights");
    }
    return claimed != 0;
}

} // namespace boost::compute::distributed::detail

#endif
