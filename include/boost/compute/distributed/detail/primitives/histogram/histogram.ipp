// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_IPP

#include <boost/compute/distributed/detail/primitives/histogram/histogram.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/histogram.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_bins(const call &work, index bins)
{
    if (bins == 0) {
        refuse(work.name(), "needs at least one bin");
    }
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        const index limit =
            std::min(index(1) << 31, work.device(i).largest_allocation / sizeof(index));
        if (bins >= limit) {
            refuse<std::length_error>(work.name(), "device \"" + work.device(i).name +
                                                       "\" takes fewer than " +
                                                       std::to_string(limit) + " bins");
        }
    }
}

/// Starts the CPU kernel. Its tables have at most a 16th as many words as there are numbers, but
/// may always have 4,096 bins.
inline void count_on_cpu(call &work, const built_kernel &kernel, const piece &part, index bins,
                         cl_mem counts, const arguments &bound)
{
    // More work-items even out the cores' loads, but leave each a shorter table.
    const index cores = kernel.device->cores;
    const index wanted = cores * std::clamp<index>(part.size / 16 / bins / cores, 1, 4);
    const index share = round_up(divide_up(part.size, wanted), kernel.tile(part.size));
    const index groups = divide_up(part.size, share);
    const index near_bins = std::min(bins, std::max<index>(share / 16, 4096));

    // No two tables share a cache line. Only small ones fit the first cache four times.
    const index length = round_up(near_bins + 1, 32);
    const index stride = bins <= 1024 ? length : 0;
    const index words = length + 3 * stride;
    const operand tables = on_queue(work, part.queue_index, type_of<cl_uint>(), groups * words);
    cl_mem own = locate_in_place(tables, 0).buffer;
    kernel.launch(work, "dc_histogram", groups,
                  make_arguments(part.size, share, cl_uint(bins), counts, own, cl_uint(words),
                                 cl_uint(stride), cl_uint(near_bins)),
                  bound);
    if (stride == 0) {
        constexpr cl_uint bins_each = 2048;
        kernel.launch(work, "dc_add_tables", divide_up(near_bins, bins_each),
                      make_arguments(counts, own, cl_uint(groups), cl_uint(words),
                                     cl_uint(near_bins), bins_each));
    }
}

/// Counts fewer than 2^32 numbers, in one table on each device queue that has some.
inline std::vector<operand> count_in_tables(call &work, const operand &numbers, index bins)
{
    kernel_bindings bindings;
    bindings.input("value", numbers);
    const layout pieces = align(work, {&numbers}, numbers.size);
    const auto built = build_kernels(work, pieces, bindings, [](const device_info &device) {
        primitive wanted{"histogram", {kernels::histogram_cpu}, {kernels::histogram_gpu}, ""};
        wanted.gpu_only = device.constant_loop_bounds;
        wanted.consumes_values = true;
        wanted.group = 256;
        wanted.items = 16;
        wanted.local_per_element = sizeof(cl_uint);
        return wanted;
    });

    std::vector<boost::optional<operand>> tables(work.queue_count());
    for (const piece &each : pieces) {
        if (!tables[each.queue_index]) {
            tables[each.queue_index] = on_queue(work, each.queue_index, type_of<cl_uint>(), bins);
            map(work, constant(cl_uint(0)).slice(0, bins), *tables[each.queue_index]);
        }
    }
    run_tasks(work, bindings, in_step(pieces), [&](std::size_t i, const arguments &bound) {
        const piece &part = pieces[i];
        const built_kernel &kernel = built[part.queue_index];
        cl_mem counts = locate_in_place(*tables[part.queue_index], 0).buffer;
        if (!kernel.gpu) {
            count_on_cpu(work, kernel, part, bins, counts, bound);
            return;
        }
        // Few groups with large shares keep the adding up cheap.
        const index share = round_up(
            divide_up(part.size, kernel.device->tuned.histogram_groups * kernel.device->cores),
            2 * kernel.tile(part.size));
        kernel.launch(work, "dc_histogram", divide_up(part.size, share),
                      make_arguments(part.size, share, cl_uint(bins), counts), bound);
    });
    std::vector<operand> filled;
    for (const boost::optional<operand> &table : tables) {
        if (table) {
            filled.push_back(*table);
        }
    }
    return filled;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand count_bins(call &work, const operand &numbers, index bins)
{
    operand totals = constant(index(0)).slice(0, bins);
    constexpr index batch = (index(1) << 32) - 1024;
    for (index begin = 0; begin < numbers.size; begin += batch) {
        const std::vector<operand> tables = count_in_tables(
            work, numbers.slice(begin, std::min(batch, numbers.size - begin)), bins);
        if (tables.size() == 1 && numbers.size <= batch) {
            return converted(type_of<index>(), tables[0]);
        }
        for (const operand &table : tables) {
            const operand sums =
                applied(type_of<index>(), from_expression("$0 + $1"), {totals, table});
            totals = totals.is_stored()
                         ? totals
                         : allocated(work, type_of<index>(), ownership(work, {&table}, bins));
            map(work, sums, totals);
        }
    }
    return totals;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_counts(call &work, const operand &totals, index elements, index limit)
{
    if (elements <= limit) {
        return;
    }
    callable exceeds;
    exceeds.expression = "($0 > " + exceeds.add_value(limit) + ")";
    const index bin = find_first(work, {totals}, exceeds);
    if (bin != totals.size) {
        refuse<std::overflow_error>(work.name(), "bin " + std::to_string(bin) + " has more than " +
                                                     std::to_string(limit) +
                                                     " elements, the most that its count can hold");
    }
}

} // namespace boost::compute::distributed::detail

#endif
