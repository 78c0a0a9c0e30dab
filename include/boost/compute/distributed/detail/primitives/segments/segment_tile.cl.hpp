// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_TILE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_TILE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// The steps by which a GPU folds or scans one tile of segments. Needs `segment_fold`.
inline constexpr const char *segment_tile = R"CL(
// A work-group goes through its share tile by tile, which it copies to local memory. Each work-item
// folds consecutive values, and leaves in their place what the results need: a scan's values, or in
// a fold the sums that the marks end. Then it adds what came from the work-items before it.
#define DC_TILE (DC_GROUP * DC_ITEMS)
// The padding keeps the work-items in different banks.
#define DC_PLACE(i) ((i) + (i) / DC_ITEMS)
// The address of value `i + skip`. For a constant `skip`, this form lets one register serve all.
#define DC_AFTER(i, skip) \
    ((skip) % DC_ITEMS == 0 ? tile + DC_PLACE(i) + DC_PLACE(skip) : tile + DC_PLACE((i) + (skip)))
#define DC_AT_ONCE (DC_WIDE_ELEMENTS ? 1 : 8)

// Loads a work-item's part of the whole tile at `at`. Neighbours load neighbouring runs.
DC_INLINE void dc_load_tile(const dc_env *e, uint at, dc_value *x)
{
    const ulong first = at + (uint)get_local_id(0) * DC_RUN;
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
        dc_load_value_run(e, first + k * DC_GROUP, x + k);
}

DC_INLINE void dc_spread_tile(__local dc_value *tile, const dc_value *x)
{
    const uint first = get_local_id(0) * DC_RUN;
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
        DC_AFTER(first, k / DC_RUN * DC_RUN * DC_GROUP)[k % DC_RUN] = x[k];
}

// Copies the values from `low` to `high` of the tile at `at`, one by one.
DC_INLINE void dc_copy_part(const dc_env *e, __local dc_value *tile, uint at, uint low, uint high)
{
    _Pragma("unroll 1") for (uint i = low + get_local_id(0); i < high; i += DC_AT_ONCE * DC_GROUP) {
        dc_value x[DC_AT_ONCE];
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            x[k] = dc_load_value(e, at + min(i + k * DC_GROUP, high - 1));
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            if (i + k * DC_GROUP < high)
                tile[DC_PLACE(i + k * DC_GROUP)] = x[k];
    }
}

// Returns the fold up to the value in `place`, given the fold `sum` before it, which is absent
// unless `warm`.
DC_INLINE dc_value dc_step(const dc_env *e, __local dc_value *place, bool is_head, bool warm,
                           dc_value sum, dc_value seed)
{
    const dc_value x = *place;
    if (!DC_SCAN && is_head)
        *place = sum;
    if (DC_SEEDED && is_head)
        sum = seed;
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

// Folds a work-item's values from `low` to `high`.
DC_INLINE dc_value dc_sweep(const dc_env *e, __local dc_value *own, uint low, uint high, uint heads,
                            bool warm, dc_value sum, dc_value seed)
{
    if (high - low == DC_ITEMS) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            sum = dc_step(e, own + k, heads >> k & 1, k != 0 || warm, sum, seed);
        return sum;
    }
    // PoCL 3.1 miscompiles a loop from `low` to `high` here.
    _Pragma("unroll 1") for (uint k = 0; k < DC_ITEMS; ++k)
        if (k >= low && k < high)
            sum = dc_step(e, own + k, heads >> k & 1, k != low || warm, sum, seed);
    if (!DC_SCAN && high < DC_ITEMS)
        own[high] = sum;
    return sum;
}

