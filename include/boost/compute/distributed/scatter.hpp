// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SCATTER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SCATTER_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct scatter_algorithm
{
    static constexpr const char *name = "scatter";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, map, result, queue)");

    template<class Iterator, class Map, class Output>
    static void run(call &work, const input<Iterator> &in, Map &map, Output &result)
    {
        static_assert(std::is_integral_v<element_t<Map>>, "indices must be integers");
        const operand indices = without_effects(work, detail::second_input(work, map, in.size()));
        const index reach = checked_reach(work, indices, detail::length_of(work, result));

        // Elements that no index refers to keep their values, so the output is also an input.
        const input<iterator_t<Output>> old{detail::first_of(result),
                                            detail::second_input(work, result, reach)};
        auto out = as_output(work, old);
        out.target().check(work, reach);
        scatter_elements(work, in.data, indices, old.data, out.target());
        out.finish();
    }
};

} // namespace detail

/// `scatter(first, last, map, result, queue)` sets `result[map[i]]` to element `i`. If an index is
/// outside the output, it throws `std::out_of_range` and writes nothing. Where an index repeats,
/// which of its elements is kept is unspecified.
inline constexpr detail::front_end<detail::scatter_algorithm> scatter{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::scatter_algorithm> scatter_async{};

} // namespace boost::compute::distributed

#endif
