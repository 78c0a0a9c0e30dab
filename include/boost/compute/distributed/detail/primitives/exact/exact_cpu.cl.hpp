// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// The terms of a block seldom differ by more than a few binades. They are then summed in vector
/// registers, as doubles or as shifted integers. Other blocks go to the bins term by term.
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

// Adds terms of which all but zeros are less than 56 bits above `lowest`. One sum takes what a shifted
// word has above 56 bits. The other may wrap around, since the rest of it fits. Inlined, this slows
// the blocks that do not need it.
DC_NOT_INLINED void dc_add_as_integers(long *bins, const dc_bits *x, const dc_bits *y, uint lowest)
{
    ulong low = 0, low2 = 0;
    long high = 0, high2 = 0;
    DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
        const long up = (long)dc_shift(x[k], y[k]) - lowest;
        const long word = dc_word(x[k], y[k], 0);
        const long word2 = DC_TERM_WORDS == 2 ? dc_word(x[k], y[k], 1) : 0;
        low += (ulong)word << up;
        low2 += (ulong)word2 << up;
        high += word >> (56 - up);
        high2 += word2 >> (56 - up);
    }
    for (uint w = 0; w < DC_TERM_WORDS; ++w, low = low2, high = high2) {
        low -= (ulong)high << 56;
        dc_add_long(bins, (uint)low, low >> 32, lowest + 53 * w);
        dc_add_long(bins, (uint)high, high >> 32, lowest + 53 * w + 56);
    }
}

// The product of two doubles needs the CPU's own fused multiply-add. PoCL does not vectorise `fma`.
#if DC_FAST_DOUBLES && (DC_TERM_WORDS == 1 || defined(__FMA__) || defined(__ARM_FEATURE_FMA))
#define DC_TERM_BITS ((DC_FRACTION + 1) * (DC_DOT + 1))
#define DC_SUM_BITS 45
#define DC_SUMS (DC_TERM_BITS / DC_SUM_BITS + 1)
#define DC_LANES 16

// Returns false, with nothing added, if the terms are too far apart or near the ends of the range.
DC_INLINE bool dc_add_as_doubles(long *bins, const dc_bits *x, const dc_bits *y, int lowest, int highest)
{
    const int exponent = lowest - DC_POSITION_OF_ZERO;
    if (highest - lowest + DC_TERM_BITS > DC_SUMS * DC_SUM_BITS || exponent < 1 ||
        exponent + (DC_SUMS - 1) * DC_SUM_BITS > 2046)
        return false;
    double sums[DC_SUMS][DC_LANES];
    DC_UNROLL for (int n = 0; n < DC_SUMS; ++n)
        DC_VECTORISE for (uint lane = 0; lane < DC_LANES; ++lane)
            sums[n][lane] = as_double(DC_EMPTY_SUM(exponent + n * DC_SUM_BITS));
    for (uint k = 0; k < DC_BLOCK; k += DC_LANES) {
        DC_VECTORISE for (uint lane = 0; lane < DC_LANES; ++lane) {
            const double a = DC_NUMBER_OF(x[k + lane]), b = DC_DOT ? DC_NUMBER_OF(y[k + lane]) : 1;
            double rest = a * b;
#if DC_SUMS == 3
            const double error = __builtin_fma(a, b, -rest);
            rest = dc_add_to_sum(&sums[2][lane], rest);
            sums[0][lane] += dc_add_to_sum(&sums[1][lane], error);
#endif
#if DC_SUMS >= 2
            rest = dc_add_to_sum(&sums[1][lane], rest);
#endif
            sums[0][lane] += rest;
        }
    }
    DC_UNROLL for (int n = 0; n < DC_SUMS; ++n) {
        long word = 0;
        DC_VECTORISE for (uint lane = 0; lane < DC_LANES; ++lane)
            word += as_long(sums[n][lane]) - DC_EMPTY_SUM(exponent + n * DC_SUM_BITS);
        dc_add_long(bins, (uint)word, word >> 32, lowest + n * DC_SUM_BITS);
    }
    return true;
}
#else
#define dc_add_as_doubles(bins, x, y, lowest, highest) false
#endif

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

// The 32 bits below a number's sign, which are zero only if it is.
DC_INLINE uint dc_magnitude(dc_bits x)
{
    return dc_top(x) << 1 | (DC_BITS == 64 && (uint)x != 0);
}

DC_INLINE uint dc_exponent_of(uint magnitude)
{
    return magnitude >> (DC_FRACTION + 33 - DC_BITS);
}

DC_INLINE uint dc_scale_of(uint magnitude)
{
    return max(dc_exponent_of(magnitude), (uint)(DC_BITS == 64));
}

// Returns the most that it may have added to one bin, in terms.
DC_INLINE uint dc_add_block(long *bins, uint *kinds, const dc_bits *x, const dc_bits *y)
{
    uint least = UINT_MAX, largest = 0, signs = UINT_MAX, lowest = UINT_MAX, highest = 0;
    DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k) {
        const uint a = dc_magnitude(x[k]), b = dc_magnitude(y[k]);
        // Zero wraps around, and so is never the least.
        least = min(least, a - 1);
        largest = max(largest, max(a, b));
        signs &= dc_top(DC_DOT ? x[k] ^ y[k] : x[k]);
#if DC_DOT
        const uint shift = dc_scale_of(a) + dc_scale_of(b);
        lowest = min(lowest, min(a, b) == 0 ? UINT_MAX : shift);
        highest = max(highest, min(a, b) == 0 ? 0 : shift);
#endif
    }
    highest = DC_DOT ? highest : dc_scale_of(largest);
    lowest = DC_DOT ? min(lowest, highest) : dc_scale_of(least + 1);
    *kinds |= ~signs >> 31 << DC_NOT_NEGATIVE;
    if (dc_exponent_of(largest) == DC_TOP_EXPONENT) {
        // The finite terms no longer matter.
        for (uint k = 0; k < DC_BLOCK; ++k)
            *kinds |= dc_special_kind(x[k], y[k]);
        return 0;
    }
    if (dc_add_as_doubles(bins, x, y, lowest, highest))
        return 1;
    if (highest - lowest < 56) {
        dc_add_as_integers(bins, x, y, lowest);
        return 1;
    }
    dc_add_any_terms(bins, x, y);
    return DC_BLOCK;
}

DC_KERNEL(dc_exact_add, 1)(uint size, uint chunk, __global uint *totals, uint rows, DC_PARAMETERS)
{
    DC_BEGIN;
    __global uint *const total = DC_OWN_TOTAL;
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
