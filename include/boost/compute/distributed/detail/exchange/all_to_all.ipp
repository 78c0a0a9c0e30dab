// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_ALL_TO_ALL_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_ALL_TO_ALL_IPP

#include <boost/compute/distributed/detail/exchange/all_to_all.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <numeric>
#include <vector>

namespace boost::compute::distributed::detail {

/// Starts the transfers between the leaves of two operands, without adding them to the digest.
inline void start_message(call &work, const operand &from, const operand &to)
{
    if (from.data) {
        for_each_transfer(work, from, to,
                          [&](const transfer &each) { work.transfers().start(each); });
    }
    for (std::size_t i = 0; i < from.inputs.size(); ++i) {
        start_message(work, from.inputs[i], to.inputs[i]);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void start_all_to_all(call &work, const std::vector<placed_run> &sources, const cut_table &cuts,
                      const std::vector<placed_run> &targets)
{
    // The cuts come from counts that the ranks have shared, so the runs decide all messages.
    for (const std::vector<placed_run> *runs : {&sources, &targets}) {
        for (const placed_run &each : *runs) {
            work.ranks().note({each.queue_index, each.data.size});
        }
    }
    std::vector<std::size_t> all(sources.size());
    std::iota(all.begin(), all.end(), 0);
    std::vector<std::size_t> own;
    std::copy_if(all.begin(), all.end(), std::back_inserter(own),
                 [&](std::size_t s) { return work.at(sources[s].queue_index).is_local(); });
    for (std::size_t t = 0; t < targets.size(); ++t) {
        // A rank plans only what it sends or receives.
        index filled = 0;
        std::size_t counted = 0;
        for (const std::size_t s : work.at(targets[t].queue_index).is_local() ? all : own) {
            for (; counted < s; ++counted) {
                filled += cuts[t + 1][counted] - cuts[t][counted];
            }
            if (const index count = cuts[t + 1][s] - cuts[t][s]; count != 0) {
                start_message(work, sources[s].data.slice(cuts[t][s], count),
                              targets[t].data.slice(filled, count));
            }
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void reserve_all_to_all(call &work, const std::vector<placed_run> &runs)
{
    for (const placed_run &own : runs) {
        if (!work.at(own.queue_index).is_local()) {
            continue;
        }
        index size = 0;
        own.data.for_each_leaf(
            [&](const operand &leaf) { size += leaf.size * leaf.element->size; });
        const address here = address::on_device(own.queue_index, nullptr, 0);
        for (const placed_run &other : runs) {
            const address there = address::on_device(other.queue_index, nullptr, 0);
            work.transfers().reserve({here, there, size});
            work.transfers().reserve({there, here, size});
        }
    }
}

} // namespace boost::compute::distributed::detail

#endif