// Gives each work-item but the first the fold of the states before it. Its count tells only whether
// any of theirs is not zero, which with PTX takes one vote.
#if DC_PTX
DC_DEFINE_SHUFFLE(dc_shuffle_value_up, DC_SHUFFLE_UP, (sizeof(dc_state) - sizeof(dc_value)) / 4)
#endif
DC_INLINE dc_state dc_scan_sums(const dc_env *e, __local dc_state *shared, dc_state x)
{
#if DC_PTX
    const uint lane = get_local_id(0) % 32;
    uint warp = get_local_id(0) / 32;
    __asm__ volatile("{.reg .pred p; setp.ne.u32 p, %0, 0; vote.sync.ballot.b32 %0, p, 0xffffffff;}"
                     : "+r"(x.count));
    const uint reach = min(clz(x.count << (31 - lane)), lane);
    DC_UNROLL for (uint distance = 1; distance < 32; distance *= 2) {
        const dc_value left = dc_shuffle_value_up(x, distance).value;
        if (distance <= reach)
            x.value = dc_op(e, left, x.value);
    }
    if (lane == 31)
        shared[warp] = x;
    x = dc_shuffle_value_up(x, 1);
    x.count &= (1u << lane) - 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    _Pragma("unroll 1") for (bool warm = lane != 0; warp != 0 && x.count == 0; warm = true) {
        const dc_state left = shared[--warp];
        x.value = warm ? dc_op(e, left.value, x.value) : left.value;
        x.count = left.count;
    }
    return x;
#else
    dc_state total;
    return dc_group_scan(e, shared, x, &total);
#endif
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

// A fold keeps where in the tile each of its first marks is. Loading them again would mean waiting
// for the next tile's values, which were asked for first.
#define DC_KEPT_MARKS (DC_SCAN ? 1 : DC_KEPT_EACH * DC_GROUP)

// Notes a mark at `place` in the tile, and with `keeps` also in `kept`.
DC_INLINE void dc_note_mark(uint place, __local uint *heads, bool keeps, __local ushort *kept)
{
    if (place < DC_TILE)
        atomic_or(heads + place / DC_ITEMS, 1u << place % DC_ITEMS);
    if (!DC_SCAN && keeps)
        *kept = place;
}

// Loads the marks that a work-item has after mark `j`. Beyond the share's last, that one repeats.
DC_INLINE void dc_load_more_marks(const dc_env *e, uint j, uint last, uint *marks)
{
    DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
        marks[k] = dc_load_mark(e, min(j + (k + 1) * DC_GROUP, last - 1));
}

// Notes a work-item's marks in the tile whose first offset is `origin`, and raises `next` beyond
// them. The tile's marks begin at `first`, and the share's end at `last`. `mark` is the first of the
// work-item's, if it has any. If it `has_more`, those after that are in `more` already.
DC_INLINE void dc_note_marks(const dc_env *e, uint origin, uint first, uint last, uint mark,
                             bool has_more, uint *more, __local uint *heads, __local ushort *kept,
                             __local uint *next)
{
    uint n = get_local_id(0);
    if (first + n >= last || mark - origin >= DC_TILE)
        return;
    dc_note_mark(mark - origin, heads, true, kept + n);
    for (uint found = DC_AT_ONCE; found == DC_AT_ONCE && first + n + DC_GROUP < last;
         n += found * DC_GROUP, has_more = false) {
        if (!has_more)
            dc_load_more_marks(e, first + n, last, more);
        if (more[0] - origin >= DC_TILE)
            break;
        found = 0;
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k) {
            dc_note_mark(more[k] - origin, heads, n + DC_AT_ONCE * DC_GROUP < DC_KEPT_MARKS,
                         kept + n + (k + 1) * DC_GROUP);
            found = more[k] - origin < DC_TILE ? k + 1 : found;
        }
    }
    atomic_max(next, min(first + n + 1, last));
}

// Stores a scan's results from `low` to `high` of the tile at `at`.
DC_INLINE void dc_store_scans(const dc_env *e, __local const dc_value *tile, uint at, uint low,
                              uint high)
{
    const uint id = get_local_id(0);
    if (high - low == DC_TILE) {
        DC_UNROLL for (uint k = 0; k < DC_TILE; k += DC_GROUP)
            dc_store_result(e, (ulong)(at + id) + k, *DC_AFTER(id, k));
    } else {
        _Pragma("unroll 1") for (uint i = low + id; i < high; i += DC_GROUP)
            dc_store_result(e, at + i, tile[DC_PLACE(i)]);
    }
}

// Stores the folds that the tile's `count` marks from `first` end. The one that began before the
// share's `cut` goes to `record`.
DC_INLINE void dc_store_folds(const dc_env *e, ulong base, __local const dc_value *tile, uint at,
                              __local const ushort *kept, uint first, uint count, uint2 cut,
                              __local const dc_value *seed, dc_own_record record)
{
    const uint id = get_local_id(0);
    const uint opens = first == cut.y;
    if (id == 0 && opens && count != 0) {
        record->lead = tile[DC_PLACE(kept[0])];
        record->has_lead = at + kept[0] != cut.x;
    }
    _Pragma("unroll 4") for (uint n = opens + id; n < min(count, (uint)DC_KEPT_MARKS); n += DC_GROUP) {
        const bool is_empty = n != 0 && kept[n] == kept[n - 1];
        dc_store_result(e, first + n, *(is_empty ? seed : tile + DC_PLACE(kept[n])));
    }
    _Pragma("unroll 1") for (uint j = first + DC_KEPT_MARKS + id; j < first + count; j += DC_GROUP) {
        const bool is_empty = DC_MARK(j) == DC_MARK(j - 1);
        dc_store_result(e, j, *(is_empty ? seed : tile + DC_PLACE(DC_MARK(j) - at)));
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
