// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_COMMAND_TRACKER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_COMMAND_TRACKER_HPP

#include <boost/compute/distributed/detail/runtime/device/device_queue.hpp>
#include <boost/compute/distributed/detail/runtime/tracing/call_record.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

void set_arguments(const char *operation, const device_queue &owner, cl_kernel kernel,
                   const arguments &fixed, const arguments &generated);

/// The commands that one call has in flight on one OpenCL queue. If the queue refuses a
/// command, a flush or a wait, they end before the exception leaves, and with it their host memory.
class command_tracker
{
public:
    /// `record` is null unless the commands are to be timed.
    command_tracker(const char *operation, std::shared_ptr<device_queue> owner, std::size_t number,
                    call_record *record);

    const std::shared_ptr<device_queue> &owner() const { return m_owner; }
    std::size_t number() const { return m_number; }
    cl_command_queue queue() const { return m_queue; }

    /// Returns a tracker for the same queue with nothing in flight.
    command_tracker twin() const;

    /// From now on, commands may overlap those on the main queue.
    void use_side_queue(std::shared_ptr<const device_queue::side_queue> side)
    {
        m_side = std::move(side);
        m_queue = m_side->queue;
    }

    /// Starts `groups` work-groups of `group` work-items of the kernel `name`, a literal. The local
    /// size is always given: left open, PoCL runs a small launch on one thread and rebuilds for
    /// each global size.
    void launch(program &code, const char *name, index groups, index group, const arguments &fixed,
                const arguments &generated);

    // Offsets and sizes of transfers are in bytes. OpenCL refuses a size of zero.

    void read(cl_mem from, index offset, index size, void *to);

    void write(const void *from, cl_mem to, index offset, index size);

    void copy(cl_mem from, index from_offset, cl_mem to, index to_offset, index size);

    /// `*first` is set as soon as the command is enqueued, and is null again once `unmap` is.
    void map(cl_mem buffer, cl_map_flags flags, index offset, index size, char **first);
    void unmap(cl_mem buffer, char **first);

    /// Has the next `wait` wait for all that the user has put on the device queue.
    void mark();

    void flush();

    /// Waits for all that is on one of the device's queues, whoever enqueued it.
    void finish_queue(cl_command_queue queue);

    /// Keeps `pass` until the commands so far are complete.
    void keep(std::shared_ptr<void> pass) { m_passes.push_back(std::move(pass)); }
    bool has_passes() const { return !m_passes.empty(); }

    /// Reads a few bytes, which are there after the next `wait` and must not change before. Unless
    /// the host polls, the read is put off: between two kernels, it would let a GPU turn to another
    /// context. Pinned memory is quickest. Without it the read blocks, or NVIDIA's driver would
    /// hand it to a thread.
    void read_small(cl_mem from, index offset, index size, void *to);

    /// The same for a buffer in the host's memory, which is only mapped.
    void read_mapped(cl_mem from, index size, void *to);

    /// Enqueues the small reads that go to pinned memory.
    void start_small_reads();
    bool has_small_reads() const { return !m_small_reads.empty(); }

    /// What is in flight. Each value includes those before it.
    enum class activity
    {
        none,
        copies,
        kernels,
        /// The host's memory is involved, or the user's commands.
        anything
    };

    activity in_progress() const { return m_small_reads.empty() ? m_activity : activity::anything; }

    void wait();

    /// Takes over the other's wait for the whole queue, if they have the same. This tracker must
    /// then wait first.
    void wait_also_for(command_tracker &other)
    {
        if (m_queue == other.m_queue && std::exchange(other.m_ends_unwatched, false)) {
            m_ends_unwatched = true;
        }
    }

    /// Waits, and returns the first failure. Events report failures that `clFinish` misses.
    cl_int settle() noexcept;

private:
    struct small_read
    {
        cl_mem from;
        index offset;
        index size;
        void *to;
        /// Null for a read that blocks.
        char *pinned;
        bool maps = false;
        bool started = false;
    };

    struct in_flight
    {
        bc::event event;
        /// Null for a command that is not to be timed.
        const char *label;
        std::int64_t sent;
    };

    /// Runs `command(event)`, which enqueues one command. `label` names it in a trace, and `step`
    /// completes "could not ...".
    template<class Command>
    void enqueue(const char *label, const char *step, const Command &command,
                 activity kind = activity::anything)
    {
        m_pending.push_back({{}, label, m_record != nullptr ? host_nanoseconds() : 0});
        const cl_int status = command(&m_pending.back().event.get());
        if (status != CL_SUCCESS) {
            m_pending.pop_back();
        }
        check(status, step);
        m_ends_unwatched = false;
        m_activity = std::max(m_activity, kind);
    }

    /// The same for a command that may be so short that creating an event would slow it noticeably.
    /// Without an event, the next `wait` waits for the whole queue.
    template<class Command>
    void enqueue_briefly(const char *label, const char *step, activity kind, const Command &command)
    {
        if (m_spares_events) {
            check(command(nullptr), step);
            m_ends_unwatched = true;
            m_activity = std::max(m_activity, kind);
        } else {
            enqueue(label, step, command, kind);
        }
    }

    /// Returns when the bytes have arrived, and so all earlier commands are complete.
    void read_blocking(const small_read &wanted);

    /// If `status` is a failure, settles and throws.
    void check(cl_int status, const char *step);

    /// Polls for a short time, in case the last command is about to end.
    void poll();

    void log(const std::string &text) const;

    void log_transfer(const char *verb, index size) const;

    void record(const in_flight &done) const;

    const char *m_operation;
    std::shared_ptr<device_queue> m_owner;
    std::size_t m_number;
    call_record *m_record;
    bool m_spares_events;
    cl_command_queue m_queue;
    std::shared_ptr<const device_queue::side_queue> m_side;
    std::vector<small_read> m_small_reads;
    std::shared_ptr<const pinned_memory> m_result_buffer;
    /// The bytes of the result buffer that are in use.
    index m_result_bytes = 0;
    std::vector<in_flight> m_pending;
    /// The work-groups of the kernels in flight.
    index m_groups = 0;
    /// Whether the last command was enqueued without an event.
    bool m_ends_unwatched = false;
    activity m_activity = activity::none;
    std::vector<std::shared_ptr<void>> m_passes;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/call/command_tracker.ipp>
#endif

#endif
