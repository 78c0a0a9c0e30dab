// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_LEFT_FOLD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_LEFT_FOLD_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/left_fold.cl.hpp>

#include <utility>

namespace boost::compute::distributed::detail {

/// Continues a left fold over one piece of `values`. `sum` is one element on the piece's device.
inline void continue_fold(call &work, const operand &values, const piece &part, const callable &op,
                          const operand &sum)
{
    const type &of = *sum.element;
    // It only names the type.
    const operand example = constant(of, bytes(of.size, '\0'));
    kernel_bindings bindings;
    bindings.input("value", values)
        .input("sum", example)
        .function("op", op, of, {&of, values.element});
    primitive wanted{"left_fold",
                     {kernels::left_fold_cpu},
                     {kernels::left_fold_gpu},
                     define("DC_INTEGER", of.form == type::kind::integer)};
    wanted.group = work.tuned(part.queue_index).fold_group;
    wanted.items = work.tuned(part.queue_index).ordered_fold_bytes / bindings.widest();
    wanted.local_per_element = values.element->size;
    wanted.local_per_work_item = of.size;
    const built_kernel kernel = build_kernel(work, part.queue_index, bindings, wanted);
    run_tasks(work, bindings, in_step({part}), [&](std::size_t, const arguments &bound) {
        kernel.launch(work, "dc_left_fold", 1,
                      make_arguments(part.size, locate_in_place(sum, 0).buffer), bound);
    });
}

/// Folds `values`, which are not empty, into `initial` strictly from left to right. Each piece is
/// folded where it is, and only the result so far moves. Returns it, on the last piece's device.
inline operand left_fold(call &work, const operand &values, const callable &op, const type &of,
                         bytes initial)
{
    // A GPU that drives a display ends kernels that run for seconds.
    constexpr index longest_launch = index(1) << 24;
    const operand start = constant(of, initial);
    layout pieces;
    for (const piece &each : align(work, {&values, &start}, values.size)) {
        append_split(pieces, each, longest_launch);
    }
    operand sum = host_copy(work, of, std::move(initial));
    for (const piece &each : pieces) {
        if (!is_in_place(work, sum, {0, 1, each.queue_index})) {
            const operand nearby = on_queue(work, each.queue_index, of, 1);
            start_transfer(work, sum, nearby);
            work.wait();
            sum = nearby;
        }
        continue_fold(work, values, each, op, sum);
    }
    return sum;
}

} // namespace boost::compute::distributed::detail

#endif
