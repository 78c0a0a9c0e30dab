// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_HISTOGRAM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_HISTOGRAM_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/bins.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/histogram.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <limits>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

struct histogram_algorithm
{
    static constexpr const char *name = "histogram";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, counts, [low, high,] queue)");

    template<class Iterator, class Counts>
    static void run(call &work, const input<Iterator> &in, Counts &counts)
    {
        static_assert(std::is_integral_v<value_t<Iterator>>,
                      "without bounds, each element must be an integer: the number of its bin");
        count(work, counts, [&](index) { return converted(type_of<index>(), in.data); });
    }

    template<class Iterator, class Counts, class Low, class High>
    static void run(call &work, const input<Iterator> &in, Counts &counts, const Low &low,
                    const High &high)
    {
        // Promotion turns enumerations and the narrowest integers into plain numbers.
        using number = decltype(+std::declval<value_t<Iterator>>());
        check_bounds(work, +low, +high);
        count(work, counts, [&](index bins) {
            return applied(type_of<cl_uint>(), bin_finder<number>(work, +low, +high, bins),
                           {in.data});
        });
    }

    template<class Counts, class Bins>
    static void count(call &work, Counts &counts, const Bins &bins_of_elements)
    {
        static_assert(is_range<Counts>,
                      "the counts must be a range, whose size is the number of bins");
        output<Counts, index, true> out(work, counts);
        const index bins = out.target().data.size;
        check_bins(work, bins);
        out.target().check(work, bins);
        const operand numbers = bins_of_elements(bins);
        work.with_one_wait([&] {
            const operand totals = count_bins(work, numbers, bins);
            using count_type = typename bc::scalar_type<value_t<iterator_t<Counts>>>::type;
            if constexpr (std::is_integral_v<count_type>) {
                check_counts(work, totals, numbers.size, std::numeric_limits<count_type>::max());
            }
            map(work, totals, out.target());
        });
        out.finish();
    }
};

} // namespace detail

/// `histogram(first, last, counts, low, high, queue)` divides [`low`, `high`) into as many equal
/// bins as the range `counts` has elements, and sets each to the number of elements in its bin.
/// `histogram(first, last, counts, queue)` takes each element as the number of its bin.
/// Elements that fall in no bin, such as NaN, are not counted. The bins are exact for any mix of
/// element and bound types. If a count is too large for its integer type, it throws
/// `std::overflow_error` and writes nothing.
inline constexpr detail::front_end<detail::histogram_algorithm> histogram{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::histogram_algorithm> histogram_async{};

} // namespace boost::compute::distributed

#endif
