// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_IPP

#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/add_by_index.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.cl.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/sum_tables.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/primitives/sort/combine.hpp>
#include <boost/optional.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Three ways to fold values into bins.
class index_reducer
{
public:
    index_reducer(call &work, const operand &values, const operand &indices, const callable &op,
                  const operand &old)
        : m_work(work), m_values(values), m_indices(indices), m_op(op), m_old(old),
          m_value(*values.element), m_pieces(align(work, {&values, &indices}, values.size))
    {}

    void run(destination &out) const
    {
        const sum_tables tables(m_work, m_values, m_indices, m_pieces);
        const bool adds_integers = tables.can_add(m_op, m_old.size);
        if (adds_integers && is_in_place_everywhere()) {
            index_adder(m_work, m_values, m_indices, m_pieces, m_old.size)
                .add_to(std::vector<operand>(m_work.queue_count(), m_old), false);
        } else if (adds_integers && tables.are_small(m_old.size)) {
            add_tables(m_work, tables.filled(m_old.size, false), m_op, m_old, out);
        } else if (suits_chunk_tables()) {
            map(m_work, folded_in_tables(), out);
        } else if (const auto totals = added_as_doubles()) {
            map(m_work, *totals, out);
        } else {
            fold_in_order(out);
        }
    }

private:
    template<class Test>
    bool on_all_devices(const Test &test) const
    {
        return std::all_of(m_pieces.begin(), m_pieces.end(),
                           [&](const piece &each) { return test(each.queue_index); });
    }

    bool is_in_place_everywhere() const
    {
        return m_old.is_stored() && m_old.is_writable() &&
               find_overlap(m_values, m_old, m_old.size) == overlap::none &&
               find_overlap(m_indices, m_old, m_old.size) == overlap::none &&
               on_all_devices([&](std::size_t i) {
                   return is_in_place(m_work, m_old, {0, m_old.size, i});
               });
    }

    /// Tables must not share a cache line.
    index pitch() const { return round_up(m_old.size, 64); }

    bool is_integer() const { return m_value.form == type::kind::integer; }

    /// The elements that share a table. They are many times its size. For floats they are no more
    /// than that, since a bin's values are summed one by one.
    index share_of(const piece &part) const
    {
        const index cores = m_work.device(part.queue_index).cores;
        const index most = std::max<index>(part.size / (14 * pitch()), 1);
        const index tables = std::min(most < cores ? most : most / cores * cores,
                                      is_integer() ? 8 * cores : divide_up(part.size, 16384));
        return divide_up(part.size, tables);
    }

    /// Whether the device queues are CPUs, and can keep enough cores busy with small tables.
    bool suits_chunk_tables() const
    {
        return std::all_of(m_pieces.begin(), m_pieces.end(), [&](const piece &each) {
            const device_info &device = m_work.device(each.queue_index);
            const index tables = divide_up(each.size, share_of(each));
            // A long table takes so many values, one by one, that floats would lose their digits.
            const bool is_large = (is_integer() || m_value.is_double()) &&
                                  m_old.size <= index(1) << 31 && 14 * pitch() <= each.size &&
                                  4 * tables >= device.cores;
            return !m_work.wants_gpu_kernels(each.queue_index) && !device.constant_loop_bounds &&
                   (m_old.size <= 8192 || is_large) &&
                   tables * pitch() * m_value.size <= device.largest_allocation;
        });
    }

    operand folded_in_tables() const
    {
        kernel_bindings bindings;
        bindings.input("value", m_values)
            .input("index", m_indices)
            .function("op", m_op, m_value, {&m_value, &m_value});
        const auto built = build_kernels(m_work, m_pieces, bindings, [&](const device_info &) {
            return primitive{"fold_by_index", {kernels::fold_by_index}, {}, {}};
        });
        std::vector<std::pair<operand, operand>> tables;
        for (const piece &each : m_pieces) {
            const index size = divide_up(each.size, share_of(each)) * pitch();
            tables.emplace_back(on_queue(m_work, each.queue_index, m_value, size),
                                on_queue(m_work, each.queue_index, type_of<cl_uchar>(), size));
        }
        run_tasks(m_work, bindings, in_step(m_pieces), [&](std::size_t i, const arguments &bound) {
            const piece &part = m_pieces[i];
            const built_kernel &kernel = built[part.queue_index];
            const arguments fixed =
                make_arguments(part.size, share_of(part), cl_uint(m_old.size), cl_uint(pitch()),
                               locate_in_place(tables[i].first, 0).buffer,
                               locate_in_place(tables[i].second, 0).buffer);
            kernel.launch(m_work, "dc_fill_tables", divide_up(part.size, share_of(part)), fixed,
                          bound);
            kernel.launch(m_work, "dc_join_tables", divide_up(m_old.size, kernel.run), fixed,
                          bound);
        });

        callable update = m_op;
        update.expression = "($2 ? " + m_op.on("$0", "$1") + " : $0)";
        operand totals = copy_to_devices(m_work, m_old);
        for (const auto &[sums, filled] : tables) {
            map(m_work, applied(m_value, update, {totals, sums, filled}), totals);
        }
        return totals;
    }

