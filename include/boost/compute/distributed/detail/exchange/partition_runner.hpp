// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PARTITION_RUNNER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_PARTITION_RUNNER_HPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>
#include <boost/compute/distributed/detail/exchange/host_columns.hpp>

#include <algorithm>
#include <functional>
#include <memory>
#include <vector>

namespace boost::compute::distributed::detail {

/// Starts the kernels for a piece in the given call, with the generated arguments.
using piece_starter = std::function<void(call &, const piece &, const arguments &)>;

/// Takes pieces of host arrays through one device queue, one after the other. Several runners of a
/// device queue have a side queue each, so one's upload overlaps another's kernel and a third's
/// download.
class partition_runner
{
public:
    /// Where it has to copy, no piece is longer than `longest`.
    partition_runner(const call &parent, std::size_t queue_index, const kernel_bindings &bindings,
                     const std::vector<host_column> &columns, index longest)
        : m_work(parent, call::branching()), m_queue_index(queue_index), m_bindings(bindings),
          m_columns(columns), m_longest(longest),
          m_in_place(works_in_place(parent.device(queue_index), columns))
    {}

    std::size_t queue_index() const { return m_queue_index; }
    bool in_place() const { return m_in_place; }

    /// Takes the queue and the memory that it needs, unless it has them.
    void prepare()
    {
        if (m_in_place || !m_buffers.empty()) {
            return;
        }
        m_work.commands().use_side_queue(m_queue_index);
        for (const host_column &each : m_columns) {
            m_buffers.push_back(m_work.memory().scratch(m_queue_index, m_longest * each.width));
            const piece longest{0, m_longest, m_queue_index};
            if (each.read) {
                m_work.transfers().reserve(upload(m_buffers.size() - 1, longest));
            }
            if (each.written) {
                m_work.transfers().reserve(download(m_buffers.size() - 1, longest));
            }
        }
    }

    /// Returns when the piece's outputs are in the host's arrays.
    void run_partition(const piece &part, const piece_starter &start)
    {
        prepare();
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const host_column &each = m_columns[i];
            char *const first = each.first + part.begin * each.width;
            if (m_in_place) {
                m_buffers.push_back(m_work.memory().wrap(m_queue_index, first,
                                                         part.size * each.width, each.written));
            } else if (each.read) {
                m_work.transfers().start(upload(i, part));
            }
        }
        if (m_work.transfers().pending()) {
            m_work.wait();
        }
        const auto locate = [&](const operand &leaf, bool) {
            const auto found =
                std::find_if(m_columns.begin(), m_columns.end(), [&](const host_column &each) {
                    return each.is(host_column::of(leaf));
                });
            return location{m_buffers[found - m_columns.begin()]->get(), 0};
        };
        start(m_work, part, m_bindings.bind(m_work, m_queue_index, part.begin, locate));
        m_work.timing().count_elements(part);
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const host_column &each = m_columns[i];
            if (each.written && m_in_place) {
                // A runtime may cache a buffer over host memory, and only owes the host its
                // contents once it is mapped.
                char *first = nullptr;
                m_work.commands().map(m_queue_index, m_buffers[i]->get(), CL_MAP_READ, 0,
                                      part.size * each.width, &first);
                m_work.commands().unmap(m_queue_index, m_buffers[i]->get(), &first);
            } else if (each.written) {
                m_work.transfers().start(download(i, part));
            }
        }
        if (m_in_place) {
            m_buffers.clear();
        }
        m_work.wait();
    }

private:
    transfer upload(std::size_t column, const piece &part) const
    {
        const host_column &each = m_columns[column];
        return {address::on_host(each.first + part.begin * each.width),
                address::on_device(m_queue_index, m_buffers[column]->get(), 0),
                part.size * each.width};
    }

    transfer download(std::size_t column, const piece &part) const
    {
        const transfer up = upload(column, part);
        return {up.to, up.from, up.size};
    }

    call m_work;
    std::size_t m_queue_index;
    const kernel_bindings &m_bindings;
    const std::vector<host_column> &m_columns;
    index m_longest;
    bool m_in_place;

    /// There is one buffer per column.
    std::vector<std::shared_ptr<const bc::buffer>> m_buffers;
};

} // namespace boost::compute::distributed::detail

#endif
