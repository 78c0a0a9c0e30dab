// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_HISTOGRAM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_HISTOGRAM_HPP

#include <boost/compute/distributed/detail/driver/tally.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/range/front_end.hpp>

#include <cmath>
#include <limits>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// The least value of each of `bins` equal bins from `low`, and then `high`.
template<class T>
bytes bin_edges(T low, T high, index bins)
{
    bytes edges;
    for (index bin = 0; bin < bins; ++bin) {
        if constexpr (std::is_integral_v<T>) {
            const index span = index(high) - index(low);
            edges += to_bytes(
                T(index(low) + bin * (span / bins) + divide_up(bin * (span % bins), bins)));
        } else {
            const long double exact = low + (static_cast<long double>(high) - low) * bin / bins;
            const T nearest = static_cast<T>(exact);
            edges += to_bytes(nearest < exact ? std::nextafter(nearest, high) : nearest);
        }
    }
    return edges + to_bytes(high);
}

/// Gives the bin of a `T`, or `bins` if it has none. A float estimate finds the place, and the
/// edges settle it, so that every device agrees.
template<class T>
callable bin_finder(call &work, T low, T high, index bins)
{
    const std::string &of = type_of<T>().name;
    const std::string distance =
        std::is_integral_v<T> ? "(ulong)x - (ulong)edges[0]" : "x - edges[0]";
    callable finder;
    finder.expression =
        finder.add_definition("dc_bin_of", "ulong dc_bin_of(" + of + " x, __global const " + of +
                                               " *edges, uint bins, float scale)\n"
                                               "{\n"
                                               "    if (!(x >= edges[0] && x < edges[bins]))\n"
                                               "        return bins;\n"
                                               "    uint bin = min(convert_uint_sat((float)(" +
                                               distance +
                                               ") * scale), bins - 1);\n"
                                               "    while (x < edges[bin])\n"
                                               "        --bin;\n"
                                               "    while (x >= edges[bin + 1])\n"
                                               "        ++bin;\n"
                                               "    return bin;\n"
                                               "}\n");
    const operand edges = host_copy(work, type_of<T>(), bin_edges(low, high, bins));
    finder.expression += "($0, " + finder.add(replicate(work, edges, lifetime::call));
    finder.expression += ", " + finder.add_value(cl_uint(bins));
    finder.expression +=
        ", " + finder.add_value(float(bins / (static_cast<long double>(high) - low))) + ")";
    return finder;
}

struct histogram_algorithm
{
    static constexpr const char *name = "histogram";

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
        // Integers widen, so that the bounds need not fit the element type or share its sign.
        using element = value_t<Iterator>;
        using common = std::common_type_t<element, Low, High>;
        using wide = std::conditional_t<std::is_unsigned_v<element> && sizeof(element) == 8,
                                        cl_ulong, cl_long>;
        using bound = std::conditional_t<std::is_integral_v<common>, wide, common>;
        if (!(bound(low) < bound(high)) ||
            !std::isfinite(static_cast<long double>(high) - static_cast<long double>(low))) {
            refuse(work.name(), "the bounds must be finite, and the lower below the upper");
        }
        count(work, counts, [&](index bins) {
            return applied(type_of<index>(), bin_finder(work, bound(low), bound(high), bins),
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
        map(work, tally(work, bins_of_elements(bins), bins), out.target());
        out.finish();
    }
};

} // namespace detail

/// `histogram(first, last, counts, low, high, queue)` divides [`low`, `high`) into as many equal
/// bins as the range `counts` has elements, and sets each to the number of elements in its bin.
/// `histogram(first, last, counts, queue)` takes each element as the number of its bin.
/// Elements that fall in no bin, such as NaN, are not counted.
inline constexpr detail::front_end<detail::histogram_algorithm> histogram{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::histogram_algorithm> histogram_async{};

} // namespace boost::compute::distributed

#endif
