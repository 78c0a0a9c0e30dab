// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the two kernels for segmented folds and scans share. Needs `state`, and on a GPU `group`.
inline constexpr const char *segment_fold = R"CL(
// A piece has `size` elements of the binding `value` and `marks` of the binding `mark`. A mark less
// `base` is a position among those values, and comes before the value there. Each work-group takes
// `share` steps along that merged sequence, so its work does not depend on the segments' lengths.
//
// Without DC_SCAN, the marks are the segments' ends, and each one's fold goes to the binding
// `result`. With it, they are their beginnings, and each value has a result. A scan takes two
// launches, of which only the second `writes`.
//
// With DC_SEEDED, each segment begins with `dc_seed`, and a scan is exclusive.
#define DC_SEGMENT_PARAMETERS \
    uint size, uint marks, ulong base, uint share, uint writes, __global uchar *records, DC_PARAMETERS
#define DC_NONE UINT_MAX
#define DC_MARK(j) ((uint)((ulong)dc_load_mark(e, j) - base))

// What a share leaves for those around it.
typedef struct {
    // The fold of the values before its first mark. In a scan, this receives the fold of the open
    // segment's values before the share.
    dc_value lead;
    // The fold from its last mark on, or of all its values if it has no mark.
    dc_value tail;
    uint first_mark;
    uint has_lead;
} dc_record;
#define DC_RECORD(n) ((__global dc_record *)(records + (ulong)(n) * DC_RECORD_BYTES))

// How many values and marks there are in the first `steps` of the sequence.
DC_INLINE uint2 dc_find_cut(const dc_env *e, uint size, uint marks, ulong base, ulong steps)
{
    if (steps >= (ulong)size + marks)
        return (uint2)(size, marks);
    uint low = sub_sat(steps, (ulong)size);
    uint high = min(steps, (ulong)marks);
    // A whole work-group waits for this search, so it has many loads in flight.
    while (DC_GPU && high - low >= 16) {
        const uint step = (high - low) / 16;
        uint before = 0;
        DC_UNROLL for (uint k = 1; k < 16; ++k)
            before += (ulong)(low + k * step) + DC_MARK(low + k * step) < steps;
        high = before == 15 ? high : low + (before + 1) * step;
        low += before * step;
    }
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        if ((ulong)middle + DC_MARK(middle) < steps)
            low = middle + 1;
        else
            high = middle;
    }
    const uint values = steps - low;
    // A scan's share must see the mark before its first value.
    if (DC_SCAN && low != 0 && DC_MARK(low - 1) == values)
        --low;
    return (uint2)(values, low);
}

// Folds the tails of some records onto `sum`, which is absent unless `warm`.
DC_INLINE dc_state dc_pass_records(const dc_env *e, __global uchar *records, uint first, uint last,
                                   uint count, bool warm, dc_state sum, bool writes)
{
    for (uint n = first;; ++n, warm = true) {
        if (n >= last)
            break;
        __global dc_record *const record = DC_RECORD(n);
        dc_state own;
        own.count = record->first_mark != DC_NONE;
        own.value = record->tail;
        if (writes && DC_SCAN) {
            record->lead = sum.value;
        } else if (writes && own.count != 0) {
            dc_value closed = sum.value;
            if (record->has_lead && warm)
                closed = dc_op(e, closed, record->lead);
            else if (record->has_lead)
                closed = record->lead;
            if (sum.count != 0) {
                dc_store_result(e, record->first_mark, closed);
            } else {
                DC_RECORD(count)->lead = closed;
                DC_RECORD(count)->has_lead = warm || record->has_lead;
            }
        }
        if (warm)
            own = dc_combine(e, sum, own);
        sum = own;
    }
    return sum;
}

