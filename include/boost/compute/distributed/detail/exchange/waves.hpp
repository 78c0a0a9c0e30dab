// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_WAVES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_WAVES_HPP

#include <boost/compute/distributed/detail/codegen/hooks.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

// Runs kernels on pieces whose data may be elsewhere: brings the inputs, and delivers the outputs.

namespace boost::compute::distributed::detail {

/// A piece of the inputs, and the positions in the outputs that its lane will write.
struct task
{
    piece in;
    piece out;
    /// Stands for the outputs if `out` is empty, since a kernel's argument needs a buffer.
    cl_mem no_output = nullptr;
};

inline std::vector<task> in_step(const layout &pieces)
{
    std::vector<task> tasks;
    tasks.reserve(pieces.size());
    for (const piece &each : pieces) {
        tasks.push_back({each, each});
    }
    return tasks;
}

/// Where position `begin` of a leaf is in its buffer.
inline location locate_in_place(const operand &leaf, index begin)
{
    const segment &found = leaf.data->find(leaf.offset + begin);
    return {found.buffer.get(), found.in_buffer(leaf.offset + begin)};
}

/// Tasks that run at the same time.
class wave
{
public:
    /// Unless `output_room` is 0, all outputs pass through scratch memory of that many elements.
    wave(call &work, index output_room) : m_work(work), m_output_room(output_room) {}

    /// Starts to bring the task's inputs to its lane, and returns its generated arguments.
    arguments add(const hooks &open, const task &job)
    {
        return open.bind(
            m_work, job.in.lane, job.in.begin, [this, &job](const operand &leaf, bool output) {
                const piece &part = output ? job.out : job.in;
                if (part.size == 0) {
                    return location{job.no_output, 0};
                }
                const index room = output ? m_output_room : 0;
                if (room == 0 && is_in_place(m_work, leaf, part)) {
                    return locate_in_place(leaf, part.begin);
                }
                const operand distant = leaf.slice(part.begin, part.size);
                m_staged.push_back(
                    on_lane(m_work, part.lane, *leaf.element, std::max(room, part.size))
                        .slice(0, part.size));
                if (output) {
                    m_deliveries.emplace_back(m_staged.back(), distant);
                } else {
                    start_transfer(m_work, distant, m_staged.back(), copied_by::sender);
                }
                return locate_in_place(m_staged.back(), 0);
            });
    }

    void await_inputs()
    {
        if (m_staged.size() != m_deliveries.size()) {
            m_work.wait();
        }
    }

    /// Waits for the kernels, and delivers their outputs.
    void finish()
    {
        m_work.wait();
        if (!m_staged.empty()) {
            for (const auto &[nearby, distant] : m_deliveries) {
                start_transfer(m_work, nearby, distant);
            }
            m_deliveries.clear();
            m_staged.clear();
            m_work.wait();
        }
    }

private:
    call &m_work;
    index m_output_room;
    std::vector<operand> m_staged;
    std::vector<std::pair<operand, operand>> m_deliveries;
};

enum class schedule
{
    /// One task a lane at a time, all lanes at once.
    together,
    /// One task at a time, in order, each writing only after it has read all of its inputs.
    one_by_one
};

/// Fills the pools with what tasks that overwrite their inputs will stage, so that memory cannot
/// run out halfway. Returns the elements to ask for.
inline index reserve_staging(call &work, const hooks &open, const std::vector<task> &tasks)
{
    index room = 0;
    std::vector<bool> used(work.lanes());
    for (const task &each : tasks) {
        room = std::max(room, each.out.size);
        used[each.in.lane] = true;
    }
    for (std::size_t lane = 0; lane < used.size(); ++lane) {
        for (const hooks::hook &each : open.all()) {
            if (used[lane] && each.form == hooks::hook::kind::output) {
                each.data->for_each_leaf(
                    [&](const operand &leaf) { work.scratch(lane, room * leaf.element->size); });
            }
        }
    }
    work.wait();
    return room;
}

/// Calls `start(i, generated arguments)` for each task i once its inputs are on its lane, and
/// returns when all outputs have arrived.
inline void run_tasks(call &work, const hooks &open, const std::vector<task> &tasks,
                      const std::function<void(std::size_t, const arguments &)> &start,
                      schedule order = schedule::together)
{
    index elements = 0;
    for (const task &each : tasks) {
        work.note({each.in.lane, each.in.size});
        elements += each.in.size;
    }
    const index room = order == schedule::one_by_one ? reserve_staging(work, open, tasks) : 0;
    // No rank starts unless all have built and allocated.
    work.agree();
    const auto run_round = [&](const auto &round) {
        wave current(work, room);
        std::vector<arguments> bound;
        bound.reserve(round.size());
        for (const std::size_t i : round) {
            bound.push_back(current.add(open, tasks[i]));
        }
        current.await_inputs();
        for (std::size_t i = 0; i < round.size(); ++i) {
            start(round[i], bound[i]);
            work.count_elements(tasks[round[i]].in);
        }
        current.finish();
    };

    const std::vector<sharded *> contested = open.contested(elements);
    if (tasks.size() == 1 || order == schedule::one_by_one || !contested.empty()) {
        for (std::size_t i = 0; i < tasks.size(); ++i) {
            for (sharded *each : contested) {
                if (i != 0 && tasks[i].in.lane != tasks[i - 1].in.lane) {
                    each->refresh(work, true);
                }
            }
            run_round(std::array<std::size_t, 1>{i});
        }
        return;
    }
    std::vector<std::vector<std::size_t>> rounds;
    std::vector<std::size_t> taken(work.lanes());
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        const std::size_t round = taken[tasks[i].in.lane]++;
        rounds.resize(std::max(rounds.size(), round + 1));
        rounds[round].push_back(i);
    }
    std::for_each(rounds.begin(), rounds.end(), run_round);
}

} // namespace boost::compute::distributed::detail

#endif
