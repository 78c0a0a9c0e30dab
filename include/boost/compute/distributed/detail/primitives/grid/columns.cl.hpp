// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_COLUMNS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// Both kernels take `size` elements of the binding `value` as rows of `width`, of which the last
// may be short. They fold each band of `height` rows into one row of the binding `result`, and put
// `dc_seed` first if `seeded`.

inline constexpr const char *columns_cpu = R"CL(
DC_KERNEL(dc_fold_columns, 1)(uint size, uint width, uint height, uint seeded, uint wide,
                              DC_PARAMETERS)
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

/// With `wide`, the size and the width are multiples of `DC_RUN`, and a work-item takes that many
/// columns.
inline constexpr const char *columns_gpu = R"CL(
DC_INLINE void dc_load_cells(const dc_env *e, ulong i, uint count, dc_value *to)
{
    if (count == 1)
        to[0] = dc_load_value(e, i);
    else
        dc_load_value_run(e, i, to);
}

// Makes the `count` results from `number` on. That is 1 or DC_RUN.
DC_INLINE void dc_fold_strip(const dc_env *e, uint size, uint width, uint height, bool seeded,
                             uint number, uint count)
{
    const ulong first = (ulong)(number / width) * height * width + number % width;
    if (first >= size)
        return;
    const uint rows = min(height, (size - 1 - (uint)first) / width + 1);
    const uint at_once = DC_ITEMS / count;
    dc_value sum[DC_RUN];
    dc_load_cells(e, first, count, sum);
    for (uint row = 1; row < rows; row += at_once) {
        // These loads are in flight together.
        dc_value x[DC_ITEMS];
        DC_UNROLL for (uint n = 0; n < at_once; ++n)
            if (row + n < rows)
                dc_load_cells(e, first + (row + n) * width, count, x + n * count);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (row + k / count < rows)
                sum[k % count] = dc_op(e, sum[k % count], x[k]);
    }
    DC_UNROLL for (uint k = 0; k < count; ++k)
        if (seeded)
            sum[k] = dc_op(e, dc_seed(e), sum[k]);
    if (count == 1)
        dc_store_result(e, number, sum[0]);
    else
        dc_store_result_run(e, number, sum);
}

DC_KERNEL(dc_fold_columns, DC_GROUP)(uint size, uint width, uint height, uint seeded, uint wide,
                                     DC_PARAMETERS)
{
    DC_BEGIN;
    if (wide && DC_ALIGNED) {
        dc_fold_strip(e, size, width, height, seeded, get_global_id(0) * DC_RUN, DC_RUN);
        return;
    }
    const uint turns = wide ? DC_RUN : 1;
    _Pragma("unroll 1") for (uint k = 0; k < DC_RUN; ++k)
        if (k < turns)
            dc_fold_strip(e, size, width, height, seeded,
                          (get_group_id(0) * turns + k) * DC_GROUP + get_local_id(0), 1);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