// Joins `count` records, closes the segments that span them, and leaves one record for all after
// them, whose mark is `number`. These are the values of `segment_start`.
#define DC_COLD 0
#define DC_FROM_SEED 1
#define DC_FROM_LEAD 2
DC_KERNEL(dc_segment_carries, DC_GROUP)(uint count, uint start, uint number,
                                        __global uchar *records, DC_PARAMETERS)
{
    DC_BEGIN;
#if DC_GPU
    const uint place = dc_id();
#else
    const uint place = 0;
#endif
    const uint each = (count + DC_GROUP - 1) / DC_GROUP;
    const uint first = min(place * each, count);
    const uint last = min(first + each, count);

    dc_state before;
    before.count = start != DC_COLD;
    before.value = dc_seed(e);
    if (start == DC_FROM_LEAD)
        before.value = DC_RECORD(count)->lead;
#if DC_GPU
    __local dc_state shared[DC_SHARED_STATES];
    DC_KEPT dc_state kept = before;
    dc_state own =
        dc_pass_records(e, records, first, last, count, place == 0 && start != DC_COLD, before, false);
    // The operator must not see the value of a work-item without records.
    own.count |= first == last;
    dc_state total;
    before = dc_group_scan(e, shared, own, &total);
    if (place == 0)
        before = kept;
#endif
    const dc_state sum =
        dc_pass_records(e, records, first, last, count, place != 0 || start != DC_COLD, before, true);
    if (first != last && last == count) {
        DC_RECORD(count)->tail = sum.value;
        DC_RECORD(count)->first_mark = sum.count != 0 ? number : DC_NONE;
    }
}
)CL";

/// Needs `segment_fold` and `chunk`.
inline constexpr const char *segment_fold_cpu = R"CL(
#define DC_COLUMNS 16
#define DC_LONGEST_BLOCK (DC_COMMUTATIVE ? 4096 : 256)

// These two fold the values from `i` to `end`, of which there is at least one.
DC_INLINE dc_value dc_fold_block(const dc_env *e, ulong i, ulong end)
{
    dc_prefetch_value(e, i);
    dc_value sum;
    if (DC_COMMUTATIVE && end - i >= 2 * DC_COLUMNS) {
        dc_value column[DC_COLUMNS];
        DC_UNROLL for (uint k = 0; k < DC_COLUMNS; ++k)
            column[k] = dc_load_value(e, i + k);
        for (i += DC_COLUMNS; end - i >= DC_COLUMNS; i += DC_COLUMNS) {
            if (i % DC_RUN < DC_COLUMNS)
                dc_prefetch_value(e, i);
            DC_VECTORISE for (uint k = 0; k < DC_COLUMNS; ++k)
                column[k] = dc_op(e, column[k], dc_load_value(e, i + k));
        }
        DC_UNROLL for (uint width = DC_COLUMNS / 2; width != 0; width /= 2)
            DC_UNROLL for (uint k = 0; k < width; ++k)
                column[k] = dc_op(e, column[k], column[k + width]);
        sum = column[0];
    } else {
        sum = dc_load_value(e, i++);
    }
    DC_IN_ORDER _Pragma("clang loop unroll(disable)") for (; i < end; ++i)
        sum = dc_op(e, sum, dc_load_value(e, i));
    return sum;
}

DC_INLINE dc_value dc_fold_segment(const dc_env *e, ulong i, ulong end)
{
    if (!DC_COMMUTATIVE && end - i > DC_LONGEST_BLOCK)
        return dc_fold_chunk(e, i, end);
    dc_value sum = dc_seed(e);
    for (ulong at = i; at < end; at += DC_LONGEST_BLOCK) {
        const dc_value block = dc_fold_block(e, at, min(at + DC_LONGEST_BLOCK, end));
        sum = at == i ? block : dc_op(e, sum, block);
    }
    return sum;
}

// Scans the values from `i` to `end` onto `before`, which is absent unless `warm`.
DC_INLINE void dc_scan_segment(const dc_env *e, ulong i, ulong end, bool warm, dc_value before)
{
    if (!warm && i != end) {
        before = dc_load_value(e, i);
        dc_store_result(e, i++, before);
    }
    for (dc_value sum = before; i < end; before = sum) {
        // Floats are summed in blocks of their own, which keeps their error small.
        const ulong stop = min(i + 4 * DC_RUN, end);
        DC_UNROLL for (uint k = 0; k < 4; ++k)
            dc_prefetch_value(e, i + k * DC_RUN);
        dc_value block = dc_load_value(e, i);
        sum = dc_op(e, before, block);
        dc_store_result(e, i, DC_SEEDED ? before : sum);
        _Pragma("unroll 4") for (++i; i < stop; ++i) {
            const dc_value x = dc_load_value(e, i);
            const dc_value last = sum;
#if DC_INTEGER
            sum = dc_op(e, sum, x);
#else
            block = dc_op(e, block, x);
            sum = dc_op(e, before, block);
#endif
            dc_store_result(e, i, DC_SEEDED ? last : sum);
        }
    }
}

