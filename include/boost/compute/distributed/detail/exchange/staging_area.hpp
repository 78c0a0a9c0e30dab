// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STAGING_AREA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STAGING_AREA_HPP

#include <boost/compute/distributed/detail/exchange/task.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <vector>

namespace boost::compute::distributed::detail {

/// All ranks throw this if one lacks the scratch memory for tasks that their caller can cut
/// smaller.
struct scratch_is_short
{};

/// Runs `allocate()`, and turns a lack of device memory into `scratch_is_short`.
template<class Allocate>
void allocate_optional(call &work, const Allocate &allocate)
{
    bool is_short = false;
    try {
        allocate();
    } catch (const device_error &error) {
        is_short = error.error_code() == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                   error.error_code() == CL_OUT_OF_RESOURCES;
        if (!is_short) {
            throw;
        }
    }
    if (work.ranks().vote(is_short)) {
        throw scratch_is_short();
    }
}

/// The scratch memory through which the leaves of some tasks pass: one block for each leaf and
/// device queue. Tasks run in rounds, and those of a round share the blocks. All is taken at the
/// start, so that memory cannot run out once a task has overwritten its input.
class staging_area
{
public:
    staging_area(call &work, const kernel_bindings &bindings, const std::vector<task> &tasks,
                 schedule order)
        : m_work(work), m_bindings(bindings), m_tasks(tasks), m_order(order)
    {
        for_each_staged([&](std::size_t i, const operand &, bool output) {
            m_places.resize(tasks.size());
            m_places[i].staged[output ? 1 : 0] = true;
        });
        m_is_empty = m_places.empty();
        if (!m_is_empty) {
            pack();
        }
    }

    /// With `may_be_short`, a failed allocation throws `scratch_is_short`.
    void allocate(bool may_be_short)
    {
        if (may_be_short) {
            allocate_optional(m_work, [this] { take_blocks(true); });
        } else if (!m_is_empty) {
            take_blocks(false);
        }
        for_each_staged([&](std::size_t i, const operand &leaf, bool output) {
            // A dry run delivers nothing, and its windows may pass the outputs' ends.
            if (output && m_order == schedule::dry_run) {
                return;
            }
            const piece &part = m_tasks[i].side(output);
            const operand distant = leaf.slice(part.begin, part.size);
            const operand nearby = block(i, leaf, output);
            reserve_transfer(m_work, output ? nearby : distant, output ? distant : nearby);
        });
    }

    std::size_t round_of(std::size_t i) const { return m_is_empty ? 0 : m_places[i].round; }

    bool stages(std::size_t i, const operand &leaf, bool output) const
    {
        const task &job = m_tasks[i];
        if (m_is_empty || job.side(output).size == 0) {
            return false;
        }
        const bool overtakes = m_order == schedule::in_order && job.out.end() > job.in.begin;
        return (output && (overtakes || m_order == schedule::dry_run)) ||
               !is_in_place(m_work, leaf, job.side(output));
    }

    /// Room for a leaf that it `stages`.
    operand block(std::size_t i, const operand &leaf, bool output) const
    {
        return m_blocks.at({&leaf, output, m_tasks[i].in.queue_index})
            .slice(m_places[i].offset[output ? 1 : 0], m_tasks[i].side(output).size);
    }

    /// Lets the call's next `wait` give the blocks back to their pools.
    void release() { m_blocks.clear(); }

private:
    /// The arrays are for the inputs and the outputs.
    struct place
    {
        std::size_t round = 0;
        std::array<bool, 2> staged{};
        std::array<index, 2> offset{};
    };

    using block_key = std::tuple<const operand *, bool, std::size_t>;

    /// Calls `visit(task number, leaf, whether it is an output)` for all that it `stages`.
    template<class Visitor>
    void for_each_staged(const Visitor &visit) const
    {
        for (const kernel_bindings::binding &each : m_bindings.all()) {
            const bool output = each.form == kernel_bindings::binding::kind::output;
            if (each.data == nullptr || m_is_empty) {
                continue;
            }
            each.data->for_each_leaf([&](const operand &leaf) {
                for (std::size_t i = 0; i < m_tasks.size(); ++i) {
                    if (stages(i, leaf, output)) {
                        visit(i, leaf, output);
                    }
                }
            });
        }
    }

    /// A round takes as many tasks of a device queue as fit in the room of its longest. Unless the
    /// tasks are to keep their order, those that stage nothing are all in the first.
    void pack()
    {
        m_rooms.resize(m_work.queue_count());
        for (std::size_t i = 0; i < m_tasks.size(); ++i) {
            if (m_places[i].staged != place().staged) {
                index &room = m_rooms[m_tasks[i].in.queue_index];
                // The few elements around the ends of parts should not take a round each.
                const device_info &device = m_work.device(m_tasks[i].in.queue_index);
                const index least =
                    std::min({index(4096), device.tuned.staging_bytes, device.largest_allocation}) /
                    m_bindings.widest();
                room = std::max({room, least, m_tasks[i].in.size, m_tasks[i].out.size});
            }
        }
        const bool keeps_order =
            m_order == schedule::in_order || m_order == schedule::in_order_in_place;
        std::vector<place> next_places(m_rooms.size());
        for (std::size_t i = 0; i < m_tasks.size(); ++i) {
            place &own = m_places[i];
            own.round = keeps_order && i != 0 ? m_places[i - 1].round : 0;
            if (own.staged == place().staged) {
                continue;
            }
            const index room = m_rooms[m_tasks[i].in.queue_index];
            place &next = next_places[m_tasks[i].in.queue_index];
            const std::array<index, 2> sizes{own.staged[0] ? m_tasks[i].in.size : 0,
                                             own.staged[1] ? m_tasks[i].out.size : 0};
            if (next.round < own.round) {
                next = {own.round};
            } else if (next.offset[0] + sizes[0] > room || next.offset[1] + sizes[1] > room) {
                next = {next.round + 1};
            }
            own = {next.round, own.staged, next.offset};
            for (const std::size_t side : {0, 1}) {
                // Round offsets keep wide loads and stores aligned.
                next.offset[side] = std::min(round_up(next.offset[side] + sizes[side], 64), room);
            }
        }
    }

    /// With `whole_rooms`, the sizes do not depend on the data, so that the pool has such blocks.
    void take_blocks(bool whole_rooms)
    {
        for_each_staged([&](std::size_t i, const operand &leaf, bool output) {
            const block_key key{&leaf, output, m_tasks[i].in.queue_index};
            const index end = m_places[i].offset[output ? 1 : 0] + m_tasks[i].side(output).size;
            m_blocks[key].size = std::max(m_blocks[key].size, end);
        });
        for (auto &[key, block] : m_blocks) {
            const auto &[leaf, output, queue_index] = key;
            block = on_queue(m_work, queue_index, *leaf->element,
                             whole_rooms && output ? m_rooms[queue_index] : block.size);
        }
    }

    call &m_work;
    const kernel_bindings &m_bindings;
    const std::vector<task> &m_tasks;
    schedule m_order;
    std::vector<place> m_places;
    /// The most elements that a block may hold, by device queue.
    std::vector<index> m_rooms;
    bool m_is_empty = false;
    std::map<block_key, operand> m_blocks;
};

} // namespace boost::compute::distributed::detail

#endif
