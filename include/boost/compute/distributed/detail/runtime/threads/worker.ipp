// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_WORKER_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_WORKER_IPP

#include <boost/compute/distributed/detail/runtime/threads/worker.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <exception>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool worker::task::can_start() const
{
    return after.ready() && std::all_of(earlier.begin(), earlier.end(),
                                        [](const auto &each) { return each->ready(); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
worker::~worker()
{
    if (is_inherited()) {
        // The thread can be neither joined nor detached here.
        static_cast<void>(m_thread.release());
    } else if (m_thread && m_thread->get_id() == std::this_thread::get_id()) {
        m_thread->detach();
    } else {
        join();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<worker> worker::add_joined()
{
    auto joined = std::make_shared<worker>();
    joined->m_local = shared_from_this();
    const std::lock_guard<std::mutex> lock(m_mutex);
    m_joined.erase(std::remove_if(m_joined.begin(), m_joined.end(),
                                  [](const auto &each) { return each.expired(); }),
                   m_joined.end());
    m_joined.push_back(joined);
    return joined;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void worker::submit(task next)
{
    exit_guard::remember(shared_from_this());
    for (const relative &each : relatives()) {
        if (auto last = each.other->last_call(each.from_any_thread)) {
            exit_guard::remember(each.other);
            next.done->add_dependency(last);
            next.earlier.push_back(std::move(last));
        }
    }
    for (const auto &each : next.after.m_calls) {
        next.done->add_dependency(each);
    }

    const std::lock_guard<std::mutex> lock(m_mutex);
    if (m_tasks.empty()) {
        join();
        m_thread = std::make_unique<std::thread>([self = shared_from_this()] { self->serve(); });
    } else {
        next.done->add_dependency(m_tasks.back().done);
    }
    m_tasks.push_back(std::move(next));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void worker::catch_up()
{
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        if (m_tasks.empty() && m_joined.empty() && !m_local) {
            return;
        }
    }
    wait_for_calls(true);
    for (const relative &each : relatives()) {
        each.other->wait_for_calls(each.from_any_thread);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<worker::relative> worker::relatives()
{
    std::vector<relative> found;
    worker &local = m_local ? *m_local : *this;
    const std::lock_guard<std::mutex> lock(local.m_mutex);
    for (const std::weak_ptr<worker> &each : local.m_joined) {
        if (auto alive = each.lock(); alive && alive.get() != this) {
            found.push_back({std::move(alive), false});
        }
    }
    if (m_local) {
        found.push_back({m_local, true});
    } else if (found.size() == 1) {
        found[0].from_any_thread = true;
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<const completion> worker::last_call(bool from_any_thread) const
{
    const std::lock_guard<std::mutex> lock(m_mutex);
    const auto found = std::find_if(m_tasks.rbegin(), m_tasks.rend(), [&](const task &each) {
        return from_any_thread || each.caller == std::this_thread::get_id();
    });
    return found != m_tasks.rend() ? found->done : nullptr;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void worker::wait_for_calls(bool from_any_thread) const
{
    const std::shared_ptr<const completion> last = last_call(from_any_thread);
    if (!is_worker_thread()) {
        if (last) {
            last->wait();
        }
        return;
    }
    for (bool stuck = running() == nullptr; !stuck && last && !last->ready();) {
        std::unique_lock<std::mutex> lock(m_mutex);
        const std::shared_ptr<const completion> first =
            m_tasks.empty() ? last : m_tasks.front().done;
        lock.unlock();

        // This is recorded before the test, so that of two callbacks that would wait for each
        // other, at least one notices.
        completion &own = *running()->done;
        own.add_dependency(first);
        stuck = first->depends_on(own);
        if (!stuck) {
            first->wait();
        }
        own.drop_last_dependency();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
worker::exit_guard::~exit_guard()
{
    is_destroyed() = true;
    const auto was_busy = [](const std::weak_ptr<worker> &each) {
        const std::shared_ptr<worker> alive = each.lock();
        return alive && !alive->is_inherited() && alive->wait_until_idle();
    };
    // When one worker finishes a call, another may be able to start.
    while (std::any_of(m_used.begin(), m_used.end(), was_busy)) {
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool worker::wait_until_idle()
{
    std::unique_lock<std::mutex> lock(m_mutex);
    bool waited = false;
    while (!is_worker_thread() && !m_tasks.empty() && (m_running || m_tasks.front().can_start())) {
        m_changed.wait(lock);
        waited = true;
    }
    if (m_tasks.empty()) {
        join();
    }
    return waited;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void worker::join()
{
    if (m_thread) {
        m_thread->join();
        m_thread.reset();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void worker::serve()
{
    is_worker_thread() = true;
    call_chain chain;
    std::unique_lock<std::mutex> lock(m_mutex);
    while (!m_tasks.empty()) {
        task &current = m_tasks.front();
        lock.unlock();
        if (!chain.empty() && (chain.full() || !current.can_start())) {
            chain.finish();
            lock.lock();
            m_running = false;
            m_changed.notify_all();
            lock.unlock();
        }
        for (const auto &each : current.earlier) {
            each->wait();
        }
        try {
            current.after.wait();
        } catch (...) {
            // The call looks at its list again, and tells all its ranks of the failure.
        }
        lock.lock();
        m_running = true;
        lock.unlock();
        std::exception_ptr error;
        running() = &current;
        try {
            current.run(chain);
        } catch (...) {
            error = std::current_exception();
        }
        running() = nullptr;

        // Whoever sees the call end also sees its operands released.
        current.run = nullptr;
        lock.lock();
        if (m_tasks.size() == 1 || !chain.has_running_call()) {
            // Nothing follows that the device could work on meanwhile, or this call has ended.
            lock.unlock();
            error = chain.finish_with_running_call(error);
            lock.lock();
            current.done->finish(std::move(error));
        } else {
            chain.add_running_call(current.done);
        }
        m_tasks.pop_front();
        m_running = !chain.empty();
        m_changed.notify_all();
    }
}

} // namespace boost::compute::distributed::detail

#endif
