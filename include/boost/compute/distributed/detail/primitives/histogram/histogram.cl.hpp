// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_HISTOGRAM_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// The kernels count how often the unsigned binding `value` is each number below `bins`. Each
// work-group counts the first bins in a table of its own, and adds that to `counts` once. Any other
// bins go straight to `counts`.

/// The tables are in `tables`, and have `near_bins` bins and one word for all other numbers. A
/// work-item has four that are `stride` apart, so that it need not wait for the count before when
/// a number repeats. With a stride of 0, they are one, and so long that the work-items would
/// contend for `counts`; `dc_add_tables` then adds them up.
inline constexpr const char *histogram_cpu = R"CL(
DC_KERNEL(dc_histogram, 1)(ulong size, ulong share, uint bins, __global uint *counts,
                           __global uint *tables, uint words, uint stride, uint near_bins,
                           DC_PARAMETERS)
{
    DC_BEGIN;
    __global uint *const near = tables + (ulong)get_group_id(0) * words;
    DC_VECTORISE for (uint word = 0; word < words; ++word)
        near[word] = 0;

    ulong i = get_group_id(0) * share;
    const ulong end = min(i + share, size);
    for (; end - i >= DC_RUN; i += DC_RUN) {
        uint found[DC_RUN];
        dc_prefetch_value(e, i);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            found[k] = min(dc_load_value(e, i + k), (dc_value)bins);

        if (near_bins == bins) {
            _Pragma("unroll 8") for (uint k = 0; k < DC_RUN; ++k)
                ++(near + k % 4 * stride)[found[k]];
        } else {
            for (uint k = 0; k < DC_RUN; ++k) {
                if (found[k] < near_bins)
                    ++near[found[k]];
                else if (found[k] < bins)
                    atomic_inc(counts + found[k]);
            }
        }
    }
    for (; i < end; ++i) {
        const ulong bin = dc_load_value(e, i);
        if (bin < bins)
            atomic_inc(counts + bin);
    }

    for (uint bin = 0; stride != 0 && bin < near_bins; ++bin) {
        uint count = 0;
        for (uint table = 0; table < 4; ++table)
            count += near[table * stride + bin];
        if (count != 0)
            atomic_add(counts + bin, count);
    }
}

// Each work-item takes `share` bins.
DC_KERNEL(dc_add_tables, 1)(__global uint *counts, __global const uint *tables, uint count,
                            uint words, uint near_bins, uint share)
{
    const uint begin = get_group_id(0) * share;
    const uint end = min(begin + share, near_bins);
    for (; count != 0; --count, tables += words)
        DC_VECTORISE for (ulong bin = begin; bin < end; ++bin)
            counts[bin] += tables[bin];
}
)CL";

/// Few bins have 2^`spread` words each, so that neighbouring work-items count in different banks.
inline constexpr const char *histogram_gpu = R"CL(
#define DC_NEAR_WORDS (DC_GROUP * DC_ITEMS)
#define DC_AT_ONCE (DC_RUN > 4 ? 2 : 4)

// The table's last bin takes all numbers beyond the others, so that counting needs no branch.
#define DC_COUNT(bin) atomic_inc(own + ((uint)min(bin, (dc_value)near_bins) << spread))
#define DC_COUNT_FAR(bin)                \
    if (bin >= near_bins && bin < bins)  \
        atomic_inc(counts + bin)

