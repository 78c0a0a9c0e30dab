// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HOST_PIPELINE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HOST_PIPELINE_HPP

#include <boost/compute/distributed/detail/core/partition_scheduler.hpp>
#include <boost/compute/distributed/detail/exchange/partition_plan.hpp>
#include <boost/compute/distributed/detail/exchange/partition_runner.hpp>
#include <boost/compute/distributed/detail/runtime/threads/thread_group.hpp>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

namespace boost::compute::distributed::detail {

/// Carries out a `partition_plan`: it hands each partition to whichever runner is free, and reports
/// their progress.
class host_pipeline
{
public:
    host_pipeline(call &work, const partition_plan &plan)
        : m_work(work), m_plan(plan), m_scheduler(plan.scheduler())
    {}

    /// Calls `start` for each piece, on any thread, and returns when all outputs have arrived.
    void run(const piece_starter &start)
    {
        m_work.end_earlier_calls();
        m_work.commands().finish_earlier();
        std::list<partition_runner> runners = make_runners();
        if (std::any_of(m_plan.columns().begin(), m_plan.columns().end(),
                        [](const host_column &each) { return each.read && each.written; })) {
            for (partition_runner &each : runners) {
                each.prepare();
            }
        }
        if (runners.size() == 1 || !m_plan.may_use_threads()) {
            run_serially(runners, start);
        } else {
            run_on_threads(runners, start);
        }
    }

private:
    using clock = std::chrono::steady_clock;

    std::list<partition_runner> make_runners()
    {
        std::list<partition_runner> runners;
        for (const piece &each : m_plan.queues()) {
            for (index i = m_plan.runners(each.queue_index); i != 0; --i) {
                runners.emplace_back(m_work, each.queue_index, m_plan.bindings(), m_plan.columns(),
                                     m_plan.longest());
            }
        }
        return runners;
    }

    double seconds() const { return std::chrono::duration<double>(clock::now() - m_began).count(); }

    piece take(const partition_runner &runner)
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return m_scheduler.take(runner.queue_index(), seconds(), runner.in_place());
    }

    void run_partition(partition_runner &runner, const piece &assigned, const piece_starter &start)
    {
        const index begin = m_plan.begin_of(assigned.begin);
        const index size = m_plan.begin_of(assigned.end()) - begin;
        runner.run_partition({begin, size, assigned.queue_index}, start);
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_scheduler.finish(assigned, seconds());
        m_done += size;
        if (m_threaded && m_work.policy().get_progress() != nullptr) {
            m_unreported.push_back(m_done);
            m_changed.notify_one();
        }
    }

    /// Runs all partitions on the caller's thread.
    void run_serially(std::list<partition_runner> &runners, const piece_starter &start)
    {
        while (m_done < m_plan.size()) {
            for (partition_runner &each : runners) {
                if (const piece assigned = take(each); assigned.size != 0) {
                    run_partition(each, assigned, start);
                    m_work.progress().report(m_done, m_plan.size());
                }
            }
        }
    }

    /// Gives each runner a thread, and reports their progress.
    void run_on_threads(std::list<partition_runner> &runners, const piece_starter &start)
    {
        const double pace = m_plan.staging_delay();
        m_threaded = true;
        m_began = clock::now();
        std::size_t working = 0;
        thread_group threads;
        const auto start_runner = [&](partition_runner &runner) {
            const piece first = take(runner);
            if (first.size == 0) {
                return;
            }
            const std::lock_guard<std::mutex> lock(m_mutex);
            threads.start([&, first, self = &runner] {
                const std::shared_ptr<void> leaving(nullptr, [&](void *) {
                    const std::lock_guard<std::mutex> last(m_mutex);
                    --working;
                    m_changed.notify_one();
                });
                for (piece assigned = first; assigned.size != 0 && !threads.stopping();
                     assigned = take(*self)) {
                    run_partition(*self, assigned, start);
                }
            });
            ++working;
        };
        std::vector<partition_runner *> held;
        for (partition_runner &each : runners) {
            if (pace != 0 && m_plan.is_staged(each.queue_index())) {
                held.push_back(&each);
            } else {
                start_runner(each);
            }
        }
        std::unique_lock<std::mutex> lock(m_mutex);
        while (working != 0 || !m_unreported.empty()) {
            // The two milliseconds are for threads to wake.
            const double left = 0.002 + pace * double(m_scheduler.taken()) - seconds();
            if (!m_unreported.empty()) {
                const std::vector<index> unreported = std::exchange(m_unreported, {});
                lock.unlock();
                for (const index done : unreported) {
                    m_work.progress().report(done, m_plan.size());
                }
                lock.lock();
            } else if (held.empty()) {
                m_changed.wait(lock);
            } else if (left > 0) {
                m_changed.wait_for(lock, std::chrono::duration<double>(left));
            } else {
                lock.unlock();
                for (partition_runner *each : std::exchange(held, {})) {
                    start_runner(*each);
                }
                lock.lock();
            }
        }
        lock.unlock();
        threads.finish();
    }

    call &m_work;
    const partition_plan &m_plan;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    partition_scheduler m_scheduler;
    clock::time_point m_began = clock::now();
    index m_done = 0;

    /// Set if runners have threads. They leave each new `m_done` for the caller's thread to report.
    bool m_threaded = false;
    std::vector<index> m_unreported;
};

} // namespace boost::compute::distributed::detail

#endif
