// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_HPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

namespace boost::compute::distributed::detail {

/// Which elements of two sorted inputs to keep. The values are those of sets.cl.hpp.
enum class set_operation : cl_uint
{
    left_only = 2,
    right_only = 4,
    not_both = 6,
    both = 8,
    either = 14
};

/// Returns the number of results, and writes them unless `to` is null. The inputs have one element
/// type.
index combine_sets(call &work, operand left, operand right, const callable &before,
                   set_operation wanted, destination *to);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/merge/sets.ipp>
#endif

#endif
