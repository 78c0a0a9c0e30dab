// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_IS_SORTED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_IS_SORTED_HPP

#include <boost/compute/distributed/is_sorted_until.hpp>

namespace boost::compute::distributed {

namespace detail {

struct is_sorted_algorithm
{
    static constexpr const char *name = "is_sorted";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = bc::less<value_t<Iterator>>>
    static bool run(call &work, const input<Iterator> &in, const Compare &compare = {})
    {
        return detail::sorted_length(work, in, compare) == in.size();
    }
};

} // namespace detail

/// `is_sorted(first, last, [compare,] queue)` returns whether no element is less than the one
/// before.
inline constexpr detail::front_end<detail::is_sorted_algorithm> is_sorted{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::is_sorted_algorithm> is_sorted_async{};

} // namespace boost::compute::distributed

#endif
