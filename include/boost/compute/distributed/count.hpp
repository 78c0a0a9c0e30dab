// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COUNT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_COUNT_HPP

#include <boost/compute/distributed/count_if.hpp>

#include <cstddef>

namespace boost::compute::distributed {

namespace detail {

struct count_algorithm
{
    static constexpr const char *name = "count";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, [into,] queue)");

    template<class Iterator, class Value>
    static pending_fold<std::size_t> run(call &, const input<Iterator> &in, const Value &value)
    {
        return count_passing(in.data, equals<value_t<Iterator>>(value));
    }
};

} // namespace detail

/// `count(first, last, value, queue)` returns the number of elements that equal `value`. With
/// `into(scalar)` before the queue, it writes that there.
inline constexpr detail::front_end<detail::count_algorithm> count{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::count_algorithm> count_async{};

} // namespace boost::compute::distributed

#endif
