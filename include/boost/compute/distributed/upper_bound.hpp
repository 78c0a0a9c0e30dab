// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_UPPER_BOUND_HPP
#define BOOST_COMPUTE_DISTRIBUTED_UPPER_BOUND_HPP

#include <boost/compute/distributed/lower_bound.hpp>

namespace boost::compute::distributed {

/// `upper_bound(first, last, value, [compare,] queue)` returns the first element of a sorted range
/// for which `compare(value, element)` is true, or `last`. Like `lower_bound`, it also takes a
/// range of values and an output for their indices.
inline constexpr detail::front_end<detail::bound_algorithm<detail::bound::upper>> upper_bound{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::bound_algorithm<detail::bound::upper>>
    upper_bound_async{};

} // namespace boost::compute::distributed

#endif
