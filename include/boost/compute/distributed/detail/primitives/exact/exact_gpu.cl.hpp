// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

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

} // namespace boost::compute::distributed::detail::kernels

#endif
