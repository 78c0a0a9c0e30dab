// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EQUAL_RANGE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EQUAL_RANGE_HPP

#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/lower_bound.hpp>

#include <utility>
#include <vector>

namespace boost::compute::distributed {

namespace detail {

/// The lower and the upper bound, from one launch: the needles are 0 and 1, and choose the test.
template<class Iterator, class Value, class Compare>
std::vector<index> both_bounds(call &work, const input<Iterator> &keys, const Value &value,
                               const Compare &compare)
{
    using key = value_t<Iterator>;
    using needle = needle_t<key, Value>;
    callable is_left;
    const term<needle> sought(
        add_element(work, is_left, type_of<needle>(), to_bytes<needle>(value)));
    is_left.expression = "($1 == 0 ? " + print_order(is_left, compare, term<key>("$0"), sought);
    is_left.expression += " : !" + print_order(is_left, compare, sought, term<key>("$0")) + ")";
    return searcher(work, is_left, bound::lower).find_few({keys.data}, positions().slice(0, 2));
}

struct equal_range_algorithm
{
    static constexpr const char *name = "equal_range";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, [compare,] queue)");

    template<class Iterator, class Value, class Compare = default_order>
    static std::pair<Iterator, Iterator> run(call &work, const input<Iterator> &keys,
                                             const Value &value, const Compare &compare = {})
    {
        const std::vector<index> bounds = detail::both_bounds(work, keys, value, compare);
        return {keys.at(bounds[0]), keys.at(bounds[1])};
    }
};

} // namespace detail

/// `equal_range(first, last, value, [compare,] queue)` returns the pair of `lower_bound` and
/// `upper_bound`.
inline constexpr detail::front_end<detail::equal_range_algorithm> equal_range{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::equal_range_algorithm> equal_range_async{};

} // namespace boost::compute::distributed

#endif
