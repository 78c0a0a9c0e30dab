// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_NTH_ELEMENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_NTH_ELEMENT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/sort/select.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct nth_element_algorithm
{
    static constexpr const char *name = "nth_element";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, nth, last, [compare,] queue) or "
                                           "(range, nth, [compare,] queue)");
    static constexpr bool has_middle = true;

    template<class Iterator, class Compare = default_order>
    static void run(call &work, const input<Iterator> &range, index nth,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        auto out = as_output(work, range);
        if (nth != range.size()) {
            select_nth(work, range.data, erase_order<key, key>(compare), nth, out.target());
            out.finish();
        }
    }
};

} // namespace detail

/// `nth_element(first, nth, last, [compare,] queue)` puts at `nth` the element that `stable_sort`
/// would, with none that is greater before it and none that is less after it. The order is the same
/// on any layout. A range and `nth` may stand for the three iterators.
inline constexpr detail::front_end<detail::nth_element_algorithm> nth_element{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::nth_element_algorithm> nth_element_async{};

} // namespace boost::compute::distributed

#endif
