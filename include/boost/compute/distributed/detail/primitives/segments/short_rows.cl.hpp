// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SHORT_ROWS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// Both kernels fold `dc_seed` and each DC_LENGTH elements of the binding `value` into one of the
// `size` elements of the binding `result`.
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
DC_KERNEL(dc_fold_rows, 1)(ulong size, ulong chunk, DC_PARAMETERS)
{
    DC_BEGIN;
    ulong i = get_group_id(0) * chunk;
    const ulong end = min(i + chunk, size);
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
DC_KERNEL(dc_fold_rows, DC_GROUP)(ulong size, ulong tile, DC_PARAMETERS)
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

} // namespace boost::compute::distributed::detail::kernels

#endif
