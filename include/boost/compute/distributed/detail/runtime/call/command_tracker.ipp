// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_COMMAND_TRACKER_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_COMMAND_TRACKER_IPP

#include <boost/compute/distributed/detail/runtime/call/command_tracker.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void set_arguments(const char *operation, const device_queue &owner, cl_kernel kernel,
                   const arguments &fixed, const arguments &generated)
{
    cl_uint position = 0;
    for (const arguments *list : {&fixed, &generated}) {
        list->for_each([&](std::string_view value) {
            owner.check(clSetKernelArg(kernel, position++, value.size(), value.data()), operation,
                        "take a kernel argument");
        });
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_tracker::command_tracker(const char *operation, std::shared_ptr<device_queue> owner,
                                 std::size_t number, call_record *record)
    : m_operation(operation), m_owner(std::move(owner)), m_number(number), m_record(record),
      m_spares_events(m_owner->info.spares_events && record == nullptr),
      m_queue(m_owner->shared_queue)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_tracker command_tracker::twin() const
{
    command_tracker other(m_operation, m_owner, m_number, m_record);
    // It may share the queue, and must not wait for the other's commands.
    other.m_spares_events = false;
    other.m_queue = m_queue;
    other.m_side = m_side;
    return other;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::launch(program &code, const char *name, index groups, index group,
                             const arguments &fixed, const arguments &generated)
{
    if (m_owner->logs) {
        log(std::string("runs ") + name + " (" + code.family + " family, program " +
            std::to_string(code.identity) + ") in " + std::to_string(groups) + " groups of " +
            std::to_string(group));
    }

    cl_kernel kernel = code.kernels.find(std::string_view(name))->second;
    const std::lock_guard<std::mutex> lock(code.mutex);
    set_arguments(m_operation, *m_owner, kernel, fixed, generated);
    m_groups += groups;
    const std::size_t local = group;
    const std::size_t global = groups * group;
    enqueue_briefly(name, "start a kernel", activity::kernels, [&](cl_event *done) {
        return clEnqueueNDRangeKernel(queue(), kernel, 1, nullptr, &global, &local, 0, nullptr,
                                      done);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::read(cl_mem from, index offset, index size, void *to)
{
    log_transfer("downloads", size);
    enqueue("download", "read a buffer", [&](cl_event *done) {
        return clEnqueueReadBuffer(queue(), from, CL_FALSE, offset, size, to, 0, nullptr, done);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::write(const void *from, cl_mem to, index offset, index size)
{
    log_transfer("uploads", size);
    enqueue("upload", "write a buffer", [&](cl_event *done) {
        return clEnqueueWriteBuffer(queue(), to, CL_FALSE, offset, size, from, 0, nullptr, done);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::copy(cl_mem from, index from_offset, cl_mem to, index to_offset, index size)
{
    log_transfer("copies", size);
    enqueue_briefly("copy", "copy a buffer", activity::copies, [&](cl_event *done) {
        return clEnqueueCopyBuffer(queue(), from, to, from_offset, to_offset, size, 0, nullptr,
                                   done);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::map(cl_mem buffer, cl_map_flags flags, index offset, index size, char **first)
{
    log_transfer("maps", size);
    enqueue(nullptr, "map a buffer", [&](cl_event *done) {
        cl_int status = CL_SUCCESS;
        *first = static_cast<char *>(clEnqueueMapBuffer(queue(), buffer, CL_FALSE, flags, offset,
                                                        size, 0, nullptr, done, &status));
        return status;
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::unmap(cl_mem buffer, char **first)
{
    enqueue(nullptr, "unmap a buffer", [&](cl_event *done) {
        return clEnqueueUnmapMemObject(queue(), buffer, *first, 0, nullptr, done);
    });
    *first = nullptr;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::mark()
{
    enqueue(nullptr, "mark its queue", [&](cl_event *done) {
        return clEnqueueMarkerWithWaitList(m_owner->queue, 0, nullptr, done);
    });
    check(clFlush(m_owner->queue), "flush its queue");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::flush()
{
    check(clFlush(queue()), "flush its queue");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::finish_queue(cl_command_queue queue)
{
    check(clFinish(queue), "finish earlier commands");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::read_small(cl_mem from, index offset, index size, void *to)
{
    if (m_owner->info.tuned.polling != 0) {
        read(from, offset, size, to);
        return;
    }
    log_transfer("downloads", size);
    char *pinned = nullptr;
    if (m_owner->info.tuned.pinned_block != 0 &&
        m_result_bytes + size <= device_queue::result_buffer_bytes) {
        if (!m_result_buffer) {
            m_result_buffer = m_owner->borrow_result_buffer(m_operation);
        }
        pinned = m_result_buffer->data.get() + m_result_bytes;
        m_result_bytes += round_up(size, 64);
    }
    m_small_reads.push_back({from, offset, size, to, pinned});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::read_mapped(cl_mem from, index size, void *to)
{
    log_transfer("downloads", size);
    m_small_reads.push_back({from, 0, size, to, nullptr, true});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::start_small_reads()
{
    for (small_read &each : m_small_reads) {
        if (each.pinned != nullptr && !std::exchange(each.started, true)) {
            enqueue_briefly(nullptr, "read a result", activity::anything, [&](cl_event *done) {
                return clEnqueueReadBuffer(queue(), each.from, CL_FALSE, each.offset, each.size,
                                           each.pinned, 0, nullptr, done);
            });
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::wait()
{
    start_small_reads();
    const std::vector<small_read> reads = std::exchange(m_small_reads, {});
    for (const small_read &each : reads) {
        if (each.pinned == nullptr) {
            read_blocking(each);
        }
    }
    poll();
    const std::vector<in_flight> timed = m_record != nullptr ? m_pending : std::vector<in_flight>();
    m_owner->check(settle(), m_operation, "complete a command");
    for (const small_read &each : reads) {
        if (each.pinned != nullptr) {
            std::memcpy(each.to, each.pinned, each.size);
        }
    }
    m_result_bytes = 0;
    for (const in_flight &each : timed) {
        record(each);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
cl_int command_tracker::settle() noexcept
{
    cl_int result = std::exchange(m_ends_unwatched, false) ? clFinish(queue()) : CL_SUCCESS;
    // The queue is in order, so only the first of these waits blocks.
    for (auto each = m_pending.rbegin(); each != m_pending.rend(); ++each) {
        const cl_int status = clWaitForEvents(1, &each->event.get());
        if (status != CL_SUCCESS) {
            cl_int cause = status;
            clGetEventInfo(each->event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(cause),
                           &cause, nullptr);
            result = cause < 0 ? cause : status;
        }
    }
    m_pending.clear();
    m_passes.clear();
    m_groups = 0;
    m_activity = activity::none;
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::read_blocking(const small_read &wanted)
{
    const char *const step = "read a result";
    if (wanted.maps) {
        cl_int status = CL_SUCCESS;
        void *const first =
            clEnqueueMapBuffer(queue(), wanted.from, CL_TRUE, CL_MAP_READ, wanted.offset,
                               wanted.size, 0, nullptr, nullptr, &status);
        check(status, step);
        std::memcpy(wanted.to, first, wanted.size);
        // The buffer's next use follows this on the queue, so nothing waits for it.
        check(clEnqueueUnmapMemObject(queue(), wanted.from, first, 0, nullptr, nullptr), step);
    } else {
        check(clEnqueueReadBuffer(queue(), wanted.from, CL_TRUE, wanted.offset, wanted.size,
                                  wanted.to, 0, nullptr, nullptr),
              step);
    }
    m_ends_unwatched = false;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::check(cl_int status, const char *step)
{
    if (status != CL_SUCCESS) {
        settle();
        m_owner->check(status, m_operation, step);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::poll()
{
    const device_info &device = m_owner->info;
    const auto patience = static_cast<std::int64_t>(1000 * device.tuned.polling);
    // Long kernels would outlast the polling, and a CPU's runtime would find one core taken as it
    // wakes its threads. Two of those may then share a core for milliseconds.
    const bool is_long = m_groups > 2 * device.cores * device.tuned.chunks_per_core;
    if (patience == 0 || m_pending.empty() || is_long) {
        return;
    }
    flush();
    cl_int state = CL_QUEUED;
    for (const std::int64_t begin = host_nanoseconds(); host_nanoseconds() - begin < patience;) {
        if (clGetEventInfo(m_pending.back().event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS,
                           sizeof(state), &state, nullptr) != CL_SUCCESS ||
            state <= CL_COMPLETE) {
            return;
        }
        std::this_thread::yield();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::log(const std::string &text) const
{
    write_log(m_operation, m_owner->info.name, "of queue " + std::to_string(m_number) + " " + text);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::log_transfer(const char *verb, index size) const
{
    if (m_owner->logs) {
        log(verb + (" " + std::to_string(size)) + " bytes");
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_tracker::record(const in_flight &done) const
{
    const auto time = [&](cl_profiling_info which) {
        return static_cast<std::int64_t>(done.event.get_profiling_info<cl_ulong>(which));
    };
    if (done.label != nullptr) {
        m_record->add({m_operation, done.label, m_number, m_side ? m_side->number : 0,
                       time(CL_PROFILING_COMMAND_START), time(CL_PROFILING_COMMAND_END)},
                      done.sent - time(CL_PROFILING_COMMAND_QUEUED),
                      done.event.get_command_type() == CL_COMMAND_NDRANGE_KERNEL);
    }
}

} // namespace boost::compute::distributed::detail

#endif
