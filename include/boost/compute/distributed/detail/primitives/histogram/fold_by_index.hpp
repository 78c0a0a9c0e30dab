// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_HPP

#include <boost/compute/distributed/detail/range/destination.hpp>

namespace boost::compute::distributed::detail {

/// Whether `fold_by_index` is quicker if it checks the indices itself, against so many bins.
bool checks_while_folding(call &work, const operand &values, const operand &indices,
                          const callable &op, index bins);

/// Folds `values[i]` into position `indices[i]` of `out`, in the order of `i`. `old` is the
/// output's contents, and has the values' type. The indices have no effects, and are within `old`
/// unless it `checks` them.
void fold_by_index(call &work, operand values, const operand &indices, const callable &op,
                   const operand &old, destination &out, bool checks);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.ipp>
#endif

#endif
