// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_PERMUTE_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

// Moves elements to other positions with the map primitive. Its functions capture the buffers of
// one device, and read or write them at any index. Each index is routed to the device that has its
// element.

namespace boost::compute::distributed::detail {

/// One more than the largest index. Throws unless all are below `limit`. With a `mask`, only those
/// count where it is not zero.
index checked_reach(call &work, const operand &indices, index limit, const operand *mask = nullptr);

/// Writes `values[i]` to position `indices[i]` of `out`, whose contents are `old`, which ends at
/// the largest index. With a `mask`, which has no effects, it does so only where that is not zero.
void scatter_elements(call &work, operand values, const operand &indices, const operand &old,
                      destination &out, const operand *mask = nullptr);

/// Writes `source[indices[i]]` to position i of `out`.
void gather_elements(call &work, const operand &indices, operand source, destination &out);

/// The same only where `mask` is not zero. The contents of `out` are `old`, and neither the indices
/// nor the mask have effects.
void gather_where(call &work, const operand &indices, const operand &mask, operand source,
                  const operand &old, destination &out);

/// The function from an index to the number of its stretch.
callable stretch_finder(call &work, const layout &stretches);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/map/permute.ipp>
#endif

#endif
