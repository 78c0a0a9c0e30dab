// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_STORAGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_STORAGE_HPP

#include <boost/compute/distributed/detail/core/layout.hpp>
#include <boost/compute/distributed/detail/runtime/call/call.hpp>

#include <boost/optional.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// A buffer and where it lives.
struct placed_buffer
{
    /// Null if empty: OpenCL has no buffer of size zero.
    bc::buffer buffer;
    cl_context context = nullptr;
    /// Null for a user's buffer, which belongs to no one device of its context.
    cl_device_id device = nullptr;

    int rank = here;

    /// The `rank_exchange::group` of the call that allocated it.
    index group = 0;

    /// For another rank's buffer, whose handle is null: its size in bytes.
    std::shared_ptr<const index> far_size = {};

    /// Memory that several buffers may share: a buffer's, or if that is null, the host's.
    struct backing
    {
        cl_mem buffer;
        /// Where this buffer begins in it.
        index offset;
    };
    /// Set for a user's sub-buffer, and for a buffer that uses host memory.
    boost::optional<backing> part_of = {};

    /// Set for the buffers of a vector or a table, which graphs watch.
    replaced_flag replaced = {};

    bool is_local() const { return rank == here; }

    /// Tells buffers apart, in the same way on all ranks. Null if empty.
    const void *identity() const
    {
        return far_size ? static_cast<const void *>(far_size.get()) : buffer.get();
    }

    index capacity() const
    {
        return far_size ? *far_size : buffer.get() != nullptr ? buffer.size() : 0;
    }

    bool is_in_context_of(const device_queue &user) const
    {
        return rank == user.rank && context == user.context_id;
    }

    /// Whether kernels on `user` can take the buffer as it is.
    bool is_on(const device_queue &user) const
    {
        return is_in_context_of(user) && (device == nullptr || device == user.device_id);
    }
};

/// A buffer that the user made, which is not null.
inline placed_buffer users_buffer(const bc::buffer &buffer)
{
    placed_buffer placed{buffer, buffer.get_context().get()};
    if ((buffer.get_memory_flags() & CL_MEM_USE_HOST_PTR) != 0) {
        placed.part_of = placed_buffer::backing{
            nullptr, reinterpret_cast<std::uintptr_t>(buffer.get_host_ptr())};
    } else if (auto *const parent = buffer.get_info<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT)) {
        placed.part_of =
            placed_buffer::backing{parent, buffer.get_info<std::size_t>(CL_MEM_OFFSET)};
    }
    return placed;
}

/// A buffer of `size` bytes that the call has got for one of its device queues.
placed_buffer placed_on(const call &work, std::size_t i, bc::buffer buffer, index size);

/// One buffer of a sequence. The piece's device queue counts in the queue that made it.
struct segment : piece, placed_buffer
{
    /// Elements of the buffer before the piece's first. A vector's parts have none.
    index skip = 0;

    index in_buffer(index position) const { return position - begin + skip; }
};

/// Finds the queue that made a vector, for calls that name none. It keeps the queue alive only if
/// that spans ranks, since one rank could not create an equivalent queue alone.
class home_queue
{
public:
    explicit home_queue(const command_queue &queue);

    /// Returns the original queue while it exists, so that reads follow the user's commands, and
    /// afterwards an equivalent one.
    command_queue get() const;

private:
    std::weak_ptr<queue_state> m_state;
    std::shared_ptr<queue_state> m_joined;
    context m_contexts;
    std::vector<std::pair<bc::context, bc::device>> m_devices;
};

/// Where the elements of a sequence are: in segments on devices, or contiguously on the host.
struct storage
{
    std::vector<segment> segments;
    char *host = nullptr;
    /// Set for a vector's storage.
    boost::optional<home_queue> home;
    /// What owns the memory, where the members above do not.
    std::vector<std::shared_ptr<const void>> owners;

    index size() const { return segments.empty() ? 0 : segments.back().end(); }

    /// Keeps the graphs that use it from running.
    void mark_replaced() const;

    /// The segment that holds `position`, which is below `size()`.
    const segment &find(index position) const;
};

/// The device queue that serves a segment: its own if the call has it, else one on its device or
/// context. Every use of a segment comes through here, so a recording also learns of it.
std::size_t queue_index_of(const call &work, const segment &part);

enum class lifetime
{
    call,
    vector
};

/// Allocates the pieces of `shares`, cut further at each device's largest allocation. A piece that
/// is the first half or more of a segment of `old`, on the same device, takes that one's buffer.
std::shared_ptr<storage> allocate(call &work, const layout &shares, index element_size,
                                  lifetime how_long, const storage *old = nullptr);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/memory/storage.ipp>
#endif

#endif
