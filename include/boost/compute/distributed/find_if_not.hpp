// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FIND_IF_NOT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FIND_IF_NOT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct find_if_not_algorithm
{
    static constexpr const char *name = "find_if_not";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, queue)");

    template<class Iterator, class Predicate>
    static Iterator run(call &work, const input<Iterator> &in, const Predicate &predicate)
    {
        return in.at(
            find_first(work, {in.data}, negated(erase_test<value_t<Iterator>>(predicate))));
    }
};

} // namespace detail

/// `find_if_not(first, last, predicate, queue)` returns the first element that fails `predicate`,
/// or `last`.
inline constexpr detail::front_end<detail::find_if_not_algorithm> find_if_not{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::find_if_not_algorithm> find_if_not_async{};

} // namespace boost::compute::distributed

#endif
