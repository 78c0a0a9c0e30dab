// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// Sums without rounding. A term is an integer times a power of two, so the sum is one long integer.
// It is kept as signed 64-bit limbs that are 32 bits apart, which leaves room for their carries.
// Adding integers is associative, so no order matters.

/// Needs `DC_BITS` (32 or 64), `DC_DOT` and `DC_LIMBS`. The binding `value`, times `other` with
/// `DC_DOT`, gives the terms. With `DC_FAST_DOUBLES`, operations on doubles that do not round take
/// the place of most of those on integers.
inline constexpr const char *exact = R"CL(
#if DC_BITS == 32
typedef uint dc_bits;
#define DC_BITS_OF as_uint
#define DC_NUMBER_OF as_float
#define DC_FRACTION 23
#define DC_TOP_EXPONENT 255u
#else
typedef ulong dc_bits;
#define DC_BITS_OF as_ulong
#define DC_NUMBER_OF as_double
#define DC_FRACTION 52
#define DC_TOP_EXPONENT 2047u
#endif

#define DC_HIDDEN ((dc_bits)1 << DC_FRACTION)

// After the limbs, a total counts the terms of these kinds.
#define DC_NAN 0
#define DC_PLUS_INFINITY 1
#define DC_MINUS_INFINITY 2
#define DC_NOT_NEGATIVE 3
#define DC_TOTAL (DC_LIMBS + 4)

// A term has words of at most 53 bits. The product of two doubles has two.
#define DC_TERM_WORDS (DC_DOT && DC_BITS == 64 ? 2 : 1)
// A work-item adds to bins that are this many bits apart. A float fits in one, whatever its shift.
#define DC_STRIDE (DC_BITS == 32 && !DC_DOT ? 16 : 32)

// The position in the sum of a double's last bit, less the double's biased exponent.
#define DC_POSITION_OF_ZERO ((DC_DOT + 1) * (int)(DC_TOP_EXPONENT / 2 + DC_FRACTION) - 1075)

// A double in the middle of a binade is a fixed-point number: adding a far smaller term moves only
// its mantissa, and what that drops can be recovered exactly. These are its bits while it is zero.
#define DC_EMPTY_SUM(exponent) ((long)(2 * (exponent) + 1) << 51)

#if DC_FAST_DOUBLES
// Adds `x` to such a sum, and returns what that drops.
DC_INLINE double dc_add_to_sum(double *sum, double x)
{
    const double before = *sum;
    *sum += x;
    return x - (*sum - before);
}
#endif

#if DC_DOT
#define DC_IF_DOT(statement) statement
#else
#define DC_IF_DOT(statement)
#endif

// The 32 bits that have the sign and the exponent.
DC_INLINE uint dc_top(dc_bits x)
{
    return x >> (DC_BITS - 32);
}

DC_INLINE uint dc_exponent(dc_bits x)
{
    return (uint)(x >> DC_FRACTION) & DC_TOP_EXPONENT;
}

// A denormal has the scale of the exponent 1. For a float it is quicker to double the mantissa.
DC_INLINE uint dc_scale(dc_bits x)
{
    return DC_BITS == 32 ? dc_exponent(x) : max(dc_exponent(x), 1u);
}

DC_INLINE dc_bits dc_mantissa(dc_bits x)
{
    const dc_bits fraction = x & (DC_HIDDEN - 1);
    return DC_BITS == 32 ? fraction + min(x << 1 >> 1, DC_HIDDEN)
                         : fraction | (dc_bits)(dc_exponent(x) != 0) << DC_FRACTION;
}

// The position of a term's lowest bit in the sum. Without DC_DOT, `y` is ignored here and below.
DC_INLINE uint dc_shift(dc_bits x, dc_bits y)
{
    return dc_scale(x) + (DC_DOT ? dc_scale(y) : 0);
}

DC_INLINE bool dc_is_negative(dc_bits x, dc_bits y)
{
    return (DC_DOT ? x ^ y : x) >> (DC_BITS - 1);
}

// The kind of a term as a bit, or 0 if it is finite.
DC_INLINE uint dc_special_kind(dc_bits x, dc_bits y)
{
    if (dc_exponent(x) != DC_TOP_EXPONENT && (!DC_DOT || dc_exponent(y) != DC_TOP_EXPONENT))
        return 0;
    const dc_bits infinity = (dc_bits)DC_TOP_EXPONENT << (DC_FRACTION + 1);
    const dc_bits a = x << 1;
    const dc_bits b = DC_DOT ? y << 1 : a;
    if (a > infinity || b > infinity || a == 0 || b == 0)
        return 1 << DC_NAN;
    return dc_is_negative(x, y) ? 1 << DC_MINUS_INFINITY : 1 << DC_PLUS_INFINITY;
}

// Word `w` of a term, with its sign. It is 53 * w bits above the term's lowest.
DC_INLINE long dc_word(dc_bits x, dc_bits y, uint w)
{
    const ulong a = dc_mantissa(x);
    const ulong b = DC_DOT ? dc_mantissa(y) : 1;
#if DC_TERM_WORDS == 1
    const long word = a * b;
#elif DC_GPU
    const long word = w == 0 ? a * b & ((1ul << 53) - 1) : mul_hi(a << 11, b);
#else
    // Vector units multiply only 32 bits by 32.
    const ulong a0 = a & 0x7ffffff, a1 = a >> 27, b0 = b & 0x7ffffff, b1 = b >> 27;
    const ulong middle = a0 * b1 + a1 * b0;
    const ulong low = a0 * b0 + ((middle & 0x3ffffff) << 27);
    const long word = w == 0 ? low & ((1ul << 53) - 1) : 2 * a1 * b1 + (middle >> 26) + (low >> 53);
#endif
    return dc_is_negative(x, y) ? -word : word;
}

