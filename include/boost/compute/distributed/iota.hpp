// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_IOTA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_IOTA_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct iota_algorithm
{
    static constexpr const char *name = "iota";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, value, queue)");

    template<class Iterator, class Value>
    static void run(call &work, const input<Iterator> &range, const Value &value)
    {
        // Counting in the wider type keeps `iota(longs, 0)` from wrapping at 2^31, and
        // `iota(floats, 1)` from rounding twice.
        using element = written_t<Iterator, Value>;
        using counter = std::conditional_t<
            std::is_integral_v<Value> && std::is_floating_point_v<element>, cl_long,
            std::conditional_t<std::is_floating_point_v<Value> && std::is_integral_v<element>,
                               Value, element>>;
        auto out = as_output(work, range);
        map(work, counting(static_cast<counter>(value)).slice(0, range.size()), out.target());
        out.finish();
    }
};

} // namespace detail

/// `iota(first, last, value, queue)` sets element `i` to `value + i`.
inline constexpr detail::front_end<detail::iota_algorithm> iota{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::iota_algorithm> iota_async{};

} // namespace boost::compute::distributed

#endif
