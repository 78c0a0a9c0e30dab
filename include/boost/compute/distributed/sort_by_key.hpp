// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SORT_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SORT_BY_KEY_HPP

#include <boost/compute/distributed/sort.hpp>

namespace boost::compute::distributed {

namespace detail {

struct sort_by_key_algorithm
{
    static constexpr const char *name = "sort_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, values, [compare,] queue)");

    template<class Iterator, class Values, class Compare = default_order>
    static void run(call &work, const input<Iterator> &keys, Values &values,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        const operand moved = changeable(work, detail::second_input(work, values, keys.size()));
        const operand sorted = changeable(work, keys.data);
        auto keys_out = detail::as_output(work, keys);
        output<Values, element_t<Values>> values_out(work, values);
        sort_columns(work, {sorted, moved}, erase_order<key, key>(compare));
        detail::finish_in_place(keys_out, sorted);
        detail::finish_in_place(values_out, moved);
    }
};

} // namespace detail

/// `sort_by_key(keys_first, keys_last, values, [compare,] queue)` sorts the keys as `sort` does,
/// and moves each value with its key. The values may be laid out unlike the keys, but must not
/// overlap them.
inline constexpr detail::front_end<detail::sort_by_key_algorithm> sort_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::sort_by_key_algorithm> sort_by_key_async{};

} // namespace boost::compute::distributed

#endif
