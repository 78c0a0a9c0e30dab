// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEARCH_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEARCH_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/further_range.hpp>
#include <boost/compute/distributed/detail/primitives/search/pattern.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

template<class Iterator, class... Pattern>
Iterator find_occurrence(call &work, occurrence wanted, const input<Iterator> &text,
                         Pattern &...given)
{
    const auto find = [&](const auto &pattern) {
        using element = typename std::decay_t<decltype(pattern)>::value_type;
        const type &common = type_of<std::common_type_t<value_t<Iterator>, element>>();
        return pattern.size() != 0           ? find_pattern(work, converted(common, text.data),
                                                            converted(common, pattern.data), wanted)
               : wanted == occurrence::first ? 0
                                             : text.size();
    };
    return text.at(detail::with_further_range(work, find, given...));
}

struct search_algorithm
{
    static constexpr const char *name = "search";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, queue)");

    template<class Iterator, class... Pattern>
    static Iterator run(call &work, const input<Iterator> &text, Pattern &...pattern)
    {
        return detail::find_occurrence(work, occurrence::first, text, pattern...);
    }
};

} // namespace detail

/// `search(first1, last1, first2, last2, queue)` returns where the second range first occurs in the
/// first, or `last1`. An empty one occurs at `first1`.
inline constexpr detail::front_end<detail::search_algorithm> search{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::search_algorithm> search_async{};

} // namespace boost::compute::distributed

#endif
