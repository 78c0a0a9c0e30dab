// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_LOWER_BOUND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_LOWER_BOUND_HPP

#include <boost/compute/distributed/detail/algorithm/further_range.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/search/search.hpp>
#include <boost/compute/distributed/into.hpp>

#include <memory>
#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

/// A number keeps its type, so that 2.5 falls between 2 and 3. A reference to an element of a
/// vector becomes a key.
template<class Key, class Value>
using needle_t =
    std::conditional_t<std::is_class_v<Value> && std::is_convertible_v<const Value &, Key>, Key,
                       Value>;

template<bound Side>
struct bound_algorithm
{
    static constexpr const char *name = Side == bound::lower ? "lower_bound" : "upper_bound";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, value, [compare,] queue) or "
        "(first, last, values_first, values_last, result, [compare,] queue)");

    template<class Iterator, class Sought, class... Rest>
    static auto run(call &work, const input<Iterator> &keys, Sought &sought, Rest &...rest)
    {
        if constexpr (is_range<Sought> || is_iterator<Sought>) {
            return detail::with_further_range(
                work,
                [&](const auto &needles, auto &...more) {
                    return all(work, keys, needles, more...);
                },
                sought, rest...);
        } else {
            return one(work, keys, sought, rest...);
        }
    }

    template<class Key, class Needle, class Compare>
    static callable erase_for(const Compare &compare)
    {
        if constexpr (Side == bound::lower) {
            return erase_order<Key, Needle>(compare);
        } else {
            return erase_order<Needle, Key>(compare);
        }
    }

    template<class Iterator, class Value, class Compare = default_order>
    static Iterator one(call &work, const input<Iterator> &keys, const Value &value,
                        const Compare &compare = {})
    {
        using needle = needle_t<value_t<Iterator>, Value>;
        const callable before = erase_for<value_t<Iterator>, needle>(compare);
        return keys.at(searcher(work, before, Side)
                           .find_few({keys.data}, host_copy(work, type_of<needle>(),
                                                            to_bytes<needle>(value)))[0]);
    }

    template<class Iterator, class Needles, class Output, class Compare = default_order>
    static auto all(call &work, const input<Iterator> &keys, const input<Needles> &needles,
                    Output &result, const Compare &compare = {})
    {
        output<Output, index> out(work, result);
        const callable before = erase_for<value_t<Iterator>, value_t<Needles>>(compare);
        searcher(work, before, Side).find_all(keys.data, needles.data, out.target());
        return out.finish();
    }
};

} // namespace detail

/// `lower_bound(first, last, value, [compare,] queue)` returns the first element of a sorted range
/// for which `compare(element, value)` is false, or `last`. `compare` is `<` unless given.
///
/// `lower_bound(first, last, values_first, values_last, result, [compare,] queue)` writes that
/// element's index for each of the values, and returns the end of the output. It throws
/// `std::length_error` if the output's integer type cannot hold `last - first`.
inline constexpr detail::front_end<detail::bound_algorithm<detail::bound::lower>> lower_bound{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::bound_algorithm<detail::bound::lower>>
    lower_bound_async{};

} // namespace boost::compute::distributed

#endif
