// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_FURTHER_RANGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_FURTHER_RANGE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>

#include <type_traits>

namespace boost::compute::distributed::detail {

/// For a second input with a length of its own, which is a range or two iterators at the start of
/// the arguments. Returns `next(input, the other arguments...)`.
template<class Next, class First, class Second, class... Rest>
auto with_further_range(call &work, const Next &next, First &first, Second &second, Rest &...rest)
{
    if constexpr (begins_with_range<First, std::remove_const_t<Second>>) {
        return next(detail::make_input(work, first), second, rest...);
    } else {
        return next(detail::input_between(work, first, second), rest...);
    }
}

/// The same where nothing need follow.
template<class Next, class Range>
auto with_further_range(call &work, const Next &next, Range &range)
{
    return next(detail::make_input(work, range));
}

} // namespace boost::compute::distributed::detail

#endif
