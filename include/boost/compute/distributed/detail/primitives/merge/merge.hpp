// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

#include <vector>

// Merges two inputs that are already sorted.

namespace boost::compute::distributed::detail {

/// Merges the columns of two inputs by the first. There are one or two columns, with the same types
/// in both inputs, and an output for each. Each piece of the output fetches just what it needs.
void merge_sorted(call &work, std::vector<operand> left, std::vector<operand> right,
                  const callable &before, const std::vector<destination *> &to);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/merge/merge.ipp>
#endif

#endif
