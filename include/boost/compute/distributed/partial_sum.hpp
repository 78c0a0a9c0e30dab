// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PARTIAL_SUM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PARTIAL_SUM_HPP

#include <boost/compute/distributed/inclusive_scan.hpp>

namespace boost::compute::distributed {

namespace detail {

struct partial_sum_algorithm : inclusive_scan_algorithm
{
    static constexpr const char *name = "partial_sum";
};

} // namespace detail

/// `partial_sum(first, last, result, [function,] queue)` is `inclusive_scan`.
inline constexpr detail::front_end<detail::partial_sum_algorithm> partial_sum{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::partial_sum_algorithm> partial_sum_async{};

} // namespace boost::compute::distributed

#endif
