// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GATHER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GATHER_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct gather_algorithm
{
    static constexpr const char *name = "gather";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(map_first, map_last, input, result, queue)");

    template<class Iterator, class Source, class Output>
    static void run(call &work, const input<Iterator> &map, Source &source, Output &result)
    {
        static_assert(std::is_integral_v<value_t<Iterator>>, "indices must be integers");
        output<Output, element_t<Source>> out(work, result);
        out.target().check(work, map.size());
        const operand indices = without_effects(work, map.data);
        const index reach = checked_reach(work, indices, detail::length_of(work, source));
        gather_elements(work, indices, detail::second_input(work, source, reach), out.target());
        out.finish();
    }
};

} // namespace detail

/// `gather(map_first, map_last, input, result, queue)` sets `result[i]` to `input[map[i]]`. If an
/// index is outside the input, it throws `std::out_of_range` and writes nothing.
inline constexpr detail::front_end<detail::gather_algorithm> gather{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::gather_algorithm> gather_async{};

} // namespace boost::compute::distributed

#endif
