// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SET_DIFFERENCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SET_DIFFERENCE_HPP

#include <boost/compute/distributed/detail/algorithm/set_algorithm.hpp>

namespace boost::compute::distributed {

namespace detail {

struct set_difference_algorithm : set_algorithm<set_operation::left_only>
{
    static constexpr const char *name = "set_difference";
};

} // namespace detail

/// `set_difference(first1, last1, first2, last2, result, [compare,] queue)` writes, in order, the
/// elements that are in the first of two sorted ranges but not in the second. Of m and n equivalent
/// ones it takes the last m - n of the first range. Returns the end of the output.
inline constexpr detail::front_end<detail::set_difference_algorithm> set_difference{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::set_difference_algorithm> set_difference_async{};

} // namespace boost::compute::distributed

#endif
