// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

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
