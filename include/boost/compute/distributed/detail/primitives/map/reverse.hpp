// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_HPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

namespace boost::compute::distributed::detail {

/// Reverses `out`, whose contents are `data`. On one device, that takes no scratch
/// memory.
void reverse_elements(call &work, const operand &data, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/map/reverse.ipp>
#endif

#endif
