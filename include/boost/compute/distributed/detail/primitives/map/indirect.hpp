// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDIRECT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDIRECT_HPP

#include <boost/compute/distributed/detail/operand/reordered.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

// Operands that no kernel can take as they are: those whose elements are in another order than in
// memory, and a user's buffers in a context that the queue lacks. They are resolved when a call
// takes them as inputs, and written through once it has its results.

/// Whether the call's kernels and transfers can read and write `data` where it is.
bool is_direct(const call &work, const operand &data);

/// The same elements in a form that is direct. On one device they are then read where they are, and
/// otherwise from a copy.
operand resolved(call &work, operand data);

/// The elements of `source` at valid `indices`, in the same way. Both are direct.
operand gathered(call &work, const operand &indices, const operand &source);

/// Writes `values` to any writable operand.
void write_through(call &work, const operand &values, const operand &to);

/// The elements of several operands in turn, as one stored operand. Those that are in buffers are
/// not copied. There is at least one.
operand end_to_end(call &work, const std::vector<operand> &parts);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/map/indirect.ipp>
#endif

#endif
