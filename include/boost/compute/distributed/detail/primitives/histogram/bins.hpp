// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_BINS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_BINS_HPP

// Divides an interval into equal bins.

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/even_steps.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/histogram.cl.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

namespace boost::compute::distributed::detail {

template<class Low, class High>
void check_bounds(const call &work, Low low, High high)
{
    if (!std::isfinite(low) || !std::isfinite(high) || !even_steps(low, high, 1).ascends()) {
        refuse(work.name(), "the bounds must be finite, and the lower below the upper");
    }
}

/// Equal bins as values of `T` see them, so that a device needs no other type to compare.
template<class T>
struct bin_edges
{
    /// The least `T` from the start of each bin on. It ends at the bins that lie beyond all of
    /// them.
    bytes starts;
    /// The values that are in a bin; `greatest` is below `least` if there are none.
    T least = 1;
    T greatest = 0;

    template<class Low, class High>
    bin_edges(Low low, High high, index bins)
    {
        even_steps walk(low, high, bins);
        T edge = 0;
        bool reachable = walk.round_up_to(edge);
        const T first = edge;
        for (index bin = 0; bin < bins && reachable; ++bin) {
            starts += to_bytes(edge);
            walk.advance();
            reachable = walk.round_up_to(edge);
        }
        if (starts.empty() || (reachable && edge == first)) {
            starts = to_bytes(least);
            return;
        }
        least = first;
        if (!reachable) {
            greatest = std::numeric_limits<T>::max();
        } else if constexpr (std::is_integral_v<T>) {
            greatest = edge - 1;
        } else {
            greatest = std::nextafter(edge, first);
        }
    }

    /// How far `dc_bin_of` may estimate a bin's start from that bin's number. The estimate never
    /// falls, so one that is further than this from all whole numbers is in the right bin.
    template<class Real>
    Real margin(Real density, Real offset) const
    {
        const index bins = starts.size() / sizeof(T);
        long double worst = 0;
        for (index bin = 0; bin < bins; ++bin) {
            const T start = from_bytes<T>(starts.substr(bin * sizeof(T), sizeof(T)));
            long double distance = static_cast<long double>(start) - least;
            if constexpr (std::is_integral_v<T>) {
                distance = static_cast<long double>(index(start) - index(least));
            }
            worst = std::max(worst, std::abs(distance * density + offset - bin));
        }
        // The device rounds three times, and may flush a tiny distance to zero.
        using limits = std::numeric_limits<Real>;
        worst += 4.0L * (bins + 1) * limits::epsilon() + 4.0L * limits::min() * (1.0L + density);
        return Real(worst < 1 && std::isfinite(Real(greatest) - Real(least)) ? worst : 1);
    }
};

/// The bin of an integer as `(distance * slope + bias) >> shift`, where `distance` is from the
/// least value in a bin. This needs no table, and a compiler can vectorise it.
template<class T>
class bin_formula
{
public:
    /// `density` is the bins per unit, and `offset` the place of the least value among them.
    bin_formula(const bin_edges<T> &edges, long double density, long double offset)
        : m_edges(edges), m_bins(edges.starts.size() / sizeof(T)), m_span(distance(edges.greatest))
    {
        while ((index(1) << (62 - m_shift)) <= m_bins) {
            --m_shift;
        }
        m_slope = to_fixed_point(density);
        m_bias = to_fixed_point(offset);
    }

    /// The formula never falls, so it is right everywhere if it is on both sides of each edge.
    bool is_exact() const
    {
        if (m_edges.least > m_edges.greatest || m_span > (unbounded - m_bias) / m_slope ||
            bin_at(m_span) >= m_bins) {
            return false;
        }
        for (index bin = 1; bin < m_bins; ++bin) {
            const index start =
                distance(from_bytes<T>(m_edges.starts.substr(bin * sizeof(T), sizeof(T))));
            if ((start <= m_span && bin_at(start) < bin) ||
                (start != 0 && bin_at(start - 1) >= bin)) {
                return false;
            }
        }
        return true;
    }

    callable erased() const
    {
        callable finder;
        const std::string word = "(" + unsigned_type(sizeof(T)).name + ")";
        const std::string from_least =
            "(" + word + "$0 - " + word + finder.add_value(m_edges.least) + ")";
        finder.expression = from_least + " > " + word + finder.add_value(m_span);
        finder.expression += " ? UINT_MAX : (" + from_least + " * " + finder.add_value(m_slope);
        finder.expression += " + " + finder.add_value(m_bias);
        finder.expression += ") >> " + finder.add_value(m_shift);
        return finder;
    }

private:
    index distance(T value) const { return index(value) - index(m_edges.least); }

    index bin_at(index from_least) const { return (from_least * m_slope + m_bias) >> m_shift; }

    index to_fixed_point(long double x) const
    {
        return index(std::clamp(std::ceil(std::ldexp(x, int(m_shift))), 1.0L, 0x1p63L));
    }

