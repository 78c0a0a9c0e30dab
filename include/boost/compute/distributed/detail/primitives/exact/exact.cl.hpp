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
    dc_atomic_add(total, shift / 32, dc_low_share(value, shift));
    dc_atomic_add(total, shift / 32 + 1, dc_high_share(value, shift));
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

/// Each work-item has bins of its own in local memory, so the time does not depend on the data. It
/// needs `DC_BINS`, which covers the largest term.
inline constexpr const char *exact_gpu = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)

DC_INLINE void dc_add_term(__local long *bins, dc_bits x, dc_bits y)
{
#if DC_STRIDE == 16
    // One multiply-add does the shift, the sign and the sum.
    const int scale = ((int)x >> 31 | 1) << (x >> DC_FRACTION & 15);
    bins[(x >> (DC_FRACTION + 4) & 15) * DC_GROUP] += (long)(int)dc_mantissa(x) * scale;
#else
    DC_UNROLL for (uint w = 0; w < DC_TERM_WORDS; ++w) {
        const long word = dc_word(x, y, w);
        const uint shift = dc_shift(x, y) + 53 * w;
        __local long *const bin = bins + shift / 32 * DC_GROUP;
        const long low = bin[0], high = bin[DC_GROUP];
        bin[0] = low + dc_low_share(word, shift);
        bin[DC_GROUP] = high + dc_high_share(word, shift);
    }
#endif
}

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
    uint signs = UINT_MAX;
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
        uint largest = 0;
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            const dc_bits a = DC_BITS_OF(x[k]), b = DC_DOT ? DC_BITS_OF(y[k]) : 0;
            largest = max(largest, max(dc_top(a) & INT_MAX, dc_top(b) & INT_MAX));
            signs &= dc_top(a ^ b);
            dc_add_term(bins, a, b);
        }
        if (largest >= dc_top(DC_TOP_EXPONENT * DC_HIDDEN)) {
            DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
                kinds |= dc_special_kind(DC_BITS_OF(x[k]), DC_DOT ? DC_BITS_OF(y[k]) : 0);
        }
    }
    for (i += id; i < end; i += DC_GROUP) {
        dc_bits a = DC_BITS_OF(dc_load_value(e, i)), b = 0;
        DC_IF_DOT(b = DC_BITS_OF(dc_load_other(e, i)));
        kinds |= dc_special_kind(a, b);
        signs &= dc_top(a ^ b);
        dc_add_term(bins, a, b);
    }
    atomic_or(&all_kinds, kinds | ~signs >> 31 << DC_NOT_NEGATIVE);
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
#define DC_CPU_BINS (DC_LIMBS * 32 / DC_STRIDE)

DC_INLINE void dc_add_long(long *bins, long low, long high, uint shift)
{
    long *const bin = bins + shift / 32 * (32 / DC_STRIDE);
    bin[0] += dc_low_share(low, shift);
    bin[32 / DC_STRIDE] += dc_high_share(low, shift) + dc_low_share(high, shift);
    bin[64 / DC_STRIDE] += dc_high_share(high, shift);
}

// Adds the terms in lanes of `bits` bits. All but zeros are less than `bits - 8` above `lowest`. One
// sum takes what a shifted word has above `bits - 8`. The other may wrap around, since the rest of it
// fits.
#define DC_ADD_CLOSE_TERMS(lane, bits)                                                         \
    {                                                                                          \
        u##lane low = 0, low2 = 0;                                                             \
        lane high = 0, high2 = 0;                                                              \
        DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {                                     \
            const lane up = (lane)dc_shift(x[k], y[k]) - lowest;                               \
            const lane word = dc_word(x[k], y[k], 0);                                          \
            const lane word2 = DC_TERM_WORDS == 2 ? dc_word(x[k], y[k], 1) : 0;                \
            low += (u##lane)word << up;                                                        \
            low2 += (u##lane)word2 << up;                                                      \
            high += word >> (bits - 8 - up);                                                   \
            high2 += word2 >> (bits - 8 - up);                                                 \
        }                                                                                      \
        for (uint w = 0; w < DC_TERM_WORDS; ++w, low = low2, high = high2) {                   \
            low -= (u##lane)high << (bits - 8);                                                \
            dc_add_long(bins, (uint)low, (ulong)low >> 32, lowest + 53 * w);                   \
            dc_add_long(bins, (uint)high, (long)high >> 32, lowest + 53 * w + bits - 8);       \
        }                                                                                      \
    }

// Vector code prepares the shares, and leaves only their additions to scalar code.
DC_INLINE void dc_add_any_terms(long *bins, const dc_bits *x, const dc_bits *y)
{
    DC_UNROLL for (uint w = 0; w < DC_TERM_WORDS; ++w) {
        uint at[DC_BLOCK];
        long low[DC_BLOCK], high[DC_BLOCK];
        DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
            const long word = dc_word(x[k], y[k], w);
            const uint shift = dc_shift(x[k], y[k]) + 53 * w;
            at[k] = shift / DC_STRIDE;
            low[k] = DC_STRIDE == 16 ? word << shift % 16 : dc_low_share(word, shift);
            high[k] = dc_high_share(word, shift);
        }
        _Pragma("unroll 8") for (uint k = 0; k < DC_BLOCK; ++k) {
            // A pair that is stored as one vector would stall the next load of either half.
            volatile long *const bin = bins + at[k];
            bin[0] += low[k];
            if (DC_STRIDE != 16)
                bin[1] += high[k];
        }
    }
}

// Returns the most that it may have added to one bin, in terms.
DC_INLINE uint dc_add_block(long *bins, uint *kinds, const dc_bits *x, const dc_bits *y)
{
    dc_bits least = ~(dc_bits)0, largest = 0, signs = ~(dc_bits)0;
    uint lowest = UINT_MAX, highest = 0;
    DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
        // Zero wraps around, and so is never the least.
        least = min(least, (x[k] << 1) - 1);
        largest = max(largest, max(x[k] << 1, y[k] << 1));
        signs &= DC_DOT ? x[k] ^ y[k] : x[k];
#if DC_DOT
        const bool is_zero = min(x[k] << 1, y[k] << 1) == 0;
        lowest = min(lowest, is_zero ? UINT_MAX : dc_shift(x[k], y[k]));
        highest = max(highest, is_zero ? 0 : dc_shift(x[k], y[k]));
#endif
    }
    highest = DC_DOT ? highest : dc_scale(largest >> 1);
    lowest = DC_DOT ? min(lowest, highest) : dc_scale((least + 1) >> 1);
    *kinds |= ~dc_top(signs) >> 31 << DC_NOT_NEGATIVE;
    if (dc_exponent(largest >> 1) == DC_TOP_EXPONENT) {
        // The finite terms no longer matter.
        for (uint k = 0; k < DC_BLOCK; ++k)
            *kinds |= dc_special_kind(x[k], y[k]);
        return 0;
    }
    if (DC_STRIDE == 16 && highest - lowest < 24) {
        DC_ADD_CLOSE_TERMS(int, 32)
        return 1;
    }
    if (highest - lowest < 56) {
        DC_ADD_CLOSE_TERMS(long, 64)
        return 1;
    }
    dc_add_any_terms(bins, x, y);
    return DC_BLOCK;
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
            // A term of -0.0 changes no sum.
            for (uint k = count; k < DC_BLOCK; ++k) {
                x[k] = (dc_bits)1 << (DC_BITS - 1);
                DC_IF_DOT(others[k] = 0);
            }
        }
        added += dc_add_block(bins, &kinds, x, y);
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
