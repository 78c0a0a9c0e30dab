// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REVERSE_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REVERSE_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct reverse_copy_algorithm
{
    static constexpr const char *name = "reverse_copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, queue)");

    template<class Iterator, class Output>
    static auto run(call &work, const input<Iterator> &in, Output &result)
    {
        output<Output, value_t<Iterator>> out(work, result);
        out.target().check(work, in.size());
        map(work, resolved(work, reversed(in.data)), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `reverse_copy(first, last, result, queue)` copies the elements from the last to the first.
/// Returns the end of the output.
inline constexpr detail::front_end<detail::reverse_copy_algorithm> reverse_copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reverse_copy_algorithm> reverse_copy_async{};

} // namespace boost::compute::distributed

#endif
