// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_TWO_RANGES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_TWO_RANGES_HPP

#include <boost/compute/distributed/detail/algorithm/further_range.hpp>
#include <boost/compute/distributed/detail/algorithm/output.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>

#include <type_traits>

namespace boost::compute::distributed::detail {

/// Two inputs as their common type `Key`, and the comparator for that.
template<class Key>
struct ordered_inputs
{
    using key = Key;

    operand left;
    operand right;
    callable before;
};

template<class Left, class Right, class Compare = default_order>
auto order_inputs(const input<Left> &left, const input<Right> &right, const Compare &compare = {})
{
    using key = std::common_type_t<value_t<Left>, value_t<Right>>;
    return ordered_inputs<key>{converted(type_of<key>(), left.data),
                               converted(type_of<key>(), right.data),
                               erase_order<key, key>(compare)};
}

/// For the arguments `first2, last2, [compare]`.
template<class Iterator, class... Rest>
auto ordered_inputs_of(call &work, const input<Iterator> &left, Rest &...rest)
{
    return detail::with_further_range(
        work,
        [&](const auto &right, auto &...compare) {
            return detail::order_inputs(left, right, compare...);
        },
        rest...);
}

/// For the arguments `first2, last2, result, [compare]`. Calls `write(inputs, destination)`, and
/// returns the end of the output.
template<class Writer, class Iterator, class... Rest>
auto write_from_ordered_inputs(call &work, const Writer &write, const input<Iterator> &left,
                               Rest &...rest)
{
    const auto next = [&](const auto &right, auto &result, auto &...compare) {
        const auto both = detail::order_inputs(left, right, compare...);
        output<std::remove_reference_t<decltype(result)>, typename decltype(both)::key> out(work,
                                                                                            result);
        write(both, out.target());
        return out.finish();
    };
    return detail::with_further_range(work, next, rest...);
}

} // namespace boost::compute::distributed::detail

#endif
