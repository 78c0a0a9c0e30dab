// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_HPP

#include <boost/compute/distributed/detail/range/destination.hpp>

namespace boost::compute::distributed::detail {

/// Takes `values` as `rows` rows, and writes them column by column.
void transpose_grid(call &work, const operand &values, index rows, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/grid/transpose.ipp>
#endif

#endif
