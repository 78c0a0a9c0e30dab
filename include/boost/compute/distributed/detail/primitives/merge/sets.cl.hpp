// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Set operations on the sorted inputs `left` and `right`, by `dc_before`. The n-th of some
/// equivalent elements on the left is paired with the n-th on the right. Tiles follow the merge of
/// the inputs, except that none parts a pair (Baxter's balanced path), so each can be done alone.
inline constexpr const char *sets = R"CL(
// Bit 1 of `keeps` is for a left element without a pair, bit 2 for a right one, and bit 3 for a pair,
// of which the left is kept. The values of `pass` are those of `set_pass`.
#define DC_COUNTS 0
#define DC_WRITES 1
#define DC_COUNTS_AND_WRITES 2
#define DC_SET_PARAMETERS                                                                  \
    uint lefts, uint rights, uint tile_size, __global uint2 *splits, __global ulong *ends, \
        uint room, uint keeps, uint pass, __global ulong *tree, uint stamp, DC_PARAMETERS

// The largest count up to `limit` for which `holds` is true of `probe`, in few steps if it is small.
#define DC_GALLOP(count, limit, holds)                                                \
    uint count = 0;                                                                   \
    {                                                                                 \
        uint step = 1, probe;                                                         \
        for (; step <= (limit) - count && (probe = count + step, holds); step *= 2)   \
            count = probe;                                                            \
        while ((step /= 2) != 0)                                                      \
            if (step <= (limit) - count && (probe = count + step, holds))             \
                count = probe;                                                        \
    }

// Returns how many elements of each input come before the split at `at`, or at one less.
#define DC_SPLIT(LEFT, RIGHT)                                                                 \
    if (at >= lefts + rights)                                                                 \
        return (uint2)(lefts, rights);                                                        \
    uint a = sub_sat(at, rights);                                                             \
    for (uint high = min(at, lefts); a < high;) {                                             \
        const uint middle = (a + high) / 2;                                                   \
        if (dc_before(e, RIGHT(at - 1 - middle), LEFT(middle)))                               \
            high = middle;                                                                    \
        else                                                                                  \
            a = middle + 1;                                                                   \
    }                                                                                         \
    const uint b = at - a;                                                                    \
    const dc_left key =                                                                       \
        b < rights && (a == lefts || dc_before(e, RIGHT(b), LEFT(a))) ? RIGHT(b) : LEFT(a);   \
    DC_GALLOP(a_past, a, !dc_before(e, LEFT(a - probe), key))                                 \
    DC_GALLOP(b_past, b, !dc_before(e, RIGHT(b - probe), key))                                \
    DC_GALLOP(a_next, min(lefts - a, b_past), !dc_before(e, key, LEFT(a + probe - 1)))        \
    DC_GALLOP(b_next, min(rights - b, a_past), !dc_before(e, key, RIGHT(b + probe - 1)))      \
    const uint past = a_past + b_past, m = a_past + a_next, n = b_past + b_next;              \
    return (uint2)(a - a_past + min(m, max(past / 2, past - n)),                              \
                   b - b_past + min(n, max(past / 2, past - m)))

#define DC_GLOBAL_LEFT(i) dc_load_left(e, i)
#define DC_GLOBAL_RIGHT(i) dc_load_right(e, i)

DC_INLINE uint2 dc_split_inputs(const dc_env *e, uint lefts, uint rights, uint at)
{
    DC_SPLIT(DC_GLOBAL_LEFT, DC_GLOBAL_RIGHT);
}

DC_KERNEL(dc_set_split, DC_GROUP)(DC_SET_PARAMETERS)
{
    DC_BEGIN;
    const uint number = get_global_id(0);
    if (number <= (lefts + rights + tile_size - 1) / tile_size)
        splits[number] = dc_split_inputs(e, lefts, rights, number * tile_size);
}

// A tile's elements of each input. If those are not sorted, its splits may be in any order.
DC_INLINE uint2 dc_tile_sizes(__global const uint2 *splits, uint number, uint tile_size)
{
    const uint lefts = min(sub_sat(splits[number + 1].x, splits[number].x), tile_size + 1);
    return (uint2)(lefts, min(sub_sat(splits[number + 1].y, splits[number].y), tile_size + 1 - lefts));
}
)CL";

