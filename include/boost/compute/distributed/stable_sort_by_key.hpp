// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_STABLE_SORT_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_STABLE_SORT_BY_KEY_HPP

#include <boost/compute/distributed/sort_by_key.hpp>

namespace boost::compute::distributed {

namespace detail {

struct stable_sort_by_key_algorithm : sort_by_key_algorithm
{
    static constexpr const char *name = "stable_sort_by_key";
};

} // namespace detail

/// `stable_sort_by_key(keys_first, keys_last, values, [compare,] queue)` is `sort_by_key`, and
/// keeps equivalent keys, with their values, in their order.
inline constexpr detail::front_end<detail::stable_sort_by_key_algorithm> stable_sort_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::stable_sort_by_key_algorithm>
    stable_sort_by_key_async{};

} // namespace boost::compute::distributed

#endif
