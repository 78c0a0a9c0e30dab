// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Needs `segment_fold`.
inline constexpr const char *segment_fold_gpu = R"CL(
// A work-group goes through its share tile by tile. Each work-item folds consecutive values as it
// loads them, and leaves in local memory what the results need: a scan's values, or in a fold the
// sums that the marks end. Then it adds what came from the work-items before it.
#define DC_TILE (DC_GROUP * DC_ITEMS)
// The padding keeps the work-items in different banks.
#define DC_PLACE(i) ((i) + (i) / DC_ITEMS)
#define DC_AT_ONCE 4

// Returns the fold up to `x`, given the fold `sum` before it, which is absent unless `warm`.
DC_INLINE dc_value dc_step(const dc_env *e, __local dc_value *place, dc_value x, bool is_head,
                           bool warm, dc_value sum)
{
    if (!DC_SCAN && is_head)
        *place = sum;
    if (DC_SEEDED && is_head)
        sum = dc_seed(e);
    if (DC_SCAN && DC_SEEDED)
        *place = sum;
    if (is_head ? DC_SEEDED : warm)
        sum = dc_op(e, sum, x);
    else
        sum = x;
    if (DC_SCAN && !DC_SEEDED)
        *place = sum;
    return sum;
}

DC_INLINE void dc_load_stretch(const dc_env *e, uint at, dc_value *x)
{
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
        dc_load_value_run(e, (ulong)at + k, x + k);
}

// Folds a work-item's values from `low` to `high`. Its value 0 is at position `at`. With PTX, `x`
// has them if they are whole and aligned.
DC_INLINE dc_value dc_sweep(const dc_env *e, __local dc_value *own, uint at, uint low, uint high,
                            bool aligned, dc_value *x, uint heads, bool warm, dc_value sum)
{
    if (aligned && high - low == DC_ITEMS) {
        if (!DC_PTX)
            dc_load_stretch(e, at, x);
        if (!DC_SCAN && heads == 0) {
            DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
                sum = dc_step(e, own + k, x[k], false, k != 0 || warm, sum);
        } else {
            DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
                sum = dc_step(e, own + k, x[k], heads >> k & 1, k != 0 || warm, sum);
        }
        return sum;
    }
    // PoCL 3.1 miscompiles a loop from `low` to `high` here.
    _Pragma("unroll 4") for (uint k = 0; k < DC_ITEMS; ++k)
        if (k >= low && k < high)
            sum = dc_step(e, own + k, dc_load_value(e, at + k), heads >> k & 1, k != low || warm,
                          sum);
    if (!DC_SCAN && high < DC_ITEMS)
        own[high] = sum;
    return sum;
}

// Puts `before` in front of what a work-item left up to its first mark, or up to its end at `high`.
DC_INLINE void dc_continue(const dc_env *e, __local dc_value *own, uint high, uint heads,
                           dc_value before)
{
    const uint open = min(popcount((heads - 1) & ~heads), high);
#if DC_SCAN
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        if (DC_SEEDED && k == 0 && open != 0)
            own[k] = before;
        else if (k < open)
            own[k] = dc_op(e, before, own[k]);
    }
#else
    if (heads & 1)
        own[0] = before;
    else if (heads != 0)
        own[open] = dc_op(e, before, own[open]);
#endif
}

// Mark `j` and the one before it, if they are among those from `first` to `last`.
DC_INLINE uint2 dc_load_marks(const dc_env *e, ulong j, uint first, uint last)
{
    return (uint2)((uint)j < last ? (uint)dc_load_mark(e, j) : 0,
                   (uint)j != first && (uint)j <= last ? (uint)dc_load_mark(e, j - 1) : 0);
}

// Sets a bit of `heads` if mark `j` is in the tile that begins at `base`, and returns whether it is.
// The tile's marks begin at `first`, and the share's end at `last`. If it is the first beyond the
// tile, its number goes to `next`.
DC_INLINE bool dc_note_mark(uint2 loaded, uint base, uint j, uint first, uint last,
                            __local uint *heads, __local uint *next)
{
    const uint own = j < last ? loaded.x - base : DC_NONE;
    const uint previous = j != first && j <= last ? loaded.y - base : DC_NONE;
    if (own < DC_TILE && own != previous)
        atomic_or(heads + own / DC_ITEMS, 1u << own % DC_ITEMS);
    if (own >= DC_TILE && (previous < DC_TILE || j == first))
        *next = j;
    return own < DC_TILE;
}