/// Each step waits for the loads of the one before, so a work-group takes `DC_STREAMS` tiles and
/// advances them in turns.
inline constexpr const char *sets_cpu = R"CL(
// How far a tile has come in each input and in the output.
typedef struct { ulong a, b, i, a_end, b_end, end; } dc_progress;

// How many steps a tile can surely take.
DC_INLINE ulong dc_steps_left(const dc_progress *t)
{
    return min(min(t->a_end - t->a, t->b_end - t->b), t->end - t->i);
}

// No processor can predict which input goes next, so a step chooses by arithmetic.
DC_INLINE void dc_step(const dc_env *e, dc_progress *t, uint keeps, bool writes)
{
    const dc_left key[2] = {dc_load_left(e, t->a), dc_load_right(e, t->b)};
    const ulong less = dc_before(e, key[1], key[0]);
    const ulong right = less | (dc_before(e, key[0], key[1]) ^ 1);
    if (writes)
        dc_store_result(e, t->i, key[less]);
    t->a += less ^ 1;
    t->b += right;
    t->i += keeps >> ((less ^ 1) + 2 * right) & 1;
}

DC_INLINE void dc_step_together(const dc_env *e, dc_progress *all, uint keeps, bool writes)
{
    for (;;) {
        ulong steps = ULONG_MAX;
        DC_UNROLL for (uint s = 0; s < DC_STREAMS; ++s)
            steps = min(steps, dc_steps_left(all + s));
        if (steps < 8)
            break;
        for (; steps != 0; --steps)
            DC_UNROLL for (uint s = 0; s < DC_STREAMS; ++s)
                dc_step(e, all + s, keeps, writes);
    }
}

// Completes a tile alone. Returns the number of its results if it only counts them.
DC_INLINE ulong dc_finish(const dc_env *e, dc_progress t, uint keeps, bool writes)
{
    while (t.a < t.a_end && t.b < t.b_end && t.i < t.end)
        dc_step(e, &t, keeps, writes);
    for (; writes && t.a < t.a_end && t.i < t.end; ++t.a, ++t.i)
        dc_store_result(e, t.i, dc_load_left(e, t.a));
    for (; writes && t.b < t.b_end && t.i < t.end; ++t.b, ++t.i)
        dc_store_result(e, t.i, dc_load_right(e, t.b));
    return t.i + (keeps & 2 ? t.a_end - t.a : 0) + (keeps & 4 ? t.b_end - t.b : 0);
}

DC_KERNEL(dc_set, 1)(DC_SET_PARAMETERS)
{
    DC_BEGIN;
    const uint first = get_group_id(0) * DC_STREAMS;
    const uint tiles = min((lefts + rights + tile_size - 1) / tile_size - first, (uint)DC_STREAMS);
    dc_progress all[DC_STREAMS];
    DC_UNROLL for (uint s = 0; s < DC_STREAMS; ++s) {
        const uint number = first + min(s, tiles - 1);
        const uint2 sizes = s < tiles ? dc_tile_sizes(splits, number, tile_size) : (uint2)0;
        all[s].a = splits[number].x;
        all[s].b = splits[number].y;
        all[s].i = pass == DC_COUNTS || number == 0 ? 0 : ends[number - 1];
        all[s].a_end = all[s].a + sizes.x;
        all[s].b_end = all[s].b + sizes.y;
        all[s].end = pass == DC_COUNTS ? ULONG_MAX : ends[number];
    }
    if (pass == DC_COUNTS) {
        dc_step_together(e, all, keeps, false);
        DC_UNROLL for (uint s = 0; s < DC_STREAMS; ++s)
            if (s < tiles)
                ends[first + s] = dc_finish(e, all[s], keeps, false);
    } else {
        dc_step_together(e, all, keeps, true);
        DC_UNROLL for (uint s = 0; s < DC_STREAMS; ++s)
            dc_finish(e, all[s], keeps, true);
    }
}
)CL";

/// Each work-group divides its tile among its work-items in the same way, in local memory. It needs
/// `state`, `group` and `tile_tree`.
inline constexpr const char *sets_gpu = R"CL(
// An odd number keeps neighbours in different banks.
#define DC_STEPS (DC_ITEMS - 1)
#define DC_LOCAL_LEFT(i) keys[i]
#define DC_LOCAL_RIGHT(i) keys[lefts + (i)]

