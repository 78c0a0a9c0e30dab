// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SWAP_RANGES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SWAP_RANGES_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct swap_ranges_algorithm
{
    static constexpr const char *name = "swap_ranges";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, first2, queue)");

    template<class Iterator, class Second>
    static auto run(call &work, const input<Iterator> &range, Second &second)
    {
        const input<iterator_t<Second>> other{detail::first_of(second),
                                              detail::second_input(work, second, range.size())};
        auto out = as_output(work, range);
        auto other_out = as_output(work, other);
        if (!out.target().begins_like(other_out.target(), range.size())) {
            map_both(work, {other.data, range.data}, out.target(), other_out.target());
            out.finish();
            other_out.finish();
        }
        return other.at(range.size());
    }
};

} // namespace detail

/// `swap_ranges(first, last, first2, queue)` exchanges the elements of two ranges, which are the
/// same or do not overlap. Returns the end of the second.
inline constexpr detail::front_end<detail::swap_ranges_algorithm> swap_ranges{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::swap_ranges_algorithm> swap_ranges_async{};

} // namespace boost::compute::distributed

#endif
