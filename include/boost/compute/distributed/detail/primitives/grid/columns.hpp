// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_HPP

#include <boost/compute/distributed/detail/range/destination.hpp>

namespace boost::compute::distributed::detail {

/// Takes `values` as rows of `columns` elements, and writes for each column the fold of `seed` and
/// its elements from the top.
void fold_columns(call &work, const operand &values, index columns, const callable &op,
                  const bytes &seed, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/grid/columns.ipp>
#endif

#endif
