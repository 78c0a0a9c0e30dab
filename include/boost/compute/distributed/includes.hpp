// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INCLUDES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INCLUDES_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/primitives/merge/sets.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct includes_algorithm
{
    static constexpr const char *name = "includes";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, [compare,] queue)");

    template<class Iterator, class... Rest>
    static bool run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        const auto in = detail::ordered_inputs_of(work, left, rest...);
        return in.right.size <= in.left.size &&
               combine_sets(work, in.left, in.right, in.before, set_operation::right_only,
                            nullptr) == 0;
    }
};

} // namespace detail

/// `includes(first1, last1, first2, last2, [compare,] queue)` returns whether the first of two
/// sorted ranges has each element of the second, at least as often.
inline constexpr detail::front_end<detail::includes_algorithm> includes{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::includes_algorithm> includes_async{};

} // namespace boost::compute::distributed

#endif
