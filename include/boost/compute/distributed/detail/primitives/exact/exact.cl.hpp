// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// Sums without rounding. A term is an integer times a power of two, so the sum is one long integer.
// It is kept as signed 64-bit limbs that are 32 bits apart, which leaves room for their carries.
// Adding integers is associative, so no order matters, and no floating-point operation is used.

/// Needs `DC_BITS` (32 or 64), `DC_DOT` and `DC_LIMBS`. The binding `value`, times `other` with
/// `DC_DOT`, gives the terms.
inline constexpr const char *exact = R"CL(
#if DC_BITS == 32
typedef uint dc_bits;
#define DC_BITS_OF as_uint
#define DC_FRACTION 23
#define DC_TOP_EXPONENT 255u
#else
typedef ulong dc_bits;
#define DC_BITS_OF as_ulong
#define DC_FRACTION 52
#define DC_TOP_EXPONENT 2047u
#endif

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

#if DC_DOT
#define DC_IF_DOT(statement) statement
#else
#define DC_IF_DOT(statement)
#endif

DC_INLINE uint dc_exponent(dc_bits x)
{
    return (uint)(x >> DC_FRACTION) & DC_TOP_EXPONENT;
}

DC_INLINE dc_bits dc_mantissa(dc_bits x)
{
    return (x & (((dc_bits)1 << DC_FRACTION) - 1)) | (dc_bits)(dc_exponent(x) != 0) << DC_FRACTION;
}

// The position of a term's lowest bit in the sum. Without DC_DOT, `y` is ignored here and below.
DC_INLINE uint dc_shift(dc_bits x, dc_bits y)
{
    return max(dc_exponent(x), 1u) - 1 + (DC_DOT ? max(dc_exponent(y), 1u) - 1 : 0);
}

DC_INLINE bool dc_is_negative(dc_bits x, dc_bits y)
{
    return (DC_DOT ? x ^ y : x) >> (DC_BITS - 1);
}

DC_INLINE bool dc_is_special(dc_bits x, dc_bits y)
{
    return dc_exponent(x) == DC_TOP_EXPONENT || (DC_DOT && dc_exponent(y) == DC_TOP_EXPONENT);
}

// The kind of a term that is not finite, as a bit.
DC_INLINE uint dc_special_kind(dc_bits x, dc_bits y)
{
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
    const long word = w == 0 ? a * b & ((1ul << 53) - 1) : mul_hi(a, b) << 11 | a * b >> 53;
#else
    // Vector units multiply only 32 bits by 32.
    const ulong a0 = a & 0x7ffffff, a1 = (uint)(a >> 27), b0 = b & 0x7ffffff, b1 = (uint)(b >> 27);
    const ulong middle = a0 * b1 + a1 * b0;
    const ulong low = a0 * b0 + ((middle & 0x3ffffff) << 27);
    const long word = w == 0 ? low & ((1ul << 53) - 1) : 2 * a1 * b1 + (middle >> 26) + (low >> 53);
#endif
    return dc_is_negative(x, y) ? -word : word;
}

// Adds `word << shift` to bins that are `spacing` apart in memory. Bins that are 32 bits apart take
// 1,024 words before they could overflow.
#if DC_STRIDE == 16
#define DC_ADD(bins, spacing, word, shift) (bins)[(shift) / 16 * (spacing)] += (word) << (shift) % 16
#else
#define DC_ADD(bins, spacing, word, shift)                                     \
    {                                                                          \
        const long added = (word);                                             \
        const uint bin = (shift) / 32 * (spacing);                             \
        const long low = (bins)[bin], high = (bins)[bin + (spacing)];          \
        (bins)[bin] = low + ((uint)added << (shift) % 32);                     \
        (bins)[bin + (spacing)] = high + (added >> (32 - (shift) % 32));       \
    }
#endif

#define DC_ADD_TERM(bins, spacing, kinds, x, y)                                \
    {                                                                          \
        if (dc_is_special(x, y))                                               \
            kinds |= dc_special_kind(x, y);                                    \
        kinds |= (uint)!dc_is_negative(x, y) << DC_NOT_NEGATIVE;               \
        DC_UNROLL for (uint w = 0; w < DC_TERM_WORDS; ++w)                     \
            DC_ADD(bins, spacing, dc_word(x, y, w), dc_shift(x, y) + 53 * w);  \
    }

// A total is two 32-bit words per number, the low one first, since 64-bit atomics are optional.
DC_INLINE void dc_atomic_add(__global uint *total, uint number, long value)
{
    uint high = value >> 32;
    if ((uint)value != 0)
        high += atomic_add(total + 2 * number, (uint)value) > ~(uint)value;
    if (high != 0)
        atomic_add(total + 2 * number + 1, high);
}

