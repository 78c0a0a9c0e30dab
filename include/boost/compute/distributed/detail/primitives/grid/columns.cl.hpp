// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// Both kernels take `size` elements of the binding `value` as rows of `width`, of which the last
// may be short. They fold each band of `height` rows into one row of the binding `result`, and put
// `dc_seed` first if `seeded`.

inline constexpr const char *columns_cpu = R"CL(
DC_KERNEL(dc_fold_columns, 1)(uint size, uint width, uint height, uint seeded, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint strips = (width - 1) / DC_STRIP + 1;
    const ulong band = get_group_id(0) / strips;
    const ulong column = get_group_id(0) % strips * DC_STRIP;
    const ulong first = band * height * width + column;
    const ulong end = min(first + (ulong)height * width, (ulong)size);
    const ulong count = min(min((ulong)DC_STRIP, width - column), sub_sat(end, first));

    dc_value sum[DC_STRIP];
    DC_VECTORISE for (ulong k = 0; k < count; ++k)
        sum[k] = dc_load_value(e, first + k);
    ulong i = first + width;
    // Memory arrives sooner from several rows at once.
    for (; i + 3 * (ulong)width + count <= end && count != 0; i += 4 * (ulong)width) {
        DC_VECTORISE for (ulong k = 0; k < count; ++k) {
            dc_value x = sum[k];
            DC_UNROLL for (ulong row = 0; row < 4; ++row)
                x = dc_op(e, x, dc_load_value(e, i + row * width + k));
            sum[k] = x;
        }
    }
    for (; i < end; i += width) {
        DC_VECTORISE for (ulong k = 0; k < min(count, end - i); ++k)
            sum[k] = dc_op(e, sum[k], dc_load_value(e, i + k));
    }
    for (ulong k = 0; seeded && k < count; ++k)
        sum[k] = dc_op(e, dc_seed(e), sum[k]);
    DC_VECTORISE for (ulong k = 0; k < count; ++k)
        dc_store_result(e, band * width + column + k, sum[k]);
}
)CL";

inline constexpr const char *columns_gpu = R"CL(
DC_KERNEL(dc_fold_columns, DC_GROUP)(uint size, uint width, uint height, uint seeded, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint number = get_global_id(0);
    const ulong first = (ulong)(number / width) * height * width + number % width;
    if (first >= size)
        return;
    const uint rows = min(height, (size - 1 - (uint)first) / width + 1);
    dc_value sum = dc_load_value(e, first);
    _Pragma("unroll 8") for (uint row = 1; row < rows; ++row)
        sum = dc_op(e, sum, dc_load_value(e, first + row * width));
    if (seeded)
        sum = dc_op(e, dc_seed(e), sum);
    dc_store_result(e, number, sum);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
