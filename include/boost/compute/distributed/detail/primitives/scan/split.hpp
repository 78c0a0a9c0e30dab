// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SPLIT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SPLIT_HPP

#include <boost/compute/distributed/detail/primitives/scan/scan_job.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

namespace boost::compute::distributed::detail {

// Filters that keep both sides. Their jobs have only keys.

/// Writes the heads to one output, and the other keys to another.
void compact_both(call &work, scan_job job, destination &heads, destination &others);

/// Writes the heads and then the other keys to `out`, and returns the number of heads.
index move_heads_first(call &work, scan_job job, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/scan/split.ipp>
#endif

#endif
