// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_IPP

#include <boost/compute/distributed/detail/primitives/merge/merge.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merger.hpp>
#include <boost/compute/distributed/detail/primitives/search/sorted_input.hpp>
#include <boost/compute/distributed/detail/primitives/sort/splitters.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void merge_sorted(call &work, operand left, operand right, const callable &before, destination &to)
{
    const index size = left.size + right.size;
    to.open(work, size, [&] {
        layout shares = ownership(work, {&left}, left.size);
        const layout more = ownership(work, {&right}, right.size);
        shares.insert(shares.end(), more.begin(), more.end());
        std::sort(shares.begin(), shares.end(),
                  [](const piece &a, const piece &b) { return a.queue_index < b.queue_index; });
        return shares;
    });
    if (size == 0) {
        return;
    }
    left = safe_to_search(work, left, to.data);
    right = safe_to_search(work, right, to.data);

    operand result = to.data;
    if (const auto device = sole_device(work, {&result, &left, &right});
        device && work.wants_gpu_kernels(*device)) {
        join_buffers(work, {&result, &left, &right});
    }
    // A piece may take all of its elements from one input, which then needs one buffer too.
    const index widest = std::max({left.widest(), right.widest(), to.data.widest()});
    layout pieces;
    for (const piece &each : whole_pieces(work, result)) {
        append_split(pieces, each, work.device(each.queue_index).largest_allocation / widest);
    }

    cut_table cuts{{0, 0}, {left.size, right.size}};
    if (pieces.size() > 1) {
        std::vector<placed_run> runs = place_runs(work, left);
        const auto lefts = static_cast<std::ptrdiff_t>(runs.size());
        for (placed_run &each : place_runs(work, right)) {
            runs.push_back(std::move(each));
        }
        cuts = splitter_search(work, before, std::move(runs), pieces).run();
        for (std::vector<index> &row : cuts) {
            row = {std::accumulate(row.begin(), row.begin() + lefts, index(0)),
                   std::accumulate(row.begin() + lefts, row.end(), index(0))};
        }
    }

    struct step
    {
        records left;
        records right;
        records to;
        merger kernels;
    };
    std::vector<step> steps;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const piece &part = pieces[i];
        const auto needed = [&](const operand &input, std::size_t side) {
            const index begin = cuts[i][side];
            return records(
                {bring(work, part.queue_index, input.slice(begin, cuts[i + 1][side] - begin))});
        };
        const records a = needed(left, 0);
        const records b = needed(right, 1);
        const records out = records({result.slice(part.begin, part.size)})
                                .with_room_on(work, part.queue_index, staged_leaves::distant);
        steps.push_back({a, b, out, merger(work, part.queue_index, before, a, b, out)});
    }
    work.wait();
    for (const step &each : steps) {
        each.kernels.start_merge(each.left, each.right, each.to);
    }
    work.wait();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        start_leaf_transfers(work, steps[i].to.keys(),
                             result.slice(pieces[i].begin, pieces[i].size));
    }
    work.wait();
}

} // namespace boost::compute::distributed::detail

#endif
