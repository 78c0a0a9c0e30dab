// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CHANNEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_CHANNEL_HPP

#include <boost/compute/distributed/detail/runtime/call/call_resources.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/transfer_ring.hpp>

#include <algorithm>
#include <cstddef>
#include <thread>
#include <tuple>
#include <vector>

namespace boost::compute::distributed::detail {

/// The threads that may copy pageable memory for a device.
inline index copying_threads(const device_info &device)
{
    const index cores = std::max(std::thread::hardware_concurrency(), 2U);
    const index wanted = device.host_memory ? device.cores : device.tuned.pageable_threads;
    return device.one_thread ? 1 : std::clamp<index>(wanted, 1, cores);
}

/// The way that a transfer takes through the host. All channels work at the same time.
struct channel
{
    enum class kind
    {
        /// From one device to others, through one ring.
        relay,
        // A driver copies pageable memory on one thread, at a fraction of the link's speed. These
        // two therefore have several threads, with a ring each.
        upload,
        download,
        /// Between two places in the host's memory, on several threads.
        host
    };

    /// The channel between two ends. A device that shares the host's memory counts as the host.
    static channel between(const call_commands &commands, const address &from, const address &to)
    {
        const auto is_far = [&](const address &end) {
            return !end.is_on_host() && !commands.owner(end.queue_index)->info.host_memory;
        };
        if (is_far(from)) {
            return {is_far(to) ? kind::relay : kind::download, from.queue_index};
        }
        return {is_far(to) ? kind::upload : kind::host,
                to.is_on_host() ? from.queue_index : to.queue_index};
    }

    bool operator<(const channel &other) const
    {
        // There is one host channel, whichever device queue stands for it.
        return std::tuple(form, form == kind::host ? 0 : queue_index) <
               std::tuple(other.form, form == kind::host ? 0 : other.queue_index);
    }

    /// The rings that carry `size` bytes, at most `most` of them. The call keeps their memory, so
    /// that as many bytes or fewer allocate nothing later.
    std::vector<transfer_ring::shape> rings(const device_info &device, call_resources &memory,
                                            index size, index most) const
    {
        const index block = block_of(device);
        const auto pair = [&](index number) {
            return memory.transfer_pair(queue_index, 4 * number + static_cast<index>(form), block);
        };
        if (form == kind::relay) {
            // A slot holds up to both blocks of a pair. With less to carry, smaller loads let the
            // receiver begin sooner.
            transfer_ring::shape ring{
                {}, std::clamp(size / 8, divide_up(block, 4), 2 * block), 2, false, {}};
            for (index i = 0; i < std::min<index>(divide_up(size, divide_up(block, 4)), 4); ++i) {
                ring.slots.push_back(pair(i));
            }
            ring.filling = std::min<std::size_t>(ring.slots.size(), 2);
            return {ring};
        }
        std::vector<transfer_ring::shape> all(
            std::clamp<index>(size / (2 * block), 1, std::min(copying_threads(device), most)));
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i].slot_size = block;
            all[i].is_large = size >= index(32) << 20;
            all[i].filling = form == kind::download ? 2 : 1;
            if (form != kind::host) {
                all[i].slots = {pair(i), pair(i) + block};
            }
        }
        return all;
    }

    /// The bytes that pass through the host at a time.
    static index block_of(const device_info &device)
    {
        return device.tuned.pinned_block != 0 && !device.host_memory
                   ? device.tuned.pinned_block
                   : divide_up(device.tuned.staging_bytes, 8);
    }

    kind form;
    /// The device queue whose link it uses; for a relay, the sender's.
    std::size_t queue_index;
};

} // namespace boost::compute::distributed::detail

#endif
