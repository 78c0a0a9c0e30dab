// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_CHECK_OFFSETS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_CHECK_OFFSETS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Checks the binding `offset` on the device, so that the host need not wait before the kernels
/// that rely on it. With `DC_JOINS`, it needs `tile_tree`.
inline constexpr const char *check_offsets = R"CL(
#define DC_JOINS (DC_MAY_JOIN && DC_SINGLE_PASS)

// The bits of all work-items together. A CPU's work-group is one work-item.
DC_INLINE uint dc_group_or(__local uint *all, uint bits)
{
#if DC_GPU
    DC_KEPT uint own = bits;
    if (get_local_id(0) == 0)
        *all = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own != 0)
        atomic_or(all, own);
    barrier(CLK_LOCAL_MEM_FENCE);
    return *all;
#else
    return bits;
#endif
}

// Negative offsets become the largest of all.
#define DC_OFFSET(i) ((ulong)dc_load_offset(e, i))
#define DC_IS_WRONG(i) (DC_OFFSET((i) + 1) < DC_OFFSET(i) | DC_OFFSET((i) + 1) > size)

#if DC_GPU
// The same for the run at `i`. If its offsets rise, only the one after them can pass the end.
DC_INLINE uint dc_run_is_wrong(const dc_env *e, ulong i, uint size)
{
    dc_offset run[DC_RUN + 1];
    dc_load_offset_run(e, i, run);
    run[DC_RUN] = dc_load_offset(e, i + DC_RUN);
    uint wrong = (ulong)run[DC_RUN] > size;
    DC_UNROLL for (uint k = 0; k < DC_RUN; ++k)
        wrong |= (ulong)run[k + 1] < (ulong)run[k];
    return wrong;
}
#endif

// There are `count` segments among `size` values, and `checks` shares of them. This gives a
// work-group the verdict on one share, as `checked_segments` takes it. If the offsets are `aligned`,
// a GPU loads them in runs.
DC_INLINE uint dc_check_share(const dc_env *e, __local uint *all, uint size, uint count, uint checks,
                              bool aligned, uint number)
{
    const uint share = (count - 1) / checks / DC_RUN * DC_RUN + DC_RUN;
    const uint begin = min(number * share, count);
    const uint end = min(begin + share, count);
    uint wrong = 0;
#if DC_GPU
    const uint id = get_local_id(0);
    const uint runs = aligned ? (end - begin) / DC_RUN : 0;
    for (uint run = id; run < runs; run += 4 * DC_GROUP)
        DC_UNROLL for (uint k = 0; k < 4; ++k)
            wrong |= dc_run_is_wrong(e, begin + min(run + k * DC_GROUP, runs - 1) * DC_RUN, size);
    for (uint i = begin + runs * DC_RUN + id; i < end; i += 8 * DC_GROUP)
        DC_UNROLL for (uint k = 0; k < 8; ++k)
            wrong |= DC_IS_WRONG(min(i + k * DC_GROUP, end - 1));
#else
    DC_VECTORISE for (ulong i = begin; i < end; ++i)
        wrong |= DC_IS_WRONG(i);
#endif
    const bool leaves_gaps =
        number + get_local_id(0) == 0 && (DC_OFFSET(0) != 0 | DC_OFFSET(count) != size);
    return dc_group_or(all, wrong << 1 | leaves_gaps);
}

#if DC_JOINS

// The shares' verdicts pass through the slots after the tree's.
#define DC_VERDICTS \
    (tree + DC_FIRST_SLOT + ((uint)get_num_groups(0) + (uint)get_num_groups(0) / 31) * DC_WORDS)

// Work-groups take shares until none is left, so that they wait only for groups that are running.
// The second word of the tree hands out the shares, and is left at zero.
DC_INLINE void dc_check_shares(const dc_env *e, __local uint *all, uint size, uint count, uint checks,
                               bool aligned, __global ulong *tree, uint stamp, __local uint *ticket)
{
    const uint tiles = get_num_groups(0);
    volatile __global uint *const counter = (volatile __global uint *)(tree + 1);
    for (;;) {
        if (get_local_id(0) == 0) {
            *ticket = checks != 0 ? atomic_inc(counter) : 0;
            if (checks != 0 && *ticket == checks + tiles - 1)
                atomic_xchg(counter, 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (*ticket >= checks)
            break;
        const dc_state own = {dc_check_share(e, all, size, count, checks, aligned, *ticket),
                              dc_seed(e)};
        if (get_local_id(0) == 0)
            dc_publish(DC_VERDICTS, stamp, *ticket, own);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// Waits for the verdicts of all shares, and joins them.
DC_INLINE uint dc_verdict(__local uint *all, uint checks, __global ulong *tree, uint stamp)
{
    uint own = 0;
    for (uint k = get_local_id(0); k < checks; k += DC_GROUP)
        own |= dc_await(DC_VERDICTS, stamp, k).count;
    return dc_group_or(all, own);
}

#else

DC_KERNEL(dc_check_offsets, DC_GROUP)(uint size, uint count, __global uint *verdicts, DC_PARAMETERS)
{
    DC_BEGIN;
    __local uint all;
    const uint verdict = dc_check_share(e, &all, size, count, get_num_groups(0),
                                        DC_ALIGNED_offset(0), get_group_id(0));
    if (get_local_id(0) == 0)
        verdicts[get_group_id(0)] = verdict;
}

// Joins the verdicts of that launch. Without `checks`, `verdicts` must still be a buffer, since
// rusticl on a CPU loads from it in either case.
DC_INLINE uint dc_verdict(__local uint *all, uint checks, __global const uint *verdicts)
{
    uint own = 0;
    for (uint k = get_local_id(0); k < checks; k += DC_GROUP)
        own |= verdicts[k];
    return dc_group_or(all, own);
}

#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
