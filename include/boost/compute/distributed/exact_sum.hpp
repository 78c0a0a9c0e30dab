// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXACT_SUM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXACT_SUM_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/exact/exact.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct exact_sum_algorithm
{
    static constexpr const char *name = "exact_sum";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [into,] queue)");

    template<class Iterator>
    static pending_exact_sum<value_t<Iterator>> run(call &, const input<Iterator> &in)
    {
        return {{in.data}};
    }
};

} // namespace detail

/// `exact_sum(first, last, [into,] queue)` returns the sum of floats or doubles, rounded once to
/// the nearest. So it has the same bits on any devices and in any layout. Infinities, NaN and the
/// sign of zero are as in IEEE 754, and nothing overflows on the way. With `into(scalar)`, the
/// result stays on the devices.
inline constexpr detail::front_end<detail::exact_sum_algorithm> exact_sum{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::exact_sum_algorithm> exact_sum_async{};

} // namespace boost::compute::distributed

#endif
