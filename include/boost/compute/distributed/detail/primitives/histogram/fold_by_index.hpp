// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_HPP

#include <boost/compute/distributed/detail/range/destination.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

/// Folds `values[i]` into position `indices[i]` of `out`, in the order of `i`. `old` is the
/// output's contents, and has the values' type. The indices have no effects, and are within `old`.
void fold_by_index(call &work, const operand &values, const operand &indices, const callable &op,
                   const operand &old, destination &out);

/// The sums of the values by index, in one table of `bins` for each device. It throws if an index
/// is outside them. There are no tables if it is quicker to check first and call `fold_by_index`.
std::vector<operand> checked_sums(call &work, const operand &values, const operand &indices,
                                  const callable &op, index bins);

/// Writes `old` to `out`, with each of the tables added by `op`.
void add_tables(call &work, const std::vector<operand> &tables, const callable &op,
                const operand &old, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.ipp>
#endif

#endif
