// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_MAPPED_BUFFERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_TRANSFER_MAPPED_BUFFERS_HPP

#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/transfer.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace boost::compute::distributed::detail {

/// Maps the buffers of devices that share the host's memory, so that transfers treat them as the
/// host's. Each buffer is mapped once.
class mapped_buffers
{
public:
    explicit mapped_buffers(call_commands &commands) : m_commands(commands) {}

    mapped_buffers(const mapped_buffers &) = delete;
    mapped_buffers &operator=(const mapped_buffers &) = delete;

    /// Only a failure leaves buffers mapped, and that one is what the call reports.
    ~mapped_buffers()
    {
        if (!m_regions.empty()) {
            m_commands.settle();
            for (const auto &[buffer, each] : m_regions) {
                if (each.first != nullptr) {
                    cl_command_queue queue = m_commands.owner(each.queue_index)->queue;
                    clEnqueueUnmapMemObject(queue, buffer, each.first, 0, nullptr, nullptr);
                    clFinish(queue);
                }
            }
        }
    }

    /// Starts to map what `all` touch, and changes those ends to addresses on the host. They are
    /// valid once the call's commands are complete.
    void start(std::vector<transfer> &all, cl_map_flags on_both_ends = 0)
    {
        for (const transfer &each : all) {
            cover(each.from, each.size, CL_MAP_READ | on_both_ends);
            cover(each.to, each.size, CL_MAP_WRITE | on_both_ends);
        }
        for (auto &[buffer, each] : m_regions) {
            m_commands.map(each.queue_index, buffer, each.flags, each.begin, each.end - each.begin,
                           &each.first);
        }
        for (transfer &each : all) {
            for (address *end : {&each.from, &each.to}) {
                if (const auto found = m_regions.find(end->buffer); found != m_regions.end()) {
                    *end =
                        address::on_host(found->second.first + (end->offset - found->second.begin));
                }
            }
        }
    }

    /// Unmaps the buffers, and waits for that.
    void finish()
    {
        for (auto &[buffer, each] : m_regions) {
            m_commands.unmap(each.queue_index, buffer, &each.first);
        }
        m_regions.clear();
        m_commands.wait();
    }

private:
    struct region
    {
        std::size_t queue_index;
        index begin;
        index end;
        cl_map_flags flags = 0;
        char *first = nullptr;
    };

    void cover(const address &end, index size, cl_map_flags flags)
    {
        if (end.buffer != nullptr && m_commands.owner(end.queue_index)->info.host_memory) {
            region &all = m_regions.try_emplace(end.buffer, region{end.queue_index, end.offset, 0})
                              .first->second;
            all.begin = std::min(all.begin, end.offset);
            all.end = std::max(all.end, end.offset + size);
            all.flags |= flags;
        }
    }

    call_commands &m_commands;
    std::map<cl_mem, region> m_regions;
};

} // namespace boost::compute::distributed::detail

#endif
