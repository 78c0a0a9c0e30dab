// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_LEXICOGRAPHICAL_COMPARE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_LEXICOGRAPHICAL_COMPARE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct lexicographical_compare_algorithm
{
    static constexpr const char *name = "lexicographical_compare";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, [compare,] queue)");

    template<class Iterator, class... Rest>
    static bool run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        const auto in = detail::ordered_inputs_of(work, left, rest...);
        return is_lexicographically_less(work, in.left, in.right, in.before);
    }
};

} // namespace detail

/// `lexicographical_compare(first1, last1, first2, last2, [compare,] queue)` returns whether the
/// first range comes before the second in the order of a dictionary.
inline constexpr detail::front_end<detail::lexicographical_compare_algorithm>
    lexicographical_compare{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::lexicographical_compare_algorithm>
    lexicographical_compare_async{};

} // namespace boost::compute::distributed

#endif
