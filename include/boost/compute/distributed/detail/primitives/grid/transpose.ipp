// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_IPP

#include <boost/compute/distributed/detail/primitives/grid/transpose.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/grid/transpose.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// Moves what each buffer of the input has in common with each buffer of the output. Between two
/// devices, the sender transposes that into one message, and the receiver spreads its rows.
class transposer
{
public:
    /// Both operands are in buffers on the devices, and have one type.
    transposer(call &work, const operand &from, const operand &to, index rows)
        : m_work(work), m_from(from), m_to(to), m_rows(rows), m_columns(from.size / rows)
    {
        const layout sources = ownership(work, {&from}, from.size);
        const layout targets = ownership(work, {&to}, to.size);
        layout all = sources;
        all.insert(all.end(), targets.begin(), targets.end());
        m_built = build_kernels(work, all, bindings(from, to), [&](const device_info &device) {
            primitive wanted{"transpose",
                             {kernels::transpose, kernels::transpose_cpu},
                             {kernels::transpose, kernels::transpose_gpu},
                             define("DC_CELLS", private_cells(device))};
            wanted.group = device.tuned.map_group;
            wanted.items =
                std::clamp<index>(4 * device.tuned.map_bytes / from.element->size, 1, 16);
            wanted.local_per_element = from.element->size;
            wanted.gpu_only = device.constant_loop_bounds;
            return wanted;
        });
        for (const piece &source : sources) {
            for (const piece &target : targets) {
                add_pair(source, target);
            }
        }
        work.agree();
    }

    void run() const
    {
        for (const pair &each : m_pairs) {
            index done = 0;
            for (const rectangle &cells : each.common) {
                const bool direct = each.sent.size == 0;
                start("dc_transpose", each.source, cells.rows, cells.columns,
                      m_from.from(cells.top * m_columns + cells.left), m_columns,
                      direct ? place_of(cells) : each.sent.from(done),
                      direct ? m_rows : cells.rows);
                done += cells.rows * cells.columns;
            }
            start_leaf_transfers(m_work, each.sent, each.received);
        }
        m_work.wait();
        for (const pair &each : m_pairs) {
            index done = 0;
            for (std::size_t i = 0; done != each.received.size; ++i) {
                const rectangle &cells = each.common[i];
                start("dc_copy_rows", each.target, cells.columns, cells.rows,
                      each.received.from(done), cells.rows, place_of(cells), m_rows);
                done += cells.rows * cells.columns;
            }
        }
        m_work.wait();
    }

private:
    struct rectangle
    {
        index top;
        index left;
        index rows;
        index columns;
    };

    struct pair
    {
        std::size_t source;
        std::size_t target;
        /// In the input's rows and columns.
        std::vector<rectangle> common;
        /// These are empty on one device.
        operand sent;
        operand received;
    };

    /// A piece as the end of a row, whole rows, and the start of a row.
    static std::vector<rectangle> rectangles_of(const piece &part, index width)
    {
        std::vector<rectangle> all;
        for (index at = part.begin; at != part.end(); at += all.back().rows * all.back().columns) {
            const index columns = std::min(width - at % width, part.end() - at);
            all.push_back({at / width, at % width, columns == width ? (part.end() - at) / width : 1,
                           columns});
        }
        return all;
    }

    void add_pair(const piece &source, const piece &target)
    {
        pair added{source.queue_index, target.queue_index, {}, {}, {}};
        index size = 0;
        for (const rectangle &a : rectangles_of(source, m_columns)) {
            for (const rectangle &b : rectangles_of(target, m_rows)) {
                const index top = std::max(a.top, b.left);
                const index left = std::max(a.left, b.top);
                const index bottom = std::min(a.top + a.rows, b.left + b.columns);
                const index right = std::min(a.left + a.columns, b.top + b.rows);
                if (top < bottom && left < right) {
                    added.common.push_back({top, left, bottom - top, right - left});
                    size += (bottom - top) * (right - left);
                }
            }
        }
        if (size != 0 && !m_work.at(added.source).is_sibling_of(m_work.at(added.target))) {
            added.sent = on_queue(m_work, added.source, *m_from.element, size);
            added.received = on_queue(m_work, added.target, *m_from.element, size);
            reserve_transfer(m_work, added.sent, added.received);
        }
        m_pairs.push_back(std::move(added));
    }

    operand place_of(const rectangle &cells) const
    {
        return m_to.from(cells.left * m_rows + cells.top);
    }

    static kernel_bindings bindings(const operand &from, const operand &to)
    {
        kernel_bindings all;
        all.input("value", from).output("result", to, *from.element);
        return all;
    }

    index private_cells(const device_info &device) const
    {
        return floor_power_of_two(std::min<index>(device.private_memory, 16384) /
                                  m_from.element->size);
    }

    static cl_uint log2_of(index power)
    {
        cl_uint bits = 0;
        while (index(1) << bits < power) {
            ++bits;
        }
        return bits;
    }

    void start(const char *name, std::size_t queue_index, index rows, index columns,
               const operand &from, index from_pitch, const operand &to, index to_pitch) const
    {
        const built_kernel &kernel = m_built[queue_index];
        // A tile is square, unless the rectangle is thinner than that.
        const cl_uint area = log2_of(kernel.gpu ? kernel.tile(0) : private_cells(*kernel.device));
        const cl_uint across = std::min(log2_of(columns), area - std::min(log2_of(rows), area / 2));
        const cl_uint down = area - across;
        kernel.launch(m_work, name,
                      divide_up(columns, index(1) << across) * divide_up(rows, index(1) << down),
                      make_arguments(rows, columns, from_pitch, to_pitch, across, down),
                      bind_staged(m_work, queue_index, bindings(from, to)));
    }

    call &m_work;
    const operand &m_from;
    const operand &m_to;
    index m_rows;
    index m_columns;
    std::vector<built_kernel> m_built;
    std::vector<pair> m_pairs;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void transpose_grid(call &work, const operand &values, index rows, destination &out)
{
    out.recycle_unless_in({&values});
    out.open_like(work, {&values}, values.size);
    if (rows <= 1 || values.size <= rows) {
        map(work, values, out.data);
        return;
    }
    const operand from = in_buffers_apart_from(work, values, out.data);
    const bool direct = out.data.is_stored() && !out.data.is_on_host() &&
                        out.data.element->name == from.element->name;
    const operand to =
        direct ? out.data
               : allocated(work, *from.element, ownership(work, {&out.data, &from}, from.size));
    operand bits[] = {as_bits(from), as_bits(to)};
    if (from.size <= largest_whole_piece) {
        // Otherwise several launches may each write a few elements of the same cache lines.
        join_on_gpu(work, {&bits[0], &bits[1]});
    }
    transposer(work, bits[0], bits[1], rows).run();
    if (!direct) {
        map(work, to, out.data);
    }
}

} // namespace boost::compute::distributed::detail

#endif
