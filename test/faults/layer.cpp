// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "layer.hpp"

#include "../../perf/parts/layer_entry.hpp"

#include <cstdlib>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

namespace {

using layer::fault;
using guard = std::lock_guard<std::mutex>;

struct ledger
{
    std::mutex mutex;
    bool loaded = false;

    fault kind = fault::allocation;
    /// The calls of that kind up to the one that fails; 0 for none.
    long countdown = 0;
    layer::strike struck;

    /// The queues that drop their commands, and whether one of those had no event.
    std::map<cl_command_queue, bool> broken;
    std::map<cl_event, cl_command_queue> failed;

    std::map<void *, long> references;
    long abandoned = 0;
};

// Never destroyed: static objects release their handles late.
ledger &state = *new ledger();

constexpr cl_int execution_failure = CL_OUT_OF_RESOURCES;

cl_device_id device_of(cl_command_queue queue)
{
    cl_device_id device = nullptr;
    below.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(void *), &device, nullptr);
    return device;
}

/// The tests' contexts have one device each.
cl_device_id device_of(cl_context context)
{
    cl_device_id device = nullptr;
    below.clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof(void *), &device, nullptr);
    return device;
}

cl_device_id device_of(cl_program program)
{
    cl_context context = nullptr;
    below.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof(void *), &context, nullptr);
    return device_of(context);
}

cl_device_id device_of(cl_kernel kernel)
{
    cl_context context = nullptr;
    below.clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(void *), &context, nullptr);
    return device_of(context);
}

/// Counts a call on `object`, and says whether it is the one to fail.
template<class Object>
bool strikes(fault kind, cl_int code, Object object)
{
    const guard lock(state.mutex);
    if (kind != state.kind || state.countdown == 0 || --state.countdown != 0) {
        return false;
    }
    char name[1024] = {};
    below.clGetDeviceInfo(device_of(object), CL_DEVICE_NAME, sizeof(name), name, nullptr);
    state.struck = {name, code};
    return true;
}

/// Returns the references that are left.
long count(void *object, long step)
{
    const guard lock(state.mutex);
    const long left = state.references[object] += step;
    if (left == 0) {
        state.references.erase(object);
        state.failed.erase(static_cast<cl_event>(object));
    }
    return left;
}

template<auto Call, long Step, class Object>
cl_int CL_API_CALL counted(Object object)
{
    count(object, Step);
    return (below.*Call)(object);
}

cl_int CL_API_CALL release_event(cl_event event)
{
    cl_int status = CL_COMPLETE;
    below.clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status,
                         nullptr);
    if (count(event, -1) == 0 && status > CL_COMPLETE) {
        const guard lock(state.mutex);
        ++state.abandoned;
    }
    return below.clReleaseEvent(event);
}

template<auto Call, class... Arguments>
auto CL_API_CALL created(Arguments... given)
{
    const auto object = (below.*Call)(given...);
    if (object != nullptr) {
        count(object, +1);
    }
    return object;
}

/// For the calls that take their parent first, and a place for their status last.
template<auto Call, fault Kind, cl_int Code, class Parent, class... Arguments>
auto CL_API_CALL created_or_failed(Parent parent, Arguments... given)
    -> decltype((below.*Call)(parent, given...))
{
    if (!strikes(Kind, Code, parent)) {
        return created<Call>(parent, given...);
    }
    if (cl_int *const status = std::get<sizeof...(given) - 1>(std::tie(given...))) {
        *status = Code;
    }
    return nullptr;
}

/// A buffer over the host's memory allocates none, and stands for an upload.
cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                 cl_int *status)
{
    constexpr auto call = &cl_icd_dispatch::clCreateBuffer;
    return (flags & CL_MEM_USE_HOST_PTR) != 0
               ? created_or_failed<call, fault::transfer, CL_OUT_OF_HOST_MEMORY>(context, flags,
                                                                                 size, host, status)
               : created_or_failed<call, fault::allocation, CL_MEM_OBJECT_ALLOCATION_FAILURE>(
                     context, flags, size, host, status);
}

