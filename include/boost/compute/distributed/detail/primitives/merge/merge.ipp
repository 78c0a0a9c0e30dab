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

/// The layout in which each device queue has as many positions as it has elements of two inputs.
inline layout combined_layout(const call &work, const operand &left, const operand &right)
{
    layout shares = ownership(work, {&left}, left.size);
    const layout more = ownership(work, {&right}, right.size);
    shares.insert(shares.end(), more.begin(), more.end());
    return by_queue(work, shares);
}

/// For the start of each of the `pieces` of a merge, and for its end, how many elements of `left`
/// and of `right` come before it.
inline cut_table cut_merge(call &work, const operand &left, const operand &right,
                           const callable &before, const layout &pieces)
{
    if (pieces.size() == 1) {
        return {{0, 0}, {left.size, right.size}};
    }
    std::vector<placed_run> runs = place_runs(work, left);
    const auto lefts = static_cast<std::ptrdiff_t>(runs.size());
    for (placed_run &each : place_runs(work, right)) {
        runs.push_back(std::move(each));
    }
    cut_table cuts = splitter_search(work, before, std::move(runs), pieces).run();
    for (std::vector<index> &row : cuts) {
        row = {std::accumulate(row.begin(), row.begin() + lefts, index(0)),
               std::accumulate(row.begin() + lefts, row.end(), index(0))};
    }
    return cuts;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void merge_sorted(call &work, std::vector<operand> left, std::vector<operand> right,
                  const callable &before, const std::vector<destination *> &to)
{
    const index size = left[0].size + right[0].size;
    if (to.size() == 2 && to[0]->begins_like(*to[1], size)) {
        refuse(work.name(), "the two outputs are the same");
    }
    std::vector<operand> results;
    for (destination *each : to) {
        each->recycle_unless_in({&left.front(), &left.back(), &right.front(), &right.back()});
        each->open(work, size, [&] { return combined_layout(work, left[0], right[0]); });
        results.push_back(each->data);
    }
    if (size == 0) {
        return;
    }
    const operand written = records(results).all();
    std::vector<operand *> all;
    index widest = 1;
    for (std::vector<operand> *columns : {&results, &left, &right}) {
        for (operand &each : *columns) {
            each = columns != &results ? safe_to_search(work, each, written) : each;
            all.push_back(&each);
            widest = std::max(widest, each.widest());
        }
    }
    join_on_gpu(work, all, 6);
    const records result(std::move(results));
    // A piece may take all of its elements from one input, which then needs one buffer too.
    layout pieces;
    for (const piece &each : whole_pieces(work, result.all())) {
        append_split(pieces, each, work.device(each.queue_index).largest_allocation / widest);
    }
    const cut_table cuts = cut_merge(work, left[0], right[0], before, pieces);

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
        const auto needed = [&](const std::vector<operand> &columns, std::size_t side) {
            const index begin = cuts[i][side];
            const records wanted = records(columns).slice(begin, cuts[i + 1][side] - begin);
            return records(bring(work, part.queue_index, wanted.all()).inputs);
        };
        const records a = needed(left, 0);
        const records b = needed(right, 1);
        const records out = result.slice(part.begin, part.size)
                                .with_room_on(work, part.queue_index, staged_leaves::distant);
        steps.push_back({a, b, out, merger(work, part.queue_index, before, a, b, out)});
    }
    work.wait();
    for (const step &each : steps) {
        each.kernels.start_merge(each.left, each.right, each.to);
    }
    work.wait();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        start_leaf_transfers(work, steps[i].to.all(),
                             result.slice(pieces[i].begin, pieces[i].size).all());
    }
    work.wait();
}

} // namespace boost::compute::distributed::detail

#endif
