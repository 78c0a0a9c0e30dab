// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_COMMANDS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_COMMANDS_HPP

#include <boost/compute/distributed/detail/runtime/arguments.hpp>
#include <boost/compute/distributed/detail/runtime/call/command_tracker.hpp>
#include <boost/compute/distributed/detail/runtime/call/recording.hpp>
#include <boost/compute/distributed/detail/runtime/threads/call_chain.hpp>
#include <cstddef>
#include <memory>
#include <vector>

namespace boost::compute::distributed::detail {

/// The commands of one call, on all of its device queues. Every kernel and transfer is enqueued
/// here, so that none outlives the call or the memory that it uses. `i` is the index of a device
/// queue. Commands for a device queue of another rank do nothing.
class call_commands
{
public:
    explicit call_commands(const char *operation) : m_operation(operation) {}

    /// Returns an object for another thread, with the same device queues and nothing in flight.
    call_commands branch() const;

    /// `record` is null unless the commands on this device queue are to be timed.
    void add_queue(const std::shared_ptr<device_queue> &added, call_record *record);

    /// Has launches go to a recording.
    void record_to(recording *steps) { m_recording = steps; }
    recording *recorded() const { return m_recording; }

    /// Lets the commands follow those of earlier calls that have not been waited for.
    void follow(call_chain *chain) { m_chain = chain; }
    call_chain *chain() const { return m_chain; }

    /// Whether all commands go to one OpenCL queue, and so are in order.
    bool has_one_queue() const { return m_has_one_queue; }

    /// The device queue that got the last kernel, unless `mark_used` has named another since.
    std::size_t last_used() const { return m_last_used; }
    void mark_used(std::size_t i) { m_last_used = i; }

    const char *operation() const { return m_operation; }
    std::size_t queue_count() const { return m_trackers.size(); }
    const std::shared_ptr<device_queue> &owner(std::size_t i) const
    {
        return m_trackers[i].owner();
    }

    /// Lets a branch's commands on a device queue overlap those of other branches.
    void use_side_queue(std::size_t i) { m_trackers[i].use_side_queue(owner(i)->borrow_queue()); }

    /// Returns a tracker for further commands on a local device queue, which can be waited for
    /// apart from the others. Its user has to settle them.
    command_tracker fork(std::size_t i) const { return m_trackers[i].twin(); }

    // These commands are described in `command_tracker`.

    void launch(std::size_t i, program &code, const char *name, index groups, index group,
                const arguments &fixed, const arguments &generated = {});

    void read(std::size_t i, cl_mem from, index offset, index size, void *to)
    {
        enqueue(i, &command_tracker::read, from, offset, size, to);
    }

    void read_small(std::size_t i, cl_mem from, index offset, index size, void *to)
    {
        enqueue(i, &command_tracker::read_small, from, offset, size, to);
    }

    void read_mapped(std::size_t i, cl_mem from, index size, void *to)
    {
        enqueue(i, &command_tracker::read_mapped, from, size, to);
    }

    void write(std::size_t i, const void *from, cl_mem to, index offset, index size)
    {
        enqueue(i, &command_tracker::write, from, to, offset, size);
    }

    void copy(std::size_t i, cl_mem from, index from_offset, cl_mem to, index to_offset, index size)
    {
        enqueue(i, &command_tracker::copy, from, from_offset, to, to_offset, size);
    }

    void map(std::size_t i, cl_mem buffer, cl_map_flags flags, index offset, index size,
             char **first)
    {
        enqueue(i, &command_tracker::map, buffer, flags, offset, size, first);
    }

    void unmap(std::size_t i, cl_mem buffer, char **first)
    {
        enqueue(i, &command_tracker::unmap, buffer, first);
    }

    /// Runs a user's function, and makes what it enqueued on the device queue part of this call.
    template<class Function>
    void adopt(std::size_t i, const Function &function)
    {
        if (m_chain != nullptr) {
            m_chain->finish();
        }
        try {
            function();
        } catch (...) {
            clFinish(owner(i)->queue);
            throw;
        }
        enqueue(i, &command_tracker::mark);
    }

    /// Waits for this call's commands on one device queue.
    void wait(std::size_t i) { m_trackers[i].wait(); }

    /// Waits for this call's commands on all device queues.
    void wait();

    /// The most that any device queue has in flight.
    command_tracker::activity in_progress() const;

    /// Has the commands so far start.
    void flush() { m_trackers[0].flush(); }

    /// Waits for everything on the device queues, including the user's commands.
    void finish_earlier();

    /// Waits like `wait`, but ignores failures. It is for a call that is being destroyed.
    void settle() noexcept;

private:
    template<class Command, class... Arguments>
    void enqueue(std::size_t i, Command command, Arguments... given)
    {
        if (owner(i)->is_local()) {
            (m_trackers[i].*command)(given...);
            flush_if_needed(i);
        }
    }

    /// Waiting for one device queue must not delay the start of a command on another.
    void flush_if_needed(std::size_t i)
    {
        if (m_flushes || !m_has_one_queue) {
            m_trackers[i].flush();
        }
    }

    void return_passes();
    bool follows_other_calls() const { return m_chain != nullptr && !m_chain->empty(); }

    const char *m_operation;
    std::vector<command_tracker> m_trackers;
    bool m_has_one_queue = true;
    std::size_t m_last_used = 0;
    recording *m_recording = nullptr;
    call_chain *m_chain = nullptr;
    /// Set for a branch, which may work on the host before it waits.
    bool m_flushes = false;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/call/call_commands.ipp>
#endif

#endif
