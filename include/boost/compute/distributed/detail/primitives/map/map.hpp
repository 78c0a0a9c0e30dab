// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <vector>

// The map primitive computes position i of an output from position i of an input.

namespace boost::compute::distributed::detail {

/// Whether a CPU should store `bytes` past its caches, which saves reading what it overwrites.
bool wants_nontemporal_stores(const tuning &tuned, index bytes, overlap with_input);

/// Whether a copy is better left to the runtime's transfers than to a kernel. PoCL copies buffers
/// on one thread, so a large copy within a CPU is not.
bool is_plain_transfer(const call &work, const operand &from, const operand &to);

/// Writes `from` to `to` with kernels, each of `shares` on its device queue.
void map_shares(call &work, const operand &from, const operand &to, const layout &shares,
                overlap shared = overlap::none);

/// Work for the map kernel on one device queue.
struct map_step
{
    operand from;
    operand to;
    std::size_t queue_index;
};

/// Does the steps, whose functions may capture different buffers. If no data has to move, all
/// device queues work at once.
void map_steps(call &work, const std::vector<map_step> &steps);

/// A copy of `from` on the devices, with each element where it was if it was on one.
operand copy_to_devices(call &work, const operand &from);

/// A copy of `from` in scratch memory, with each element where it was.
operand materialise(call &work, const operand &from);

/// `from` in a form that may be read more than once.
operand without_effects(call &work, const operand &from);

/// `from` in a form that writing to `to` leaves alone.
operand apart_from(call &work, const operand &from, const operand &to);

/// `from` as plain buffers on the devices, which writing to `to` leaves alone.
operand in_buffers_apart_from(call &work, const operand &from, const operand &to);

/// Writes all of `from` to `to`, as if it read everything first.
void map(call &work, const operand &from, destination &to);

void map(call &work, const operand &from, const operand &to);

/// Writes two columns of one size to two outputs, in one pass.
void map_both(call &work, std::vector<operand> columns, destination &first, destination &second);

/// Gathers the elements at `positions` into a contiguous array.
bytes read_elements(call &work, const operand &from, const std::vector<index> &positions);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/map/map.ipp>
#endif

#endif