// What `word << shift` adds to two bins that are 32 bits apart. Such bins take 1,024 words before
// they could overflow.
DC_INLINE long dc_low_share(long word, uint shift)
{
    return (uint)word << shift % 32;
}

DC_INLINE long dc_high_share(long word, uint shift)
{
    return word >> (32 - shift % 32);
}

// A total is two 32-bit words per number, the low one first, since 64-bit atomics are optional.
#if DC_WIDE_ATOMICS && defined(__ENDIAN_LITTLE__)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

// Nothing waits for this one's result.
DC_INLINE void dc_atomic_add(__global uint *total, uint number, long value)
{
    if (value != 0)
        atom_add((__global long *)total + number, value);
}
#else
DC_INLINE void dc_atomic_add(__global uint *total, uint number, long value)
{
    uint high = value >> 32;
    if ((uint)value != 0)
        high += atomic_add(total + 2 * number, (uint)value) > ~(uint)value;
    if (high != 0)
        atomic_add(total + 2 * number + 1, high);
}
#endif

// Adds a value of at most 47 bits to the total.
DC_INLINE void dc_add_to_total(__global uint *total, long value, uint shift)
{
    dc_atomic_add(total, shift / 32, dc_low_share(value, shift));
    dc_atomic_add(total, shift / 32 + 1, dc_high_share(value, shift));
}

DC_INLINE void dc_count_kinds(__global uint *total, uint kinds)
{
    for (uint kind = 0; kind < 4; ++kind)
        if (kinds >> kind & 1)
            atomic_or(total + 2 * (DC_LIMBS + kind), 1);
}

// Work-groups take turns among `rows` totals, since atomic operations on one would wait for each other.
#define DC_OWN_TOTAL (totals + (uint)get_group_id(0) % rows * (2 * DC_TOTAL))

// Each work-group clears a total.
DC_KERNEL(dc_exact_clear, DC_GROUP)(__global uint *totals)
{
    for (uint k = get_local_id(0); k < 2 * DC_TOTAL; k += DC_GROUP)
        totals[get_group_id(0) * (2 * DC_TOTAL) + k] = 0;
}

// Adds up `rows` totals and clears them. Stores the bits of the nearest number, or of the even one of two.
DC_KERNEL(dc_exact_round, DC_GROUP)(__global uint2 *totals, uint rows, __global dc_bits *result, ulong at)
{
    __local long limbs[DC_TOTAL];
    for (uint k = get_local_id(0); k < DC_TOTAL; k += DC_GROUP) {
        long sum = 0;
        _Pragma("unroll 16") for (uint row = 0; row < rows; ++row) {
            const uint2 number = totals[row * DC_TOTAL + k];
            sum += upsample(number.y, number.x);
        }
        for (uint row = 0; row < rows; ++row)
            totals[row * DC_TOTAL + k] = 0;
        limbs[k] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) != 0)
        return;

    // Carrying leaves a two's complement number, whose sign is in the last carry.
    long carry = 0;
    for (uint k = 0; k < DC_LIMBS; ++k) {
        carry += limbs[k];
        limbs[k] = (uint)carry;
        carry >>= 32;
    }
    bool negative = carry < 0;
    int top = -1;
    int lowest = -1;
    carry = negative;
    for (uint k = 0; k < DC_LIMBS; ++k) {
        carry += negative ? ~(uint)limbs[k] : (uint)limbs[k];
        const uint limb = limbs[k] = (uint)carry;
        carry >>= 32;
        top = limb != 0 ? 32 * k + 31 - clz(limb) : top;
        lowest = limb != 0 && lowest < 0 ? 32 * k + 31 - clz(limb & -limb) : lowest;
    }

    // `unit` is the position of the smallest denormal, and `last` that of the result's last bit.
    const int unit = DC_DOT ? DC_TOP_EXPONENT / 2 + DC_FRACTION + 1 : 1;
    const int last = max(top - DC_FRACTION, unit);
    const uint k = last / 32;
    const ulong window = upsample((uint)limbs[k + 1], (uint)limbs[k]) >> last % 32 | limbs[k + 2] << 1 << (63 - last % 32);
    const bool half_or_more = limbs[(last - 1) / 32] >> (last - 1) % 32 & 1;
    const bool rounds_up = half_or_more && (lowest < last - 1 || (window & 1));
    // A mantissa's leading bit, and a carry out of it, add to the exponent.
    const ulong infinity = (ulong)DC_TOP_EXPONENT << DC_FRACTION;
    ulong bits = min(((ulong)min(last - unit, (int)DC_TOP_EXPONENT) << DC_FRACTION) + window + rounds_up, infinity);

    __local const long *const kinds = limbs + DC_LIMBS;
    negative = top < 0 ? kinds[DC_NOT_NEGATIVE] == 0 : negative;
    if (kinds[DC_NAN] != 0 || (kinds[DC_PLUS_INFINITY] != 0 && kinds[DC_MINUS_INFINITY] != 0)) {
        bits = infinity | 1ul << (DC_FRACTION - 1);
        negative = false;
    } else if (kinds[DC_PLUS_INFINITY] != 0 || kinds[DC_MINUS_INFINITY] != 0) {
        bits = infinity;
        negative = kinds[DC_MINUS_INFINITY] != 0;
    }
    result[at] = bits | (ulong)negative << (DC_BITS - 1);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
