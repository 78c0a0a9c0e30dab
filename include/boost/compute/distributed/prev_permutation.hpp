// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PREV_PERMUTATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PREV_PERMUTATION_HPP

#include <boost/compute/distributed/next_permutation.hpp>

namespace boost::compute::distributed {

namespace detail {

struct prev_permutation_algorithm
{
    static constexpr const char *name = "prev_permutation";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = default_order>
    static bool run(call &work, const input<Iterator> &range, const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        return detail::advance_permutation(work, range, swapped(erase_order<key, key>(compare)));
    }
};

} // namespace detail

/// `prev_permutation(first, last, [compare,] queue)` undoes `next_permutation`. Before the first
/// order it makes the last, and returns false.
inline constexpr detail::front_end<detail::prev_permutation_algorithm> prev_permutation{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::prev_permutation_algorithm>
    prev_permutation_async{};

} // namespace boost::compute::distributed

#endif
