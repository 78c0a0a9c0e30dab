// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_ADD_BY_INDEX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_ADD_BY_INDEX_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/add_by_index.cl.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

/// Adds integers to the bins that their indices name, in any order. A GPU uses atomic operations.
/// On a CPU those take some 30 ns, so there each core has its own bins: a whole table where memory
/// allows, and otherwise a range of one.
class index_adder
{
public:
    index_adder(call &work, const operand &values, const operand &indices, const layout &pieces,
                index bins)
        : m_work(work), m_terms(converted(unsigned_type(values.element->size), as_bits(values))),
          m_indices(indices), m_pieces(pieces), m_bins(bins)
    {}

    /// `tables` has one for each device queue, which siblings share. If it `checks` the indices,
    /// they have one more bin, which an index outside the others makes nonzero.
    void add_to(const std::vector<operand> &tables, bool checks) const
    {
        const index width = m_terms.element->size;
        kernel_bindings bindings;
        bindings.input("value", m_terms).input("index", m_indices);
        const auto built =
            build_kernels(m_work, m_pieces, bindings, [&](const device_info &device) {
                primitive wanted{"add_by_index",
                                 {kernels::add_by_index_cpu},
                                 {kernels::add_by_index_gpu},
                                 defines({{"DC_WIDE", width == 8}, {"DC_CHECKS", checks}})};
                wanted.group = device.tuned.map_group;
                wanted.items = 8;
                wanted.local_per_element = width + sizeof(cl_uint);
                wanted.gpu_only = device.constant_loop_bounds;
                return wanted;
            });
        const std::vector<operand> spares = allocate_spares(built);
        run_tasks(m_work, bindings, in_step(m_pieces), [&](std::size_t i, const arguments &bound) {
            const piece &part = m_pieces[i];
            const built_kernel &kernel = built[part.queue_index];
            const location table = locate_in_place(tables[part.queue_index], 0);
            if (kernel.gpu) {
                start_on_gpu(kernel, part, table, bound);
            } else {
                start_on_cpu(kernel, part, table, spares[part.queue_index], bound);
            }
        });
    }

private:
    /// How a CPU's work-items divide a piece: each has one range of the bins of one table.
    struct division
    {
        index tables;
        index ranges;
    };

    /// Tables must not share a cache line.
    index pitch() const { return round_up(m_bins, 64); }

    bool are_siblings(std::size_t a, std::size_t b) const
    {
        return m_work.at(a).is_sibling_of(m_work.at(b));
    }

    division divide(const piece &part) const
    {
        const device_info &device = m_work.device(part.queue_index);
        index on_device = 0;
        for (const piece &each : m_pieces) {
            on_device += are_siblings(each.queue_index, part.queue_index) ? each.size : 0;
        }
        // The spare tables and two more stay under a tenth of the values, and must be worth adding
        // up.
        const index spares =
            std::min({std::max<index>(on_device / 10 / pitch(), 2) - 2,
                      part.size / std::max(2 * pitch(), device.tuned.smallest_chunk),
                      device.largest_allocation / m_terms.element->size / pitch()});
        const index most = spares + 1;
        if (most >= device.cores) {
            return {std::min<index>(most / device.cores, 8) * device.cores, 1};
        }
        // Each range reads its whole share, which pays only if a table is slow to add to.
        const index ranges =
            m_bins <= 8192 ? 1 : std::min<index>(divide_up(device.cores, most), 16);
        return {std::min(most, device.cores / ranges), ranges};
    }

    /// The spare tables of each device queue. Siblings run in turn, so they share theirs.
    std::vector<operand> allocate_spares(const std::vector<built_kernel> &built) const
    {
        std::vector<operand> spares(m_work.queue_count());
        for (const piece &each : m_pieces) {
            const index size =
                built[each.queue_index].gpu ? 0 : (divide(each).tables - 1) * pitch();
            if (size > spares[each.queue_index].size) {
                const operand room = on_queue(m_work, each.queue_index, *m_terms.element, size);
                for (std::size_t i = 0; i < spares.size(); ++i) {
                    spares[i] = are_siblings(i, each.queue_index) ? room : spares[i];
                }
            }
        }
        return spares;
    }

    void start_on_gpu(const built_kernel &kernel, const piece &part, const location &table,
                      const arguments &bound) const
    {
        // Few groups with large shares keep the adding up cheap.
        const index share =
            round_up(divide_up(part.size, 16 * kernel.device->cores), kernel.tile(part.size));
        kernel.launch(m_work, "dc_add_by_index", divide_up(part.size, share),
                      make_arguments(part.size, share, cl_uint(m_bins), table.buffer, table.offset),
                      bound);
    }

    void start_on_cpu(const built_kernel &kernel, const piece &part, const location &table,
                      const operand &spares, const arguments &bound) const
    {
        const division plan = divide(part);
        const index share = divide_up(part.size, plan.tables);
        const index tables = divide_up(part.size, share);
        cl_mem spare = tables > 1 ? locate_in_place(spares, 0).buffer : nullptr;
        kernel.launch(m_work, "dc_add_by_index", tables * plan.ranges,
                      make_arguments(part.size, share, cl_uint(m_bins), table.buffer, table.offset,
                                     spare, pitch(), cl_uint(plan.ranges)),
                      bound);
        if (tables > 1) {
            constexpr index bins_each = 2048;
            kernel.launch(m_work, "dc_add_spares", divide_up(m_bins, bins_each),
                          make_arguments(bins_each, cl_uint(m_bins), table.buffer, table.offset,
                                         spare, pitch(), cl_uint(tables - 1)));
        }
    }

    call &m_work;
    operand m_terms;
    const operand &m_indices;
    const layout &m_pieces;
    index m_bins;
};

} // namespace boost::compute::distributed::detail

#endif
