// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TOP_K_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TOP_K_BY_KEY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/sort/select.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct top_k_by_key_algorithm
{
    static constexpr const char *name = "top_k_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, values, count, keys_result, values_result, [compare,] queue)");

    template<class Iterator, class Values, class Count, class KeysResult, class ValuesResult,
             class Compare = default_order>
    static auto run(call &work, const input<Iterator> &keys, Values &values, const Count &count,
                    KeysResult &keys_result, ValuesResult &values_result,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        const index size = std::min(checked_count(name, "count", count), keys.size());
        output<KeysResult, key> keys_out(work, keys_result);
        output<ValuesResult, element_t<Values>> values_out(work, values_result);
        const operand rows = zipped(type_of<std::pair<key, element_t<Values>>>(),
                                    {keys.data, detail::second_input(work, values, keys.size())});
        keys_out.target().check(work, size);
        values_out.target().check(work, size);
        map_both(work,
                 select_first(work, rows, true, swapped(erase_order<key, key>(compare)), size),
                 keys_out.target(), values_out.target());
        auto keys_end = keys_out.finish();
        return std::make_pair(std::move(keys_end), values_out.finish());
    }
};

} // namespace detail

/// `top_k_by_key(first, last, values, count, keys_result, values_result, [compare,] queue)` is
/// `top_k` of the keys, and writes the value of each. Returns the ends of the two outputs.
inline constexpr detail::front_end<detail::top_k_by_key_algorithm> top_k_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::top_k_by_key_algorithm> top_k_by_key_async{};

} // namespace boost::compute::distributed

#endif
