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
        if (adds_integers() && is_in_place_everywhere()) {
            index_adder(m_work, m_values, m_indices, m_pieces, m_old.size)
                .add_to(std::vector<operand>(m_work.queue_count(), m_old));
        } else if (adds_integers() && tables_are_small(m_old.size)) {
            map(m_work, plus_tables(added_in_tables(m_values, m_indices, m_old.size)), out);
        } else if (suits_chunk_tables()) {
            map(m_work, folded_in_tables(), out);
        } else if (const auto totals = added_as_doubles()) {
            map(m_work, *totals, out);
        } else {
            fold_in_order(out);
        }
    }

    /// Whether tables are so small that clearing them is quicker than a pass over the indices. A
    /// CPU would lose as much in its loop as it saved.
    bool can_check_while_adding() const
    {
        return m_old.size != 0 && m_old.size <= m_values.size / 32 &&
               m_values.size <= CL_UINT_MAX && !m_values.has_effects() && adds_integers() &&
               tables_are_small(m_old.size + 1) &&
               on_all_devices([&](std::size_t i) { return m_work.wants_gpu_kernels(i); });
    }

    /// One more bin of each table counts the indices that are outside the others.
    void check_while_adding(destination &out) const
    {
        const index bins = m_old.size;
        callable bin;
        bin.expression = "min((ulong)$0, " + bin.add_value(bins) + ")";
        callable term;
        term.expression = "((ulong)$1 < " + term.add_value(bins) + " ? $0 : 1)";
        std::vector<operand> tables =
            added_in_tables(applied(m_value, std::move(term), {m_values, m_indices}),
                            applied(type_of<cl_uint>(), std::move(bin), {m_indices}), bins + 1);
        for (operand &each : tables) {
            if (read_elements(m_work, each, {bins}) != bytes(m_value.size, '\0')) {
                // This finds the index, and throws.
                checked_reach(m_work, m_indices, bins);
            }
            each = each.slice(0, bins);
        }
        map(m_work, plus_tables(tables), out);
    }

private:
    template<class Test>
    bool on_all_devices(const Test &test) const
    {
        return std::all_of(m_pieces.begin(), m_pieces.end(),
                           [&](const piece &each) { return test(each.queue_index); });
    }

    /// Sums of integers are the same in any order.
    bool adds_integers() const
    {
        return m_op.adds && is_integer() && m_value.size >= 4 && m_old.size <= index(1) << 31 &&
               on_all_devices([&](std::size_t i) {
                   return m_value.size == 4 || m_work.device(i).wide_atomics;
               });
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

    /// The first of the pieces' device queues on each device.
    std::vector<std::size_t> devices() const
    {
        std::vector<std::size_t> found;
        for (const piece &each : m_pieces) {
            if (std::none_of(found.begin(), found.end(), [&](std::size_t i) {
                    return m_work.at(i).is_sibling_of(m_work.at(each.queue_index));
                })) {
                found.push_back(each.queue_index);
            }
        }
        return found;
    }

    /// Whether a table on each device, and one more for the totals, hold no more than the values.
    /// A sort would take twice the input.
    bool tables_are_small(index bins) const
    {
        return bins <= std::max<index>(m_values.size / (devices().size() + 1), 256) &&
               on_all_devices([&](std::size_t i) {
                   return bins <= m_work.device(i).largest_allocation / m_value.size;
               });
    }

    /// Returns one table for each device.
    std::vector<operand> added_in_tables(const operand &values, const operand &indices,
                                         index bins) const
    {
        std::vector<operand> tables;
        std::vector<operand> of_queues(m_work.queue_count());
        std::vector<map_step> clearing;
        for (const std::size_t home : devices()) {
            const operand &table = tables.emplace_back(on_queue(m_work, home, m_value, bins));
            clearing.push_back(
                {constant(m_value, bytes(m_value.size, '\0')).slice(0, bins), table, home});
            for (std::size_t i = 0; i < of_queues.size(); ++i) {
                of_queues[i] = m_work.at(i).is_sibling_of(m_work.at(home)) ? table : of_queues[i];
            }
        }
        map_steps(m_work, clearing);
        index_adder(m_work, values, indices, m_pieces, bins).add_to(of_queues);
        return tables;
    }

    /// The output's contents with the tables added. The last is added as that is read.
    operand plus_tables(const std::vector<operand> &tables) const
    {
        const operand totals = tables.size() > 1 ? copy_to_devices(m_work, m_old) : m_old;
        for (std::size_t i = 0; i + 1 < tables.size(); ++i) {
            map(m_work, applied(m_value, m_op, {totals, tables[i]}), totals);
        }
        return applied(m_value, m_op, {totals, tables.back()});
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
bool checks_while_folding(call &work, const operand &values, const operand &indices,
                          const callable &op, index bins)
{
    const operand shape = discarded(*values.element).slice(0, bins);
    return index_reducer(work, values, indices, op, shape).can_check_while_adding();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_by_index(call &work, operand values, const operand &indices, const callable &op,
                   const operand &old, destination &out, bool checks)
{
    if (values.size == 0) {
        return;
    }
    values = without_effects(work, values);
    const index_reducer reducer(work, values, indices, op, old);
    if (checks) {
        reducer.check_while_adding(out);
    } else {
        reducer.run(out);
    }
}

} // namespace boost::compute::distributed::detail

#endif
