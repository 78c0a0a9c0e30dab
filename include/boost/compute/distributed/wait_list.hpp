// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_WAIT_LIST_HPP
#define BOOST_COMPUTE_DISTRIBUTED_WAIT_LIST_HPP

#include <boost/compute/distributed/error.hpp>
#include <boost/compute/distributed/future.hpp>

#include <boost/compute/async/future.hpp>

#include <algorithm>
#include <cstddef>
#include <exception>
#include <initializer_list>
#include <memory>
#include <vector>

namespace boost::compute::distributed {

/// Events of any contexts and platforms, and futures of any queues. The host waits for them: no
/// device is ever made to wait for another's event, which runtimes mishandle after a failure.
class wait_list
{
public:
    wait_list() = default;

    /// Holds one event. A null event, like a future that stands for no call, adds nothing.
    wait_list(const compute::event &event)
    {
        if (event.get() != nullptr) {
            m_events.push_back(event);
        }
    }

    /// Holds one asynchronous call.
    template<class R>
    wait_list(const future<R> &pending)
    {
        if (pending.valid()) {
            m_calls.push_back(detail::access::state(pending));
        }
    }

    /// Holds the event of one of Boost.Compute's futures.
    template<class R>
    wait_list(const compute::future<R> &pending) : wait_list(pending.get_event())
    {}

    /// Holds the events of one of Boost.Compute's lists.
    wait_list(const compute::wait_list &events)
    {
        for (const compute::event &each : events) {
            insert(each);
        }
    }

    /// Holds all of `items`, as in `{event, future, other_list}`.
    wait_list(std::initializer_list<wait_list> items)
    {
        for (const wait_list &each : items) {
            insert(each);
        }
    }

    /// Adds an event, a future or another list.
    void insert(wait_list more)
    {
        m_events.insert(m_events.end(), more.m_events.begin(), more.m_events.end());
        m_calls.insert(m_calls.end(), more.m_calls.begin(), more.m_calls.end());
    }

    /// The number of events and calls.
    std::size_t size() const noexcept { return m_events.size() + m_calls.size(); }

    /// Whether there are none.
    bool empty() const noexcept { return size() == 0; }

    /// Forgets them all.
    void clear() noexcept
    {
        m_events.clear();
        m_calls.clear();
    }

    /// Whether all have ended, well or not.
    bool ready() const
    {
        flush();
        return std::all_of(
                   m_events.begin(), m_events.end(),
                   [](const compute::event &each) { return each.status() <= CL_COMPLETE; }) &&
               std::all_of(m_calls.begin(), m_calls.end(),
                           [](const auto &each) { return each->ready(); });
    }

    /// Waits for all. Then throws the error of a call that failed, or `device_error` for an event.
    void wait() const
    {
        flush();
        cl_int status = CL_SUCCESS;
        for (const compute::event &each : m_events) {
            cl_event id = each.get();
            const cl_int waited = clWaitForEvents(1, &id);
            // PoCL reports success for a user event that failed.
            const cl_int cause = each.status() < 0 ? each.status() : waited;
            status = status != CL_SUCCESS ? status : cause;
        }
        std::exception_ptr first;
        for (const auto &each : m_calls) {
            const std::exception_ptr error = each->wait();
            first = first ? first : error;
        }
        if (first) {
            std::rethrow_exception(first);
        }
        if (status != CL_SUCCESS) {
            throw device_error(
                status, detail::message("wait_list", "an event failed: " +
                                                         compute::opencl_error::to_string(status)));
        }
    }

private:
    /// A command that was never sent to its device need never end.
    void flush() const
    {
        for (const compute::event &each : m_events) {
            if (each.status() == CL_QUEUED) {
                clFlush(each.get_info<cl_command_queue>(CL_EVENT_COMMAND_QUEUE));
            }
        }
    }

    std::vector<compute::event> m_events;
    std::vector<std::shared_ptr<const detail::completion>> m_calls;
};

} // namespace boost::compute::distributed

#endif
