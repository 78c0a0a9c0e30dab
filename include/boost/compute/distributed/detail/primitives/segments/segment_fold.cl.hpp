// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the two kernels for segmented folds and scans share. Needs `state` and `check_offsets`, and
/// on a GPU `group`.
inline constexpr const char *segment_fold = R"CL(
// A piece has `size` elements of the binding `value` and `marks` of the binding `mark`. A mark less
// `base` is a position among those values, and comes before the value there. Each work-group takes
// `share` steps along that merged sequence, so its work does not depend on the segments' lengths.
//
// Without DC_SCAN, the marks are the segments' ends, and each one's fold goes to the binding
// `result`. With it, they are their beginnings, and each value has a result. A scan takes two
// launches, of which only the second `writes`. That is DC_PAST_CACHES for non-temporal stores.
//
// With DC_SEEDED, each segment begins with `dc_seed`, and a scan is exclusive.
//
// With `checks`, the offsets are checked in so many shares. Unless their verdict is zero, the marks
// may be wrong, and the piece counts as empty.
//
// Each work-group leaves one of the `records`, which `dc_segment_carries` joins. A fold with DC_JOINS
// is instead one launch that does all, and `records` is its `tile_tree`. It writes the verdict to
// `verdicts`, where the others find those of `dc_check_offsets`.
#define DC_SEGMENT_PARAMETERS                                                            \
    uint size, uint marks, ulong base, uint share, uint writes, __global uchar *records, \
        uint stamp, uint checks, __global uint *verdicts, DC_PARAMETERS
#define DC_PAST_CACHES 2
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
#if DC_JOINS
typedef __local dc_record *dc_own_record;
#else
typedef __global dc_record *dc_own_record;
#endif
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
    if (DC_GPU && low < high) {
        uint before = 0;
        DC_UNROLL for (uint k = 0; k < 15; ++k) {
            const uint j = min(low + k, high - 1);
            before += (ulong)j + DC_MARK(j) < steps;
        }
        high = low = min(low + before, high);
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

// Takes the fold of the values before mark `j` in a share that has the marks from `first` to `last`.
// `sum` is absent unless it `has_values`.
DC_INLINE void dc_close_segment(const dc_env *e, dc_own_record record, uint j, uint first,
                                uint last, bool has_values, dc_value sum)
{
    if (!has_values)
        sum = dc_seed(e);
    else if (DC_SEEDED && j != first)
        sum = dc_op(e, dc_seed(e), sum);
    if (j == last) {
        record->tail = sum;
    } else if (j == first) {
        record->lead = sum;
        record->has_lead = has_values;
    } else {
        dc_store_result(e, j, sum);
    }
}

#if !DC_JOINS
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

// Joins the `given` records, closes the segments that span them, and leaves one record for all after
// them, whose mark is `number`. If there were `checks`, it also tells the host their verdict. These
// are the values of `segment_start`.
#define DC_COLD 0
#define DC_FROM_SEED 1
#define DC_FROM_LEAD 2
DC_KERNEL(dc_segment_carries, DC_GROUP)(uint given, uint start, uint number, __global uchar *records,
                                        uint checks, __global const uint *verdicts,
                                        __global uint *told, DC_PARAMETERS)
{
    DC_BEGIN;
    __local uint all;
    const uint verdict = dc_verdict(&all, checks, verdicts);
    if (checks != 0 && get_local_id(0) == 0)
        *told = verdict;
    const uint count = verdict != 0 ? 0 : given;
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
#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