DC_INLINE uint2 dc_split_tile(const dc_env *e, __local const dc_left *keys, uint lefts, uint rights, uint at)
{
    DC_SPLIT(DC_LOCAL_LEFT, DC_LOCAL_RIGHT);
}

DC_KERNEL(dc_set, DC_GROUP)(DC_SET_PARAMETERS)
{
    DC_BEGIN;
    __local dc_left keys[DC_GROUP * DC_STEPS];
    __local ushort2 starts[DC_GROUP + 1];
    __local dc_state shared[DC_SHARED_STATES];
    __local dc_state level_sums[DC_LEVELS];
    __local uint ticket;
    const uint id = dc_id();
    const bool is_single = DC_SINGLE_PASS && pass == DC_COUNTS_AND_WRITES;
    const uint number = dc_take_tile(tree, is_single, &ticket);
    const uint2 first = splits[number];
    const uint2 sizes = dc_tile_sizes(splits, number, tile_size);
    const uint valid = sizes.x + sizes.y;
    DC_KEPT dc_left key[DC_ITEMS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        const uint i = k * DC_GROUP + id;
        if (i < sizes.x)
            key[k] = dc_load_left(e, (ulong)first.x + id + k * DC_GROUP);
        if (i - sizes.x < sizes.y)
            key[k] = dc_load_right(e, (ulong)first.y + id - sizes.x + k * DC_GROUP);
    }
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k)
        if (k * DC_GROUP + id < valid)
            keys[k * DC_GROUP + id] = key[k];
    barrier(CLK_LOCAL_MEM_FENCE);

    starts[id] = convert_ushort2(dc_split_tile(e, keys, sizes.x, sizes.y, id * DC_STEPS));
    if (id == 0)
        starts[DC_GROUP] = convert_ushort2(sizes);
    barrier(CLK_LOCAL_MEM_FENCE);

    DC_KEPT uint kept = 0;
    if (valid != 0) {
        uint a = starts[id].x, b = sizes.x + starts[id].y;
        const uint a_end = starts[id + 1].x, b_end = sizes.x + starts[id + 1].y;
        dc_left x = keys[min(a, valid - 1)], y = keys[min(b, valid - 1)];
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            const bool left = (a < a_end) & !((b < b_end) & (dc_before(e, y, x) != 0));
            const bool right = (b < b_end) & !(left & (dc_before(e, x, y) != 0));
            key[k] = left ? x : y;
            kept |= (keeps >> (left + 2 * right) & 1) << k;
            a += left;
            b += right;
            if (left & (a < a_end))
                x = keys[a];
            if (right & (b < b_end))
                y = keys[b];
        }
    }
    const dc_state mine = {popcount(kept)};
    dc_state total;
    const dc_state before = dc_group_scan(e, shared, mine, &total);
    // There are more results than elements only if those are not sorted.
    total.count = min(total.count, valid);
    if (is_single && id == 0)
        dc_publish(tree + DC_FIRST_SLOT, stamp, number, total);
    uint to = id == 0 ? 0 : before.count;
    if (pass != DC_COUNTS) {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            if ((kept >> k & 1) && to < total.count)
                keys[to] = key[k];
            to += kept >> k & 1;
        }
    } else if (id == 0) {
        ends[number] = total.count;
    }
    if (is_single)
        dc_look_back(e, tree, stamp, get_num_groups(0), number, total, true, level_sums);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint begin = 0, end = 0;
    if (is_single) {
        if (id == 0 && number % 1024 == 1023)
            dc_fill_upwards(e, tree, stamp, get_num_groups(0), number, total, level_sums);
        const dc_state none = {0};
        begin = dc_before_tile(e, number, none, true, level_sums).count;
        end = min(begin + total.count, room);
        if (id == 0 && number == get_num_groups(0) - 1)
            ends[0] = end;
    } else if (pass == DC_WRITES) {
        begin = number == 0 ? 0 : ends[number - 1];
        end = ends[number];
    }
    const uint stored = min(sub_sat(end, begin), valid);
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k)
        if (k * DC_GROUP + id < stored)
            dc_store_result(e, (ulong)begin + id + k * DC_GROUP, keys[k * DC_GROUP + id]);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
