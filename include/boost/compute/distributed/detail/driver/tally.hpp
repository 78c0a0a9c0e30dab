// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_TALLY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_TALLY_HPP

#include <boost/compute/distributed/detail/driver/map.hpp>
#include <boost/compute/distributed/detail/kernels/tally.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <string>
#include <vector>

// A fold whose result is a table: each lane counts its pieces, and the tables are added up.

namespace boost::compute::distributed::detail {

inline void check_bins(const call &work, index bins)
{
    if (bins == 0) {
        refuse(work.name(), "needs at least one bin");
    }
    for (std::size_t i = 0; i < work.lanes(); ++i) {
        const index limit =
            std::min(index(1) << 31, work.tuned(i).largest_allocation / sizeof(index));
        if (bins >= limit) {
            refuse<std::length_error>(work.name(), "device \"" + work.at(i).traits.name +
                                                       "\" takes fewer than " +
                                                       std::to_string(limit) + " bins");
        }
    }
}

/// Adds the counts of fewer than 2^32 numbers to `totals`.
inline void add_tally(call &work, const operand &numbers, const operand &totals)
{
    hooks open;
    open.input("value", numbers);
    const layout pieces = align(work, {&numbers}, numbers.size);
    const auto built = build_kernels(work, pieces, open, [](const profile &) {
        primitive wanted{"tally", {kernels::tally}, {kernels::tally}, ""};
        wanted.group = 256;
        wanted.items = 16;
        wanted.local_per_element = sizeof(cl_uint);
        return wanted;
    });

    std::vector<boost::optional<operand>> tables(work.lanes());
    for (const piece &each : pieces) {
        if (!tables[each.lane]) {
            tables[each.lane] = on_lane(work, each.lane, type_of<cl_uint>(), totals.size);
            map(work, constant(cl_uint(0)).slice(0, totals.size), *tables[each.lane]);
        }
    }
    run_tasks(work, open, in_step(pieces), [&](std::size_t i, const arguments &bound) {
        const piece &part = pieces[i];
        const built_kernel &kernel = built[part.lane];
        const profile &device = work.at(part.lane).traits;
        // Few groups with large shares keep the adding up cheap.
        const index share =
            round_up(divide_up(part.size, 16 * device.cores), kernel.tile(device, part.size));
        work.launch(part.lane, *kernel.code, "dc_tally", divide_up(part.size, share), kernel.group,
                    make_arguments(part.size, share, cl_uint(totals.size),
                                   locate_in_place(*tables[part.lane], 0).buffer),
                    bound);
    });
    for (const boost::optional<operand> &table : tables) {
        if (table) {
            map(work, applied(type_of<index>(), from_expression("$0 + $1"), {totals, *table}),
                totals);
        }
    }
}

/// How often each number below `bins` is among `numbers`, in scratch memory.
inline operand tally(call &work, const operand &numbers, index bins)
{
    const layout shares = ownership(work, {&numbers}, numbers.size);
    const auto busy = std::find_if(shares.begin(), shares.end(),
                                   [](const piece &each) { return each.size != 0; });
    operand totals = on_lane(work, busy != shares.end() ? busy->lane : 0, type_of<index>(), bins);
    map(work, constant(index(0)).slice(0, bins), totals);
    constexpr index batch = (index(1) << 32) - 1024;
    for (index begin = 0; begin < numbers.size; begin += batch) {
        add_tally(work, numbers.slice(begin, std::min(batch, numbers.size - begin)), totals);
    }
    return totals;
}

} // namespace boost::compute::distributed::detail

#endif
