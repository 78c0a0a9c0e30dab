// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ADJACENT_FIND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ADJACENT_FIND_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct adjacent_find_algorithm
{
    static constexpr const char *name = "adjacent_find";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [predicate,] queue)");

    template<class Iterator, class Predicate = bc::equal_to<value_t<Iterator>>>
    static Iterator run(call &work, const input<Iterator> &in, const Predicate &predicate = {})
    {
        using element = value_t<Iterator>;
        return in.at(find_neighbours(work, in.data, erase_test<element, element>(predicate)));
    }
};

} // namespace detail

/// `adjacent_find(first, last, [predicate,] queue)` returns the first element for which
/// `predicate(element, next)` holds, or `last`. `predicate` is equality unless given.
inline constexpr detail::front_end<detail::adjacent_find_algorithm> adjacent_find{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::adjacent_find_algorithm> adjacent_find_async{};

} // namespace boost::compute::distributed

#endif