template<auto Call, fault Kind, cl_int Code, class Object, class... Arguments>
cl_int CL_API_CALL done_or_failed(Object object, Arguments... given)
{
    return strikes(Kind, Code, object) ? Code : (below.*Call)(object, given...);
}

/// Runs `command()`, which enqueues on `queue`, unless it is to fail now or later. A `harmless` one
/// also runs when it is said to fail later.
template<class Command>
cl_int enqueue(fault kind, cl_command_queue queue, bool blocks, bool harmless, cl_event *event,
               const Command &command)
{
    if (strikes(kind, CL_OUT_OF_HOST_MEMORY, queue)) {
        return CL_OUT_OF_HOST_MEMORY;
    }
    bool dropped = strikes(fault::execution, execution_failure, queue);
    {
        const guard lock(state.mutex);
        dropped = dropped || state.broken.count(queue) != 0;
        if (dropped && blocks) {
            state.broken.erase(queue);
            return execution_failure;
        }
        if (dropped) {
            state.broken[queue] |= event == nullptr;
        }
    }
    const cl_int status = dropped && !harmless
                              ? below.clEnqueueMarkerWithWaitList(queue, 0, nullptr, event)
                              : command();
    if (status == CL_SUCCESS && event != nullptr) {
        count(*event, +1);
        const guard lock(state.mutex);
        if (dropped) {
            state.failed[*event] = queue;
        }
    }
    return status;
}

/// For the commands that take their queue first, and a place for their event last.
template<auto Call, fault Kind, class... Arguments>
cl_int CL_API_CALL enqueued(cl_command_queue queue, Arguments... given)
{
    return enqueue(Kind, queue, false, false, std::get<sizeof...(given) - 1>(std::tie(given...)),
                   [&] { return (below.*Call)(queue, given...); });
}

template<auto Call, class... Arguments>
cl_int CL_API_CALL read_or_write(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                 Arguments... given)
{
    return enqueue(fault::transfer, queue, blocks != CL_FALSE, false,
                   std::get<sizeof...(given) - 1>(std::tie(given...)),
                   [&] { return (below.*Call)(queue, buffer, blocks, given...); });
}

void *CL_API_CALL map(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                      size_t offset, size_t size, cl_uint waits, const cl_event *wait_list,
                      cl_event *event, cl_int *status)
{
    void *first = nullptr;
    const cl_int result = enqueue(fault::transfer, queue, blocks != CL_FALSE, true, event, [&] {
        cl_int own = CL_SUCCESS;
        first = below.clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size, waits,
                                         wait_list, event, &own);
        return own;
    });
    if (status != nullptr) {
        *status = result;
    }
    return first;
}

cl_int CL_API_CALL unmap(cl_command_queue queue, cl_mem buffer, void *first, cl_uint waits,
                         const cl_event *wait_list, cl_event *event)
{
    const auto command = [&] {
        return below.clEnqueueUnmapMemObject(queue, buffer, first, waits, wait_list, event);
    };
    // No event is asked for by a destructor, which could not report a failure, or once a result has
    // been copied.
    return event == nullptr ? command()
                            : enqueue(fault::transfer, queue, false, true, event, command);
}

cl_int CL_API_CALL wait_for_events(cl_uint size, const cl_event *events)
{
    cl_int status = below.clWaitForEvents(size, events);
    const guard lock(state.mutex);
    for (cl_uint i = 0; i < size; ++i) {
        if (const auto found = state.failed.find(events[i]); found != state.failed.end()) {
            state.broken.erase(found->second);
            status = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
        }
    }
    return status;
}

cl_int CL_API_CALL event_info(cl_event event, cl_event_info name, size_t room, void *value,
                              size_t *size)
{
    const cl_int status = below.clGetEventInfo(event, name, room, value, size);
    const guard lock(state.mutex);
    if (name == CL_EVENT_COMMAND_EXECUTION_STATUS && value != nullptr &&
        state.failed.count(event) != 0) {
        *static_cast<cl_int *>(value) = execution_failure;
    }
    return status;
}

