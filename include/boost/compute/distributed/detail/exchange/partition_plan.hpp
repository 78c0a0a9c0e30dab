// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PARTITION_PLAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PARTITION_PLAN_HPP
#include <boost/compute/distributed/detail/core/partition_scheduler.hpp>
#include <boost/compute/distributed/detail/exchange/host_columns.hpp>
#include <boost/compute/distributed/detail/runtime/device/probe.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/channel.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>
#include <boost/optional.hpp>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// How host arrays are cut into partitions, and which device queues take them.
class partition_plan
{
public:
    enum class scheduling
    {
        /// A device queue may take neighbouring partitions as one piece.
        joined,

        /// Each piece is one partition.
        single,

        /// The same, and unlike devices keep to fixed shares, so that they round alike each time.
        repeatable
    };

    /// Returns nothing unless all of a kernel's operands are host arrays that can be partitioned.
    /// A kernel that writes through a capture is ruled out, because two queues may not write one
    /// buffer at once. So is a call on several ranks, which must all plan alike, and a recorded
    /// one.
    static boost::optional<partition_plan> make(call &work, const kernel_bindings &bindings,
                                                index size, scheduling mode)
    {
        const auto has_effects = [](const kernel_bindings::binding &each) {
            return each.data != nullptr ? each.data->has_effects() : each.function->has_effects();
        };
        std::vector<host_column> columns = host_columns(bindings, size);
        if (work.ranks().group() != 0 || work.recorded() != nullptr || columns.empty() ||
            std::any_of(bindings.all().begin(), bindings.all().end(), has_effects)) {
            return boost::none;
        }
        return partition_plan(work, bindings, std::move(columns), size, mode);
    }

    const kernel_bindings &bindings() const { return m_bindings; }
    const std::vector<host_column> &columns() const { return m_columns; }
    index size() const { return m_size; }

    /// The device queues that may work, as empty pieces.
    const layout &queues() const { return m_queues; }

    index partitions() const { return m_count; }
    index longest() const { return begin_of(1); }

    index begin_of(index partition) const
    {
        return std::min(partition * m_step + std::min(partition, m_longer), m_size);
    }

    /// The partition that begins at a position.
    index partition_at(index position) const
    {
        const index head = m_longer * (m_step + 1);
        return position < head ? position / (m_step + 1) : (position - m_longer) / m_step;
    }

    bool in_place(std::size_t queue_index) const
    {
        return works_in_place(m_work.device(queue_index), m_columns);
    }

    /// Whether the host's cores have to copy what a device queue works on.
    bool is_staged(std::size_t queue_index) const
    {
        return !in_place(queue_index) &&
               std::any_of(m_columns.begin(), m_columns.end(), [&](const host_column &each) {
                   return !m_work.at(queue_index).pinned->holds(each.first);
               });
    }

    bool may_use_threads() const
    {
        return std::none_of(m_queues.begin(), m_queues.end(), [&](const piece &each) {
            return m_work.device(each.queue_index).one_thread;
        });
    }

    /// How many partitions a device queue has in flight at once.
    index runners(std::size_t queue_index) const
    {
        const index threads = in_place(queue_index) || !may_use_threads() ? 1
                              : is_staged(queue_index) ? copying_threads(m_work.device(queue_index))
                                                       : m_work.tuned(queue_index).pinned_threads;
        return std::max<index>(
            std::min({threads, room(queue_index) / longest(), m_count / m_queues.size()}), 1);
    }

    partition_scheduler scheduler() const
    {
        if (m_fixed) {
            return partition_scheduler(divide(m_count, m_weights));
        }
        const bool joins = m_mode == scheduling::joined && m_work.policy().get_partitions() == 0;
        return {m_count, m_work.queue_count(),
                joins ? std::min(longest_batch, m_limit / longest()) : 1};
    }

