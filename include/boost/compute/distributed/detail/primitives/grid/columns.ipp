// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_IPP

#include <boost/compute/distributed/detail/primitives/grid/columns.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/grid/columns.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Folds each piece of a grid to one row. A piece need not begin or end with a row: its own rows
/// then start in another column.
class column_reducer
{
public:
    column_reducer(call &work, const type &value, index columns, const callable &op,
                   const callable &seed)
        : m_work(work), m_value(value), m_columns(columns), m_op(op), m_seed(seed)
    {}

    /// Whether one pass finishes a piece of that size.
    bool is_one_band(index size) const
    {
        return band_of(size).width == m_columns && size <= band_of(size).height * m_columns;
    }

    /// Folds each band of each piece to one row, and changes `pieces` to where those are in the
    /// result. With `last`, there is one band, and it is folded onto the seed and written there.
    operand pass(const operand &values, layout &pieces, const operand *last = nullptr) const
    {
        layout folded;
        std::vector<task> tasks;
        for (const piece &each : pieces) {
            const auto [width, height] = band_of(each.size);
            const index size = each.size / (width * height) * width +
                               std::min(each.size % (width * height), width);
            append_piece(folded, size, each.queue_index);
            tasks.push_back({each, folded.back()});
        }
        operand result = last != nullptr ? *last : allocated(m_work, m_value, folded);

        kernel_bindings bindings;
        bindings.input("value", values)
            .output("result", result, m_value)
            .function("op", m_op, m_value, {&m_value, &m_value})
            .function("seed", m_seed, m_value, {});
        const auto built = build_kernels(m_work, pieces, bindings, [&](const device_info &device) {
            primitive wanted{"columns",
                             {kernels::columns_cpu},
                             {kernels::columns_gpu},
                             define("DC_STRIP", strip_of(device))};
            wanted.group = device.tuned.map_group;
            wanted.items = std::min<index>(4 * device.tuned.map_bytes / m_value.size, 16);
            wanted.gpu_only = device.constant_loop_bounds;
            return wanted;
        });
        run_tasks(m_work, bindings, tasks, [&](std::size_t i, const arguments &bound) {
            const built_kernel &kernel = built[pieces[i].queue_index];
            const auto [width, height] = band_of(pieces[i].size);
            // Runs leave fewer work-items, which must still fill the device.
            const bool wide = width % kernel.run == 0 && pieces[i].size % kernel.run == 0 &&
                              folded[i].size >= kernel.run * kernel.group * kernel.device->cores;
            const index groups =
                kernel.gpu
                    ? kernel.groups_for(folded[i].size / (wide ? kernel.run : 1))
                    : divide_up(folded[i].size, width) * divide_up(width, strip_of(*kernel.device));
            kernel.launch(m_work, "dc_fold_columns", groups,
                          make_arguments(cl_uint(pieces[i].size), cl_uint(width), cl_uint(height),
                                         last != nullptr, wide),
                          bound);
        });
        pieces = std::move(folded);
        return result;
    }

private:
    struct band
    {
        index width;
        index height;
    };

    band band_of(index size) const
    {
        // If the order is free, several thin rows count as one, which neighbouring work-items load.
        constexpr index wide = 1024;
        const bool joins = m_op.commutative && m_columns < wide / 2 && size > 256 * m_columns;
        const index width =
            joins ? m_columns * std::min(wide / m_columns, divide_up(size, 64 * m_columns))
                  : std::min(m_columns, size);
        if (size <= index(1) << 22 && size <= 256 * width) {
            return {width, 256};
        }
        // Higher bands leave less to the next pass, but must still fill a GPU.
        return {width, size > index(1) << 26 ? index(128) : 64};
    }

    index strip_of(const device_info &device) const
    {
        return divide_up(std::min<index>(device.private_memory, 16384), m_value.size);
    }

    call &m_work;
    const type &m_value;
    index m_columns;
    const callable &m_op;
    const callable &m_seed;
};

inline void fold_columns_in_steps(call &work, operand values, index columns, const callable &op,
                                  const bytes &seed, destination &out)
{
    const type &value = *values.element;
    out.recycle_unless_in({&values});
    out.open_like(work, {}, columns);
    callable initial;
    initial.expression = add_element(work, initial, value, seed);
    const operand seeds = applied(value, initial, {}).slice(0, columns);
    if (values.size == 0) {
        map(work, seeds, out.data);
        return;
    }

    values = without_effects(work, values);
    operand to = out.data;
    join_on_gpu(work, {&values});
    join_on_gpu(work, {&to});
    layout grid;
    for (const piece &each : align(work, {&values}, values.size)) {
        append_split(grid, each, work.device(each.queue_index).largest_allocation / value.size);
    }
    const bool writes_last =
        grid.size() == 1 && find_overlap(values, to, columns) == overlap::none &&
        staged_element_size(work, {&to}, {0, columns, grid[0].queue_index}) == 0;
    const column_reducer kernels(work, value, columns, op, initial);
    layout pieces = grid;
    const auto has_rows = [&](const piece &each) { return each.size > columns; };
    while (std::any_of(pieces.begin(), pieces.end(), has_rows)) {
        if (writes_last && kernels.is_one_band(pieces[0].size)) {
            kernels.pass(values, pieces, &to);
            return;
        }
        values = kernels.pass(values, pieces);
    }

    // The pieces' rows join the totals in order, each in up to two stretches.
    const operand totals =
        allocated(work, value, ownership(work, {&out.data}, columns, footprint_of(value)));
    map(work, seeds, totals);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        for (index done = 0; done < pieces[i].size;) {
            const index column = (grid[i].begin + done) % columns;
            const operand part =
                totals.slice(column, std::min(pieces[i].size - done, columns - column));
            map(work, applied(value, op, {part, values.slice(pieces[i].begin + done, part.size)}),
                part);
            done += part.size;
        }
    }
    map(work, totals, out.data);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_columns(call &work, const operand &values, index columns, const callable &op,
                  const bytes &seed, destination &out)
{
    work.with_one_wait([&] { fold_columns_in_steps(work, values, columns, op, seed, out); });
}

} // namespace boost::compute::distributed::detail

#endif