    /// The sums of floats, if tables of doubles suit them.
    boost::optional<operand> added_as_doubles() const
    {
        if (!m_op.adds || m_value.form != type::kind::floating ||
            !on_all_devices([&](std::size_t i) { return m_work.device(i).doubles; })) {
            return boost::none;
        }
        const operand values = converted(type_of<double>(), m_values);
        const operand old = converted(type_of<double>(), m_old);
        const index_reducer wide(m_work, values, m_indices, m_op, old);
        return wide.suits_chunk_tables() ? boost::make_optional(wide.folded_in_tables())
                                         : boost::none;
    }

    /// Sorts by index, which is stable, and folds each run.
    void fold_in_order(destination &out) const
    {
        // Each byte of a key costs the sort a pass.
        const std::size_t width = m_old.size <= 0x100            ? 1
                                  : m_old.size <= 0x10000        ? 2
                                  : m_old.size <= index(1) << 32 ? 4
                                                                 : 8;
        const layout shares = ownership(m_work, {&m_values, &m_indices}, m_values.size);
        operand numbers = allocated(m_work, unsigned_type(width), shares);
        operand folds = allocated(m_work, m_value, shares);
        map(m_work, m_indices, numbers);
        map(m_work, m_values, folds);
        combine_by_number(m_work, numbers, folds, m_op);

        destination before(allocated(m_work, m_value, ownership(m_work, {&folds}, folds.size)));
        gather_elements(m_work, numbers, m_old, before);
        map(m_work, applied(m_value, m_op, {before.data, folds}), folds);
        scatter_elements(m_work, folds, numbers, m_old, out);
    }

    call &m_work;
    const operand &m_values;
    const operand &m_indices;
    const callable &m_op;
    const operand &m_old;
    const type &m_value;
    layout m_pieces;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_by_index(call &work, const operand &values, const operand &indices, const callable &op,
                   const operand &old, destination &out)
{
    if (values.size != 0) {
        index_reducer(work, without_effects(work, values), indices, op, old).run(out);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<operand> checked_sums(call &work, const operand &values, const operand &indices,
                                  const callable &op, index bins)
{
    // Clearing the tables must be quicker than a pass over the indices.
    if (!op.adds || bins == 0 || bins > values.size / 32 || values.has_effects()) {
        return {};
    }
    const layout pieces = align(work, {&values, &indices}, values.size);
    const sum_tables sums(work, values, indices, pieces);
    if (!sums.can_add(op, bins) || !sums.are_small(bins + 1)) {
        return {};
    }

    std::vector<operand> tables;
    operand faults;
    work.with_one_wait([&] {
        tables = sums.filled(bins, true);
        faults = host_temporary(work, *values.element, tables.size());
        for (std::size_t i = 0; i < tables.size(); ++i) {
            start_transfer(work, tables[i].from(bins), faults.from(i));
            tables[i] = tables[i].slice(0, bins);
        }
    });
    if (std::any_of(faults.data->host, faults.data->host + faults.size * faults.element->size,
                    [](char byte) { return byte != 0; })) {
        // This finds the index, and throws.
        checked_reach(work, indices, bins);
    }
    return tables;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void add_tables(call &work, const std::vector<operand> &tables, const callable &op,
                const operand &old, destination &out)
{
    const operand totals = tables.size() > 1 ? copy_to_devices(work, old) : old;
    for (std::size_t i = 0; i + 1 < tables.size(); ++i) {
        map(work, applied(*old.element, op, {totals, tables[i]}), totals);
    }
    map(work, applied(*old.element, op, {totals, tables.back()}), out);
}

} // namespace boost::compute::distributed::detail

#endif
