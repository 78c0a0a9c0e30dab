// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_GATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_GATE_HPP

#include <boost/compute/distributed.hpp>
#include <boost/compute/user_event.hpp>

/// A user event that holds calls back until a test opens it, or ends.
class gate
{
public:
    explicit gate(const boost::compute::context &context) : m_event(context) {}
    gate(const gate &) = delete;
    gate &operator=(const gate &) = delete;
    ~gate() { open(); }

    /// A negative `status` makes the event fail.
    void open(cl_int status = CL_COMPLETE)
    {
        if (!std::exchange(m_open, true)) {
            clSetUserEventStatus(m_event, status);
        }
    }

    const boost::compute::event &event() const { return m_event; }

    boost::compute::distributed::execution_policy
    before(const boost::compute::distributed::execution_policy &policy) const
    {
        return policy.after(m_event);
    }

private:
    boost::compute::user_event m_event;
    bool m_open = false;
};

#endif
