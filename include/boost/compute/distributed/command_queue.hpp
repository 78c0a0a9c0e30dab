// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMMAND_QUEUE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_COMMAND_QUEUE_HPP

#include <boost/compute/distributed/context.hpp>
#include <boost/compute/distributed/detail/core/layout.hpp>
#include <boost/compute/distributed/detail/runtime/device/queue_state.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

class command_queue;

/// Gives each of a queue's devices its share of a vector. Weights are finite and not negative,
/// and need not sum to one; zero leaves a device out.
using weight_function = std::function<std::vector<double>(const command_queue &)>;

/// Many in-order OpenCL queues, on any mix of platforms and contexts. Copies are cheap, share
/// everything, and may be used from several threads at once.
class command_queue
{
public:
    /// The names that Boost.Compute gives to the properties of a queue. Out-of-order execution is
    /// refused.
    enum properties
    {
        enable_profiling = CL_QUEUE_PROFILING_ENABLE,
        enable_out_of_order_execution = CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
    };

    /// Makes one queue for each of `devices[i]` in context `i`. Throws `std::invalid_argument`
    /// unless there is one list per context, of devices that are in it.
    command_queue(const context &contexts, const std::vector<std::vector<compute::device>> &devices,
                  cl_command_queue_properties properties = 0);

    /// Makes one queue on one device, as Boost.Compute's constructor does.
    command_queue(const compute::context &one, const compute::device &device,
                  cl_command_queue_properties properties = 0);

    /// Makes one queue for each device of each context.
    command_queue(const context &contexts, cl_command_queue_properties properties = 0);

    /// Makes one queue for each device of one context.
    command_queue(const compute::context &one, cl_command_queue_properties properties = 0);

    /// Wraps existing queues. A device may appear twice. Throws `std::invalid_argument` for an
    /// out-of-order queue.
    command_queue(const std::vector<compute::command_queue> &queues);

    /// Wraps one existing queue.
    command_queue(const compute::command_queue &one);

    /// \{
    /// A handle is never empty, so moving one copies it.
    command_queue(const command_queue &) = default;
    command_queue &operator=(const command_queue &) = default;
    /// \}

    /// The number of queues.
    std::size_t size() const { return m_state->device_queues.size(); }

    /// Whether queue `i` belongs to this process. All do, unless this object came from `mpi::join`.
    bool is_local(std::size_t i) const;

    /// Queue `i`. Like every member that takes an index, it throws `std::out_of_range` if there is
    /// none, and `std::invalid_argument` if it is not local.
    compute::command_queue &get(std::size_t i) const { return at(i).queue; }

    /// The device of queue `i`.
    const compute::device &get_device(std::size_t i) const { return at(i).device; }

    /// The contexts of all queues.
    const context &get_context() const { return m_state->contexts; }

    /// The context of queue `i`.
    const compute::context &get_context(std::size_t i) const { return at(i).context; }

    /// The result of `clGetCommandQueueInfo` for queue `i`.
    template<class T>
    T get_info(std::size_t i, cl_command_queue_info name) const
    {
        return get(i).template get_info<T>(name);
    }

    /// The properties of queue `i`.
    cl_command_queue_properties get_properties(std::size_t i) const
    {
        return get(i).get_properties();
    }

    /// Whether all queues share one OpenCL context.
    bool one_context() const { return get_context().one_context(); }

    /// Sends what was enqueued to the devices.
    void flush() const;

    /// Waits for the asynchronous calls made so far, and for all that was enqueued. Their errors
    /// stay with their futures.
    void finish() const;

    /// Frees the scratch memory that the queue keeps so that its calls need not allocate: up to a
    /// sixteenth of each device's memory, and pinned memory on the host. Calls may be running.
    void trim() const;

    /// Sets the weights for vectors that are made on this queue, or a copy of it, from now on.
    /// An empty function restores the default. Throws `std::invalid_argument` for bad weights.
    void set_weights(weight_function weights);

    /// \name Profiling
    /// It is on if all queues were made with `CL_QUEUE_PROFILING_ENABLE`, and covers the library's
    /// calls since then or since `reset_profile`. These wait for pending calls, and but for
    /// `profiling` throw `std::invalid_argument` if it is off.
    /// \{

    /// Whether it is on.
    bool profiling() const { return m_state->history.has_value(); }

    /// The time during which device `i` ran a kernel or a transfer. Overlaps count once.
    std::chrono::duration<double> busy_time(std::size_t i) const;

    /// The elements that device `i` took in algorithms, once for each pass. Sorting, merging,
    /// searching and plain transfers do not count.
    std::size_t processed_elements(std::size_t i) const;

    /// Writes the last 100,000 kernels and transfers as a Chrome trace, which Perfetto opens.
    void write_trace(std::ostream &out) const;

    /// Forgets all that was recorded.
    void reset_profile() const;
    /// \}

    /// \{
    /// Whether both wrap the same OpenCL queues in the same order.
    bool operator==(const command_queue &other) const;

    bool operator!=(const command_queue &other) const { return !(*this == other); }
    /// \}

private:
    friend detail::access;

    command_queue(detail::access, std::shared_ptr<detail::queue_state> state)
        : m_state(std::move(state))
    {}

    static context contexts_of(const std::vector<compute::command_queue> &queues);

    detail::timeline &history(const char *operation) const
    {
        return m_state->profile_for(operation);
    }

    detail::device_queue &at(std::size_t i) const;

    std::shared_ptr<detail::queue_state> m_state;
};

namespace detail {

/// This rank's part of a queue.
command_queue local_queue(const command_queue &queue);

/// Resets the tuning of a local queue that no call is using, and applies `settings` on top.
void retune(const command_queue &queue, const std::string &settings);

} // namespace detail

} // namespace boost::compute::distributed

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/command_queue.ipp>
#endif

#endif
