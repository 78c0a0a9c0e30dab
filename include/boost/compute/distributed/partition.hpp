// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PARTITION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PARTITION_HPP

#include <boost/compute/distributed/stable_partition.hpp>

namespace boost::compute::distributed {

namespace detail {

struct partition_algorithm : stable_partition_algorithm
{
    static constexpr const char *name = "partition";
};

} // namespace detail

/// `partition(first, last, predicate, queue)` is `stable_partition` with no promise about the order
/// within either side.
inline constexpr detail::front_end<detail::partition_algorithm> partition{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::partition_algorithm> partition_async{};

} // namespace boost::compute::distributed

#endif
