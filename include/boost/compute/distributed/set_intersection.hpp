// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SET_INTERSECTION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SET_INTERSECTION_HPP

#include <boost/compute/distributed/detail/algorithm/set_algorithm.hpp>

namespace boost::compute::distributed {

namespace detail {

struct set_intersection_algorithm : set_algorithm<set_operation::both>
{
    static constexpr const char *name = "set_intersection";
};

} // namespace detail

/// `set_intersection(first1, last1, first2, last2, result, [compare,] queue)` writes, in order, the
/// elements that are in both of two sorted ranges. Of m and n equivalent ones it takes the first
/// min(m, n) of the first range. Returns the end of the output.
inline constexpr detail::front_end<detail::set_intersection_algorithm> set_intersection{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::set_intersection_algorithm>
    set_intersection_async{};

} // namespace boost::compute::distributed

#endif
