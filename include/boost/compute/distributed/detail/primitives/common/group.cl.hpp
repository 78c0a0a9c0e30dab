// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_GROUP_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_GROUP_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Folds and scans of one state per work-item, in the order of the work-items. Needs `state`.
inline constexpr const char *group = R"CL(
// Shuffles come from NVIDIA's PTX or from sub-groups; without either, local memory does their work.
// dc_id is a work-item's place in the order.
#define DC_BY_PTX 1
#define DC_BY_SUB_GROUPS 2
#define DC_BY_LOCAL_MEMORY 3

#if DC_PTX

#define DC_SHUFFLES DC_BY_PTX
#define dc_id() ((uint)get_local_id(0))

// Local states that the functions below need.
#define DC_SHARED_STATES (DC_GROUP / 32)

#define DC_DEFINE_SHUFFLE(name, instruction, first_word)                                \
    DC_INLINE dc_state name(dc_state x, uint distance)                                  \
    {                                                                                   \
        dc_words all;                                                                   \
        all.state = x;                                                                  \
        DC_UNROLL for (uint w = first_word; w < DC_WORDS; ++w) {                        \
            uint word = all.word[w];                                                    \
            __asm__ volatile(instruction : "+r"(word) : "r"(distance));                 \
            all.word[w] = word;                                                         \
        }                                                                               \
        return all.state;                                                               \
    }
#define DC_SHUFFLE_UP "shfl.sync.up.b32 %0, %0, %1, 0, 0xffffffff;"
DC_DEFINE_SHUFFLE(dc_shuffle_up, DC_SHUFFLE_UP, 0)
DC_DEFINE_SHUFFLE(dc_shuffle_down, "shfl.sync.down.b32 %0, %0, %1, 31, 0xffffffff;", 0)

// Gives the first work-item of a warp the fold of the warp's first `count` states.
DC_INLINE dc_state dc_warp_fold(const dc_env *e, dc_state x, int count)
{
    const int lane = get_local_id(0) % 32;
    DC_UNROLL for (int distance = 1; distance < 32; distance *= 2) {
        const dc_state right = dc_shuffle_down(x, distance);
        if (lane + distance < count)
            x = dc_combine(e, x, right);
    }
    return x;
}

DC_INLINE dc_state dc_group_fold(const dc_env *e, __local dc_state *shared, dc_state x, uint count)
{
    const uint id = get_local_id(0);
    x = dc_warp_fold(e, x, min((int)count - (int)(id / 32 * 32), 32));
    if (id % 32 == 0)
        shared[id / 32] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 32)
        x = dc_warp_fold(e, shared[id % DC_SHARED_STATES], (count + 31) / 32);
    return x;
}

DC_INLINE dc_state dc_group_scan(const dc_env *e, __local dc_state *shared, dc_state x,
                                 dc_state *total)
{
    const uint lane = get_local_id(0) % 32;
    const uint warp = get_local_id(0) / 32;
    DC_UNROLL for (uint distance = 1; distance < 32; distance *= 2) {
        const dc_state left = dc_shuffle_up(x, distance);
        if (lane >= distance)
            x = dc_combine(e, left, x);
    }
    if (lane == 31)
        shared[warp] = x;
    x = dc_shuffle_up(x, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    dc_state sum = shared[0];
    DC_UNROLL for (uint w = 1; w < DC_SHARED_STATES; ++w) {
        if (w == warp)
            x = lane == 0 ? sum : dc_combine(e, sum, x);
        sum = dc_combine(e, sum, shared[w]);
    }
    *total = sum;
    return x;
}

// The macro of the shuffle extension does not imply that the other sub-group functions are
// declared.
#elif DC_SUB_GROUPS && (defined(cl_intel_subgroups) || (defined(cl_khr_subgroup_shuffle) && \
                        (defined(cl_khr_subgroups) || defined(__opencl_c_subgroups))))

