// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "link_model.hpp"

#include "layer_entry.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <utility>

namespace {

using guard = std::lock_guard<std::mutex>;

/// What a device can do at the same time.
enum class engine
{
    kernels,
    upload,
    download
};

struct schedule
{
    link_model::machine rates;
    double host = 0;
    /// When each engine and each queue is free, and when each event is complete.
    std::map<std::pair<cl_context, engine>, double> engines;
    std::map<void *, double> ends;
    double exchange_begins = -1;
    double exchange_ends = 0;
};

struct model
{
    std::mutex mutex;
    bool loaded = false;
    schedule times;
    std::map<cl_mem, size_t> buffer_sizes;
    std::map<cl_kernel, std::map<cl_uint, cl_mem>> buffer_arguments;
};

// Never destroyed: static objects release their handles late.
model &simulation = *new model();

void wait_for(void *queue_or_event)
{
    const guard lock(simulation.mutex);
    schedule &times = simulation.times;
    const double end = times.ends[queue_or_event];
    times.host = end > times.host ? end + times.rates.latency : times.host;
}

/// Places a command that has been enqueued with `status`.
cl_int place(cl_int status, cl_command_queue queue, engine used, double bytes,
             const cl_event *event)
{
    cl_context context = nullptr;
    below.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(void *), &context, nullptr);
    const guard lock(simulation.mutex);
    schedule &times = simulation.times;
    const link_model::machine &rates = times.rates;
    times.host += rates.latency;
    double &engine_is_free = times.engines[{context, used}];
    const double begin = std::max({times.host, times.ends[queue], engine_is_free});
    const double rate = used == engine::kernels ? rates.kernel_rate : rates.link_rate;
    engine_is_free = times.ends[queue] = begin + rates.latency + bytes * rates.scale / rate;
    if (event != nullptr && status == CL_SUCCESS) {
        times.ends[*event] = engine_is_free;
    }
    if (used != engine::kernels && bytes * rates.scale >= 1 << 20) {
        times.exchange_begins = times.exchange_begins < 0 ? begin : times.exchange_begins;
        times.exchange_ends = std::max(times.exchange_ends, engine_is_free);
    }
    return status;
}

cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                                 cl_int *status)
{
    cl_mem buffer = below.clCreateBuffer(context, flags, size, host, status);
    const guard lock(simulation.mutex);
    simulation.buffer_sizes[buffer] = size;
    return buffer;
}

cl_int CL_API_CALL set_argument(cl_kernel kernel, cl_uint number, size_t size, const void *value)
{
    cl_mem buffer = nullptr;
    if (size == sizeof(void *) && value != nullptr) {
        std::memcpy(&buffer, value, size);
    }
    {
        const guard lock(simulation.mutex);
        simulation.buffer_arguments[kernel][number] =
            simulation.buffer_sizes.count(buffer) != 0 ? buffer : nullptr;
    }
    return below.clSetKernelArg(kernel, number, size, value);
}

double bytes_of_buffers(cl_kernel kernel)
{
    const guard lock(simulation.mutex);
    std::set<cl_mem> seen{nullptr};
    double bytes = 0;
    for (const auto &[number, buffer] : simulation.buffer_arguments[kernel]) {
        bytes += seen.insert(buffer).second ? double(simulation.buffer_sizes[buffer]) : 0;
    }
    return bytes;
}

cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                          const size_t *offset, const size_t *global, const size_t *local,
                          cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    return place(below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                              waits, wait_list, event),
                 queue, engine::kernels,
                 std::min(bytes_of_buffers(kernel), 256.0 * double(*global)), event);
}

cl_int CL_API_CALL copy(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset,
                        size_t to_offset, size_t size, cl_uint waits, const cl_event *wait_list,
                        cl_event *event)
{
    return place(below.clEnqueueCopyBuffer(queue, from, to, from_offset, to_offset, size, waits,
                                           wait_list, event),
                 queue, engine::kernels, 2.0 * double(size), event);
}

template<auto Call, engine Used, class Pointer>
cl_int CL_API_CALL read_or_write(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                                 size_t offset, size_t size, Pointer host, cl_uint waits,
                                 const cl_event *wait_list, cl_event *event)
{
    const cl_int status =
        place((below.*Call)(queue, buffer, blocks, offset, size, host, waits, wait_list, event),
              queue, Used, double(size), event);
    if (blocks != CL_FALSE) {
        wait_for(queue);
    }
    return status;
}

cl_int CL_API_CALL wait_for_events(cl_uint count, const cl_event *events)
{
    std::for_each(events, events + count, wait_for);
    return below.clWaitForEvents(count, events);
}

cl_int CL_API_CALL finish(cl_command_queue queue)
{
    wait_for(queue);
    return below.clFinish(queue);
}

} // namespace

void fill_table(cl_icd_dispatch &ours)
{
    ours.clCreateBuffer = create_buffer;
    ours.clSetKernelArg = set_argument;
    ours.clEnqueueNDRangeKernel = launch;
    ours.clEnqueueCopyBuffer = copy;
    ours.clEnqueueReadBuffer =
        read_or_write<&cl_icd_dispatch::clEnqueueReadBuffer, engine::download>;
    ours.clEnqueueWriteBuffer =
        read_or_write<&cl_icd_dispatch::clEnqueueWriteBuffer, engine::upload>;
    ours.clWaitForEvents = wait_for_events;
    ours.clFinish = finish;
    simulation.loaded = true;
}

bool link_model::is_loaded()
{
    return simulation.loaded;
}

void link_model::start(const machine &rates)
{
    const guard lock(simulation.mutex);
    simulation.times = {};
    simulation.times.rates = rates;
}

double link_model::now()
{
    const guard lock(simulation.mutex);
    return simulation.times.host;
}

double link_model::exchange_time()
{
    const guard lock(simulation.mutex);
    return simulation.times.exchange_ends - std::max(simulation.times.exchange_begins, 0.0);
}
