// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_WORKER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_THREADS_WORKER_HPP

#include <boost/compute/distributed/detail/core/environment.hpp>
#include <boost/compute/distributed/detail/runtime/threads/call_chain.hpp>
#include <boost/compute/distributed/wait_list.hpp>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace boost::compute::distributed::detail {

/// Runs a queue's asynchronous calls in order, on a thread that lives while there are any.
class worker : public std::enable_shared_from_this<worker>
{
public:
    struct task
    {
        wait_list after;
        /// Owns the call's operands and its queue.
        std::function<void(call_chain &)> run;
        std::shared_ptr<completion> done;

        std::thread::id caller = std::this_thread::get_id();

        /// Earlier calls of related workers. Their errors are not this call's.
        std::vector<std::shared_ptr<const completion>> earlier = {};

        bool can_start() const;
    };

    worker() = default;
    worker(const worker &) = delete;
    worker &operator=(const worker &) = delete;

    ~worker();

    /// A worker for a queue that is joined from this one's. It needs a thread of its own, as two
    /// such queues may get their calls in a different order on each rank. Its calls stay in order
    /// with this worker's and with those of the others that were joined from it. If there are such
    /// others, that holds only among the calls of one thread.
    std::shared_ptr<worker> add_joined();

    void submit(task next);

    /// Waits for the calls made so far. Within an asynchronous call, it leaves out those that have
    /// to wait for that one.
    void catch_up();

    /// Whether this is a copy in a forked process, which has none of the threads.
    bool is_inherited() const { return m_process != process_id(); }

private:
    /// Holds a thread's exit until its calls are over or stuck behind an event. For the main thread
    /// that comes before all static destructors, which tear the drivers down under a running call.
    class exit_guard
    {
    public:
        static void remember(const std::shared_ptr<worker> &used)
        {
            if (is_destroyed()) {
                return;
            }
            thread_local exit_guard mine;
            auto &all = mine.m_used;
            const auto stale = [&](const auto &each) {
                return each.expired() || each.lock() == used;
            };
            all.erase(std::remove_if(all.begin(), all.end(), stale), all.end());
            all.push_back(used);
        }

        ~exit_guard();

    private:
        static bool &is_destroyed()
        {
            thread_local bool flag = false;
            return flag;
        }

        std::vector<std::weak_ptr<worker>> m_used;
    };

    /// The asynchronous call that this thread is running, if any.
    static const task *&running()
    {
        thread_local const task *current = nullptr;
        return current;
    }

    static bool &is_worker_thread()
    {
        thread_local bool flag = false;
        return flag;
    }

    /// Another worker whose calls come before one that is made on this worker now.
    struct relative
    {
        std::shared_ptr<worker> other;
        bool from_any_thread;
    };

    std::vector<relative> relatives();

    /// The last pending call, or without `from_any_thread` the last that this thread made.
    std::shared_ptr<const completion> last_call(bool from_any_thread) const;

    void wait_for_calls(bool from_any_thread) const;

    /// Waits until nothing can run. Returns whether anything could.
    bool wait_until_idle();

    /// For a thread that has no tasks left, and so needs the mutex no more.
    void join();

    void serve();

    mutable std::mutex m_mutex;
    std::condition_variable m_changed;
    /// The first task is the running one. The thread ends when this is empty.
    std::deque<task> m_tasks;
    /// Whether the first task is past its wait list, or earlier ones have commands in flight.
    bool m_running = false;
    std::unique_ptr<std::thread> m_thread;

    /// A joined queue's worker has `m_local`, and a local queue's worker has `m_joined`.
    std::shared_ptr<worker> m_local;
    std::vector<std::weak_ptr<worker>> m_joined;

    long m_process = process_id();
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/threads/worker.ipp>
#endif

#endif
