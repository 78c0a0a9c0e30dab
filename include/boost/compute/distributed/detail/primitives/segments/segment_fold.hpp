// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_HPP

#include <boost/compute/distributed/detail/primitives/segments/segment_job.hpp>
#include <boost/compute/distributed/detail/range/destination.hpp>
#include <boost/optional.hpp>

namespace boost::compute::distributed::detail {

// Folds and scans of each segment of a range. A graph checks the offsets, and divides the work by
// them, in each run.

/// Writes one fold per segment. The job has a seed.
void fold_segments(call &work, const segment_job &job, destination &out);

/// The same for `rows` segments of one length, which fill `values`.
void fold_rows(call &work, const operand &values, index rows, const callable &op, const bytes &seed,
               destination &out);

/// Writes one result per value. An element that is in no segment gets that of `kept`, if there is
/// such an operand, and is otherwise left alone.
void scan_segments(call &work, const segment_job &job, destination &out,
                   const boost::optional<operand> &kept);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/segments/segment_fold.ipp>
#endif

#endif
