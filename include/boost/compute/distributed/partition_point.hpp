// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PARTITION_POINT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PARTITION_POINT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/search/search.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct partition_point_algorithm
{
    static constexpr const char *name = "partition_point";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, predicate, queue)");

    template<class Iterator, class Predicate>
    static Iterator run(call &work, const input<Iterator> &in, const Predicate &predicate)
    {
        const callable is_left = erase_test<value_t<Iterator>>(predicate);
        return in.at(
            searcher(work, is_left, bound::lower).find_few({in.data}, positions().slice(0, 1))[0]);
    }
};

} // namespace detail

/// `partition_point(first, last, predicate, queue)` returns the first element of a partitioned
/// range that fails `predicate`, or `last`. It is a binary search.
inline constexpr detail::front_end<detail::partition_point_algorithm> partition_point{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::partition_point_algorithm> partition_point_async{};

} // namespace boost::compute::distributed

#endif