    const bin_edges<T> &m_edges;
    index m_bins;
    index m_span;
    index m_shift = 62;
    index m_slope = 0;
    index m_bias = 0;
};

/// The function from an integer to its bin, if a shift does that. All bins then have one width that
/// is a power of two, and lie within the type's range.
template<class T, class Low, class High>
boost::optional<callable> bin_shifter(Low low, High high, index bins)
{
    if constexpr (std::is_integral_v<Low> && std::is_integral_v<High>) {
        const T least = T(low);
        const index span = index(high) - index(low);
        const index width = span / bins;
        // Bounds of mixed signs may be more than 2^64 apart, so that the span wraps around.
        const bool wraps = low < Low(1) && low != Low(0) && high > High(0) && span <= index(high);
        if (index(least) != index(low) || (least < T(1)) != (low < Low(1)) || wraps ||
            span % bins != 0 || (width & (width - 1)) != 0 ||
            span - 1 > index(std::numeric_limits<T>::max()) - index(least) || bins == 1) {
            return boost::none;
        }
        callable finder;
        const std::string word = "(" + unsigned_type(sizeof(T)).name + ")";
        finder.expression = "min((" + word + "$0 - " + word + finder.add_value(least) + ") >> ";
        finder.expression +=
            finder.add_value(cl_uint(std::ilogb(double(width)))) + ", " + word + "UINT_MAX)";
        return finder;
    } else {
        return boost::none;
    }
}

/// The same for floats, whose product with a power of two is exact. The bins must start at zero,
/// since a difference would be rounded.
template<class T, class Low, class High>
boost::optional<callable> bin_scaler(Low low, High high, index bins)
{
    // Within these limits the number of bins, the end and the scale are exact and normal.
    const long double end = static_cast<long double>(high);
    if (low != Low(0) || bins > 1 << 24 || end < 0x1p-53L || end >= 0x1p53L) {
        return boost::none;
    }
    const long double scale = std::ldexp(1.0L, -std::ilogb(end / bins));
    if (end * scale != bins) {
        return boost::none;
    }
    callable finder;
    const std::string place = "($0 * " + finder.add_value(T(scale)) + ")";
    finder.expression = "($0 >= 0) & (" + place + " < " + finder.add_value(T(bins));
    finder.expression += ") ? (uint)(int)" + place + " : UINT_MAX";
    return finder;
}

/// Gives the bin of a `T`, or a greater number if it has none. Where no formula is exact, an
/// estimate finds the place and the edges settle it, so that every device agrees.
template<class T, class Low, class High>
callable bin_finder(call &work, Low low, High high, index bins)
{
    using real = std::conditional_t<std::is_integral_v<T>, float, T>;
    const auto as_real = [](long double x) {
        return static_cast<real>(std::clamp<long double>(x, 0, std::numeric_limits<real>::max()));
    };
    if constexpr (std::is_floating_point_v<T>) {
        if (auto scaler = bin_scaler<T>(low, high, bins)) {
            return std::move(*scaler);
        }
    } else if (auto shifter = bin_shifter<T>(low, high, bins)) {
        return std::move(*shifter);
    }
    const bin_edges<T> edges(low, high, bins);
    const long double origin = static_cast<long double>(low);
    const long double density = bins / (static_cast<long double>(high) - origin);
    const long double offset = (edges.least - origin) * density;
    if constexpr (std::is_integral_v<T>) {
        if (const bin_formula<T> formula(edges, density, offset); formula.is_exact()) {
            return formula.erased();
        }
    }

    const operand starts = host_copy(work, type_of<T>(), edges.starts);

    const real margin = edges.margin(as_real(density), as_real(offset));
    // Reading an edge for every value pays while all edges are in the nearest cache.
    const bool reads_edge = margin < real(0.4) && edges.starts.size() <= 16384;

    callable finder;
    finder.expression = add_source(
        finder, reads_edge ? "dc_bin_by_nearest_edge" : "dc_bin_of",
        reads_edge ? kernels::bin_by_nearest_edge : kernels::bin_of,
        {{"DC_BOUND", type_of<T>().name},
         {"DC_REAL", type_of<real>().name},
         {"DC_DISTANCE", (std::is_integral_v<T> ? unsigned_type(sizeof(T)) : type_of<T>()).name}});
    finder.expression += "($0, " + finder.add(replicate(work, starts, lifetime::call));
    finder.expression += ", " + finder.add_value(cl_uint(starts.size));
    finder.expression += ", " + finder.add_value(edges.least);
    finder.expression += ", " + finder.add_value(edges.greatest);
    finder.expression += ", " + finder.add_value(as_real(density));
    finder.expression += ", " + finder.add_value(as_real(reads_edge ? offset + 0.5L : offset));
    finder.expression += reads_edge ? ")" : ", " + finder.add_value(margin) + ")";
    return finder;
}

} // namespace boost::compute::distributed::detail

#endif
