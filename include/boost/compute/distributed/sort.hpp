// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SORT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SORT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct sort_algorithm
{
    static constexpr const char *name = "sort";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = default_order>
    static void run(call &work, const input<Iterator> &keys, const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        auto out = detail::as_output(work, keys);
        const operand sorted = changeable(work, keys.data);
        sort_columns(work, {sorted}, erase_order<key, key>(compare));
        detail::finish_in_place(out, sorted);
    }
};

} // namespace detail

/// `sort(first, last, [compare,] queue)` sorts a range in place; a vector keeps its layout.
/// `compare` is `<` unless given, and lexicographic on pairs and tuples. Numbers that are compared
/// by plain `<` or `>` get a radix sort, and all else a merge sort. If `compare` is not a strict
/// weak order, or a key is NaN, the result is some permutation of the input. Needs scratch memory
/// for about one copy of the range, and for a second copy of any elements that are not on their
/// device yet.
inline constexpr detail::front_end<detail::sort_algorithm> sort{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::sort_algorithm> sort_async{};

} // namespace boost::compute::distributed

#endif
