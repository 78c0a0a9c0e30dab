// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REVERSE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REVERSE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/reverse.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct reverse_algorithm
{
    static constexpr const char *name = "reverse";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, queue)");

    template<class Iterator>
    static void run(call &work, const input<Iterator> &range)
    {
        auto out = as_output(work, range);
        out.target().check(work, range.size());
        reverse_elements(work, range.data, out.target());
        out.finish();
    }
};

} // namespace detail

/// `reverse(first, last, queue)` reverses the elements. On several devices, that may take one copy
/// of them in scratch memory.
inline constexpr detail::front_end<detail::reverse_algorithm> reverse{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reverse_algorithm> reverse_async{};

} // namespace boost::compute::distributed

#endif
