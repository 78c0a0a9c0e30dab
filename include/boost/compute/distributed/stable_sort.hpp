// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_STABLE_SORT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_STABLE_SORT_HPP

#include <boost/compute/distributed/sort.hpp>

namespace boost::compute::distributed {

namespace detail {

struct stable_sort_algorithm : sort_algorithm
{
    static constexpr const char *name = "stable_sort";
};

} // namespace detail

/// `stable_sort(first, last, [compare,] queue)` is `sort`, and keeps equivalent elements in their
/// order. -0.0 and +0.0 are equivalent under `<` and `>`, and keep their signs.
inline constexpr detail::front_end<detail::stable_sort_algorithm> stable_sort{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::stable_sort_algorithm> stable_sort_async{};

} // namespace boost::compute::distributed

#endif
