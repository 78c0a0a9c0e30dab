// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MERGE_BY_KEY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MERGE_BY_KEY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/two_ranges.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct merge_by_key_algorithm
{
    static constexpr const char *name = "merge_by_key";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first1, last1, first2, last2, values1, values2, "
                                           "keys_result, values_result, [compare,] queue)");

    template<class Iterator, class... Rest>
    static auto run(call &work, const input<Iterator> &left, Rest &...rest)
    {
        return detail::with_further_range(
            work,
            [&](const auto &right, auto &...more) { return join(work, left, right, more...); },
            rest...);
    }

    template<class Left, class Right, class Values1, class Values2, class KeysResult,
             class ValuesResult, class Compare = default_order>
    static auto join(call &work, const input<Left> &left, const input<Right> &right,
                     Values1 &values1, Values2 &values2, KeysResult &keys_result,
                     ValuesResult &values_result, const Compare &compare = {})
    {
        using value = std::common_type_t<element_t<Values1>, element_t<Values2>>;
        const auto keys = detail::order_inputs(left, right, compare);
        output<KeysResult, typename decltype(keys)::key> keys_out(work, keys_result);
        output<ValuesResult, value> values_out(work, values_result);
        const operand first =
            converted(stored_type_of<value>(), detail::second_input(work, values1, left.size()));
        const operand second =
            converted(stored_type_of<value>(), detail::second_input(work, values2, right.size()));
        merge_sorted(work, {keys.left, first}, {keys.right, second}, keys.before,
                     {&keys_out.target(), &values_out.target()});
        auto keys_end = keys_out.finish();
        return std::make_pair(std::move(keys_end), values_out.finish());
    }
};

} // namespace detail

/// `merge_by_key(first1, last1, first2, last2, values1, values2, keys_result, values_result,
/// [compare,] queue)` merges two sorted ranges of keys as `merge` does, and moves each value with
/// its key. Returns the ends of the two outputs.
inline constexpr detail::front_end<detail::merge_by_key_algorithm> merge_by_key{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::merge_by_key_algorithm> merge_by_key_async{};

} // namespace boost::compute::distributed

#endif
