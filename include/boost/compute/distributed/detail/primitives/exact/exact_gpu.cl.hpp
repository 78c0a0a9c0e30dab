// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-item has bins of its own in local memory, which take any term in the same time. It
/// needs `DC_BINS`, which covers the largest term.
inline constexpr const char *exact_gpu = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)

#define DC_DOUBLE_BINS (DC_FAST_DOUBLES && DC_BITS == 32)

// The position in the sum of the lowest bit of bin `b`, and its bits before it has any term.
#if DC_DOUBLE_BINS && DC_DOT
// A double holds the product of two floats. The products of 32 binades share two bins: a fixed-point
// sum that begins 12 bits above them, and a plain sum of what that drops, which spans 48 bits.
#define DC_LOWEST_PAIR 22
#define DC_PAIR_EXPONENT(b) (32 * ((int)(b) / 2 + DC_LOWEST_PAIR + 1) + 12)
#define DC_BIN_POSITION(b) max(DC_PAIR_EXPONENT(b) + DC_POSITION_OF_ZERO - (int)(b) % 2 * 39, 0)
#define DC_EMPTY_BIN(b) ((b) % 2 == 0 ? DC_EMPTY_SUM(DC_PAIR_EXPONENT(b)) : 0)
#else
// The floats in a bin span 39 bits, so a double holds the sum of 2^14 of them. It begins as -0.
#define DC_BIN_POSITION(b) ((b) * DC_STRIDE)
#define DC_EMPTY_BIN(b) (DC_DOUBLE_BINS ? LONG_MIN : 0)
#endif

DC_INLINE void dc_add_word(__local long *bins, long word, uint shift)
{
    __local long *const bin = bins + shift / 32 * DC_GROUP;
    const long low = bin[0], high = bin[DC_GROUP];
    bin[0] = low + dc_low_share(word, shift);
    bin[DC_GROUP] = high + dc_high_share(word, shift);
}

DC_INLINE void dc_add_term(__local long *bins, dc_bits x, dc_bits y)
{
#if DC_DOUBLE_BINS && DC_DOT
    const double product = (double)as_float(x) * as_float(y);
    const uint pair = clamp((uint)(as_ulong(product) >> 57) & 63, (uint)DC_LOWEST_PAIR,
                            (uint)(DC_LOWEST_PAIR + DC_BINS / 2 - 1));
    __local long *const bin = bins + (pair - DC_LOWEST_PAIR) * (2 * DC_GROUP);
    double sum = as_double(bin[0]);
    bin[DC_GROUP] = as_long(as_double(bin[DC_GROUP]) + dc_add_to_sum(&sum, product));
    bin[0] = as_long(sum);
#elif DC_STRIDE == 16
    __local long *const bin = bins + (x >> (DC_FRACTION + 4) & 15) * DC_GROUP;
#if DC_DOUBLE_BINS
    *bin = as_long(as_double(*bin) + as_float(x));
#else
    // One multiply-add does the shift, the sign and the sum.
    *bin += (long)(int)dc_mantissa(x) * (((int)x >> 31 | 1) << (x >> DC_FRACTION & 15));
#endif
#else
    DC_UNROLL for (uint w = 0; w < DC_TERM_WORDS; ++w)
        dc_add_word(bins, dc_word(x, y, w), dc_shift(x, y) + 53 * w);
#endif
}

#if DC_DOUBLE_BINS
// Turns the bins into integers, and returns the kinds of their terms.
DC_INLINE uint dc_finish_bins(__local long *bins)
{
    uint kinds = 0;
    for (int b = 0; b < DC_BINS; ++b) {
        const double sum = as_double(bins[b * DC_GROUP]);
        const double scale = as_double((ulong)(2098 + DC_POSITION_OF_ZERO - DC_BIN_POSITION(b)) << 52);
        bins[b * DC_GROUP] = isfinite(sum) ? (long)((sum - as_double((long)DC_EMPTY_BIN(b))) * scale) : 0;
        // What an infinite sum drops is NaN.
        if (!isfinite(sum) && !(DC_DOT && b % 2 == 1))
            kinds |= dc_special_kind(as_uint((float)sum), as_uint(1.0f));
        kinds |= !DC_DOT && as_long(sum) >= 0 ? 1 << DC_NOT_NEGATIVE : 0;
    }
    return kinds;
}
#elif DC_FAST_DOUBLES
// Each of these fixed-point sums takes what the one before has dropped. They begin 9 bits above their
// terms, which leaves room for 128.
#define DC_SUMS (DC_TERM_WORDS + 1)
#define DC_SUM_BITS 44

