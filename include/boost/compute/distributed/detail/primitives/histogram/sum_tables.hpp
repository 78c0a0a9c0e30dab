// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_SUM_TABLES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_SUM_TABLES_HPP

#include <boost/compute/distributed/detail/primitives/histogram/add_by_index.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// Sums of integers by index, in one table on each device that has a piece.
class sum_tables
{
public:
    sum_tables(call &work, const operand &values, const operand &indices, const layout &pieces)
        : m_work(work), m_values(values), m_indices(indices), m_value(*values.element),
          m_pieces(pieces)
    {
        for (const piece &each : pieces) {
            if (std::none_of(m_homes.begin(), m_homes.end(), [&](std::size_t i) {
                    return work.at(i).is_sibling_of(work.at(each.queue_index));
                })) {
                m_homes.push_back(each.queue_index);
            }
        }
    }

    /// Whether `op` is a sum of integers, which is the same in any order, and `index_adder` takes
    /// it.
    bool can_add(const callable &op, index bins) const
    {
        return op.adds && m_value.form == type::kind::integer && m_value.size >= 4 &&
               bins <= index(1) << 31 &&
               std::all_of(m_homes.begin(), m_homes.end(), [&](std::size_t i) {
                   return m_value.size == 4 || m_work.device(i).wide_atomics;
               });
    }

    /// Whether the tables, and one more for the totals, hold no more than the values. A sort would
    /// take twice the input.
    bool are_small(index bins) const
    {
        return bins <= std::max<index>(m_values.size / (m_homes.size() + 1), 256) &&
               std::all_of(m_homes.begin(), m_homes.end(), [&](std::size_t i) {
                   return bins <= m_work.device(i).largest_allocation / m_value.size;
               });
    }

    /// See `index_adder` for `checks`.
    std::vector<operand> filled(index bins, bool checks) const
    {
        const index size = bins + (checks ? 1 : 0);
        std::vector<operand> tables;
        std::vector<operand> of_queues(m_work.queue_count());
        std::vector<map_step> clearing;
        for (const std::size_t home : m_homes) {
            const operand &table = tables.emplace_back(on_queue(m_work, home, m_value, size));
            clearing.push_back(
                {constant(m_value, bytes(m_value.size, '\0')).slice(0, size), table, home});
            for (std::size_t i = 0; i < of_queues.size(); ++i) {
                of_queues[i] = m_work.at(i).is_sibling_of(m_work.at(home)) ? table : of_queues[i];
            }
        }
        map_steps(m_work, clearing);
        index_adder(m_work, m_values, m_indices, m_pieces, bins).add_to(of_queues, checks);
        return tables;
    }

private:
    call &m_work;
    const operand &m_values;
    const operand &m_indices;
    const type &m_value;
    const layout &m_pieces;
    /// The first of the pieces' device queues on each device.
    std::vector<std::size_t> m_homes;
};

} // namespace boost::compute::distributed::detail

#endif
