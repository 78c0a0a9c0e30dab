// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_REACH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_REACH_HPP

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/operand/operand.hpp>

// Keeps a stencil's function from reading past its halo.

namespace boost::compute::distributed::detail {

void check_reach(const call &work, index reach, index radius);

/// Evaluates each subscript that depends on the elements, in a pass of its own.
void check_computed_subscripts(call &work, const callable &body, const operand &centres,
                               index radius);

/// The largest number that a function's source writes as a subscript of its neighbourhood.
index largest_literal_subscript(const callable &body);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.ipp>
#endif

#endif
