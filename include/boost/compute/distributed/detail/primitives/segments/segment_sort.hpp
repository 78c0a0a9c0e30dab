// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORT_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

/// Sorts each segment as `sort_columns` would. The offsets have not been checked.
void sort_segments(call &work, std::vector<operand> columns, const operand &offsets,
                   const callable &compare);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/segments/segment_sort.ipp>
#endif

#endif
