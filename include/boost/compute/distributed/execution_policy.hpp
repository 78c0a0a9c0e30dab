// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXECUTION_POLICY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXECUTION_POLICY_HPP

#include <boost/compute/distributed/command_queue.hpp>

namespace boost::compute::distributed {

/// A family of kernels. Either family gives right results on any device.
enum class kernel_kind
{
    automatic, ///< As `BOOST_COMPUTE_DISTRIBUTED_KERNELS` says, else by the kind of each device.
    cpu,       ///< One contiguous chunk a work-item.
    gpu        ///< Work-groups that load side by side and share local memory.
};

/// Says where and how an algorithm runs. A value: each setter returns a changed copy.
class execution_policy
{
public:
    /// Runs on the devices of `queue`.
    execution_policy(const command_queue &queue) : m_queue(queue) {}

    /// Uses one family of kernels on all devices.
    [[nodiscard]] execution_policy kernels(kernel_kind kind) const
    {
        execution_policy changed = *this;
        changed.m_kernels = kind;
        return changed;
    }

    const command_queue &get_queue() const { return m_queue; }

    kernel_kind get_kernels() const { return m_kernels; }

private:
    command_queue m_queue;
    kernel_kind m_kernels = kernel_kind::automatic;
};

} // namespace boost::compute::distributed

#endif
