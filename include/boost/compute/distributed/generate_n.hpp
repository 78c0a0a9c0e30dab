// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GENERATE_N_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GENERATE_N_HPP

#include <boost/compute/distributed/generate.hpp>

namespace boost::compute::distributed {

namespace detail {

struct generate_n_algorithm : generate_algorithm
{
    static constexpr const char *name = "generate_n";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, count, generator, queue)");
    static constexpr bool counted = true;
};

} // namespace detail

/// `generate_n(first, count, generator, queue)` is `generate` of `count` elements.
inline constexpr detail::front_end<detail::generate_n_algorithm> generate_n{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::generate_n_algorithm> generate_n_async{};

} // namespace boost::compute::distributed

#endif
