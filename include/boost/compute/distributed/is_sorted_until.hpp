// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_IS_SORTED_UNTIL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_IS_SORTED_UNTIL_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>

namespace boost::compute::distributed {

namespace detail {

template<class Iterator, class Compare>
index sorted_length(call &work, const input<Iterator> &in, const Compare &compare)
{
    using element = value_t<Iterator>;
    const index fall =
        find_neighbours(work, in.data, swapped(erase_order<element, element>(compare)));
    return std::min(fall + 1, in.size());
}

struct is_sorted_until_algorithm
{
    static constexpr const char *name = "is_sorted_until";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = default_order>
    static Iterator run(call &work, const input<Iterator> &in, const Compare &compare = {})
    {
        return in.at(sorted_length(work, in, compare));
    }
};

} // namespace detail

/// `is_sorted_until(first, last, [compare,] queue)` returns the first element that is less than the
/// one before, or `last`.
inline constexpr detail::front_end<detail::is_sorted_until_algorithm> is_sorted_until{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::is_sorted_until_algorithm> is_sorted_until_async{};

} // namespace boost::compute::distributed

#endif
