// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INPLACE_MERGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INPLACE_MERGE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct inplace_merge_algorithm
{
    static constexpr const char *name = "inplace_merge";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, middle, last, [compare,] queue) or "
                                           "(range, middle, [compare,] queue)");
    static constexpr bool has_middle = true;

    template<class Iterator, class Compare = default_order>
    static void run(call &work, const input<Iterator> &range, index middle,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        auto out = as_output(work, range);
        merge_sorted(work, {range.data.slice(0, middle)}, {range.data.from(middle)},
                     erase_order<key, key>(compare), {&out.target()});
        out.finish();
    }
};

} // namespace detail

/// `inplace_merge(first, middle, last, [compare,] queue)` merges the sorted elements before
/// `middle` with those from there on, stably, through one copy of them in scratch memory. A range
/// and `middle` may stand for the three iterators.
inline constexpr detail::front_end<detail::inplace_merge_algorithm> inplace_merge{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::inplace_merge_algorithm> inplace_merge_async{};

} // namespace boost::compute::distributed

#endif
