// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CHANNEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CHANNEL_HPP

#include <boost/compute/distributed/detail/runtime/lane.hpp>
#include <boost/compute/distributed/detail/runtime/timeline.hpp>

#include <cstddef>
#include <cstring>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// What a call on a profiling queue and its branches have done. The queue learns of it at the end.
class call_record
{
public:
    call_record(timeline &target, std::size_t lanes) : m_target(target), m_efforts(lanes) {}
    call_record(const call_record &) = delete;
    call_record &operator=(const call_record &) = delete;

    ~call_record()
    {
        if (is_algorithm) {
            m_target.add(m_efforts);
        }
    }

    void add(const timeline::span &command, std::int64_t lead, bool kernel)
    {
        m_target.add(command, lead);
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_efforts[command.lane].kernel_time += kernel ? command.end - command.begin : 0;
    }

    void add_elements(std::size_t lane, index count)
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_efforts[lane].elements += count;
    }

    /// Making and rebalancing vectors says nothing of the user's work.
    bool is_algorithm = false;

private:
    timeline &m_target;
    std::mutex m_mutex;
    std::vector<timeline::effort> m_efforts;
};

/// The commands that one call has in flight on one queue of one lane.
class channel
{
public:
    /// `record` is null unless the commands are to be timed.
    channel(const char *operation, std::shared_ptr<lane> owner, std::size_t number,
            call_record *record)
        : m_operation(operation), m_owner(std::move(owner)), m_number(number), m_record(record)
    {}

    const std::shared_ptr<lane> &owner() const { return m_owner; }
    cl_command_queue queue() const { return m_side ? m_side->queue.get() : m_owner->queue.get(); }

    /// A channel to the same queue with nothing in flight.
    channel twin() const { return {m_operation, m_owner, m_number, m_record}; }

    /// From now on, commands may overlap those on the lane's own queue.
    void use_side_queue() { m_side = m_owner->borrow_queue(); }

    /// Runs `command(queue, event)`, which enqueues one command. `label` names it in a trace, and
    /// `step` completes "could not ...".
    template<class Command>
    void enqueue(const char *label, const char *step, const Command &command)
    {
        m_pending.push_back({{}, label, m_record != nullptr ? host_nanoseconds() : 0});
        const cl_int status = command(queue(), &m_pending.back().event.get());
        if (status != CL_SUCCESS) {
            m_pending.pop_back();
        }
        m_owner->check(status, m_operation, step);
        m_ends_unwatched = false;
    }

    /// The same without an event, unless the command is to be timed. See `launches_unwatched`.
    template<class Command>
    void enqueue_unwatched(const char *label, const char *step, const Command &command)
    {
        if (m_record != nullptr) {
            enqueue(label, step, command);
            return;
        }
        m_owner->check(command(queue(), nullptr), m_operation, step);
        m_ends_unwatched = true;
    }

    void flush() const { m_owner->check(clFlush(queue()), m_operation, "flush its queue"); }

    /// Keeps `pass` until the commands so far are complete.
    void keep(std::shared_ptr<void> pass) { m_passes.push_back(std::move(pass)); }
    bool has_passes() const { return !m_passes.empty(); }

    /// Reads a few bytes, which are there after the next `wait`. Pinned memory is quickest. A read
    /// into pageable memory is put off and then blocks, or NVIDIA's driver would hand it to a
    /// thread.
    void read_small(cl_mem from, index size, void *to)
    {
        char *pinned = nullptr;
        if (m_owner->traits.tuned.pinned_block != 0 && m_mail + size <= lane::mailbox_bytes) {
            if (!m_mailbox) {
                m_mailbox = m_owner->borrow_mailbox(m_operation);
            }
            pinned = m_mailbox->data.get() + m_mail;
            enqueue(nullptr, "read a result", [&](cl_command_queue queue, cl_event *done) {
                return clEnqueueReadBuffer(queue, from, CL_FALSE, 0, size, pinned, 0, nullptr,
                                           done);
            });
            m_mail += round_up(size, 64);
        }
        m_small_reads.push_back({from, size, to, pinned});
    }

    void wait()
    {
        const std::vector<small_read> reads = std::exchange(m_small_reads, {});
        for (const small_read &each : reads) {
            if (each.pinned == nullptr) {
                m_owner->check(clEnqueueReadBuffer(queue(), each.from, CL_TRUE, 0, each.size,
                                                   each.to, 0, nullptr, nullptr),
                               m_operation, "read a result");
            }
        }
        const std::vector<in_flight> timed =
            m_record != nullptr ? m_pending : std::vector<in_flight>();
        m_owner->check(settle(), m_operation, "complete a command");
        for (const small_read &each : reads) {
            if (each.pinned != nullptr) {
                std::memcpy(each.to, each.pinned, each.size);
            }
        }
        m_mail = 0;
        for (const in_flight &each : timed) {
            record(each);
        }
    }

    /// Waits, and returns the first failure. Events tell of failures that `clFinish` misses.
    cl_int settle() noexcept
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
        return result;
    }

private:
    struct small_read
    {
        cl_mem from;
        index size;
        void *to;
        /// Null for a read that has yet to start.
        const char *pinned;
    };

    struct in_flight
    {
        bc::event event;
        /// Null for a command that is not to be timed.
        const char *label;
        std::int64_t sent;
    };

    void record(const in_flight &done) const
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

    const char *m_operation;
    std::shared_ptr<lane> m_owner;
    std::size_t m_number;
    call_record *m_record;
    std::shared_ptr<const lane::side_queue> m_side;
    std::vector<small_read> m_small_reads;
    std::shared_ptr<const pinned_memory> m_mailbox;
    /// The bytes of the mailbox that are in use.
    index m_mail = 0;
    std::vector<in_flight> m_pending;
    /// Whether no event tells when the last command is complete.
    bool m_ends_unwatched = false;
    std::vector<std::shared_ptr<void>> m_passes;
};

} // namespace boost::compute::distributed::detail

#endif
