// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_ALL_TO_ALL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_ALL_TO_ALL_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

/// Elements that have one buffer per leaf, all on one device queue.
struct placed_run
{
    operand data;
    std::size_t queue_index = 0;
};

/// Target t takes the elements of source s from `cuts[t][s]` to `cuts[t + 1][s]`.
using cut_table = std::vector<std::vector<index>>;

/// Starts to fill each target with its elements of all sources, in the order of the sources. Each
/// element moves once, and all have arrived after the call's next `wait`.
void start_all_to_all(call &work, const std::vector<placed_run> &sources, const cut_table &cuts,
                      const std::vector<placed_run> &targets);

/// Allocates what that will need, whatever the cuts.
void reserve_all_to_all(call &work, const std::vector<placed_run> &runs);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/exchange/all_to_all.ipp>
#endif

#endif
