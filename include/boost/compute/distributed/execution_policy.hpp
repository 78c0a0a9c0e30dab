// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXECUTION_POLICY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXECUTION_POLICY_HPP

#include <boost/compute/distributed/command_queue.hpp>
#include <boost/compute/distributed/wait_list.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace boost::compute::distributed {

namespace detail {
class recording;
} // namespace detail

/// A family of kernels. Either family gives right results on any device.
enum class kernel_kind
{
    automatic, ///< As `BOOST_COMPUTE_DISTRIBUTED_KERNELS` says, else by the kind of each device.
    cpu,       ///< One contiguous chunk per work-item.
    gpu        ///< Work-groups with coalesced loads and local memory.
};

/// Takes the number of elements that are done, and the total number.
using progress_function = std::function<void(std::size_t done, std::size_t total)>;

/// Says where and how an algorithm runs. It is a value type, and each setter returns a changed
/// copy.
class execution_policy
{
public:
    /// Runs on the devices of `queue`.
    execution_policy(const command_queue &queue) : m_queue(queue) {}

    /// Uses one family of kernels on all devices.
    [[nodiscard]] execution_policy kernels(kernel_kind kind) const;

    /// Starts only once `events` have ended, as well as those given before. If one failed, the
    /// call fails with its error and does nothing.
    [[nodiscard]] execution_policy after(const wait_list &events) const;

    /// Cuts host ranges into `count` partitions per device, up to 4,096. There are more if device
    /// memory is too small for that, and never more than there are elements. Throws
    /// `std::invalid_argument` unless it is positive.
    template<class Integer>
    [[nodiscard]] execution_policy partitions(Integer count) const
    {
        execution_policy changed = *this;
        changed.m_partitions = detail::checked_count("partitions", "count", count);
        if (changed.m_partitions == 0) {
            detail::refuse("partitions", "the count is zero");
        }
        return changed;
    }

    /// Has an algorithm call `callback(done, total)`, in elements of its first input: as partitions
    /// of a host range end, and with `done == total` once the result is complete. It runs on the
    /// call's own thread. If it throws, the call stops and throws that.
    [[nodiscard]] execution_policy progress(progress_function callback) const;

    /// The queue that it was made from.
    const command_queue &get_queue() const { return m_queue; }

    /// The events and futures that were given to `after`.
    const wait_list &get_wait_list() const { return m_wait_list; }

    /// Zero if the library chooses.
    std::size_t get_partitions() const { return m_partitions; }

    /// Null if there is no callback.
    const progress_function *get_progress() const { return m_progress.get(); }

    /// The family that was asked for.
    kernel_kind get_kernels() const { return m_kernels; }

private:
    friend detail::access;

    /// Set for the policy that `record` hands out.
    std::shared_ptr<detail::recording> m_state;
    command_queue m_queue;
    kernel_kind m_kernels = kernel_kind::automatic;
    wait_list m_wait_list;
    std::size_t m_partitions = 0;
    std::shared_ptr<const progress_function> m_progress;
};

} // namespace boost::compute::distributed

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/execution_policy.ipp>
#endif

#endif
