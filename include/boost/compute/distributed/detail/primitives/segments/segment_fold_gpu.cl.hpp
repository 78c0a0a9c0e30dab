// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Needs `segment_tile` and `long_segments`.
inline constexpr const char *segment_fold_gpu = R"CL(
#if DC_JOINS
// Closes the first segment of share `number`, which may begin in any share before it.
DC_INLINE void dc_join_share(const dc_env *e, __global ulong *tree, uint stamp, uint number,
                             bool is_valid, dc_own_record record, __local dc_state *level_sums)
{
    const dc_state own = {record->first_mark != DC_NONE, record->tail};
    dc_enter_tile(e, tree, stamp, number, own, own.count != 0, !is_valid, level_sums);
    if (dc_id() == 0 && own.count != 0) {
        const dc_state start = {1, dc_seed(e)};
        dc_value closed = dc_before_tile(e, number, start, true, level_sums).value;
        if (record->has_lead)
            closed = dc_op(e, closed, record->lead);
        dc_store_result(e, record->first_mark, closed);
    }
}
#endif

DC_KERNEL(dc_segment_fold, DC_GROUP)(DC_SEGMENT_PARAMETERS)
{
    DC_BEGIN;
    __local dc_value tile[DC_PLACE(DC_TILE)];
    // A bit for each value that follows a mark.
    __local uint heads[DC_GROUP];
    __local ushort kept[DC_KEPT_MARKS];
    __local dc_state shared[(1 + DC_PTX) * DC_SHARED_STATES];
    __local uint2 cuts[2];
    // The open segment's fold, and the first mark that no tile has had.
    __local dc_value carry;
    __local uint next;
    // From here the seed goes to a register. NVIDIA would load an argument anew at each mark.
    __local dc_value seed;
    // How many positions before the share the first tile begins, so that its runs are aligned. It
    // is DC_RUN if they cannot be.
    __local uint lead;
    // This keeps the verdict.
    __local uint all;

    const uint id = get_local_id(0);
#if DC_JOINS
    __local dc_record own_record;
    __local dc_state level_sums[DC_LEVELS];
    __local uint tickets[2];
    __global ulong *const tree = (__global ulong *)records;
    const uint number = dc_take_tile(tree, true, tickets);
    const dc_own_record record = &own_record;
    dc_check_shares(e, &all, size, marks, checks, DC_ALIGNED_offset(0), tree, stamp, tickets + 1);
#else
    const uint number = get_group_id(0);
    const dc_own_record record = DC_RECORD(number);
#endif
    heads[id] = 0;
    // The search stays within the marks even if they are wrong, so it need not wait for the verdict.
    for (uint k = DC_GROUP - 1 - id; k < 2; k += DC_GROUP)
        cuts[k] = dc_find_cut(e, size, marks, base, ((ulong)number + k) * share);
#if DC_JOINS
    const uint verdict = dc_verdict(&all, checks, tree, stamp);
#else
    const uint verdict = dc_verdict(&all, checks, verdicts);
#endif
    if (id == 0) {
        if (DC_JOINS && checks != 0 && number == 0)
            *verdicts = verdict;
        if (verdict != 0)
            cuts[0] = cuts[1] = 0;
        if (DC_SCAN && !writes && cuts[0].y != cuts[1].y)
            cuts[0] = (uint2)(DC_MARK(cuts[1].y - 1), cuts[1].y - 1);
        next = cuts[0].y;
        carry = seed = dc_seed(e);
        if (DC_SCAN && writes)
            carry = record->lead;
        uint back = 0;
        while (back < DC_RUN && !DC_ALIGNED_value((ulong)cuts[0].x + DC_RUN - back))
            ++back;
        lead = back;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint segments = cuts[1].y - cuts[0].y + 1;
    const bool strides =
        DC_MAY_STRIDE && lead != DC_RUN && (cuts[1].x - cuts[0].x) / DC_LONG_SEGMENT >= segments;
#if DC_MAY_STRIDE
    dc_fold_long_segments(e, base, cuts, strides ? segments : 0, cuts[0].x - lead, shared, record);
#endif

    const uint turns = strides ? 0 : (cuts[1].x - cuts[0].x + lead % DC_RUN) / DC_TILE + 1;
    const uint last = cuts[1].y;
    uint first = cuts[0].y;
    // This wraps around if the lead reaches before position 0.
    uint at = cuts[0].x - lead % DC_RUN;
    // With PTX, a tile's values and first marks are loaded during the tile before it, which keeps
    // memory busy.
    dc_value x[DC_ITEMS];
    uint mark = 0;
    uint more[DC_AT_ONCE];
    bool has_more = false;
    for (uint turn = 0; turn < turns; ++turn, at += DC_TILE) {
        const uint skipped = turn == 0 ? lead % DC_RUN : 0;
        const uint valid = min(cuts[1].x - at, (uint)DC_TILE);
        const bool is_loaded = DC_PTX && turn != 0;
        if (!is_loaded && first + id < last)
            mark = dc_load_mark(e, first + id);
        if (lead != DC_RUN && valid - skipped == DC_TILE && (!DC_PTX || is_loaded)) {
            if (!DC_PTX)
                dc_load_tile(e, at, x);
            dc_spread_tile(tile, x);
        } else {
            dc_copy_part(e, tile, at, skipped, valid);
        }
        dc_note_marks(e, base + at, first, last, mark, has_more, more, heads, kept, &next);
#if DC_PTX
        if (lead != DC_RUN && cuts[1].x - at >= 2 * DC_TILE) {
            dc_load_tile(e, at + DC_TILE, x);
        } else {
            // This frees their registers for the steps above.
            DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
                x[k] = seed;
        }
#endif
        barrier(CLK_LOCAL_MEM_FENCE);

#if DC_PTX
        if (next + id < last)
            mark = dc_load_mark(e, next + id);
        // Tiles tend to have as many marks as this one. Those of the next go to registers, and those
        // of the one after it to the cache.
        const uint count = next - first;
        if (count + 32 * id < min(last - next, 2 * count + 64))
            dc_prefetch_mark(e, next + count + 32 * id);
        has_more = count > DC_GROUP;
        if (has_more)
            dc_load_more_marks(e, next + id, last, more);
#endif
        const uint place = dc_id();
        const uint high = min(sub_sat(valid, place * DC_ITEMS), (uint)DC_ITEMS);
        const uint low = place == 0 ? skipped : 0;
        __local dc_value *const own = tile + DC_PLACE(place * DC_ITEMS);
        DC_KEPT dc_state mine;
        // The operator must not see the value of a work-item without elements.
        mine.count = heads[place] != 0 || high == low;
        mine.value = dc_sweep(e, own, low, high, heads[place],
                              place == 0 && (turn != 0 || (DC_SCAN && writes)), carry, seed);
        const dc_state before = dc_scan_sums(e, shared, mine);
        if (place != 0)
            dc_continue(e, own, high, heads[place], before.value);
        heads[place] = 0;
        if (place == sub_sat(valid, 1u) / DC_ITEMS)
            carry = place == 0 ? mine.value : dc_combine(e, before, mine).value;
        // In place, other work-items will overwrite what this one loaded.
        barrier(CLK_LOCAL_MEM_FENCE | (DC_SCAN ? CLK_GLOBAL_MEM_FENCE : 0));

#if DC_SCAN
        if (writes)
            dc_store_scans(e, tile, at, skipped, valid);
#else
        dc_store_folds(e, base, tile, at, kept, first, next - first, cuts[0], &seed, record);
#endif
        first = next;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (id == 0 && !(DC_SCAN && writes)) {
        const bool has_marks = cuts[0].y != cuts[1].y;
        record->first_mark = has_marks ? cuts[0].y : DC_NONE;
        if (!strides)
            record->tail = carry;
        if (has_marks && DC_MARK(cuts[1].y - 1) == cuts[1].x)
            record->tail = dc_seed(e);
    }
#if DC_JOINS
    barrier(CLK_LOCAL_MEM_FENCE);
    dc_join_share(e, tree, stamp, number, all == 0, record, level_sums);
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
