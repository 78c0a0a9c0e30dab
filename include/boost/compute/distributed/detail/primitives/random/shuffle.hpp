// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_SHUFFLE_HPP

#include <boost/compute/distributed/detail/range/destination.hpp>

#include <cstdint>

namespace boost::compute::distributed::detail {

/// Puts `out`, whose contents are `data`, in the order that `seed` and their number stand for.
void shuffle_elements(call &work, const operand &data, std::uint64_t seed, destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/random/shuffle.ipp>
#endif

#endif
