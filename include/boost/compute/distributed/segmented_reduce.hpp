// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_REDUCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_REDUCE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold.hpp>
#include <boost/compute/distributed/inclusive_scan.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

template<class Offsets>
operand offsets_input(call &work, Offsets &offsets)
{
    static_assert(is_range<Offsets>, "the offsets must be a range, which tells their number");
    static_assert(std::is_integral_v<element_t<Offsets>>, "offsets must be integers");
    operand all = detail::make_input(work, offsets).data;
    work.ranks().note({all.size});
    return all;
}

struct segmented_reduce_algorithm
{
    static constexpr const char *name = "segmented_reduce";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, offsets, result, initial, [function,] queue)");

    template<class Iterator, class Offsets, class Output, class T, class Function = default_sum>
    static auto run(call &work, const input<Iterator> &in, Offsets &offsets, Output &result,
                    const T &initial, const Function &function = {})
    {
        using sum = scan_t<T, Output, value_t<Iterator>>;
        output<Output, sum> out(work, result);
        fold_segments(work,
                      {converted(type_of<sum>(), in.data), detail::offsets_input(work, offsets),
                       erase_operator<sum>(function), to_bytes(static_cast<sum>(initial))},
                      out.target());
        return out.finish();
    }
};

} // namespace detail

/// `segmented_reduce(first, last, offsets, result, initial, [function,] queue)` writes for each
/// segment the fold of `initial` and its elements. `offsets` is a range of m + 1 integers that do
/// not fall; segment i is from `offsets[i]` up to `offsets[i + 1]`, and may be empty. Offsets that
/// fall throw `std::invalid_argument`, and those outside the range `std::out_of_range`.
///
/// `function` is as for `reduce`. Values accumulate in the common type of `initial` and the output.
/// Returns the end of the output.
inline constexpr detail::front_end<detail::segmented_reduce_algorithm> segmented_reduce{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::segmented_reduce_algorithm>
    segmented_reduce_async{};

} // namespace boost::compute::distributed

#endif
