// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_RANDOM_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_RANDOM_RANDOM_CL_HPP

// Functions from a seed and a position to a random value. They use integer arithmetic, addition and
// multiplication only, which OpenCL rounds exactly, so that every device gives the same bits. A CPU
// vectorises them only if they are inlined and their loops unrolled.

namespace boost::compute::distributed::detail::kernels {

/// Philox4x32-10, from Salmon et al., "Parallel random numbers: as easy as 1, 2, 3" (2011).
inline constexpr const char *random_bits = R"CL(
static __attribute__((always_inline))
ulong2 dc_random_bits(ulong seed, ulong position)
{
    uint a = (uint)position, b = (uint)(position >> 32), c = 0, d = 0;
    uint low = (uint)seed, high = (uint)(seed >> 32);
    _Pragma("unroll") for (int round = 0; round < 10; ++round, low += 0x9E3779B9u, high += 0xBB67AE85u) {
        const ulong left = (ulong)a * 0xD2511F53u;
        const ulong right = (ulong)c * 0xCD9E8D57u;
        a = (uint)(right >> 32) ^ b ^ low;
        b = (uint)right;
        c = (uint)(left >> 32) ^ d ^ high;
        d = (uint)left;
    }
    return (ulong2)((ulong)b << 32 | a, (ulong)d << 32 | c);
}
)CL";

inline constexpr const char *random_integer = R"CL(
// Scales a 128-bit fraction to `count` values; 0 stands for 2^64.
static __attribute__((always_inline))
ulong dc_random_integer(ulong2 bits, ulong count)
{
    const ulong middle = bits.x * count;
    return count == 0 ? bits.x : mul_hi(bits.x, count) + (middle + mul_hi(bits.y, count) < middle);
}
)CL";

/// One step of a random permutation of 2^bits numbers: a Feistel network.
inline constexpr const char *random_step = R"CL(
static __attribute__((always_inline))
ulong dc_random_step(ulong position, uint bits, uint rounds, ulong2 key)
{
    const uint shift = bits / 2;
    const uint low_mask = (1u << shift) - 1, high_mask = (1u << (bits - shift)) - 1;
    // The network alone gives only even permutations.
    position += key.y >> 32;
    uint low = position & low_mask, high = position >> shift & high_mask;
    ulong state = key.x;
    _Pragma("unroll") for (uint round = 0; round < rounds; ++round) {
        state = state * 6364136223846793005ul + (key.y | 1);
        uint x = (low ^ (uint)(state >> 32)) * 0x9E3779B1u;
        x = (x ^ x >> 15) * 0xD2511F53u;
        high ^= (x ^ x >> 16) & high_mask;
        x = (high ^ (uint)(state >> 16)) * 0x9E3779B1u;
        x = (x ^ x >> 15) * 0xCD9E8D57u;
        low ^= (x ^ x >> 16) & low_mask;
    }
    return (ulong)high << shift | low;
}
)CL";

/// Takes steps for as long as the number is not below `size`. After a first step, that gives a
/// random permutation of `size` numbers.
inline constexpr const char *random_walk = R"CL(
ulong dc_random_walk(ulong position, ulong size, uint bits, uint rounds, ulong2 key)
{
    while (position >= size)
        position = dc_random_step(position, bits, rounds, key);
    return position;
}
)CL";

// The next two sources need DC_REAL, a floating type, and DC_DIGITS, the bits of its mantissa.

inline constexpr const char *random_real = R"CL(
static __attribute__((always_inline))
DC_REAL dc_random_real(ulong2 bits, DC_REAL low, DC_REAL width, DC_REAL largest)
{
#pragma OPENCL FP_CONTRACT OFF
    const DC_REAL fraction = (DC_REAL)(long)(bits.x >> (64 - DC_DIGITS)) * (DC_REAL)(0x1p-64f * (1ul << (64 - DC_DIGITS)));
    const DC_REAL value = low + fraction * width;
    return value < largest ? value : largest;
}
)CL";

inline constexpr const char *random_normal = R"CL(
// The Box-Muller transform, with series in place of the device's log, sqrt and cos.
static __attribute__((always_inline))
DC_REAL dc_random_normal(ulong2 bits, DC_REAL mean, DC_REAL deviation, DC_REAL ln2, DC_REAL half_pi)
{
#pragma OPENCL FP_CONTRACT OFF
    const int steps = DC_DIGITS > 24 ? 5 : 4;
    const int terms = DC_DIGITS > 24 ? 11 : 6;
    const DC_REAL unit = 0x1p-64f * (1ul << (64 - DC_DIGITS));

    // u = m / 2^zeros is uniform in (0, 1), with m between 0.7 and 1.4.
    int zeros = clz(bits.x | 1);
    DC_REAL m = (DC_REAL)(long)((bits.x | 1) << zeros >> (64 - DC_DIGITS)) * unit;
    if (m < 0.70703125f) {
        m *= 2;
        ++zeros;
    }
    // ln m = 2 atanh s, for s = (m - 1) / (m + 1); Newton's method divides.
    DC_REAL inverse = 0.5f - (m - 1) * 0.25f;
    _Pragma("unroll") for (int i = 0; i < steps; ++i)
        inverse *= 2 - (m + 1) * inverse;
    const DC_REAL s = (m - 1) * inverse;
    DC_REAL series = 0;
    _Pragma("unroll") for (int k = terms - 1; k >= 0; --k)
        series = series * (s * s) + (DC_REAL)1 / (2 * k + 1);
    const DC_REAL square = 2 * (zeros * ln2 - 2 * s * series);

    // The same method finds 1 / sqrt(reduced), for reduced between 0.25 and 2.
    int exponent;
    frexp(square, &exponent);
    const DC_REAL reduced = ldexp(square, -(exponent / 2) * 2);
    DC_REAL root = 1.5f - reduced * 0.4375f;
    _Pragma("unroll") for (int i = 0; i < steps + 2; ++i)
        root *= 1.5f - reduced * 0.5f * root * root;
    const DC_REAL radius = ldexp(reduced * root, exponent / 2);

    // The sine of an angle in the first quadrant, with a random sign.
    const DC_REAL angle = (DC_REAL)(long)(bits.y >> (64 - DC_DIGITS)) * unit * half_pi;
    DC_REAL sine = 1;
    _Pragma("unroll") for (int k = terms; k >= 1; --k)
        sine = 1 - sine * (angle * angle) * ((DC_REAL)1 / (2 * k * (2 * k + 1)));
    return mean + deviation * radius * (sine * (bits.y & 1 ? -angle : angle));
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
