// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_HPP

#include <boost/compute/distributed/detail/primitives/sparse/matrix.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

namespace boost::compute::distributed::detail {

/// Writes the product of a matrix and `x`, which has the type of its entries and one element per
/// column.
void multiply_matrix(call &work, const sparse_matrix &matrix, const operand &x, destination &y);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/sparse/product.ipp>
#endif

#endif