/// Like PoCL's, it misses the failures that events can tell of.
cl_int CL_API_CALL finish(cl_command_queue queue)
{
    const cl_int status = below.clFinish(queue);
    const guard lock(state.mutex);
    const auto found = state.broken.find(queue);
    if (found == state.broken.end() || !found->second) {
        return status;
    }
    state.broken.erase(found);
    return execution_failure;
}

} // namespace

void fill_table(cl_icd_dispatch &ours)
{
    using table = cl_icd_dispatch;
    constexpr cl_int no_memory = CL_OUT_OF_HOST_MEMORY;

    ours.clCreateContext = created<&table::clCreateContext>;
    ours.clCreateUserEvent = created<&table::clCreateUserEvent>;
    ours.clCreateProgramWithBinary = created<&table::clCreateProgramWithBinary>;
    ours.clCreateBuffer = create_buffer;
    ours.clCreateCommandQueue =
        created_or_failed<&table::clCreateCommandQueue, fault::creation, no_memory>;
    ours.clCreateCommandQueueWithProperties =
        created_or_failed<&table::clCreateCommandQueueWithProperties, fault::creation, no_memory>;
    ours.clCreateProgramWithSource =
        created_or_failed<&table::clCreateProgramWithSource, fault::creation, no_memory>;
    ours.clCreateKernel = created_or_failed<&table::clCreateKernel, fault::creation, no_memory>;

    ours.clBuildProgram = done_or_failed<&table::clBuildProgram, fault::build, no_memory>;
    ours.clSetKernelArg = done_or_failed<&table::clSetKernelArg, fault::argument, no_memory>;
    ours.clFlush = done_or_failed<&table::clFlush, fault::flush, no_memory>;

    ours.clEnqueueNDRangeKernel = enqueued<&table::clEnqueueNDRangeKernel, fault::launch>;
    ours.clEnqueueMarkerWithWaitList = enqueued<&table::clEnqueueMarkerWithWaitList, fault::launch>;
    ours.clEnqueueCopyBuffer = enqueued<&table::clEnqueueCopyBuffer, fault::transfer>;
    ours.clEnqueueFillBuffer = enqueued<&table::clEnqueueFillBuffer, fault::transfer>;
    ours.clEnqueueReadBuffer = read_or_write<&table::clEnqueueReadBuffer>;
    ours.clEnqueueWriteBuffer = read_or_write<&table::clEnqueueWriteBuffer>;
    ours.clEnqueueMapBuffer = map;
    ours.clEnqueueUnmapMemObject = unmap;

    ours.clWaitForEvents = wait_for_events;
    ours.clGetEventInfo = event_info;
    ours.clFinish = finish;

    ours.clRetainContext = counted<&table::clRetainContext, +1>;
    ours.clRetainCommandQueue = counted<&table::clRetainCommandQueue, +1>;
    ours.clRetainMemObject = counted<&table::clRetainMemObject, +1>;
    ours.clRetainProgram = counted<&table::clRetainProgram, +1>;
    ours.clRetainKernel = counted<&table::clRetainKernel, +1>;
    ours.clRetainEvent = counted<&table::clRetainEvent, +1>;
    ours.clReleaseContext = counted<&table::clReleaseContext, -1>;
    ours.clReleaseCommandQueue = counted<&table::clReleaseCommandQueue, -1>;
    ours.clReleaseMemObject = counted<&table::clReleaseMemObject, -1>;
    ours.clReleaseProgram = counted<&table::clReleaseProgram, -1>;
    ours.clReleaseKernel = counted<&table::clReleaseKernel, -1>;
    ours.clReleaseEvent = release_event;
    state.loaded = true;
}

bool layer::is_loaded()
{
    return state.loaded;
}

void layer::arm(fault kind, long nth)
{
    const guard lock(state.mutex);
    state.kind = kind;
    state.countdown = nth;
}

layer::strike layer::disarm()
{
    const guard lock(state.mutex);
    state.countdown = 0;
    state.broken.clear();
    return std::exchange(state.struck, {});
}

long layer::references()
{
    const guard lock(state.mutex);
    long total = 0;
    for (const auto &[object, held] : state.references) {
        total += std::abs(held);
    }
    return total;
}

long layer::abandoned_commands()
{
    const guard lock(state.mutex);
    return state.abandoned;
}
