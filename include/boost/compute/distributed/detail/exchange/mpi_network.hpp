// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_MPI_NETWORK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_MPI_NETWORK_HPP

#include <boost/compute/distributed/detail/core/errors.hpp>
#include <boost/compute/distributed/detail/core/network.hpp>

// Only the C interface is used.
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#ifndef MPICH_SKIP_MPICXX
#define MPICH_SKIP_MPICXX 1
#endif
#include <mpi.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

inline bool mpi_is_running()
{
    int initialised = 0;
    int finalised = 0;
    MPI_Initialized(&initialised);
    MPI_Finalized(&finalised);
    return initialised != 0 && finalised == 0;
}

inline void check_mpi_thread(const char *operation, bool from_worker)
{
    if (!mpi_is_running()) {
        refuse(operation, "MPI is not initialised, or is already finalised");
    }
    int level = 0;
    int is_main = 0;
    MPI_Query_thread(&level);
    MPI_Is_thread_main(&is_main);
    if ((from_worker || is_main == 0) && level < MPI_THREAD_SERIALIZED) {
        refuse(operation, "asynchronous calls, and calls from any thread but MPI's main one, need "
                          "MPI_Init_thread with MPI_THREAD_SERIALIZED or more");
    }
}

inline void check_communicator(const char *operation, MPI_Comm ranks)
{
    check_mpi_thread(operation, false);
    int between_groups = 0;
    if (ranks != MPI_COMM_NULL) {
        MPI_Comm_test_inter(ranks, &between_groups);
    }
    if (ranks == MPI_COMM_NULL || between_groups != 0) {
        refuse(operation, "needs an intra-communicator that is not null");
    }
}

/// A network on its own copy of a communicator. Errors there are fatal, so no status is checked.
class mpi_network final : public network
{
public:
    explicit mpi_network(MPI_Comm ranks)
    {
        MPI_Comm_dup(ranks, &m_ranks);
        MPI_Comm_set_errhandler(m_ranks, MPI_ERRORS_ARE_FATAL);
        MPI_Comm_rank(m_ranks, &m_rank);
        MPI_Comm_size(m_ranks, &m_size);
        int in_world = 0;
        MPI_Comm_rank(MPI_COMM_WORLD, &in_world);
        std::vector<int> members(m_size);
        MPI_Allgather(&in_world, 1, MPI_INT, members.data(), 1, MPI_INT, m_ranks);
        for (const int each : members) {
            m_group = m_group * 0x100000001b3 + index(each) + 1;
        }
    }

    ~mpi_network() override
    {
        if (mpi_is_running()) {
            MPI_Comm_free(&m_ranks);
        }
    }

    /// The ranks on this process's machine. It is collective.
    std::unique_ptr<mpi_network> on_machine() const
    {
        MPI_Comm machine = MPI_COMM_NULL;
        MPI_Comm_split_type(m_ranks, MPI_COMM_TYPE_SHARED, m_rank, MPI_INFO_NULL, &machine);
        auto result = std::make_unique<mpi_network>(machine);
        MPI_Comm_free(&machine);
        return result;
    }

    int size() const { return m_size; }
    int rank() const override { return m_rank; }
    index group() const override { return m_group << 1 | 1; }

    void check_use(const char *operation, bool from_worker) const override
    {
        check_mpi_thread(operation, from_worker);
    }

    ballot least(ballot values) override
    {
        MPI_Allreduce(MPI_IN_PLACE, values.data(), int(values.size()), MPI_INT64_T, MPI_MIN,
                      m_ranks);
        return values;
    }

    /// Small blocks travel together, and large ones from where they are.
    void share(const std::vector<shared_block> &shared_blocks) override
    {
        std::vector<shared_block> batch;
        index batched = 0;
        for (const shared_block &each : shared_blocks) {
            if (each.size > largest_batch / 16) {
                broadcast(each);
                continue;
            }
            if (batched + each.size > largest_batch) {
                gather(std::exchange(batch, {}));
                batched = 0;
            }
            batch.push_back(each);
            batched += each.size;
        }
        gather(batch);
    }

