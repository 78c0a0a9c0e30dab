// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MERGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MERGE_HPP

#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct merge_algorithm
{
    static constexpr const char *name = "merge";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first1, last1, first2, last2, result, [compare,] queue)");

    template<class Iterator, class... Rest>
    static auto run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        const auto write = [&](const auto &in, destination &to) {
            merge_sorted(work, {in.left}, {in.right}, in.before, {&to});
        };
        return detail::write_from_ordered_inputs(work, write, left, rest...);
    }
};

} // namespace detail

/// `merge(first1, last1, first2, last2, result, [compare,] queue)` writes the elements of two
/// sorted ranges in order, compared in their common type. Of equivalent ones, the first range's
/// come first. The output may overlap the inputs. If these are not sorted by `compare`, it is some
/// permutation of them. Returns the end of the output.
inline constexpr detail::front_end<detail::merge_algorithm> merge{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::merge_algorithm> merge_async{};

} // namespace boost::compute::distributed

#endif
