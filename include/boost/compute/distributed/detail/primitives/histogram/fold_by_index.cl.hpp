// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Folds each `value` into the bin that `index` names with any `op`, in order. Each work-item of a
/// CPU has a table of its own, and a byte per bin that tells whether that has a value.
inline constexpr const char *fold_by_index = R"CL(
#define DC_TABLE_PARAMETERS                                                          \
    ulong size, ulong share, uint bins, uint pitch, __global dc_value *sums, __global uchar *filled, \
        DC_PARAMETERS

DC_KERNEL(dc_fill_tables, 1)(DC_TABLE_PARAMETERS)
{
    DC_BEGIN;
    sums += get_group_id(0) * (ulong)pitch;
    filled += get_group_id(0) * (ulong)pitch;
    for (uint bin = 0; bin < bins; ++bin)
        filled[bin] = 0;
    const ulong end = min((get_group_id(0) + 1) * share, size);
    _Pragma("unroll 4") for (ulong i = get_group_id(0) * share; i < end; ++i) {
        const uint bin = dc_load_index(e, i);
        dc_value x = dc_load_value(e, i);
        if (filled[bin])
            x = dc_op(e, sums[bin], x);
        else
            filled[bin] = 1;
        sums[bin] = x;
    }
}

// Folds all tables into the first, as a tree. Each work-item takes DC_RUN bins.
DC_KERNEL(dc_join_tables, 1)(DC_TABLE_PARAMETERS)
{
    DC_BEGIN;
    const ulong end = ((size - 1) / share + 1) * pitch;
    const uint first = get_group_id(0) * DC_RUN;
    for (ulong apart = pitch; apart < end; apart *= 2) {
        for (ulong left = first; left - first + apart < end; left += 2 * apart) {
            for (ulong i = left; i < left + min(bins - first, (uint)DC_RUN); ++i) {
                if (!filled[i + apart])
                    continue;
                dc_value x = sums[i + apart];
                if (filled[i])
                    x = dc_op(e, sums[i], x);
                sums[i] = x;
                filled[i] = 1;
            }
        }
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
