// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_NEXT_PERMUTATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_NEXT_PERMUTATION_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>

namespace boost::compute::distributed {

namespace detail {

template<class Iterator>
bool advance_permutation(call &work, const input<Iterator> &range, const callable &before)
{
    if (range.size() < 2) {
        return false;
    }
    // Only the elements from the last rise on change.
    const index pairs = range.size() - 1;
    const index rise = find_last(work, {range.data.slice(0, pairs), range.data.from(1)}, before);
    const index begin = rise != pairs ? rise : 0;
    const input<Iterator> tail{range.at(begin), range.data.from(begin)};
    auto out = as_output(work, tail);
    operand turned = resolved(work, reversed(tail.data));
    if (rise != pairs) {
        turned = copy_to_devices(work, turned);
        const index end = turned.size - 1;
        callable is_greater = before;
        is_greater.expression = before.on(
            add_element(work, is_greater, *turned.element, read_elements(work, turned, {end})),
            "$0");
        const index at = std::min(find_first(work, {turned.slice(0, end)}, is_greater), end - 1);
        turned = end_to_end(work, {turned.slice(at, 1), turned.slice(0, at), turned.from(end),
                                   turned.slice(at + 1, end - at - 1)});
    }
    map(work, turned, out.target());
    out.finish();
    return rise != pairs;
}

struct next_permutation_algorithm
{
    static constexpr const char *name = "next_permutation";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [compare,] queue)");

    template<class Iterator, class Compare = default_order>
    static bool run(call &work, const input<Iterator> &range, const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        return detail::advance_permutation(work, range, erase_order<key, key>(compare));
    }
};

} // namespace detail

/// `next_permutation(first, last, [compare,] queue)` rearranges the elements into the next order in
/// a dictionary of all orders. After the last it makes the first, and returns false.
inline constexpr detail::front_end<detail::next_permutation_algorithm> next_permutation{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::next_permutation_algorithm>
    next_permutation_async{};

} // namespace boost::compute::distributed

#endif
