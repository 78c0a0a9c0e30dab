// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COUNT_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_COUNT_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstddef>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

inline pending_fold<std::size_t> count_passing(const operand &data, callable test)
{
    const operand ones = applied(type_of<std::size_t>(), std::move(test), {data});
    return plan_fold<std::size_t>(ones, erase<index, index>(bc::plus<index>()), std::size_t(0));
}

struct count_if_algorithm
{
    static constexpr const char *name = "count_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, [into,] queue)");

    template<class Iterator, class Predicate>
    static pending_fold<std::size_t> run(call &, const input<Iterator> &in,
                                         const Predicate &predicate)
    {
        return count_passing(in.data, erase_test<value_t<Iterator>>(predicate));
    }
};

} // namespace detail

/// `count_if(first, last, predicate, queue)` returns the number of elements that satisfy
/// `predicate`. With `into(scalar)` before the queue, it writes that there.
inline constexpr detail::front_end<detail::count_if_algorithm> count_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::count_if_algorithm> count_if_async{};

} // namespace boost::compute::distributed

#endif