DC_KERNEL(dc_histogram, DC_GROUP)(ulong size, ulong share, uint bins, __global uint *counts,
                                  DC_PARAMETERS)
{
    DC_BEGIN;
    __local uint near[DC_NEAR_WORDS + 32];
    const uint id = get_local_id(0);
    ulong i = get_group_id(0) * share;
    const ulong end = min(i + share, size);
    const uint near_bins = min(bins, (uint)DC_NEAR_WORDS);
    const uint spread = 31 - clz(min(DC_NEAR_WORDS / near_bins, 32u));
    const uint mask = (1u << spread) - 1;

    for (uint word = id; word < (near_bins + 1) << spread; word += DC_GROUP)
        near[word] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    __local uint *const own = near + (id & mask);
    for (; DC_ALIGNED && end - i >= DC_AT_ONCE * DC_RUN * DC_GROUP;
         i += DC_AT_ONCE * DC_RUN * DC_GROUP) {
        dc_value bin[DC_AT_ONCE * DC_RUN];
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE * DC_RUN; k += DC_RUN)
            dc_load_value_run(e, i + k * DC_GROUP + id * DC_RUN, bin + k);
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE * DC_RUN; ++k)
            DC_COUNT(bin[k]);
        if (near_bins != bins) {
            DC_UNROLL for (uint k = 0; k < DC_AT_ONCE * DC_RUN; ++k)
                DC_COUNT_FAR(bin[k]);
        }
    }
    _Pragma("unroll 4") for (i += id; i < end; i += DC_GROUP) {
        const dc_value bin = dc_load_value(e, i);
        DC_COUNT(bin);
        DC_COUNT_FAR(bin);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < near_bins; bin += DC_GROUP) {
        uint count = 0;
        for (uint k = 0; k <= mask; ++k)
            count += near[(bin << spread) + ((k + id) & mask)];
        if (count != 0)
            atomic_add(counts + bin, count);
    }
}
)CL";

/// `dc_bin_of` without a branch, for an estimate that is off by less than half a bin. `offset` is
/// then greater by a half, so that the estimate names the nearest edge.
inline constexpr const char *bin_by_nearest_edge = R"CL(
static __attribute__((always_inline)) uint
dc_bin_by_nearest_edge(DC_BOUND x, __global const DC_BOUND *starts, uint bins, DC_BOUND least,
                       DC_BOUND greatest, DC_REAL density, DC_REAL offset)
{
    const bool inside = (x >= least) & (x <= greatest);
    const DC_DISTANCE distance = (DC_DISTANCE)(inside ? x : least) - (DC_DISTANCE)least;
    const DC_REAL estimate = (DC_REAL)distance * density + offset;
    const int edge = estimate < (DC_REAL)(bins - 1) ? estimate : (DC_REAL)(bins - 1);
    return (edge - (x < starts[edge])) | -(int)!inside;
}
)CL";

/// The last of `bins` bins that starts at or before `x`, or a greater number if `x` is in none.
/// The estimate is off by less than `margin`. Needs the types `DC_BOUND`, `DC_DISTANCE` and
/// `DC_REAL`.
inline constexpr const char *bin_of = R"CL(
static __attribute__((always_inline)) uint
dc_bin_of(DC_BOUND x, __global const DC_BOUND *starts, uint bins, DC_BOUND least,
          DC_BOUND greatest, DC_REAL density, DC_REAL offset, DC_REAL margin)
{
    if (!(x >= least && x <= greatest))
        return UINT_MAX;
    const DC_REAL estimate = (DC_REAL)((DC_DISTANCE)x - (DC_DISTANCE)least) * density + offset;
    uint low = estimate < (DC_REAL)(bins - 1) ? (uint)estimate : bins - 1;
    if (fabs(estimate - (DC_REAL)low - 0.5f) < 0.5f - margin)
        return low;
    uint high = low + 1;
    if (x >= starts[low] && (high == bins || x < starts[high]))
        return low;
    // The estimate is far off where it overflows, so the steps away from it double.
    for (uint step = 1; x < starts[low]; step *= 2) {
        high = low;
        low = sub_sat(low, step);
    }
    for (uint step = 1; high != bins && x >= starts[high]; step *= 2) {
        low = high;
        high = min(high + step, bins);
    }
    while (high - low > 1) {
        const uint middle = (low + high) / 2;
        if (x < starts[middle])
            high = middle;
        else
            low = middle;
    }
    return low;
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
