// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_EXCLUSIVE_SCAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_EXCLUSIVE_SCAN_HPP

#include <boost/compute/distributed/segmented_inclusive_scan.hpp>

namespace boost::compute::distributed {

namespace detail {

struct segmented_exclusive_scan_algorithm
{
    static constexpr const char *name = "segmented_exclusive_scan";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, offsets, result, initial, [function,] queue)");

    template<class Iterator, class Offsets, class Output, class T, class Function = default_sum>
    static auto run(call &work, const input<Iterator> &in, Offsets &offsets, Output &result,
                    const T &initial, const Function &function = {})
    {
        using sum = scan_t<T, Output, value_t<Iterator>>;
        return scan_segments_as<sum>(work, in.data, offsets, result, function,
                                     to_bytes(static_cast<sum>(initial)));
    }
};

} // namespace detail

/// `segmented_exclusive_scan(first, last, offsets, result, initial, [function,] queue)` is
/// `exclusive_scan`, begun anew from `initial` in each segment. The offsets and the output are as
/// for `segmented_inclusive_scan`.
inline constexpr detail::front_end<detail::segmented_exclusive_scan_algorithm>
    segmented_exclusive_scan{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::segmented_exclusive_scan_algorithm>
    segmented_exclusive_scan_async{};

} // namespace boost::compute::distributed

#endif
