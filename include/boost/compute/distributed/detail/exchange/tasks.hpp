// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TASKS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TASKS_HPP

#include <boost/compute/distributed/detail/exchange/staging_area.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

// Runs kernels on pieces whose data may be elsewhere: brings the inputs, and delivers the outputs.

/// Enqueues the kernels of task `i`, with its generated arguments.
using task_starter = std::function<void(std::size_t i, const arguments &)>;

/// Runs tasks a round at a time. The host waits only for data that comes from or goes to another
/// device or the host, and then for one round's outputs and the next one's inputs together.
class task_runner
{
public:
    task_runner(call &work, const kernel_bindings &bindings, const std::vector<task> &tasks,
                schedule order)
        : m_work(work), m_bindings(bindings), m_tasks(tasks), m_order(order),
          m_area(work, bindings, tasks, order)
    {}

    /// Returns when all outputs have arrived. See `staging_area::allocate` for `may_be_short`.
    void run(const task_starter &start, bool may_be_short = false)
    {
        start_all(start, may_be_short);
        m_work.wait();
    }

    /// The same, but the last tasks are complete only after the call's next `wait`.
    void start_all(const task_starter &start, bool may_be_short = false)
    {
        index elements = 0;
        for (const task &each : m_tasks) {
            m_work.ranks().note({each.in.queue_index, each.in.size});
            elements += each.in.size;
        }
        m_area.allocate(may_be_short);
        // No rank starts unless all have built and allocated.
        m_work.agree();
        const std::vector<sharded *> contested = m_bindings.contested(elements);
        if (m_tasks.size() == 1 || !contested.empty()) {
            run_in_turns(contested, start);
        } else {
            run_rounds(start);
        }
        m_area.release();
    }

private:
    void run_in_turns(const std::vector<sharded *> &contested, const task_starter &start)
    {
        for (std::size_t i = 0; i < m_tasks.size(); ++i) {
            for (sharded *each : contested) {
                if (i != 0 && m_tasks[i].in.queue_index != m_tasks[i - 1].in.queue_index) {
                    each->pass_turn(m_work, m_tasks[i - 1].in.queue_index,
                                    m_tasks[i].in.queue_index);
                }
            }
            const arguments bound = fetch(i);
            start_round(&i, &bound, 1, start);
        }
    }

    void run_rounds(const task_starter &start)
    {
        std::vector<std::vector<std::size_t>> rounds;
        for (std::size_t i = 0; i < m_tasks.size(); ++i) {
            rounds.resize(std::max(rounds.size(), m_area.round_of(i) + 1));
            rounds[m_area.round_of(i)].push_back(i);
        }
        for (std::vector<std::size_t> &round : rounds) {
            put_last_device_first(round);
            std::vector<arguments> bound;
            bound.reserve(round.size());
            for (const std::size_t i : round) {
                bound.push_back(fetch(i));
            }
            start_round(round.data(), bound.data(), round.size(), start);
        }
    }

    /// Contexts that share a GPU take turns on it, and each change takes as long as many launches.
    void put_last_device_first(std::vector<std::size_t> &round) const
    {
        // All ranks must keep one order, and each sees only its own launches.
        if (m_work.ranks().group() == 0) {
            const device_queue &last = m_work.at(m_work.commands().last_used());
            std::stable_partition(round.begin(), round.end(), [&](std::size_t i) {
                return m_work.at(m_tasks[i].in.queue_index).is_sibling_of(last);
            });
        }
    }

    /// Starts `count` tasks that have been fetched, and then the delivery of their outputs.
    void start_round(const std::size_t *round, const arguments *bound, std::size_t count,
                     const task_starter &start)
    {
        if (std::exchange(m_must_wait, false)) {
            m_work.wait();
        }
        for (std::size_t i = 0; i < count; ++i) {
            start(round[i], bound[i]);
            m_work.timing().count_elements(m_tasks[round[i]].in);
        }
        for (const auto &[nearby, distant] : std::exchange(m_deliveries, {})) {
            move(nearby, distant);
        }
    }

    /// Starts to bring a task's inputs to its device queue, and returns its generated arguments.
    arguments fetch(std::size_t i)
    {
        const task &job = m_tasks[i];
        const auto locate = [this, i](const operand &leaf, bool output) {
            const piece &part = m_tasks[i].side(output);
            if (part.size == 0) {
                return location{m_tasks[i].no_output, 0};
            }
            if (!m_area.stages(i, leaf, output)) {
                return locate_in_place(leaf, part.begin);
            }
            const operand nearby = m_area.block(i, leaf, output);
            if (!output) {
                move(leaf.slice(part.begin, part.size), nearby);
            } else if (m_order != schedule::dry_run) {
                m_deliveries.emplace_back(nearby, leaf.slice(part.begin, part.size));
            }
            return locate_in_place(nearby, 0);
        };
        return m_bindings.bind(m_work, job.in.queue_index, job.in.begin, locate);
    }

    void move(const operand &from, const operand &to)
    {
        m_must_wait = !start_transfer(m_work, from, to) || m_must_wait;
    }

    call &m_work;
    const kernel_bindings &m_bindings;
    const std::vector<task> &m_tasks;
    schedule m_order;
    staging_area m_area;
    /// Whether a transfer has started that is not in order with the next launches.
    bool m_must_wait = false;
    std::vector<std::pair<operand, operand>> m_deliveries;
};

/// Calls `start` for each task once its inputs are on its device queue, with all device queues
/// working at once. Returns when all outputs have arrived.
inline void run_tasks(call &work, const kernel_bindings &bindings, const std::vector<task> &tasks,
                      const task_starter &start)
{
    task_runner(work, bindings, tasks, schedule::together).run(start);
}

} // namespace boost::compute::distributed::detail

#endif
