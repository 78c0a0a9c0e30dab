// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_CALL_CHAIN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_CALL_CHAIN_HPP

#include <boost/compute/distributed/future.hpp>

#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Asynchronous calls that have enqueued all of their commands on one device, and have not been
/// waited for. The next call's commands follow theirs in the same OpenCL queue, so it need not wait
/// either. Only a worker's thread uses this.
class call_chain
{
public:
    bool empty() const { return m_calls.empty(); }

    /// Whether it is as long as it may be. Each call keeps its scratch memory and its future
    /// waiting.
    bool full() const { return m_calls.size() >= 64; }

    /// The running call leaves `wait`, which waits for its commands and throws if one failed.
    void leave(std::function<void()> wait) { m_left = std::move(wait); }

    bool has_running_call() const { return m_left != nullptr; }

    void add_running_call(std::shared_ptr<completion> done)
    {
        m_calls.emplace_back(std::exchange(m_left, nullptr), std::move(done));
    }

    /// Waits for the calls in the chain, and ends them in order.
    void finish()
    {
        for (auto &[wait, done] : std::exchange(m_calls, {})) {
            done->finish(error_of(std::exchange(wait, nullptr)));
        }
    }

    /// Also waits for the running call, which threw `error` or has left its wait. Returns its
    /// error.
    std::exception_ptr finish_with_running_call(const std::exception_ptr &error)
    {
        finish();
        const std::exception_ptr late = m_left ? error_of(std::exchange(m_left, nullptr)) : nullptr;
        return error ? error : late;
    }

private:
    static std::exception_ptr error_of(std::function<void()> wait)
    {
        try {
            std::exchange(wait, nullptr)();
            return nullptr;
        } catch (...) {
            return std::current_exception();
        }
    }

    std::function<void()> m_left;
    std::vector<std::pair<std::function<void()>, std::shared_ptr<completion>>> m_calls;
};

} // namespace boost::compute::distributed::detail

#endif
