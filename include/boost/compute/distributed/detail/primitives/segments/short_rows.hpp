// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/segments/short_rows.cl.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

/// Folds `seed` and each `length` of the values into one element of `out`, with one work-item for a
/// whole row. Returns false, with nothing done, unless the rows are short and each is on the device
/// of its result.
inline bool fold_short_rows(call &work, const operand &values, index length, const callable &op,
                            const bytes &seed, const operand &out)
{
    const type &value = *values.element;
    // The kernel reads the last row more than once.
    if (length == 0 || length > 8 || length * value.size > 64 || values.has_effects() ||
        op.has_effects() || find_overlap(values, out, values.size) != overlap::none) {
        return false;
    }
    const layout pieces = align(work, {&values}, values.size);
    std::vector<task> tasks;
    for (const piece &each : pieces) {
        const piece results{each.begin / length, each.size / length, each.queue_index};
        if (each.size % length != 0 || staged_element_size(work, {&out}, results) != 0) {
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
    const auto built = build_kernels(work, pieces, bindings, [&](const device_info &device) {
        primitive wanted{"short_rows",
                         {kernels::short_rows, kernels::short_rows_cpu},
                         {kernels::short_rows, kernels::short_rows_gpu},
                         define("DC_LENGTH", length)};
        wanted.group = device.tuned.map_group;
        wanted.gpu_only = device.constant_loop_bounds;
        return wanted;
    });
    run_tasks(work, bindings, tasks, [&](std::size_t i, const arguments &bound) {
        const built_kernel &kernel = built[pieces[i].queue_index];
        const index rows = tasks[i].out.size;
        kernel.launch(work, "dc_fold_rows", divide_up(rows, kernel.tile(rows)),
                      make_arguments(rows, kernel.tile(rows)), bound);
    });
    return true;
}

} // namespace boost::compute::distributed::detail

#endif
