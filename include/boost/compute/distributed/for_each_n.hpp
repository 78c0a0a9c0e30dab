// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_N_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FOR_EACH_N_HPP

#include <boost/compute/distributed/for_each.hpp>

namespace boost::compute::distributed {

namespace detail {

struct for_each_n_algorithm : for_each_algorithm
{
    static constexpr const char *name = "for_each_n";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, count, function, queue)");
    static constexpr bool counted = true;
};

} // namespace detail

/// `for_each_n(first, count, function, queue)` is `for_each` of `count` elements. Returns
/// `function`.
inline constexpr detail::front_end<detail::for_each_n_algorithm> for_each_n{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::for_each_n_algorithm> for_each_n_async{};

} // namespace boost::compute::distributed

#endif
