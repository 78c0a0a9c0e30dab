// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_CL_HPP

// Both kernels store the binding `value` to the binding `result`, position by position.
// The GPU's prefetches `DC_AHEAD` elements ahead.

namespace boost::compute::distributed::detail::kernels {

inline constexpr const char *map_cpu = R"CL(
DC_KERNEL(dc_map, 1)(ulong size, ulong chunk, uint nontemporal, DC_PARAMETERS)
{
    DC_BEGIN;
    ulong i = get_group_id(0) * chunk;
    const ulong end = min(i + chunk, size);

    // Non-temporal stores need aligned outputs, which may come after a few single elements.
    nontemporal = DC_NONTEMPORAL && nontemporal;
    uint lead = 0;
    while (nontemporal && !DC_OUTPUTS_ALIGNED(i + lead))
        nontemporal = ++lead < DC_RUN;
    for (const ulong stop = nontemporal ? min(i + lead, end) : i; i < stop; ++i)
        dc_store_result(e, i, dc_load_value(e, i));

    for (; end - i >= DC_RUN; i += DC_RUN) {
        // Loading a whole run before storing it lets the compiler vectorise in place, too.
        dc_value run[DC_RUN];
        dc_prefetch_value(e, i);
        DC_VECTORISE_RUN for (uint k = 0; k < DC_RUN; ++k)
            run[k] = dc_load_value(e, i + k);
        if (nontemporal) {
            dc_store_result_run(e, i, run);
        } else {
            DC_VECTORISE_RUN for (uint k = 0; k < DC_RUN; ++k)
                dc_store_result(e, i + k, run[k]);
        }
    }
    for (; i < end; ++i)
        dc_store_result(e, i, dc_load_value(e, i));
}
)CL";

inline constexpr const char *map_gpu = R"CL(
DC_KERNEL(dc_map, DC_GROUP)(ulong size, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint id = get_local_id(0);
    const ulong begin = (ulong)get_group_id(0) * (DC_GROUP * DC_ITEMS);
#if DC_ONE_BY_ONE
    // A container's operations cannot overlap, and each copy of them is slow to compile.
    _Pragma("unroll 1") for (uint k = 0; k < DC_ITEMS; ++k)
        if (begin + k * DC_GROUP + id < size)
            dc_store_result(e, begin + k * DC_GROUP + id,
                            dc_load_value(e, begin + k * DC_GROUP + id));
#else
    dc_value item[DC_ITEMS];
#if DC_PTX && DC_AHEAD
    const uint line = id * ((128 + sizeof(dc_value) - 1) / sizeof(dc_value));
    if (line < DC_GROUP * DC_ITEMS && DC_AHEAD + line < size - begin)
        dc_prefetch_value(e, begin + DC_AHEAD + line);
#endif

    // All loads come before the first store, so that they are in flight together.
    if (size - begin >= DC_GROUP * DC_ITEMS && DC_ALIGNED) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
            dc_load_value_run(e, begin + k * DC_GROUP + id * DC_RUN, item + k);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
            dc_store_result_run(e, begin + k * DC_GROUP + id * DC_RUN, item + k);
    } else if (size - begin >= DC_GROUP * DC_ITEMS) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            item[k] = dc_load_value(e, begin + k * DC_GROUP + id);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            dc_store_result(e, begin + k * DC_GROUP + id, item[k]);
    } else {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (begin + k * DC_GROUP + id < size)
                item[k] = dc_load_value(e, begin + k * DC_GROUP + id);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (begin + k * DC_GROUP + id < size)
                dc_store_result(e, begin + k * DC_GROUP + id, item[k]);
    }
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
