// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_BINARY_SEARCH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_BINARY_SEARCH_HPP

#include <boost/compute/distributed/equal_range.hpp>

#include <vector>

namespace boost::compute::distributed {

namespace detail {

struct binary_search_algorithm
{
    static constexpr const char *name = "binary_search";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, [compare,] queue)");

    template<class Iterator, class Value, class Compare = default_order>
    static bool run(call &work, const input<Iterator> &keys, const Value &value,
                    const Compare &compare = {})
    {
        const std::vector<index> bounds = detail::both_bounds(work, keys, value, compare);
        return bounds[0] != bounds[1];
    }
};

} // namespace detail

/// `binary_search(first, last, value, [compare,] queue)` returns whether a sorted range has an
/// element that is equivalent to `value`.
inline constexpr detail::front_end<detail::binary_search_algorithm> binary_search{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::binary_search_algorithm> binary_search_async{};

} // namespace boost::compute::distributed

#endif
