// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EQUAL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EQUAL_HPP

#include <boost/compute/distributed/mismatch.hpp>

namespace boost::compute::distributed {

namespace detail {

struct equal_algorithm
{
    static constexpr const char *name = "equal";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, first2, [last2,] [predicate,] [into,] queue)");

    template<class Iterator, class... Rest>
    static pending_search run(call &work, const input<Iterator> &in, Rest &...rest)
    {
        const auto compare = [&](const auto &other, const auto &same) {
            const bool comparable = in.size() == other.size();
            const index size = comparable ? in.size() : 0;
            // No position is found in empty inputs, so ranges of different sizes give false.
            return pending_search{{in.data.slice(0, size), other.data.slice(0, size)},
                                  detail::differing(in, other, same),
                                  !comparable};
        };
        return with_second_range<value_t<Iterator>>(work, in.size(), compare, rest...);
    }
};

} // namespace detail

/// `equal(first, last, first2, [last2,] [predicate,] queue)` returns whether the two inputs have
/// the same elements. Two ranges of different sizes do not. With `into(scalar)` before the
/// queue, it writes that there.
inline constexpr detail::front_end<detail::equal_algorithm> equal{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::equal_algorithm> equal_async{};

} // namespace boost::compute::distributed

#endif
