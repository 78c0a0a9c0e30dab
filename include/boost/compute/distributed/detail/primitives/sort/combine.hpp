// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_COMBINE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_COMBINE_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>

namespace boost::compute::distributed::detail {

/// Replaces unsigned `numbers` by the distinct ones in ascending order, and `values` by the fold of
/// each one's values in their order. Both are writable, and neither is empty.
void combine_by_number(call &work, operand &numbers, operand &values, const callable &op);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/sort/combine.ipp>
#endif

#endif
