// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "spy.hpp"

#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <dlfcn.h>
#include <mutex>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <utility>

// Functions of the executable come before the loader's, which they reach through dlsym.
#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {
spy::watch *current = nullptr;

/// The library may call from several threads.
std::mutex recording;
/// The queue of the last wait, if no command has followed it.
cl_command_queue awaited = nullptr;
/// The queues with launches that nobody has waited for.
std::set<cl_command_queue> launching;
bool launch_was_awaited = false;

void count_wait(cl_command_queue queue)
{
    const std::lock_guard<std::mutex> lock(recording);
    current->seen.waits += std::exchange(awaited, queue) != queue ? 1 : 0;
    launch_was_awaited = launching.erase(queue) != 0 || launch_was_awaited;
}

/// Leaves the program of a launch for the scripts in oclgrind/.
void keep_source(const std::string &folder, const boost::compute::kernel &kernel, bool alone)
{
    const std::string source = kernel.get_program().source();
    const std::string path = folder + '/' + kernel.name() + (alone ? ".1." : ".DC_GROUP.") +
                             std::to_string(std::hash<std::string>()(source));
    if (!std::ifstream(path)) {
        std::ofstream(path) << source;
    }
}

cl_int answer(const std::string &bytes, size_t room, void *value, size_t *size)
{
    if (size != nullptr) {
        *size = bytes.size();
    }
    if (value != nullptr) {
        std::memcpy(value, bytes.data(), std::min(room, bytes.size()));
    }
    return CL_SUCCESS;
}
} // namespace

spy::watch::watch()
{
    current = this;
    launching.clear();
    launch_was_awaited = false;
    awaited = nullptr;
}

spy::watch::~watch()
{
    current = nullptr;
}

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (current != nullptr && current->hides_platforms) {
        *count = 0;
        return CL_PLATFORM_NOT_FOUND_KHR;
    }
    return REAL(clGetPlatformIDs)(room, platforms, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value,
                         size_t *size)
{
    if (current == nullptr || current->platform_name.empty() || name != CL_PLATFORM_NAME) {
        return REAL(clGetPlatformInfo)(platform, name, room, value, size);
    }
    return answer(current->platform_name + '\0', room, value, size);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *value,
                       size_t *size)
{
    if (current == nullptr || current->device_info.count(name) == 0) {
        return REAL(clGetDeviceInfo)(device, name, room, value, size);
    }
    return answer(current->device_info.at(name), room, value, size);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t room, void *value,
                                size_t *size)
{
    if (current == nullptr || current->kernel_group == 0 || name != CL_KERNEL_WORK_GROUP_SIZE) {
        return REAL(clGetKernelWorkGroupInfo)(kernel, device, name, room, value, size);
    }
    return answer({reinterpret_cast<const char *>(&current->kernel_group), sizeof(std::size_t)},
                  room, value, size);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status)
{
    if (current != nullptr) {
        const std::lock_guard<std::mutex> lock(recording);
        ++current->seen.builds;
        current->seen.sources.emplace_back(texts[0]);
    }
    if (current != nullptr && !current->source_prefix.empty()) {
        const std::string source = current->source_prefix + texts[0];
        const char *text = source.c_str();
        return REAL(clCreateProgramWithSource)(context, 1, &text, nullptr, status);
    }
    return REAL(clCreateProgramWithSource)(context, count, texts, lengths, status);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                      cl_int *status)
{
    if (current != nullptr && (flags & CL_MEM_USE_HOST_PTR) == 0) {
        const std::lock_guard<std::mutex> lock(recording);
        if (size > current->free_memory - current->seen.allocated) {
            *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
            return nullptr;
        }
        current->seen.allocated += size;
        current->seen.largest_allocation = std::max(current->seen.largest_allocation, size);
        if (++current->seen.allocations == current->failing_allocation) {
            *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
            return nullptr;
        }
    }
    return REAL(clCreateBuffer)(context, flags, size, host, status);
}

int madvise(void *first, size_t size, int advice) noexcept
{
    if (current != nullptr && advice == MADV_HUGEPAGE) {
        const std::lock_guard<std::mutex> lock(recording);
        current->seen.in_huge_pages += size;
    }
    return REAL(madvise)(first, size, advice);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void *to, cl_uint waits, const cl_event *wait_list,
                           cl_event *event)
{
    if (current != nullptr) {
        const std::lock_guard<std::mutex> lock(recording);
        spy::record &seen = current->seen;
        seen.bytes_read += size;
        seen.waits += blocks != CL_FALSE ? 1 : 0;
        awaited = nullptr;
        ++seen.transfers;
    }
    return REAL(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, to, waits, wait_list,
                                     event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void *from, cl_uint waits, const cl_event *wait_list,
                            cl_event *event)
{
    if (current != nullptr) {
        const std::lock_guard<std::mutex> lock(recording);
        current->seen.bytes_written += size;
        awaited = nullptr;
        ++current->seen.transfers;
        current->seen.sources_of_writes.insert(from);
    }
    return REAL(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, from, waits, wait_list,
                                      event);
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                           size_t to_offset, size_t size, cl_uint waits, const cl_event *wait_list,
                           cl_event *event)
{
    if (current != nullptr) {
        const std::lock_guard<std::mutex> lock(recording);
        ++current->seen.copies;
        awaited = nullptr;
    }
    return REAL(clEnqueueCopyBuffer)(queue, from, to, from_offset, to_offset, size, waits,
                                     wait_list, event);
}

cl_int clWaitForEvents(cl_uint count, const cl_event *events)
{
    if (current != nullptr && count != 0) {
        count_wait(
            boost::compute::event(events[0]).get_info<cl_command_queue>(CL_EVENT_COMMAND_QUEUE));
    }
    return REAL(clWaitForEvents)(count, events);
}

cl_int clFinish(cl_command_queue queue)
{
    if (current != nullptr) {
        count_wait(queue);
    }
    return REAL(clFinish)(queue);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t *offset, const size_t *global, const size_t *local,
                              cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    if (current != nullptr) {
        const std::lock_guard<std::mutex> lock(recording);
        awaited = nullptr;
        current->seen.waits_between_launches += std::exchange(launch_was_awaited, false) ? 1 : 0;
        launching.insert(queue);
        current->seen.launches.emplace_back(boost::compute::kernel(kernel).name(),
                                            local != nullptr ? *local : 0);
    }
    if (const char *const folder = std::getenv("TEST_LAUNCHES")) {
        keep_source(folder, boost::compute::kernel(kernel), local != nullptr && *local == 1);
    }
    return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits,
                                        wait_list, event);
}