    /// While one block passes between the host and a device, the others are on the network.
    void deliver(const std::vector<message> &messages, const slots &memory,
                 const block_copier &copy) override
    {
        std::array<route, 2> routes = {plan(messages, &message::from),
                                       plan(messages, &message::to)};
        std::array<MPI_Request, 2 * window> requests;
        std::array<message_block, 2 * window> blocks{};
        requests.fill(MPI_REQUEST_NULL);
        const auto pass_device = [&](std::size_t slot) {
            if (messages[blocks[slot].number].data == nullptr) {
                copy(blocks[slot].number, blocks[slot].offset, blocks[slot].size, memory[slot]);
            }
        };

        // The slots below `window` send, and the others receive.
        const auto start = [&](std::size_t slot) {
            const message_block next = blocks[slot] = routes[slot / window].next(messages);
            if (next.size == 0) {
                return;
            }
            const message &whole = messages[next.number];
            char *const data = whole.data != nullptr ? whole.data + next.offset : memory[slot];
            if (slot < window) {
                pass_device(slot);
                MPI_Isend(data, int(next.size), MPI_BYTE, whole.to, 0, m_ranks, &requests[slot]);
            } else {
                MPI_Irecv(data, int(next.size), MPI_BYTE, whole.from, 0, m_ranks, &requests[slot]);
            }
        };
        for (std::size_t slot = requests.size(); slot-- != 0;) {
            start(slot);
        }
        for (int slot = 0;
             MPI_Waitany(int(requests.size()), requests.data(), &slot, MPI_STATUS_IGNORE),
                 slot != MPI_UNDEFINED;
             start(slot)) {
            if (std::size_t(slot) >= window) {
                pass_device(slot);
            }
        }
    }

private:
    /// MPI counts in `int`.
    static constexpr index largest_message = index(1) << 30;
    static constexpr index largest_batch = index(1) << 20;

    struct message_block
    {
        std::size_t number;
        index offset;
        index size;
    };

    /// The messages that this rank sends, or receives, in the order in which they go.
    struct route
    {
        std::vector<std::size_t> numbers;
        std::size_t at = 0;
        index offset = 0;

        /// Its size is 0 at the end.
        message_block next(const std::vector<message> &messages)
        {
            if (at == numbers.size()) {
                return {};
            }
            const message &whole = messages[numbers[at]];
            const message_block result{numbers[at], offset,
                                       std::min(block_of(whole), whole.size - offset)};
            offset = (offset + result.size) % whole.size;
            at += offset == 0 ? 1 : 0;
            return result;
        }
    };

    static index block_of(const message &each) { return std::min(each.block, largest_message); }

    /// All ranks keep to one order, so the earliest block not yet delivered always has both its
    /// ends waiting. Nearest neighbours come first, which gives every rank work at every step.
    route plan(const std::vector<message> &messages, int message::*end) const
    {
        route result;
        for (std::size_t i = 0; i < messages.size(); ++i) {
            if (messages[i].*end == m_rank) {
                result.numbers.push_back(i);
            }
        }
        const auto distance = [&](std::size_t i) {
            return (messages[i].to - messages[i].from + m_size) % m_size;
        };
        std::stable_sort(result.numbers.begin(), result.numbers.end(),
                         [&](std::size_t a, std::size_t b) { return distance(a) < distance(b); });
        return result;
    }

    void broadcast(const shared_block &one) const
    {
        for (index done = 0; done < one.size; done += largest_message) {
            MPI_Bcast(one.data + done, int(std::min(largest_message, one.size - done)), MPI_BYTE,
                      one.rank, m_ranks);
        }
    }

    void gather(const std::vector<shared_block> &batch) const
    {
        if (batch.empty()) {
            return;
        }
        std::vector<int> counts(m_size);
        for (const shared_block &each : batch) {
            counts[each.rank] += int(each.size);
        }
        std::vector<int> starts(m_size);
        for (int i = 1; i < m_size; ++i) {
            starts[i] = starts[i - 1] + counts[i - 1];
        }
        std::vector<char> all(starts.back() + counts.back());
        int filled = starts[m_rank];
        for (const shared_block &each : batch) {
            if (each.rank == m_rank) {
                std::copy_n(each.data, each.size,
                            all.begin() + std::exchange(filled, filled + int(each.size)));
            }
        }
        MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_BYTE, all.data(), counts.data(), starts.data(),
                       MPI_BYTE, m_ranks);
        for (const shared_block &each : batch) {
            std::copy_n(all.begin() + starts[each.rank], each.size, each.data);
            starts[each.rank] += int(each.size);
        }
    }

    MPI_Comm m_ranks = MPI_COMM_NULL;
    int m_rank = 0;
    int m_size = 0;
    index m_group = 0;
};

/// Each rank's `mine`, in the order of the ranks. `like` is any value.
template<class T>
std::vector<std::vector<T>> from_all_ranks(mpi_network &peers, const std::vector<T> &mine,
                                           const T &like)
{
    std::vector<index> counts(peers.size(), mine.size());
    std::vector<std::vector<T>> all(peers.size(), mine);
    std::vector<network::shared_block> shared_blocks(all.size());
    for (int i = 0; i < peers.size(); ++i) {
        shared_blocks[i] = {i, reinterpret_cast<char *>(&counts[i]), sizeof(index)};
    }
    peers.share(shared_blocks);
    for (int i = 0; i < peers.size(); ++i) {
        all[i].resize(counts[i], like);
        shared_blocks[i] = {i, reinterpret_cast<char *>(all[i].data()), counts[i] * sizeof(T)};
    }
    peers.share(shared_blocks);
    return all;
}

} // namespace boost::compute::distributed::detail

#endif