// Adds a value of at most 47 bits to the total.
DC_INLINE void dc_add_to_total(__global uint *total, long value, uint shift)
{
    dc_atomic_add(total, shift / 32, (uint)value << shift % 32);
    dc_atomic_add(total, shift / 32 + 1, value >> (32 - shift % 32));
}

DC_INLINE void dc_count_kinds(__global uint *total, uint kinds)
{
    for (uint kind = 0; kind < 4; ++kind)
        if (kinds >> kind & 1)
            atomic_or(total + 2 * (DC_LIMBS + kind), 1);
}

DC_KERNEL(dc_exact_clear, DC_GROUP)(__global uint *total)
{
    for (uint k = get_local_id(0); k < 2 * DC_TOTAL; k += DC_GROUP)
        total[k] = 0;
}

// Adds up `rows` totals, and stores the bits of the nearest number, or of the even one of two.
DC_KERNEL(dc_exact_round, DC_GROUP)(__global const uint *totals, uint rows, __global dc_bits *result, ulong at)
{
    __local long limbs[DC_TOTAL];
    for (uint k = get_local_id(0); k < DC_TOTAL; k += DC_GROUP) {
        long sum = 0;
        for (ulong row = 0; row < rows; ++row)
            sum += upsample(totals[2 * (row * DC_TOTAL + k) + 1], totals[2 * (row * DC_TOTAL + k)]);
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
    const int unit = DC_DOT ? DC_TOP_EXPONENT / 2 + DC_FRACTION - 1 : 0;
    const int last = max(top - DC_FRACTION, unit);
    const uint k = last / 32;
    const ulong window = upsample((uint)limbs[k + 1], (uint)limbs[k]) >> last % 32 | limbs[k + 2] << 1 << (63 - last % 32);
    const bool half_or_more = last != 0 && (limbs[(last - 1) / 32] >> (last - 1) % 32 & 1);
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

/// Each work-item has bins of its own in local memory, so the time does not depend on the data. It
/// needs `DC_BINS`, which covers the largest term.
inline constexpr const char *exact_gpu = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)

DC_KERNEL(dc_exact_add, DC_GROUP)(uint size, uint chunk, __global uint *total, DC_PARAMETERS)
{
    DC_BEGIN;
    __local long all[DC_BINS * DC_GROUP];
    __local uint all_kinds;
    const uint id = get_local_id(0);
    __local long *const bins = all + id;
    for (uint b = 0; b < DC_BINS; ++b)
        bins[b * DC_GROUP] = 0;
    if (id == 0)
        all_kinds = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint kinds = 0;
    uint i = get_group_id(0) * chunk;
    const uint end = min(i + chunk, size);
    for (; end - i >= DC_TILE; i += DC_TILE) {
        // All loads come first, so that they are in flight together.
        dc_value x[DC_ITEMS], y[DC_ITEMS];
        if (DC_ALIGNED) {
            DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
                dc_load_value_run(e, i + k * DC_GROUP + id * DC_RUN, x + k);
                DC_IF_DOT(dc_load_other_run(e, i + k * DC_GROUP + id * DC_RUN, y + k));
            }
        } else {
            DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
                x[k] = dc_load_value(e, i + k * DC_GROUP + id);
                DC_IF_DOT(y[k] = dc_load_other(e, i + k * DC_GROUP + id));
            }
        }
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            const dc_bits a = DC_BITS_OF(x[k]), b = DC_DOT ? DC_BITS_OF(y[k]) : 0;
            DC_ADD_TERM(bins, DC_GROUP, kinds, a, b)
        }
    }
    for (i += id; i < end; i += DC_GROUP) {
        dc_bits a = DC_BITS_OF(dc_load_value(e, i)), b = 0;
        DC_IF_DOT(b = DC_BITS_OF(dc_load_other(e, i)));
        DC_ADD_TERM(bins, DC_GROUP, kinds, a, b)
    }
    atomic_or(&all_kinds, kinds);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint b = id; b < DC_BINS; b += DC_GROUP) {
        long low = 0, high = 0;
        for (uint k = 0; k < DC_GROUP; ++k) {
            // Each work-item begins at another bank.
            const long bin = all[b * DC_GROUP + (k + id) % DC_GROUP];
            low += (uint)bin;
            high += bin >> 32;
        }
        dc_add_to_total(total, low, b * DC_STRIDE);
        dc_add_to_total(total, high, b * DC_STRIDE + 32);
    }
    if (id == 0)
        dc_count_kinds(total, all_kinds);
}
)CL";

/// The terms of a block seldom differ by more than a few binades. They are then shifted to a common
/// position and summed in vector registers. Other blocks go to the bins term by term.
inline constexpr const char *exact_cpu = R"CL(
#define DC_BLOCK 256
// A word is summed in halves of 27 bits. With this span and a block's 8 bits, a sum has 63.
#define DC_SPAN 28
#define DC_CPU_BINS (DC_LIMBS * 32 / DC_STRIDE)

