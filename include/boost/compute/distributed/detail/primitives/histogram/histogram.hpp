// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>

// A fold whose result is a table: each device queue counts its pieces, and the tables are added up.

namespace boost::compute::distributed::detail {

void check_bins(const call &work, index bins);

/// How often each number below `bins` is among `numbers`, which are unsigned.
operand count_bins(call &work, const operand &numbers, index bins);

/// Throws if one of the `totals` of so many `elements` is above `limit`.
void check_counts(call &work, const operand &totals, index elements, index limit);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/histogram/histogram.ipp>
#endif

#endif
