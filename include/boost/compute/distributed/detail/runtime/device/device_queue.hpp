// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_QUEUE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_QUEUE_HPP

#include <boost/compute/distributed/detail/core/network.hpp>
#include <boost/compute/distributed/detail/core/short_list.hpp>
#include <boost/compute/distributed/detail/runtime/arguments.hpp>
#include <boost/compute/distributed/detail/runtime/device/device_info.hpp>
#include <boost/compute/distributed/detail/runtime/memory/buffer_pool.hpp>
#include <boost/compute/distributed/detail/runtime/memory/object_pool.hpp>
#include <boost/compute/distributed/detail/runtime/memory/pinned_memory.hpp>
#include <boost/compute/distributed/detail/runtime/program/compile.hpp>
#include <boost/compute/distributed/detail/runtime/program/program_cache.hpp>
#include <boost/compute/distributed/detail/runtime/tracing/log.hpp>

#include <atomic>
#include <memory>
#include <string>

namespace boost::compute::distributed::detail {

bc::command_queue open_queue(const bc::context &context, const bc::device &device,
                             cl_command_queue_properties properties);

/// One in-order queue on one device, with all that a call needs to work there. A device queue of
/// another rank has device info and identities, null handles, and programs without kernels.
struct device_queue
{
    /// A further queue on the device, and its number from 1.
    struct side_queue
    {
        bc::command_queue queue;
        std::size_t number;
    };

    device_queue(bc::command_queue in_order_queue, std::shared_ptr<program_cache> cache,
                 std::shared_ptr<pinned_registry> users_pinned);

    device_queue(int owner, cl_context its_context, cl_device_id its_device, device_info its_info);

    bool is_local() const { return rank == here; }
    /// Whether the two are on one device and in one context, and so can use each other's buffers.
    bool is_sibling_of(const device_queue &other) const
    {
        return shares_device(other) && context_id == other.context_id;
    }
    bool shares_device(const device_queue &other) const
    {
        return rank == other.rank && device_id == other.device_id;
    }

    void check(cl_int status, const char *operation, const char *step) const;

    /// A new buffer of `bytes`, which is not zero.
    bc::buffer allocate(const char *operation, index bytes);

    /// The same in the host's memory, for a device that has `host_buffers`.
    bc::buffer allocate_on_host(const char *operation, index bytes) const;

    std::shared_ptr<const side_queue> borrow_queue();

    std::shared_ptr<const pinned_memory> borrow_pinned(const char *operation, index bytes);

    /// Pinned memory into which one call reads its small results.
    std::shared_ptr<const pinned_memory> borrow_result_buffer(const char *operation);

    static constexpr index result_buffer_bytes = 4096;

    /// Frees the memory that no call is using.
    void trim();

    /// The program for a key. Calls `source()` and builds only if the cache lacks it.
    template<class Source>
    std::shared_ptr<program> build(const char *operation, const char *family,
                                   std::initializer_list<std::string_view> key_parts,
                                   const Source &source)
    {
        if (!is_local()) {
            auto empty = std::make_shared<program>();
            empty->largest_group = info.largest_group;
            return empty;
        }
        cl_device_id id = device.id();
        short_list<char, 1024> key;
        for (const std::string_view part : key_parts) {
            key.append(part.data(), part.size());
        }
        key.append(reinterpret_cast<const char *>(&id), sizeof(cl_device_id));
        std::shared_ptr<program> entry = programs->entry({key.data(), key.size()});
        const std::lock_guard<std::mutex> lock(entry->mutex);
        if (entry->handle.get() == nullptr) {
            const std::string text = source();
            entry->identity = std::hash<std::string>()(text) ^ std::hash<cl_device_id>()(id);
            entry->family = family;
            if (logs) {
                const std::string title = "program " + std::to_string(entry->identity);
                write_log(operation, info.name,
                          "builds " + title + ":\n" + text + "\n// end of " + title);
            }
            compile(operation, context, device, info, text, *entry);
        }
        return entry;
    }

    bc::command_queue queue;
    /// Where calls put their commands: the queue of the first of its siblings. OpenCL leaves it
    /// undefined to use a buffer on one queue while another writes it, and one queue is enough to
    /// fill a device.
    bc::command_queue shared_queue;
    bc::context context;
    bc::device device;
    int rank = here;

    /// These are for comparing only: they may be another process's.
    cl_context context_id;
    cl_device_id device_id;

    device_info info;
    std::shared_ptr<program_cache> programs;
    std::shared_ptr<pinned_registry> pinned;
    buffer_pool pool;
    bool logs = false;

private:
    std::atomic<std::size_t> m_sides = 0;
    object_pool<side_queue> m_side_queues;
    object_pool<pinned_memory> m_pinned_blocks;
    object_pool<pinned_memory> m_result_buffers;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/device/device_queue.ipp>
#endif

#endif
