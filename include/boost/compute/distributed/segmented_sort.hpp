// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_SORT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_SORT_HPP

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_sort.hpp>
#include <boost/compute/distributed/segmented_reduce.hpp>

namespace boost::compute::distributed {

namespace detail {

struct segmented_sort_algorithm
{
    static constexpr const char *name = "segmented_sort";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, offsets, [compare,] queue)");

    template<class Iterator, class Offsets, class Compare = default_order>
    static void run(call &work, const input<Iterator> &keys, Offsets &offsets,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        auto out = detail::as_output(work, keys);
        const operand sorted = changeable(work, keys.data);
        sort_segments(work, {sorted}, detail::offsets_input(work, offsets),
                      erase_order<key, key>(compare));
        detail::finish_in_place(out, sorted);
    }
};

} // namespace detail

/// `segmented_sort(first, last, offsets, [compare,] queue)` sorts each segment in place, and keeps
/// equal elements in their order. `offsets` is as for `segmented_reduce`, and `compare` as for
/// `sort`. Long segments need scratch memory for up to two copies of the range.
inline constexpr detail::front_end<detail::segmented_sort_algorithm> segmented_sort{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::segmented_sort_algorithm> segmented_sort_async{};

} // namespace boost::compute::distributed

#endif
