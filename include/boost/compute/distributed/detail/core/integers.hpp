// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_INTEGERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_INTEGERS_HPP

#include <cstdint>
#include <initializer_list>
#include <limits>

namespace boost::compute::distributed::detail {

/// Positions and sizes have 64 bits on every host and device.
using index = std::uint64_t;

/// The size of a range whose end is unknown, such as a bare host iterator.
inline constexpr index unbounded = std::numeric_limits<index>::max();

constexpr index divide_up(index a, index b)
{
    return a / b + (a % b != 0 ? 1 : 0);
}

constexpr index round_up(index a, index multiple)
{
    return divide_up(a, multiple) * multiple;
}

/// The largest power of two that is at most `a`; 1 for 0.
constexpr index floor_power_of_two(index a)
{
    index power = 1;
    while (power <= a / 2) {
        power *= 2;
    }
    return power;
}

/// `n * part / whole` rounded to the nearest, without overflow. Needs `part <= whole < 2^62`.
constexpr index scale(index n, index part, index whole)
{
    index quotient = 0;
    index remainder = 0;
    for (int bit = 63; bit >= 0; --bit) {
        remainder = 2 * remainder + ((n >> bit) & 1) * part;
        quotient = 2 * quotient + remainder / whole;
        remainder %= whole;
    }
    return quotient + (2 * remainder >= whole ? 1 : 0);
}

/// The hash of what `digest` is the hash of, followed by `values`.
inline index extend_hash(index digest, std::initializer_list<index> values)
{
    for (const index each : values) {
        digest = (digest ^ digest >> 29 ^ each) * 0x9e3779b97f4a7c15 + 1;
    }
    return digest;
}

} // namespace boost::compute::distributed::detail

#endif
