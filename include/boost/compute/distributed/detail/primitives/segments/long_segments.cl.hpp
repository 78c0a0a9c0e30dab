// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_LONG_SEGMENTS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_LONG_SEGMENTS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// How a GPU folds a share of long segments. Needs `segment_tile`.
inline constexpr const char *long_segments = R"CL(
// A share whose segments have this mean length needs no tiles if the order is free. The whole
// work-group then folds one segment after another.
#define DC_MAY_STRIDE (DC_COMMUTATIVE && !DC_SCAN && DC_GROUP >= 2 * DC_RUN)
#define DC_LONG_SEGMENT (DC_TILE / 4)
#define DC_RUNS_AT_ONCE (DC_ITEMS / DC_RUN)

// Folds a work-item's part of the values from `begin` to `end`, where neighbours load neighbouring
// runs. A run may begin at `aligned`. Returns how many of the first work-items have values.
DC_INLINE uint dc_stride(const dc_env *e, uint begin, uint end, uint aligned, dc_value *sum)
{
    const uint id = dc_id();
    const uint before = min((aligned - begin) % DC_RUN, end - begin);
    const uint runs = (end - begin - before) / DC_RUN;
    const uint loose = end - begin - runs * DC_RUN;
    if (id < loose)
        *sum = dc_load_value(e, begin + id + (id < before ? 0 : runs * DC_RUN));
    for (uint run = id; run < runs; run += DC_RUNS_AT_ONCE * DC_GROUP) {
        dc_value x[DC_RUNS_AT_ONCE][DC_RUN];
        DC_UNROLL for (uint k = 0; k < DC_RUNS_AT_ONCE; ++k)
            dc_load_value_run(e, begin + before + min(run + k * DC_GROUP, runs - 1) * DC_RUN, x[k]);
        DC_UNROLL for (uint k = 0; k < DC_RUNS_AT_ONCE; ++k) {
            DC_UNROLL for (uint n = 1; n < DC_RUN; ++n)
                x[k][0] = dc_op(e, x[k][0], x[k][n]);
            if (k != 0 || run != id || id < loose)
                x[k][0] = dc_op(e, *sum, x[k][0]);
            *sum = run + k * DC_GROUP < runs ? x[k][0] : *sum;
        }
    }
    return min(max(runs, loose), (uint)DC_GROUP);
}

// Folds the first `count` segments of the share between the `cuts`. With PTX, `shared` has two
// halves that serve in turn, which saves a barrier.
DC_INLINE void dc_fold_long_segments(const dc_env *e, ulong base, __local const uint2 *cuts,
                                     uint count, uint aligned, __local dc_state *shared,
                                     dc_own_record record)
{
    uint begin = cuts[0].x;
    // Each segment's end is loaded during the segment before it.
    uint ahead = count > 1 ? dc_load_mark(e, cuts[0].y) : 0;
    for (uint n = 0; n < count; ++n) {
        const uint j = cuts[0].y + n;
        const uint end = j != cuts[1].y ? ahead - (uint)base : cuts[1].x;
        if (j + 1 < cuts[1].y)
            ahead = dc_load_mark(e, j + 1);
        dc_value sum = dc_seed(e);
        const uint busy = dc_stride(e, begin, end, aligned, &sum);
        DC_KEPT dc_state mine = {0, sum};
        mine = dc_group_fold(e, shared + DC_PTX * (n % 2) * DC_SHARED_STATES, mine, busy);
        if (dc_id() == 0)
            dc_close_segment(e, record, j, cuts[0].y, cuts[1].y, busy != 0, mine.value);
        begin = end;
#if !DC_PTX
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