// Adds `x` to two such sums. Returns whether both have dropped some of it.
DC_INLINE bool dc_overflows(double *sums, double x)
{
    return dc_add_to_sum(sums + 1, dc_add_to_sum(sums, x)) != 0;
}

// Sums a work-item's terms in registers. Returns false, with nothing added, if they are too far
// apart or near the ends of the range.
DC_INLINE bool dc_add_close_terms(__local long *bins, const dc_value *x, const dc_value *y)
{
    double term[DC_ITEMS];
    uint largest = 0;
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
        term[k] = DC_DOT ? x[k] * y[k] : x[k];
        largest = max(largest, (uint)(as_ulong(term[k]) >> 32) & INT_MAX);
    }
    // From 256 on, the error of a product that the sums can take does not underflow.
    const int top = max((int)(largest >> 20) + 9, max(256, DC_SUM_BITS - DC_POSITION_OF_ZERO));
    bool fails = top >= min(2046, 32 * (DC_BINS - 1) - DC_POSITION_OF_ZERO);
    double sums[DC_SUMS];
    DC_UNROLL for (int n = 0; n < DC_SUMS; ++n)
        sums[n] = as_double(DC_EMPTY_SUM(top - n * DC_SUM_BITS));
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
        fails |= dc_overflows(sums, term[k]);
#if DC_DOT
        fails |= dc_overflows(sums + 1, fma(x[k], y[k], -term[k]));
        fails |= (term[k] == 0) & (x[k] != 0) & (y[k] != 0);
#endif
    }
    if (fails)
        return false;
    DC_UNROLL for (int n = 0; n < DC_SUMS; ++n) {
        const int exponent = top - n * DC_SUM_BITS;
        dc_add_word(bins, as_long(sums[n]) - DC_EMPTY_SUM(exponent), exponent + DC_POSITION_OF_ZERO);
    }
    return true;
}
#endif

DC_KERNEL(dc_exact_add, DC_GROUP)(uint size, uint chunk, __global uint *totals, uint rows, DC_PARAMETERS)
{
    DC_BEGIN;
    __global uint *const total = DC_OWN_TOTAL;
    __local long all[DC_BINS * DC_GROUP];
    __local uint all_kinds;
    const uint id = get_local_id(0);
    __local long *const bins = all + id;
    for (uint b = 0; b < DC_BINS; ++b)
        bins[b * DC_GROUP] = DC_EMPTY_BIN(b);
    if (id == 0)
        all_kinds = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint kinds = 0;
    uint signs = UINT_MAX;
    uint i = get_group_id(0) * chunk;
    const uint end = min(i + chunk, size);
    for (uint pause = 0; end - i >= DC_TILE; i += DC_TILE) {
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
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            signs &= dc_top(DC_BITS_OF(x[k]) ^ (DC_DOT ? DC_BITS_OF(y[k]) : 0));
#if DC_FAST_DOUBLES && !DC_DOUBLE_BINS
        // After terms that are far apart, the next are likely to be so too.
        if (pause == 0 && dc_add_close_terms(bins, x, y))
            continue;
        pause = (pause + 1) % 16;
#endif
        uint largest = 0;
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            const dc_bits a = DC_BITS_OF(x[k]), b = DC_DOT ? DC_BITS_OF(y[k]) : 0;
            largest = max(largest, max(dc_top(a) & INT_MAX, dc_top(b) & INT_MAX));
            dc_add_term(bins, a, b);
        }
        if (!DC_DOUBLE_BINS && largest >= dc_top(DC_TOP_EXPONENT * DC_HIDDEN)) {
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
#if DC_DOUBLE_BINS
    atomic_or(&all_kinds, dc_finish_bins(bins) | (DC_DOT ? ~signs >> 31 << DC_NOT_NEGATIVE : 0));
#else
    atomic_or(&all_kinds, kinds | ~signs >> 31 << DC_NOT_NEGATIVE);
#endif
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint b = id; b < DC_BINS; b += DC_GROUP) {
        long low = 0, high = 0;
        for (uint k = 0; k < DC_GROUP; ++k) {
            // Each work-item begins at another bank.
            const long bin = all[b * DC_GROUP + (k + id) % DC_GROUP];
            low += (uint)bin;
            high += bin >> 32;
        }
        dc_add_to_total(total, low, DC_BIN_POSITION(b));
        dc_add_to_total(total, high, DC_BIN_POSITION(b) + 32);
    }
    if (id == 0)
        dc_count_kinds(total, all_kinds);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
