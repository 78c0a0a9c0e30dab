// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GRAPH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GRAPH_HPP

#include <boost/compute/distributed/detail/algorithm/defer.hpp>

#include <memory>
#include <mutex>
#include <utility>

namespace boost::compute::distributed {

/// A sequence of calls that `record` has planned, built and allocated, and that can run any number
/// of times. It keeps the device memory of its operands alive. Copies share one recording, and
/// their runs take turns.
class graph
{
public:
    /// A graph with no calls, for any queue.
    graph() = default;

    /// Runs the calls on the queue that they were recorded for. It throws
    /// `std::invalid_argument` and writes nothing if one of their vectors has since been resized,
    /// rebalanced or replaced.
    void run(const execution_policy &policy) const { run(1, policy); }

    /// The same, `times` times.
    template<class Integer>
    void run(Integer times, const execution_policy &policy) const
    {
        detail::call::perform(name, policy, running(times));
    }

    /// \{
    /// As `run`, returning at once with a `future`.
    future<void> run_async(const execution_policy &policy) const { return run_async(1, policy); }

    template<class Integer>
    future<void> run_async(Integer times, const execution_policy &policy) const
    {
        return detail::defer<true>(name, policy, running(times));
    }
    /// \}

private:
    friend detail::access;

    static constexpr const char *name = "graph::run";

    struct state
    {
        command_queue queue;
        std::shared_ptr<detail::recording> steps;
        std::mutex mutex = {};
    };

    graph(detail::access, const command_queue &queue, std::shared_ptr<detail::recording> steps)
        : m_state(new state{queue, std::move(steps)})
    {}

    template<class Integer>
    auto running(Integer times) const
    {
        return [own = m_state, times](detail::call &work) {
            const detail::index count = detail::checked_count(name, "count", times);
            work.forbid_recording("it is a graph; record its calls");
            if (own && own->queue != work.queue()) {
                detail::refuse(name, "the graph was recorded for another queue");
            }
            if (own) {
                const std::lock_guard<std::mutex> lock(own->mutex);
                own->steps->run(work, count);
            }
        };
    }

    std::shared_ptr<state> m_state;
};

/// Calls `calls(p)` with an `execution_policy` `p`, and returns a graph of the calls that were
/// given `p`. None of them runs yet. A call that cannot be recorded throws `std::invalid_argument`
/// with the reason. Constants and captured values are read now, and scalars and elements in each
/// run.
template<class Calls>
graph record(const execution_policy &policy, Calls &&calls)
{
    detail::call::perform("record", policy,
                          [](detail::call &work) { work.forbid_recording("it is a recording"); });
    const auto steps = std::make_shared<detail::recording>();
    execution_policy recorded = execution_policy(policy.get_queue()).kernels(policy.get_kernels());
    detail::access::state(recorded) = steps;
    const std::shared_ptr<void> closing(nullptr, [&](void *) { steps->close(); });
    std::forward<Calls>(calls)(std::as_const(recorded));
    return detail::access::make<graph>(policy.get_queue(), steps);
}

} // namespace boost::compute::distributed

#endif
