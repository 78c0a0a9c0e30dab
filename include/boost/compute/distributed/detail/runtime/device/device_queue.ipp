// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_QUEUE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_QUEUE_IPP

#include <boost/compute/distributed/detail/runtime/device/device_queue.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/memory/huge_pages.hpp>
#include <boost/compute/distributed/error.hpp>

#include <memory>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bc::command_queue open_queue(const bc::context &context, const bc::device &device,
                             cl_command_queue_properties properties)
{
    try {
        return {context, device, properties};
    } catch (const bc::opencl_error &error) {
        check_status(error.error_code(), "command_queue", device.name(), "create a queue");
        throw;
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
device_queue::device_queue(bc::command_queue in_order_queue, std::shared_ptr<program_cache> cache,
                           std::shared_ptr<pinned_registry> users_pinned)
    : queue(std::move(in_order_queue)), shared_queue(queue), context(queue.get_context()),
      device(queue.get_device()), context_id(context.get()), device_id(device.id()),
      info(query_device_info(device)), programs(std::move(cache)), pinned(std::move(users_pinned)),
      pool(info.memory / 16), logs(is_log_wanted())
{
    if (info.frees_sub_devices_early) {
        // This does nothing to a whole device.
        clRetainDevice(device_id);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
device_queue::device_queue(int owner, cl_context its_context, cl_device_id its_device,
                           device_info its_info)
    : rank(owner), context_id(its_context), device_id(its_device), info(std::move(its_info)),
      pool(0)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
void device_queue::check(cl_int status, const char *operation, const char *step) const
{
    check_status(status, operation, info.name, step);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bc::buffer device_queue::allocate(const char *operation, index bytes)
{
    if (!is_local()) {
        return {};
    }
    cl_int status = CL_SUCCESS;
    bc::buffer memory(clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status), false);
    const index huge = info.tuned.huge_pages_from;
    if (status == CL_SUCCESS && info.cpu && huge != 0 && bytes >= huge) {
        status = advise_huge_pages(borrow_queue()->queue, memory.get(), bytes);
    }
    if (status != CL_SUCCESS) {
        pool.clear();
        check(status, operation, ("allocate " + std::to_string(bytes) + " bytes").c_str());
    }
    return memory;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bc::buffer device_queue::allocate_on_host(const char *operation, index bytes) const
{
    if (!is_local()) {
        return {};
    }
    // NVIDIA's driver keeps a buffer on the host only if it comes from cl_nv_create_buffer.
    // Other runtimes come here when a test turns on host_buffers.
    using creator =
        cl_mem(CL_API_CALL *)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void *, cl_int *);
    constexpr cl_bitfield location_host = 1;
    const auto create = reinterpret_cast<creator>(
        device.platform().get_extension_function_address("clCreateBufferNV"));
    cl_int status = CL_SUCCESS;
    bc::buffer memory(
        create != nullptr
            ? create(context, CL_MEM_READ_WRITE, location_host, bytes, nullptr, &status)
            : clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, nullptr, &status),
        false);
    check(status, operation, "allocate a buffer for results");
    return memory;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const device_queue::side_queue> device_queue::borrow_queue()
{
    return m_side_queues.borrow(
        [](const side_queue &) { return true; },
        [this] {
            return side_queue{open_queue(context, device, queue.get_properties()), ++m_sides};
        });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const pinned_memory> device_queue::borrow_pinned(const char *operation, index bytes)
{
    return m_pinned_blocks.borrow(
        [&](const pinned_memory &each) { return each.size == bytes; },
        [&] { return pinned_memory(operation, borrow_queue()->queue, bytes); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const pinned_memory> device_queue::borrow_result_buffer(const char *operation)
{
    return m_result_buffers.borrow(
        [](const pinned_memory &) { return true; },
        [&] { return pinned_memory(operation, borrow_queue()->queue, result_buffer_bytes); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void device_queue::trim()
{
    pool.clear();
    m_pinned_blocks.clear();
    m_result_buffers.clear();
}

} // namespace boost::compute::distributed::detail

#endif