    /// Copying for a device costs the host's cores about three passes over memory. While they do
    /// the work itself faster than that, the device would only slow them. Returns the seconds that
    /// a partition must take them before it joins in, or 0 if nothing waits.
    double staging_delay() const
    {
        const std::size_t first = m_queues.front().queue_index;
        const auto staged = [&](const piece &each) { return is_staged(each.queue_index); };
        if (m_fixed || !in_place(first) || std::none_of(m_queues.begin(), m_queues.end(), staged)) {
            return 0;
        }
        return 3 * double(longest() * m_width) / probed_speeds(m_work, first).memory;
    }

private:
    /// Fewer elements than this are not worth a further partition.
    static constexpr index smallest_partition = 16384;

    /// More partitions per device would only add launches.
    static constexpr index most_partitions = 4096;

    /// The most partitions that a device queue takes at once.
    static constexpr index longest_batch = 8;

    partition_plan(call &work, const kernel_bindings &bindings, std::vector<host_column> columns,
                   index size, scheduling mode)
        : m_work(work), m_bindings(bindings), m_size(size), m_columns(std::move(columns)),
          m_mode(mode)
    {
        for (const host_column &each : m_columns) {
            m_widest = std::max(m_widest, each.width);
            m_width += each.width;
        }
        choose_queues();
        cut();
    }

    /// Takes all device queues except those that the user's weights leave out. Those that need no
    /// copies come first.
    void choose_queues()
    {
        const command_queue &queue = m_work.queue();
        const weight_function chosen = chosen_weights(queue);
        m_fixed = m_mode == scheduling::repeatable && !has_identical_devices(queue);
        m_weights = chosen || m_fixed ? evaluate_weights(m_work, chosen ? chosen : measured_weights)
                                      : equal_weights(queue);
        if (!chosen && m_bindings.needs_doubles()) {
            keep_to_double_precision(queue, m_weights);
        }
        for (std::size_t i = 0; i < queue.size(); ++i) {
            if (m_weights[i] > 0) {
                m_queues.push_back({0, 0, i});
            }
        }
        std::stable_partition(m_queues.begin(), m_queues.end(),
                              [&](const piece &each) { return in_place(each.queue_index); });
    }

    /// The elements that all of a device queue's runners together may hold on its device.
    index room(std::size_t queue_index) const
    {
        return std::max<index>(m_work.device(queue_index).memory / 8 / m_width, 1);
    }

    void cut()
    {
        index block = unbounded;
        for (const piece &each : m_queues) {
            const device_info &device = m_work.device(each.queue_index);
            block = std::min(block, device.tuned.staging_bytes / m_widest);
            m_limit = std::min({m_limit, std::max<index>(device.largest_allocation / m_widest, 1),
                                room(each.queue_index)});
        }
        const index wanted = std::min<index>(m_work.policy().get_partitions(), most_partitions);
        if (wanted != 0) {
            m_count = std::clamp(wanted * m_queues.size(), divide_up(m_size, m_limit), m_size);
            m_step = m_size / m_count;
            m_longer = m_size % m_count;
        } else {
            // Powers of two keep wide loads aligned.
            m_step = floor_power_of_two(std::min(
                {std::max(m_size / (4 * m_queues.size()), smallest_partition), block, m_limit}));
            m_count = divide_up(m_size, m_step);
        }
        if (!m_fixed) {
            m_queues.resize(std::min<index>(m_queues.size(), m_count));
        }
    }

    call &m_work;
    const kernel_bindings &m_bindings;
    index m_size;
    std::vector<host_column> m_columns;
    scheduling m_mode;

    /// The size of the widest column's element, and the sum of all columns' element sizes.
    index m_widest = 1;
    index m_width = 0;

    layout m_queues;
    std::vector<double> m_weights;
    bool m_fixed = false;

    /// The most elements in one launch.
    index m_limit = index(1) << 31;

    /// There are `m_count` partitions of `m_step` elements, of which the first `m_longer` have one
    /// more and the last may have fewer.
    index m_count = 0;
    index m_step = 0;
    index m_longer = 0;
};

} // namespace boost::compute::distributed::detail

#endif