#define DC_SHUFFLES DC_BY_SUB_GROUPS

// OpenCL does not say which work-items share a sub-group, nor how wide one is before the launch.
#define DC_WIDTH get_max_sub_group_size()
#define dc_id() (get_sub_group_id() * DC_WIDTH + get_sub_group_local_id())
#define DC_SHARED_STATES DC_GROUP

// The state of the work-item `distance` lanes on, if there is one.
DC_INLINE dc_state dc_shuffle(dc_state x, int distance)
{
    const int last = get_sub_group_size() - 1;
    const uint lane = clamp((int)get_sub_group_local_id() + distance, 0, last);
    dc_words all;
    all.state = x;
    DC_UNROLL for (uint w = 0; w < DC_WORDS; ++w)
#ifdef cl_khr_subgroup_shuffle
        all.word[w] = sub_group_shuffle(all.word[w], lane);
#else
        all.word[w] = intel_sub_group_shuffle(all.word[w], lane);
#endif
    return all.state;
}

DC_INLINE dc_state dc_group_fold(const dc_env *e, __local dc_state *shared, dc_state x, uint count)
{
    const uint lane = get_sub_group_local_id();
    for (uint distance = 1; distance < DC_WIDTH; distance *= 2) {
        const dc_state right = dc_shuffle(x, distance);
        if (lane + distance < DC_WIDTH && dc_id() + distance < count)
            x = dc_combine(e, x, right);
    }
    if (lane == 0)
        shared[get_sub_group_id()] = x;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint w = 1; dc_id() == 0 && w * DC_WIDTH < count; ++w)
        x = dc_combine(e, x, shared[w]);
    return x;
}

DC_INLINE dc_state dc_group_scan(const dc_env *e, __local dc_state *shared, dc_state x,
                                 dc_state *total)
{
    const uint lane = get_sub_group_local_id();
    for (uint distance = 1; distance < DC_WIDTH; distance *= 2) {
        const dc_state left = dc_shuffle(x, -(int)distance);
        if (lane >= distance)
            x = dc_combine(e, left, x);
    }
    if (lane == get_sub_group_size() - 1)
        shared[get_sub_group_id()] = x;
    x = dc_shuffle(x, -1);
    barrier(CLK_LOCAL_MEM_FENCE);

    dc_state sum = shared[0];
    for (uint w = 1; w < get_num_sub_groups(); ++w) {
        if (w == get_sub_group_id())
            x = lane == 0 ? sum : dc_combine(e, sum, x);
        sum = dc_combine(e, sum, shared[w]);
    }
    *total = sum;
    return x;
}

#else

#define DC_SHUFFLES DC_BY_LOCAL_MEMORY
#define dc_id() ((uint)get_local_id(0))
#define DC_SHARED_STATES DC_GROUP

// Gives work-item 0 the fold of the first `count` states.
DC_INLINE dc_state dc_group_fold(const dc_env *e, __local dc_state *shared, dc_state x, uint count)
{
    const uint id = get_local_id(0);
    shared[id] = x;
    for (uint distance = 1; distance < DC_GROUP; distance *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if ((id & (2 * distance - 1)) == 0 && id + distance < count)
            shared[id] = dc_combine(e, shared[id], shared[id + distance]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return shared[0];
}

// Gives each work-item but the first the fold of the states before it, and all of them the total.
DC_INLINE dc_state dc_group_scan(const dc_env *e, __local dc_state *shared, dc_state x,
                                 dc_state *total)
{
    const uint id = get_local_id(0);
    shared[id] = x;
    // Each step gives the upper half of a block the total of its lower half.
    for (uint half_size = 1; half_size < DC_GROUP; half_size *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id & half_size)
            shared[id] = dc_combine(e, shared[(id & ~(half_size - 1)) - 1], shared[id]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    *total = shared[DC_GROUP - 1];
    return shared[max(id, 1u) - 1];
}

#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