// No processor can predict where a short segment ends. So a batch of them is scanned in one loop,
// which begins anew wherever a flag is set.
#define DC_BATCH 32
#define DC_BATCH_VALUES (12 * DC_RUN)
#define DC_DO_BATCHES                                                                            \
    for (; j != from.y && to.y - j >= DC_BATCH && DC_MARK(j + DC_BATCH - 1) - i <= DC_BATCH_VALUES; \
         j += DC_BATCH, i = DC_MARK(j - 1))                                                      \
        dc_do_batch(e, base, i, j);

// Does the segments that begin at `i` and end at the marks from `j` on.
DC_INLINE void dc_do_batch(const dc_env *e, ulong base, ulong i, ulong j)
{
    const ulong count = DC_MARK(j + DC_BATCH - 1) - i;
    uchar is_head[DC_BATCH_VALUES + 1];
    for (ulong k = 0; k < DC_BATCH_VALUES; ++k)
        is_head[k] = k == 0;
    for (ulong k = 0; k < DC_BATCH; ++k)
        is_head[DC_MARK(j + k) - i] = 1;

    dc_value sums[DC_SCAN ? 1 : DC_BATCH_VALUES + 1];
    dc_value sum = sums[0] = dc_seed(e);
    _Pragma("unroll 4") for (ulong k = 0; k < count; ++k) {
        const dc_value x = dc_load_value(e, i + k);
        const bool begins = is_head[k];
#if DC_SEEDED
        const dc_value before = begins ? dc_seed(e) : sum;
        sum = dc_op(e, before, x);
#else
        sum = begins ? x : dc_op(e, sum, x);
        const dc_value before = sum;
#endif
        if (DC_SCAN)
            dc_store_result(e, i + k, before);
        else
            sums[k + 1] = sum;
    }
    for (ulong k = 0, begin = 0; !DC_SCAN && k < DC_BATCH; ++k) {
        const ulong end = DC_MARK(j + k) - i;
        dc_store_result(e, j + k, sums[end & -(ulong)(end != begin)]);
        begin = end;
    }
}

DC_KERNEL(dc_segment_fold, 1)(DC_SEGMENT_PARAMETERS)
{
    DC_BEGIN;
    const ulong number = get_group_id(0);
    const uint2 from = dc_find_cut(e, size, marks, base, number * share);
    const uint2 to = dc_find_cut(e, size, marks, base, (number + 1) * share);
    __global dc_record *const record = DC_RECORD(number);
    uint i = from.x;
    uint j = from.y;

    if (DC_SCAN && writes) {
        dc_value before = record->lead;
        for (; j <= to.y; ++j, before = dc_seed(e)) {
            DC_DO_BATCHES
            const uint end = j < to.y ? DC_MARK(j) : to.x;
            dc_scan_segment(e, i, end, DC_SEEDED || j == from.y, before);
            i = end;
        }
        return;
    }

    if (DC_SCAN && j != to.y) {
        j = to.y;
        i = DC_MARK(j - 1);
    }
    record->first_mark = from.y != to.y ? from.y : DC_NONE;
    for (; j <= to.y; ++j) {
        DC_DO_BATCHES
        const uint end = j < to.y ? DC_MARK(j) : to.x;
        dc_value sum = dc_seed(e);
        if (i != end) {
            sum = dc_fold_segment(e, i, end);
            if (DC_SEEDED && j != from.y)
                sum = dc_op(e, dc_seed(e), sum);
        }
        if (j == to.y) {
            record->tail = sum;
        } else if (j == from.y) {
            record->lead = sum;
            record->has_lead = i != end;
        } else {
            dc_store_result(e, j, sum);
        }
        i = end;
    }
}
)CL";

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
        cuts[k] = dc_find_cut(e, size, marks, base, ((ulong)get_group_id(0) + k) * share);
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
