// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MINMAX_ELEMENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MINMAX_ELEMENT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct minmax_element_algorithm
{
    static constexpr const char *name = "minmax_element";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = bc::less<value_t<Iterator>>>
    static std::pair<Iterator, Iterator> run(call &work, const input<Iterator> &in,
                                             const Compare &compare = {})
    {
        const auto [least, greatest] =
            extreme_search<value_t<Iterator>, Compare>(work, in.data, compare).find_both();
        return {in.at(least), in.at(greatest)};
    }
};

} // namespace detail

/// `minmax_element(first, last, [compare,] queue)` returns the results of `min_element` and
/// `max_element`, from one pass. So it finds the first greatest element, as Boost.Compute's does,
/// where the standard library's finds the last.
inline constexpr detail::front_end<detail::minmax_element_algorithm> minmax_element{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::minmax_element_algorithm> minmax_element_async{};

} // namespace boost::compute::distributed

#endif
