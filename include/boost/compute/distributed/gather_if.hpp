// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GATHER_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GATHER_IF_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/algorithm/selected_indices.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct gather_if_algorithm
{
    static constexpr const char *name = "gather_if";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(map_first, map_last, stencil, input, result, [predicate,] queue)");

    template<class Iterator, class Stencil, class Source, class Output, class Predicate = not_zero>
    static void run(call &work, const input<Iterator> &indices, Stencil &stencil, Source &source,
                    Output &result, const Predicate &predicate = {})
    {
        static_assert(std::is_integral_v<value_t<Iterator>>, "indices must be integers");
        const input<iterator_t<Output>> old{detail::first_of(result),
                                            detail::second_input(work, result, indices.size())};
        auto out = as_output(work, old);
        const selected_indices chosen(work, indices.data, stencil, predicate,
                                      detail::length_of(work, source));
        if (chosen.reach == 0) {
            return;
        }
        gather_where(work, chosen.indices, chosen.mask,
                     detail::second_input(work, source, chosen.reach), old.data, out.target());
        out.finish();
    }
};

} // namespace detail

/// `gather_if(map_first, map_last, stencil, input, result, [predicate,] queue)` is `gather` at the
/// positions whose element of `stencil` satisfies `predicate`, or else is not zero. The other
/// elements of the output stay, and their indices may be anything.
inline constexpr detail::front_end<detail::gather_if_algorithm> gather_if{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::gather_if_algorithm> gather_if_async{};

} // namespace boost::compute::distributed

#endif
