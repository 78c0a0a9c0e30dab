// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_IS_PERMUTATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_IS_PERMUTATION_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct is_permutation_algorithm
{
    static constexpr const char *name = "is_permutation";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, queue)");

    template<class Iterator, class... Rest>
    static bool run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        auto in = detail::ordered_inputs_of(work, left, rest...);
        if (in.left.size != in.right.size) {
            return false;
        }
        const callable descends = swapped(in.before);
        for (operand *each : {&in.left, &in.right}) {
            // One range is often the sorted form of the other. The search ends early if it is not.
            if (each->has_effects() || find_neighbours(work, *each, descends) != each->size) {
                *each = copy_to_devices(work, *each);
                sort_columns(work, {*each}, in.before);
            }
        }
        const callable same = from_expression(equal_by_parts(*in.left.element, "$0", "$1"));
        return find_first(work, {in.left, in.right}, negated(same)) == in.left.size;
    }
};

} // namespace detail

/// `is_permutation(first1, last1, first2, last2, queue)` returns whether two ranges have the same
/// elements in any order. It sorts a copy of each that is not sorted, so the elements need an
/// order.
inline constexpr detail::front_end<detail::is_permutation_algorithm> is_permutation{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::is_permutation_algorithm> is_permutation_async{};

} // namespace boost::compute::distributed

#endif
