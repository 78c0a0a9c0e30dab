// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_SET_ALGORITHM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_SET_ALGORITHM_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/primitives/merge/sets.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed::detail {

template<set_operation Wanted>
struct set_algorithm
{
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first1, last1, first2, last2, result, [compare,] queue)");

    template<class Iterator, class... Rest>
    static auto run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        const auto write = [&](const auto &in, destination &to) {
            combine_sets(work, in.left, in.right, in.before, Wanted, &to);
        };
        return detail::write_from_ordered_inputs(work, write, left, rest...);
    }
};

} // namespace boost::compute::distributed::detail

#endif
