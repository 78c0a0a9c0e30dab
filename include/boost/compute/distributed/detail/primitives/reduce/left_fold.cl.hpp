// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_LEFT_FOLD_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_LEFT_FOLD_CL_HPP

// Both kernels fold the binding `value` into `result`, of the type of `sum`, with the binding `op`,
// one element after another. One work-group does it all.

namespace boost::compute::distributed::detail::kernels {

inline constexpr const char *left_fold_cpu = R"CL(
DC_KERNEL(dc_left_fold, 1)(ulong size, __global dc_sum *result, DC_PARAMETERS)
{
    DC_BEGIN;
    dc_sum sum = *result;
#if !DC_INTEGER
    DC_IN_ORDER
#endif
    for (ulong i = 0; i < size; ++i)
        sum = dc_op(e, sum, dc_load_value(e, i));
    *result = sum;
}
)CL";

inline constexpr const char *left_fold_gpu = R"CL(
// All work-items load a tile, so that the one that folds it never waits for global memory.
DC_KERNEL(dc_left_fold, DC_GROUP)(ulong size, __global dc_sum *result, DC_PARAMETERS)
{
    DC_BEGIN;
    __local dc_value tile[DC_GROUP * DC_ITEMS];
    __local dc_sum so_far;
    if (get_local_id(0) == 0)
        so_far = *result;
    for (ulong begin = 0; begin < size; begin += DC_GROUP * DC_ITEMS) {
        const uint valid = min(size - begin, (ulong)(DC_GROUP * DC_ITEMS));
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            const uint i = k * DC_GROUP + get_local_id(0);
            if (i < valid)
                tile[i] = dc_load_value(e, begin + i);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) == 0) {
            dc_sum sum = so_far;
            _Pragma("unroll 16") for (uint i = 0; i < valid; ++i)
                sum = dc_op(e, sum, tile[i]);
            so_far = sum;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (get_local_id(0) == 0)
        *result = so_far;
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
