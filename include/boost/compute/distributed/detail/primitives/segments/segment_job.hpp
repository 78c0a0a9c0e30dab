// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_JOB_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_JOB_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <boost/optional.hpp>

namespace boost::compute::distributed::detail {

struct segment_job
{
    operand values;
    /// They have not been checked.
    operand offsets;
    callable op;
    /// It goes before each segment's values, and makes a scan exclusive.
    boost::optional<bytes> seed;
};

} // namespace boost::compute::distributed::detail

#endif
