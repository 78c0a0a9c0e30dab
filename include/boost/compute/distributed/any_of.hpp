// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ANY_OF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ANY_OF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct any_of_algorithm
{
    static constexpr const char *name = "any_of";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, [into,] queue)");

    template<class Iterator, class Predicate>
    static pending_search run(call &, const input<Iterator> &in, const Predicate &predicate)
    {
        return {{in.data}, erase_test<value_t<Iterator>>(predicate), true};
    }
};

} // namespace detail

/// `any_of(first, last, predicate, queue)` returns whether some element satisfies `predicate`.
/// With `into(scalar)` before the queue, it writes that there.
inline constexpr detail::front_end<detail::any_of_algorithm> any_of{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::any_of_algorithm> any_of_async{};

} // namespace boost::compute::distributed

#endif
