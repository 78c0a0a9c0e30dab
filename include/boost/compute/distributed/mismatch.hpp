// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MISMATCH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MISMATCH_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>
#include <iterator>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// Calls `compare(second input, predicate)`. The second input is a range, two iterators, or one
/// that is as long as the first.
template<class Element, class Compare, class Second, class... Rest>
auto with_second_range(call &work, index size, const Compare &compare, Second &second,
                       Rest &...rest)
{
    const auto finish = [&](const auto &other, const auto &...predicate) {
        if constexpr (sizeof...(predicate) == 0) {
            return compare(other, bc::equal_to<Element>());
        } else {
            return compare(other, predicate...);
        }
    };
    if constexpr ((is_iterator<Rest> || ...)) {
        return [&](const auto &last, const auto &...predicate) {
            return finish(detail::input_between(work, second, last), predicate...);
        }(rest...);
    } else if constexpr (is_range<Second>) {
        return finish(detail::make_input(work, second), rest...);
    } else {
        return finish(input<iterator_t<Second>>{second, detail::second_input(work, second, size)},
                      rest...);
    }
}

/// The test for the positions at which two inputs differ.
template<class A, class B, class Predicate>
callable differing(const input<A> &, const input<B> &, const Predicate &same)
{
    return negated(erase_test<value_t<A>, value_t<B>>(same));
}

struct mismatch_algorithm
{
    static constexpr const char *name = "mismatch";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, first2, [last2,] [predicate,] queue)");

    template<class Iterator, class... Rest>
    static auto run(call &work, const input<Iterator> &in, Rest &...rest)
    {
        const auto compare = [&](const auto &other, const auto &same) {
            const index size = std::min(in.size(), other.size());
            const index at = find_first(work, {in.data.slice(0, size), other.data.slice(0, size)},
                                        detail::differing(in, other, same));
            return std::make_pair(in.at(at), other.at(at));
        };
        return with_second_range<value_t<Iterator>>(work, in.size(), compare, rest...);
    }
};

} // namespace detail

/// `mismatch(first, last, first2, [last2,] [predicate,] queue)` returns the pair of iterators at
/// which the two inputs first differ or the shorter ends.
inline constexpr detail::front_end<detail::mismatch_algorithm> mismatch{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::mismatch_algorithm> mismatch_async{};

} // namespace boost::compute::distributed

#endif