DC_KERNEL(dc_segment_fold, DC_GROUP)(DC_SEGMENT_PARAMETERS)
{
    DC_BEGIN;
    __local dc_value tile[DC_PLACE(DC_TILE)];
    // A bit for each value that follows a mark.
    __local uint heads[DC_GROUP];
    __local dc_state shared[DC_SHARED_STATES];
    __local uint2 cuts[2];
    // The open segment's fold and the next mark, before and after a tile. With a third place, a tile
    // can begin while the one before is being stored.
    __local dc_value carry[3];
    __local uint next[3];
    // How many positions before the share the first tile begins, so that its runs are aligned. It
    // is DC_RUN if they cannot be.
    __local uint lead;

    const uint id = get_local_id(0);
    __global dc_record *const record = DC_RECORD(get_group_id(0));
    heads[id] = 0;
    for (uint k = id; k < 2; k += DC_GROUP)
        cuts[k] = DC_CUT(((ulong)get_group_id(0) + k) * share);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id == 0) {
        if (DC_SCAN && !writes && cuts[0].y != cuts[1].y)
            cuts[0] = (uint2)(DC_MARK(cuts[1].y - 1), cuts[1].y - 1);
        next[0] = cuts[0].y;
        carry[0] = dc_seed(e);
        if (DC_SCAN && writes)
            carry[0] = record->lead;
        uint back = 0;
        while (back < DC_RUN && !DC_ALIGNED_value((ulong)cuts[0].x + DC_RUN - back))
            ++back;
        lead = back;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint turns = (cuts[1].x - cuts[0].x + lead % DC_RUN) / DC_TILE + 1;
    // With PTX, a tile's values and first marks are loaded during the tile before it, which keeps
    // memory busy.
    dc_value x[DC_ITEMS];
    uint2 loaded[DC_AT_ONCE];
#if DC_PTX
    loaded[0] = dc_load_marks(e, cuts[0].y + id, cuts[0].y, cuts[1].y);
    if (lead != DC_RUN && (id != 0 || lead == 0) && (id + 1) * DC_ITEMS <= cuts[1].x - cuts[0].x + lead)
        dc_load_stretch(e, cuts[0].x - lead + id * DC_ITEMS, x);
#endif
    for (uint turn = 0; turn < turns; ++turn) {
        const uint now = turn % 3, after = (turn + 1) % 3;
        // This wraps around if the lead reaches before position 0.
        const uint at = cuts[0].x - lead % DC_RUN + turn * DC_TILE;
        const uint skipped = turn == 0 ? lead % DC_RUN : 0;
        const uint valid = min(cuts[1].x - at, (uint)DC_TILE);
#if DC_PTX
        if (32 * id < min(cuts[1].y - next[now], (uint)DC_TILE / 2))
            dc_prefetch_mark(e, next[now] + 32 * id);
#else
        loaded[0] = dc_load_marks(e, next[now] + id, next[now], cuts[1].y);
#endif
        // Most tiles have few marks.
        bool more = dc_note_mark(loaded[0], base + at, next[now] + id, next[now], cuts[1].y, heads,
                                 next + after);
        for (uint j = next[now] + id + DC_GROUP; more; j += DC_AT_ONCE * DC_GROUP) {
            const uint first = next[now], last = cuts[1].y;
            DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
                loaded[k] = dc_load_marks(e, (ulong)j + k * DC_GROUP, first, last);
            DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
                more = dc_note_mark(loaded[k], base + at, j + k * DC_GROUP, first, last, heads,
                                    next + after);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

#if DC_PTX
        loaded[0] = dc_load_marks(e, next[after] + id, next[after], cuts[1].y);
#endif
        const uint place = dc_id();
        const uint high = min(sub_sat(valid, place * DC_ITEMS), (uint)DC_ITEMS);
        const uint low = place == 0 ? skipped : 0;
        __local dc_value *const own = tile + DC_PLACE(place * DC_ITEMS);
        DC_KEPT dc_state mine;
        // The operator must not see the value of a work-item without elements.
        mine.count = heads[place] != 0 || high == low;
        mine.value = dc_sweep(e, own, at + place * DC_ITEMS, low, high, lead != DC_RUN, x,
                              heads[place], place == 0 && (turn != 0 || (DC_SCAN && writes)),
                              carry[now]);
#if DC_PTX
        if (lead != DC_RUN && DC_TILE + (id + 1) * DC_ITEMS <= cuts[1].x - at)
            dc_load_stretch(e, at + DC_TILE + id * DC_ITEMS, x);
#endif
        dc_state total;
        const dc_state before = dc_group_scan(e, shared, mine, &total);
        if (place != 0)
            dc_continue(e, own, high, heads[place], before.value);
        heads[place] = 0;
        if (place == sub_sat(valid, 1u) / DC_ITEMS)
            carry[after] = place == 0 ? mine.value : dc_combine(e, before, mine).value;
        // In place, other work-items will overwrite what this one loaded.
        barrier(CLK_LOCAL_MEM_FENCE | (DC_SCAN ? CLK_GLOBAL_MEM_FENCE : 0));

#if DC_SCAN
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (writes && k * DC_GROUP + id - skipped < valid - skipped)
                dc_store_result(e, at + k * DC_GROUP + id, tile[DC_PLACE(k * DC_GROUP + id)]);
#else
        // The last work-items store a tile's few results, while the first note the next one's marks.
        const uint last = next[after];
        for (uint j = next[now] + (DC_GROUP - 1 - id);; j += DC_AT_ONCE * DC_GROUP) {
            if (j >= last)
                break;
            uint end[DC_AT_ONCE];
            uint begin[DC_AT_ONCE];
            DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k) {
                const uint mark = min(j + k * DC_GROUP, last - 1);
                end[k] = DC_MARK(mark);
                begin[k] = DC_MARK(mark - (mark != cuts[0].y));
            }
            DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k) {
                if (j + k * DC_GROUP >= last)
                    break;
                dc_value closed = tile[DC_PLACE(end[k] - at)];
                if (j + k * DC_GROUP == cuts[0].y) {
                    record->lead = closed;
                    record->has_lead = end[k] != cuts[0].x;
                } else {
                    if (begin[k] == end[k])
                        closed = dc_seed(e);
                    dc_store_result(e, j + k * DC_GROUP, closed);
                }
            }
        }
#endif
    }

    if (id == 0 && !(DC_SCAN && writes)) {
        const bool has_marks = cuts[0].y != cuts[1].y;
        record->first_mark = has_marks ? cuts[0].y : DC_NONE;
        record->tail = carry[turns % 3];
        if (has_marks && DC_MARK(cuts[1].y - 1) == cuts[1].x)
            record->tail = dc_seed(e);
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
