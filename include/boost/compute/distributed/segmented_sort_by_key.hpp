// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_SORT_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_SORT_BY_KEY_HPP

#include <boost/compute/distributed/segmented_sort.hpp>

namespace boost::compute::distributed {

namespace detail {

struct segmented_sort_by_key_algorithm
{
    static constexpr const char *name = "segmented_sort_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, values, offsets, [compare,] queue)");

    template<class Iterator, class Values, class Offsets, class Compare = default_order>
    static void run(call &work, const input<Iterator> &keys, Values &values, Offsets &offsets,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        const operand moved = changeable(work, detail::second_input(work, values, keys.size()));
        const operand sorted = changeable(work, keys.data);
        auto keys_out = detail::as_output(work, keys);
        output<Values, element_t<Values>> values_out(work, values);
        sort_segments(work, {sorted, moved}, detail::offsets_input(work, offsets),
                      erase_order<key, key>(compare));
        detail::finish_in_place(keys_out, sorted);
        detail::finish_in_place(values_out, moved);
    }
};

} // namespace detail

/// `segmented_sort_by_key(keys_first, keys_last, values, offsets, [compare,] queue)` sorts the keys
/// as `segmented_sort` does, and moves each value with its key.
inline constexpr detail::front_end<detail::segmented_sort_by_key_algorithm> segmented_sort_by_key{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::segmented_sort_by_key_algorithm>
    segmented_sort_by_key_async{};

} // namespace boost::compute::distributed

#endif
