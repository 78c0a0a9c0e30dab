// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MIN_ELEMENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MIN_ELEMENT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct min_element_algorithm
{
    static constexpr const char *name = "min_element";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = bc::less<value_t<Iterator>>>
    static Iterator run(call &work, const input<Iterator> &in, const Compare &compare = {})
    {
        return in.at(extreme_search<value_t<Iterator>, Compare>(work, in.data, compare)
                         .find(extreme::least));
    }
};

} // namespace detail

/// `min_element(first, last, [compare,] queue)` returns the first of the least elements, or `last`
/// if there are none. Like `std::min_element`, it passes over NaN unless that is the first element,
/// which it then returns.
inline constexpr detail::front_end<detail::min_element_algorithm> min_element{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::min_element_algorithm> min_element_async{};

} // namespace boost::compute::distributed

#endif
