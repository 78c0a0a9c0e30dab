// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_REVERSE_CL_HPP

// Both kernels exchange element i of the binding `front` with element size - 1 - i of the binding
// `back`. The outputs `new_front` and `new_back` are the same memory as those.

namespace boost::compute::distributed::detail::kernels {

inline constexpr const char *reverse_cpu = R"CL(
DC_KERNEL(dc_reverse, 1)(ulong size, ulong chunk, DC_PARAMETERS)
{
    DC_BEGIN;
    ulong i = get_group_id(0) * chunk;
    const ulong end = min(i + chunk, size);
    for (; end - i >= DC_RUN; i += DC_RUN) {
        const ulong mirror = size - i - DC_RUN;
        dc_front front[DC_RUN];
        dc_back back[DC_RUN];
        dc_prefetch_front(e, i);
        // A prefetch reaches upwards, and this half is read downwards.
        dc_prefetch_back(e, mirror - 2 * DC_PREFETCH / sizeof(dc_back));
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k) {
            front[k] = dc_load_front(e, i + k);
            back[k] = dc_load_back(e, mirror + k);
        }
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            dc_store_new_front(e, i + k, back[DC_RUN - 1 - k]);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            dc_store_new_back(e, mirror + k, front[DC_RUN - 1 - k]);
    }
    for (; i < end; ++i) {
        const dc_front front = dc_load_front(e, i);
        dc_store_new_front(e, i, dc_load_back(e, size - 1 - i));
        dc_store_new_back(e, size - 1 - i, front);
    }
}
)CL";

inline constexpr const char *reverse_gpu = R"CL(
DC_KERNEL(dc_reverse, DC_GROUP)(ulong size, ulong tile, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint id = get_local_id(0);
    const ulong begin = (ulong)get_group_id(0) * (DC_GROUP * DC_ITEMS);
    // The elements of `front` and `back` with equal indices change places.
    dc_front front[DC_ITEMS];
    dc_back back[DC_ITEMS];

    // All loads come before the first store, so that they are in flight together.
    if (size - begin >= DC_GROUP * DC_ITEMS && DC_ALIGNED_front(0) && DC_ALIGNED_back(size)) {
        dc_back run[DC_RUN];
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            const ulong i = begin + k * DC_GROUP + id * DC_RUN;
            dc_load_front_run(e, i, front + k);
            dc_load_back_run(e, size - DC_RUN - i, run);
            DC_UNROLL for (uint j = 0; j < DC_RUN; ++j)
                back[k + j] = run[DC_RUN - 1 - j];
        }
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            const ulong i = begin + k * DC_GROUP + id * DC_RUN;
            DC_UNROLL for (uint j = 0; j < DC_RUN; ++j)
                run[DC_RUN - 1 - j] = front[k + j];
            dc_store_new_front_run(e, i, back + k);
            dc_store_new_back_run(e, size - DC_RUN - i, run);
        }
    } else {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            const ulong i = begin + k * DC_GROUP + id;
            if (i < size) {
                front[k] = dc_load_front(e, i);
                back[k] = dc_load_back(e, size - 1 - i);
            }
        }
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            const ulong i = begin + k * DC_GROUP + id;
            if (i < size) {
                dc_store_new_front(e, i, back[k]);
                dc_store_new_back(e, size - 1 - i, front[k]);
            }
        }
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
