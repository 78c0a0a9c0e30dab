// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_CL_HPP

namespace boost::compute::distributed::detail::kernels {

// These kernels store the binding `stencil` of each element of one part to the binding `result`, in
// one launch. The binding `own` is the part. An element's neighbours have to be beside it in
// memory, so the last work-group copies the two ends of the part to `border`, each with its halo,
// and does the elements there. The other groups have a tile each, and leave those elements out.
inline constexpr const char *stencil = R"CL(
// A halo is `fill` if its step is negative, and else begins in its buffer at `*_at`. The numbers share
// one argument, since a launch takes longer with each.
#define DC_STENCIL_PARAMETERS                                                                    \
    ulong8 numbers, uint nontemporal, __global const dc_own *part, __global const dc_own *before, \
        __global const dc_own *after, dc_own fill, __global dc_own *border, DC_PARAMETERS

#define DC_BEGIN_STENCIL                                                                         \
    DC_BEGIN;                                                                                    \
    const uint size = numbers.s0, tile = numbers.s1, radius = numbers.s2;                        \
    const ulong part_at = numbers.s3, before_at = numbers.s4, after_at = numbers.s5;             \
    const int before_step = numbers.s6, after_step = numbers.s7

// The bounds of these loops are constants; see `constant_loop_bounds` in the device info.
#define DC_UP_TO(k, count, most) \
    for (uint k = get_local_id(0); k < (most); k += DC_GROUP) if (k >= (count)) break; else

#define DC_FILL_BORDER                                                                           \
    DC_UP_TO(k, radius, DC_WIDEST_RADIUS) {                                                      \
        border[k] = before_step < 0 ? fill : before[before_at + k * before_step];                \
        border[5 * radius + k] = after_step < 0 ? fill : after[after_at + k * after_step];       \
    }                                                                                            \
    DC_UP_TO(k, 2 * radius, 2 * DC_WIDEST_RADIUS) {                                              \
        border[radius + k] = part[k];                                                            \
        border[3 * radius + k] = part[size - 2 * radius + k];                                    \
    }

#define DC_DO_BORDER                                                                             \
    DC_UP_TO(k, radius, DC_WIDEST_RADIUS) {                                                      \
        dc_store_result(e, k, dc_stencil(e, border + radius + k));                               \
        dc_store_result(e, size - radius + k, dc_stencil(e, border + 4 * radius + k));           \
    }
)CL";

inline constexpr const char *stencil_cpu = R"CL(
DC_KERNEL(dc_stencil_part, 1)(DC_STENCIL_PARAMETERS)
{
    DC_BEGIN_STENCIL;
    part += part_at;
    if (get_group_id(0) == get_num_groups(0) - 1) {
        DC_FILL_BORDER
        DC_DO_BORDER
        return;
    }
    ulong i = max(get_group_id(0) * (ulong)tile, (ulong)radius);
    const ulong end = min((get_group_id(0) + 1) * (ulong)tile, (ulong)size - radius);
    nontemporal = DC_NONTEMPORAL && nontemporal && DC_ALIGNED;
    for (; i < end && i % DC_RUN != 0; ++i)
        dc_store_result(e, i, dc_stencil(e, part + i));
    for (; i + DC_RUN <= end; i += DC_RUN) {
        dc_made run[DC_RUN];
        dc_prefetch_own(e, i);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            run[k] = dc_stencil(e, part + i + k);
        if (nontemporal) {
            dc_store_result_run(e, i, run);
        } else {
            DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
                dc_store_result(e, i + k, run[k]);
        }
    }
    for (; i < end; ++i)
        dc_store_result(e, i, dc_stencil(e, part + i));
}
)CL";

inline constexpr const char *stencil_gpu = R"CL(
DC_KERNEL(dc_stencil_part, DC_GROUP)(DC_STENCIL_PARAMETERS)
{
    DC_BEGIN_STENCIL;
    __global const dc_own *const first = part + part_at;
    const uint begin = get_group_id(0) * (DC_GROUP * DC_ITEMS) + get_local_id(0);
    const bool is_last = get_group_id(0) == get_num_groups(0) - 1;
    if (is_last) {
        part = first;
        DC_FILL_BORDER
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (is_last) {
        DC_DO_BORDER
    } else {
        // All loads come before the first store, so that they are in flight together.
        dc_made item[DC_ITEMS];
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (begin + k * DC_GROUP - radius < size - 2 * radius)
                item[k] = dc_stencil(e, first + begin + k * DC_GROUP);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (begin + k * DC_GROUP - radius < size - 2 * radius)
                dc_store_result(e, begin + k * DC_GROUP, item[k]);
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
