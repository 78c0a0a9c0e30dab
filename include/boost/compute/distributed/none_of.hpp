// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_NONE_OF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_NONE_OF_HPP

#include <boost/compute/distributed/any_of.hpp>

namespace boost::compute::distributed {

namespace detail {

struct none_of_algorithm
{
    static constexpr const char *name = "none_of";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, [into,] queue)");

    template<class Iterator, class Predicate>
    static pending_search run(call &, const input<Iterator> &in, const Predicate &predicate)
    {
        return {{in.data}, erase_test<value_t<Iterator>>(predicate), false};
    }
};

} // namespace detail

/// `none_of(first, last, predicate, queue)` returns whether no element satisfies `predicate`.
/// With `into(scalar)` before the queue, it writes that there.
inline constexpr detail::front_end<detail::none_of_algorithm> none_of{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::none_of_algorithm> none_of_async{};

} // namespace boost::compute::distributed

#endif
