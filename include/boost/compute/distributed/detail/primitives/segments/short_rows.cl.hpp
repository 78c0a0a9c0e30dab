// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// These kernels fold `dc_seed` and each `length` elements of the binding `value` into one of the
// `size` elements of the binding `result`. A work-group takes `tile` rows.

/// For the two kernels that give a whole row to a work-item. The length is DC_LENGTH.
inline constexpr const char *short_rows = R"CL(
DC_INLINE dc_value dc_fold_row(const dc_env *e, ulong row)
{
    dc_value sum = dc_seed(e);
    DC_UNROLL for (uint k = 0; k < DC_LENGTH; ++k)
        sum = dc_op(e, sum, dc_load_value(e, row * DC_LENGTH + k));
    return sum;
}
)CL";

inline constexpr const char *short_rows_cpu = R"CL(
DC_KERNEL(dc_fold_rows, 1)(ulong size, ulong tile, uint length, DC_PARAMETERS)
{
    DC_BEGIN;
    ulong i = get_group_id(0) * tile;
    const ulong end = min(i + tile, size);
    for (; end - i >= DC_RUN; i += DC_RUN) {
        dc_value run[DC_RUN];
        DC_UNROLL for (uint k = 0; k < DC_LENGTH; ++k)
            dc_prefetch_value(e, i * DC_LENGTH + k * DC_RUN);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            run[k] = dc_fold_row(e, i + k);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            dc_store_result(e, i + k, run[k]);
    }
    for (; i < end; ++i)
        dc_store_result(e, i, dc_fold_row(e, i));
}
)CL";

inline constexpr const char *short_rows_gpu = R"CL(
DC_KERNEL(dc_fold_rows, DC_GROUP)(ulong size, ulong tile, uint length, DC_PARAMETERS)
{
    DC_BEGIN;
    const ulong first = get_group_id(0) * tile + get_local_id(0);
    // All loads come before the first store, so that they are in flight together.
    dc_value sum[DC_ITEMS];
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
        sum[k] = dc_fold_row(e, min(first + k * DC_GROUP, size - 1));
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
        if (first + k * DC_GROUP < size)
            dc_store_result(e, first + k * DC_GROUP, sum[k]);
}
)CL";

/// For rows of up to `4 * DC_SHARERS` elements. DC_SHARERS is a power of two.
inline constexpr const char *shared_rows_gpu = R"CL(
// Neighbouring work-items fold neighbouring stretches of a row, so that their loads coalesce.
#define DC_LANES (DC_SHARERS < DC_GROUP ? DC_SHARERS : DC_GROUP)
#define DC_STRETCH (4 * DC_SHARERS / DC_LANES)
// The padding keeps the work-items in different banks.
#define DC_SUM(slot) sums[(slot) + (slot) / 32]

DC_KERNEL(dc_fold_rows, DC_GROUP)(ulong size, ulong tile, uint length, DC_PARAMETERS)
{
    DC_BEGIN;
    __local dc_value sums[DC_ITEMS * DC_GROUP * 33 / 32];
    const uint id = get_local_id(0);
    const ulong first = get_group_id(0) * tile;
    const uint rows = min(size - first, tile);
    const uint begin = id % DC_LANES * DC_STRETCH;

    // All loads come first, so that they are in flight together.
    dc_value x[DC_ITEMS][DC_STRETCH];
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        const uint row = min((k * DC_GROUP + id) / DC_LANES, rows - 1);
        DC_UNROLL for (uint n = 0; n < DC_STRETCH; ++n)
            x[k][n] = dc_load_value(e, first * length + (row * length + min(begin + n, length - 1)));
    }
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        DC_UNROLL for (uint n = 1; n < DC_STRETCH; ++n)
            x[k][0] = begin + n < length ? dc_op(e, x[k][0], x[k][n]) : x[k][0];
        DC_SUM(k * DC_GROUP + id) = x[k][0];
    }

    // Each round joins four sums that are `step` slots apart, and the last one stores the results.
    DC_UNROLL for (uint step = 1; step == 1 || step < DC_LANES; step *= 4) {
        // With `min`, the compiler makes integers of a few bits here, which Oclgrind gets wrong.
        const uint span = 4 * step < DC_LANES ? 4 * step : DC_LANES;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint slot = get_local_id(0) * span; slot < rows * DC_LANES; slot += DC_GROUP * span) {
            dc_value sum = DC_SUM(slot);
            DC_UNROLL for (uint n = 1; n < 4; ++n)
                if (n * step < span && (slot % DC_LANES + n * step) * DC_STRETCH < length)
                    sum = dc_op(e, sum, DC_SUM(slot + n * step));
            if (span == DC_LANES)
                dc_store_result(e, first + slot / DC_LANES, dc_op(e, dc_seed(e), sum));
            else
                DC_SUM(slot) = sum;
        }
    }
}
)CL";

/// It stands in on a GPU with too little local memory.
inline constexpr const char *shared_rows_cpu = R"CL(
DC_KERNEL(dc_fold_rows, 1)(ulong size, ulong tile, uint length, DC_PARAMETERS)
{
    DC_BEGIN;
    const ulong first = get_group_id(0) * tile;
    for (ulong row = first; row < min(first + tile, size); ++row) {
        dc_value sum = dc_seed(e);
        for (uint k = 0; k < length; ++k)
            sum = dc_op(e, sum, dc_load_value(e, row * length + k));
        dc_store_result(e, row, sum);
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
