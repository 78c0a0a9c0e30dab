// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_INCLUSIVE_SCAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SEGMENTED_INCLUSIVE_SCAN_HPP

#include <boost/compute/distributed/segmented_reduce.hpp>

#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// Scans each segment of `values` as `Sum`s into `result`.
template<class Sum, class Offsets, class Output, class Function>
auto scan_segments_as(call &work, const operand &values, Offsets &offsets, Output &result,
                      const Function &function, boost::optional<bytes> seed)
{
    output<Output, Sum> out(work, result);
    out.target().check(work, values.size);

    // An output that is written through a copy needs something for the elements in no segment.
    boost::optional<operand> kept;
    if (const type &written = *out.target().data.element;
        out.target().form != destination::kind::given) {
        kept = constant(written, bytes(written.size, '\0')).slice(0, values.size);
        if constexpr (!is_replacement<std::remove_const_t<Output>>) {
            if constexpr (!std::is_void_v<element_t<Output>> &&
                          !std::is_same_v<iterator_t<Output>, bc::discard_iterator>) {
                kept = detail::second_input(work, result, values.size);
            }
        }
    }
    scan_segments(work,
                  {converted(type_of<Sum>(), values), detail::offsets_input(work, offsets),
                   erase_operator<Sum>(function), std::move(seed)},
                  out.target(), kept);
    return out.finish();
}

struct segmented_inclusive_scan_algorithm
{
    static constexpr const char *name = "segmented_inclusive_scan";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, offsets, result, [function,] queue)");

    template<class Iterator, class Offsets, class Output, class Function = default_sum>
    static auto run(call &work, const input<Iterator> &in, Offsets &offsets, Output &result,
                    const Function &function = {})
    {
        using sum = declared_result_t<Function, output_t<Output, value_t<Iterator>>>;
        return scan_segments_as<sum>(work, in.data, offsets, result, function, boost::none);
    }
};

} // namespace detail

/// `segmented_inclusive_scan(first, last, offsets, result, [function,] queue)` is `inclusive_scan`,
/// begun anew in each segment. `offsets` is as for `segmented_reduce`. The output has one element
/// per input. Those outside all segments keep their values, or are zero if they are new.
inline constexpr detail::front_end<detail::segmented_inclusive_scan_algorithm>
    segmented_inclusive_scan{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::segmented_inclusive_scan_algorithm>
    segmented_inclusive_scan_async{};

} // namespace boost::compute::distributed

#endif
