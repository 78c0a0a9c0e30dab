// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SCATTER_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SCATTER_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/selected_indices.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct scatter_if_algorithm
{
    static constexpr const char *name = "scatter_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, map, stencil, result, [predicate,] queue)");

    template<class Iterator, class Map, class Stencil, class Output, class Predicate = not_zero>
    static void run(call &work, const input<Iterator> &in, Map &map, Stencil &stencil,
                    Output &result, const Predicate &predicate = {})
    {
        static_assert(std::is_integral_v<element_t<Map>>, "indices must be integers");
        const selected_indices chosen(work, detail::second_input(work, map, in.size()), stencil,
                                      predicate, detail::length_of(work, result));
        const input<iterator_t<Output>> old{detail::first_of(result),
                                            detail::second_input(work, result, chosen.reach)};
        auto out = as_output(work, old);
        scatter_elements(work, in.data, chosen.indices, old.data, out.target(), &chosen.mask);
        out.finish();
    }
};

} // namespace detail

/// `scatter_if(first, last, map, stencil, result, [predicate,] queue)` is `scatter` of the elements
/// whose element of `stencil` satisfies `predicate`, or else is not zero. The other indices may be
/// anything.
inline constexpr detail::front_end<detail::scatter_if_algorithm> scatter_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::scatter_if_algorithm> scatter_if_async{};

} // namespace boost::compute::distributed

#endif
