// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_COMPACT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_COMPACT_HPP

#include <boost/compute/distributed/detail/primitives/scan/scan_job.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>

// Filters and reductions by key: scans whose output size depends on the data.

namespace boost::compute::distributed::detail {

/// Writes the job's heads, and with values the fold of each one's run. Afterwards the outputs'
/// `data` is what was written. If one is too short, nothing is.
void compact(call &work, scan_job job, destination &keys_out, destination *values_out = nullptr);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/scan/compact.ipp>
#endif

#endif