DC_INLINE void dc_add_long(long *bins, long value, uint shift)
{
    DC_ADD(bins, 1, (long)(uint)value, shift);
    DC_ADD(bins, 1, value >> 32, shift + 32);
}

// Returns whether it has added the block.
DC_INLINE bool dc_add_block(long *bins, uint *kinds, const dc_bits *x, const dc_bits *y)
{
    uint lowest = UINT_MAX, highest = 0, exponent = 0;
    dc_bits signs = ~(dc_bits)0;
    DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
        const bool is_zero = x[k] << 1 == 0 || (DC_DOT && y[k] << 1 == 0);
        lowest = min(lowest, is_zero ? UINT_MAX : dc_shift(x[k], y[k]));
        highest = max(highest, is_zero ? 0 : dc_shift(x[k], y[k]));
        exponent = max(exponent, max(dc_exponent(x[k]), dc_exponent(y[k])));
        signs &= DC_DOT ? x[k] ^ y[k] : x[k];
    }
    lowest = min(lowest, highest);
    if (highest - lowest > DC_SPAN || exponent == DC_TOP_EXPONENT)
        return false;
    *kinds |= (uint)(~signs >> (DC_BITS - 1)) << DC_NOT_NEGATIVE;
    long low = 0, high = 0, low2 = 0, high2 = 0;
    DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
        const ulong up = dc_shift(x[k], y[k]) - lowest;
        const long word = dc_word(x[k], y[k], 0);
#if DC_STRIDE == 16
        low += word << up;
#else
        low += (word & 0x7ffffff) << up;
        high += word >> 27 << up;
#endif
#if DC_TERM_WORDS == 2
        const long word2 = dc_word(x[k], y[k], 1);
        low2 += (word2 & 0x7ffffff) << up;
        high2 += word2 >> 27 << up;
#endif
    }
    dc_add_long(bins, low, lowest);
    if (DC_STRIDE != 16)
        dc_add_long(bins, high, lowest + 27);
    if (DC_TERM_WORDS == 2) {
        dc_add_long(bins, low2, lowest + 53);
        dc_add_long(bins, high2, lowest + 80);
    }
    return true;
}

DC_KERNEL(dc_exact_add, 1)(uint size, uint chunk, __global uint *total, DC_PARAMETERS)
{
    DC_BEGIN;
    long bins[DC_CPU_BINS] = {0};
    uint kinds = 0;
    // The additions since the bins were last carried.
    uint added = 0;
    const uint end = min((uint)get_group_id(0) * chunk + chunk, size);
    for (ulong i = get_group_id(0) * chunk; i < end; i += DC_BLOCK) {
        const uint count = min(end - i, (ulong)DC_BLOCK);
        dc_bits x[DC_BLOCK], others[DC_DOT ? DC_BLOCK : 1];
        const dc_bits *const y = DC_DOT ? others : x;
#define DC_LOAD(k)                                                       \
    {                                                                    \
        x[k] = DC_BITS_OF(dc_load_value(e, i + (k)));                    \
        DC_IF_DOT(others[k] = DC_BITS_OF(dc_load_other(e, i + (k))));    \
    }
        if (count == DC_BLOCK) {
            for (ulong run = 0; run < DC_BLOCK; run += DC_RUN) {
                dc_prefetch_value(e, i + run);
                DC_IF_DOT(dc_prefetch_other(e, i + run));
                DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
                    DC_LOAD(run + k)
            }
        } else {
            for (uint k = 0; k < count; ++k)
                DC_LOAD(k)
        }
        if (count == DC_BLOCK && dc_add_block(bins, &kinds, x, y)) {
            added += 1;
        } else {
            for (uint k = 0; k < count; ++k)
                DC_ADD_TERM(bins, 1, kinds, x[k], y[k])
            added += count;
        }
        if (added >= (DC_STRIDE == 16 ? 32768 : 768)) {
            for (uint b = 0; b + 1 < DC_CPU_BINS; ++b) {
                bins[b + 1] += bins[b] >> DC_STRIDE;
                bins[b] &= (1l << DC_STRIDE) - 1;
            }
            added = 0;
        }
    }
    // Signed digits make all but a few of them zero, whatever the sum's sign.
    long carry = 0;
    for (uint b = 0; b < DC_CPU_BINS; ++b) {
        carry += bins[b];
        const long digit = (carry << (64 - DC_STRIDE)) >> (64 - DC_STRIDE);
        carry = (carry - digit) >> DC_STRIDE;
        if (digit != 0)
            dc_add_to_total(total, digit, b * DC_STRIDE);
    }
    dc_count_kinds(total, kinds);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
