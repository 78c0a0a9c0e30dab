// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_IPP

#include <boost/compute/distributed/detail/primitives/scan/scan.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

/// Gives each piece but the first the fold of what precedes it. This is itself a scan, of one value
/// per piece, on one device queue. Without keys, the seed goes first.
inline void pass_carries(call &work, const scan_job &job, scanner &kernels)
{
    const std::size_t count = kernels.pieces().size() - 1;
    const std::size_t home = kernels.pieces()[0].queue_index;
    const std::size_t first = job.seed && !job.keys ? 1 : 0;
    const type &value = *job.values->element;
    scan_job chain;
    chain.op = job.op;
    chain.values = on_queue(work, home, value, first + count);
    if (job.keys) {
        chain.keys = on_queue(work, home, type_of<cl_uint>(), count);
        chain.test = from_expression("$0 != 0");
    }
    const auto tail = [&](std::size_t i) { return as_bytes(chain.values->slice(first + i, 1)); };

    kernels.summarise(count);
    if (first != 0) {
        start_transfer(work, host_copy(work, value, *job.seed), *chain.values);
    }
    for (std::size_t i = 0; i < count; ++i) {
        start_transfer(work, kernels.tail_of(i), tail(i));
        if (job.keys) {
            start_transfer(work, kernels.heads_of(i), as_bytes(chain.keys->slice(i, 1)));
        }
    }
    work.wait();
    if (chain.size() > 1) {
        const layout whole = {{0, chain.size(), home}};
        scanner(work, chain, whole, nullptr, chain.values.get_ptr())
            .run(whole, scanner::goal::write);
    }
    for (std::size_t i = 0; i < count; ++i) {
        start_transfer(work, tail(i), kernels.carry_of(i + 1));
    }
    work.wait();
    // A GPU changes its context for so small an upload, as it does for a kernel.
    work.commands().mark_used(kernels.pieces().back().queue_index);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void scan(call &work, scan_job job, destination &out)
{
    const index size = job.size();
    out.recycle_unless_in(job.inputs());
    out.open_like(work, job.inputs(), size);
    if (size == 0) {
        return;
    }
    job.run_effects(work);
    // A tile reads the key before it, which another tile might have overwritten.
    if (job.keys) {
        job.keys = apart_from(work, *job.keys, out.data);
    }
    const overlap shared = find_overlap(*job.values, out.data, size);
    if (shared == overlap::shifted) {
        job.values = materialise(work, *job.values);
    }

    operand_list operands{&out.data};
    for (const operand *each : job.inputs()) {
        operands.push_back(each);
    }
    const layout pieces = align(work, operands, size);
    scanner kernels(work, job, pieces, nullptr, &out.data);

    const auto is_beside_first = [&](const piece &each) {
        return work.at(each.queue_index).is_sibling_of(work.at(pieces[0].queue_index)) &&
               staged_element_size(work, operands, each) == 0;
    };
    const bool chains =
        pieces.size() > 1 && std::all_of(pieces.begin(), pieces.end(), is_beside_first);
    if (pieces.size() > 1 && !chains) {
        pass_carries(work, job, kernels);
    }
    // With keys, the seed goes before each head instead.
    if (job.seed && !job.keys) {
        kernels.start_from_seed();
    }
    if (chains) {
        kernels.run_chained(shared);
    } else {
        kernels.run(pieces, scanner::goal::write, schedule::together, shared);
    }
}

} // namespace boost::compute::distributed::detail

#endif
