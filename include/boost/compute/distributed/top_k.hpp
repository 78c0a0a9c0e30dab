// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TOP_K_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TOP_K_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/sort/select.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>

namespace boost::compute::distributed {

namespace detail {

struct top_k_algorithm
{
    static constexpr const char *name = "top_k";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, count, result, [compare,] queue)");

    template<class Iterator, class Count, class Output, class Compare = default_order>
    static auto run(call &work, const input<Iterator> &in, const Count &count, Output &result,
                    const Compare &compare = {})
    {
        using key = value_t<Iterator>;
        const index size = std::min(checked_count(name, "count", count), in.size());
        output<Output, key> out(work, result);
        out.target().check(work, size);
        const callable before = swapped(erase_order<key, key>(compare));
        map(work, select_first(work, in.data, false, before, size)[0], out.target());
        return out.finish();
    }
};

} // namespace detail

/// `top_k(first, last, count, result, [compare,] queue)` writes the `count` greatest elements, or
/// all if there are fewer, from the greatest down. Of equivalent ones, the earliest come first.
/// `compare` is `<` unless given, so `>` selects the least. Returns the end of the output.
inline constexpr detail::front_end<detail::top_k_algorithm> top_k{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::top_k_algorithm> top_k_async{};

} // namespace boost::compute::distributed

#endif
