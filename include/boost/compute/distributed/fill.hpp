// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_FILL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_FILL_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct fill_algorithm
{
    static constexpr const char *name = "fill";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, queue)");

    template<class Iterator, class Value>
    static void run(call &work, const input<Iterator> &range, const Value &value)
    {
        auto out = as_output(work, range);
        map(work, constant(static_cast<written_t<Iterator, Value>>(value)).slice(0, range.size()),
            out.target());
        out.finish();
    }
};

} // namespace detail

/// `fill(first, last, value, queue)` sets every element to `value`.
inline constexpr detail::front_end<detail::fill_algorithm> fill{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::fill_algorithm> fill_async{};

} // namespace boost::compute::distributed

#endif
