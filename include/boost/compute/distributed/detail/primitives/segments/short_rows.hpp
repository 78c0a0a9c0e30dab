// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/segments/short_rows.cl.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// Chooses the kernel for rows of one length, whose ends need no search.
class row_shape
{
public:
    row_shape(index length, const type &value) : m_length(length), m_value_size(value.size) {}

    /// Whether a row is too long for one work-item.
    bool is_shared() const { return m_length > 8 || m_length * m_value_size > 64; }

    /// Sharing pays only on a GPU. Longer rows fill tiles of their own, and a kernel with over 32
    /// values of a row per work-item can take minutes to build.
    bool suits(const call &work, std::size_t queue_index) const
    {
        const device_info &device = work.device(queue_index);
        const index longest =
            32 * std::min<index>({32, device.tuned.map_group, device.largest_group});
        return !is_shared() || (m_length > 4 && m_length <= longest && m_value_size <= 16 &&
                                work.wants_gpu_kernels(queue_index));
    }

    primitive describe(const device_info &device) const
    {
        primitive wanted{"short_rows",
                         {kernels::short_rows, kernels::short_rows_cpu},
                         {kernels::short_rows, kernels::short_rows_gpu},
                         define("DC_LENGTH", m_length)};
        if (is_shared()) {
            wanted = {"shared_rows",
                      {kernels::shared_rows_cpu},
                      {kernels::shared_rows_gpu},
                      define("DC_SHARERS", sharers())};
            wanted.items = device.tuned.map_bytes / m_value_size;
            wanted.local_per_element = m_value_size;
        }
        wanted.group = device.tuned.map_group;
        wanted.gpu_only = device.constant_loop_bounds;
        return wanted;
    }

    /// How many of the `rows` a work-group takes.
    index tile(const built_kernel &kernel, index rows) const
    {
        return kernel.tile(rows) / (is_shared() ? std::min(sharers(), kernel.group) : 1);
    }

private:
    /// The work-items that share a row, if a work-group has so many.
    index sharers() const { return floor_power_of_two(2 * divide_up(m_length, 4) - 1); }

    index m_length;
    index m_value_size;
};

/// Folds `seed` and each `length` of the values into one element of `out`. Returns false, with
/// nothing done, unless the rows are short and each is on the device of its result.
inline bool fold_short_rows(call &work, const operand &values, index length, const callable &op,
                            const bytes &seed, const operand &out)
{
    const type &value = *values.element;
    // The kernels read the last row more than once.
    if (length == 0 || values.has_effects() || op.has_effects() ||
        find_overlap(values, out, values.size) != overlap::none) {
        return false;
    }
    const row_shape shape(length, value);
    const layout pieces = align(work, {&values}, values.size);
    std::vector<task> tasks;
    for (const piece &each : pieces) {
        const piece results{each.begin / length, each.size / length, each.queue_index};
        if (!shape.suits(work, each.queue_index) || each.size % length != 0 ||
            staged_element_size(work, {&out}, results) != 0) {
            return false;
        }
        tasks.push_back({each, results});
    }

    callable initial;
    initial.expression = add_element(work, initial, value, seed);
    kernel_bindings bindings;
    bindings.input("value", values)
        .output("result", out, value)
        .function("op", op, value, {&value, &value})
        .function("seed", initial, value, {});
    const auto built = build_kernels(
        work, pieces, bindings, [&](const device_info &device) { return shape.describe(device); });
    run_tasks(work, bindings, tasks, [&](std::size_t i, const arguments &bound) {
        const built_kernel &kernel = built[pieces[i].queue_index];
        const index rows = tasks[i].out.size;
        const index tile = shape.tile(kernel, rows);
        kernel.launch(work, "dc_fold_rows", divide_up(rows, tile),
                      make_arguments(rows, tile, cl_uint(length)), bound);
    });
    return true;
}

} // namespace boost::compute::distributed::detail

#endif
