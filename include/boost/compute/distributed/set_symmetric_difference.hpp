// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SET_SYMMETRIC_DIFFERENCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SET_SYMMETRIC_DIFFERENCE_HPP

#include <boost/compute/distributed/detail/algorithm/set_algorithm.hpp>

namespace boost::compute::distributed {

namespace detail {

struct set_symmetric_difference_algorithm : set_algorithm<set_operation::not_both>
{
    static constexpr const char *name = "set_symmetric_difference";
};

} // namespace detail

/// `set_symmetric_difference(first1, last1, first2, last2, result, [compare,] queue)` writes, in
/// order, the elements that are in just one of two sorted ranges. Of m and n equivalent ones it
/// takes the last |m - n| of the range that has more. Returns the end of the output.
inline constexpr detail::front_end<detail::set_symmetric_difference_algorithm>
    set_symmetric_difference{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::set_symmetric_difference_algorithm>
    set_symmetric_difference_async{};

} // namespace boost::compute::distributed

#endif
