// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FIND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FIND_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct find_algorithm
{
    static constexpr const char *name = "find";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, queue)");

    template<class Iterator, class Value>
    static Iterator run(call &work, const input<Iterator> &in, const Value &value)
    {
        return in.at(find_first(work, {in.data}, equals<value_t<Iterator>>(value)));
    }
};

} // namespace detail

/// `find(first, last, value, queue)` returns the first element that equals `value`, or `last`.
inline constexpr detail::front_end<detail::find_algorithm> find{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::find_algorithm> find_async{};

} // namespace boost::compute::distributed

#endif
