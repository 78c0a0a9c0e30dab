// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_NETWORK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_NETWORK_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>

#include <array>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

namespace boost::compute::distributed::detail {

/// Stands for this process in a field that can also hold the rank of another.
inline constexpr int here = -1;

/// The processes that share a queue. Every rank calls each operation, in the same order and with
/// the same lists. None fails: a network that breaks ends the job.
class network
{
public:
    /// Host memory that `rank` has filled, and that all others are to have too.
    struct shared_block
    {
        int rank;
        char *data;
        index size;
    };

    /// Bytes that go from one rank to another, at most `block` at a time.
    struct message
    {
        int from;
        int to;
        index size;
        index block;
        /// This rank's end if that is in the host's memory, and null if it is on a device.
        char *data;
    };

    /// The number of blocks in flight in each direction.
    static constexpr std::size_t window = 4;

    /// Host memory for the blocks in flight to and from devices.
    using slots = std::array<char *, 2 * window>;

    /// Copies `size` bytes at `offset` of message `number` between this rank's device and `slot`.
    using block_copier =
        std::function<void(std::size_t number, index offset, index size, char *slot)>;

    using ballot = std::array<std::int64_t, 4>;

    network() = default;
    network(const network &) = delete;
    network &operator=(const network &) = delete;
    virtual ~network() = default;

    virtual int rank() const = 0;

    /// Returns a number that is equal for two networks of the same processes in the same order, and
    /// never 0.
    virtual index group() const = 0;

    /// Throws unless this thread, or with `from_worker` one of the library's, may use the network.
    virtual void check_use(const char *operation, bool from_worker) const = 0;

    /// The least of each value over all ranks.
    virtual ballot least(ballot values) = 0;

    virtual void share(const std::vector<shared_block> &shared_blocks) = 0;

    /// Unlike the other lists, `messages` has only what this rank sends or receives. Any two ranks
    /// list the messages between them in the same order.
    virtual void deliver(const std::vector<message> &messages, const slots &memory,
                         const block_copier &copy) = 0;

    /// A call holds this lock from start to end. It is recursive because calls can nest.
    std::recursive_mutex in_use;

    /// Whether the exception that is in flight is known to all ranks.
    bool failed_together = false;
    /// What `rank_exchange::share_once` has shared, by its key.
    std::unordered_map<index, std::string> known_blocks;
};

} // namespace boost::compute::distributed::detail

#endif
