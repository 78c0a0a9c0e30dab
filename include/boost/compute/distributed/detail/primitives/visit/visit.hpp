// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_VISIT_VISIT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_VISIT_VISIT_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/visit/visit.cl.hpp>

#include <vector>

// Runs a function for its effects on a container, with one report per work-group.

namespace boost::compute::distributed::detail {

/// Runs a kernel in which each work-group takes one tile. Its last fixed parameter is the size.
inline void run_tiled(call &work, const kernel_bindings &bindings, const std::vector<task> &tasks,
                      const char *name, const source_list &sources, const char *entry)
{
    layout pieces;
    for (const task &each : tasks) {
        pieces.push_back(each.in);
    }
    const auto built = build_kernels(work, pieces, bindings, [&](const device_info &device) {
        primitive wanted{name, sources, sources, ""};
        wanted.group = device.tuned.map_group;
        return wanted;
    });
    run_tasks(work, bindings, tasks, [&](std::size_t i, const arguments &bound) {
        const piece &part = pieces[i];
        const built_kernel &kernel = built[part.queue_index];
        const index tile = kernel.gpu ? 4 * kernel.group : kernel.tile(part.size);
        kernel.launch(work, entry, divide_up(part.size, tile), make_arguments(part.size, tile),
                      bound);
    });
}

/// Evaluates `counts`, which are `uint`s, once per position of `shares`. Each work-group passes its
/// sum to `report`. Where `counts` reads no memory, the shares may overlap.
inline void visit(call &work, const operand &counts, const callable &report, const layout &shares)
{
    const type &count = type_of<cl_uint>();
    kernel_bindings bindings;
    bindings.input("value", counts).function("report", report, count, {&count});
    run_tiled(work, bindings, in_step(align(work, {&counts}, shares)), "visit",
              {kernels::group_report, kernels::visit}, "dc_visit");
}

/// Writes the `values` for which `keep` is 1 to `result`, in no set order. Each task has room for
/// exactly those of its piece, and `reserve(n)` gives the place of the next n there.
inline void select_unordered(call &work, const operand &values, const operand &keep,
                             const callable &reserve, const operand &result,
                             const std::vector<task> &tasks)
{
    const type &count = type_of<cl_uint>();
    kernel_bindings bindings;
    bindings.input("value", values).input("keep", keep).output("result", result, *values.element);
    bindings.function("report", reserve, count, {&count});
    run_tiled(work, bindings, tasks, "select_unordered",
              {kernels::group_report, kernels::select_unordered}, "dc_visit");
}

} // namespace boost::compute::distributed::detail

#endif
