// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Needs `segment_fold` and `chunk`.
inline constexpr const char *segment_fold_cpu = R"CL(
#define DC_COLUMNS 16
#define DC_LONGEST_BLOCK (DC_COMMUTATIVE ? 4096 : 256)

// Prefetches one run for each that is read. A processor's own prefetcher follows each page
// separately, so with some, memory arrives sooner if the runs come from DC_PAGES pages in turn.
#define DC_PAGE_RUNS 16
DC_INLINE void dc_prefetch_by_pages(const dc_env *e, ulong i)
{
    if (DC_PAGES > 1) {
        const ulong run = i / DC_RUN, among = run % (DC_PAGES * DC_PAGE_RUNS);
        const ulong page = DC_PAGES + among % DC_PAGES;
        i = (run - among + page * DC_PAGE_RUNS + among / DC_PAGES) * DC_RUN;
    }
    dc_prefetch_value(e, i);
}

#if DC_SUMS
// Adding this changes no number, not even the sign of a zero.
#define DC_ZERO ((dc_value)-0.0f)
#define DC_ADD_ROWS(term)                              \
    dc_prefetch_by_pages(e, i);                        \
    DC_VECTORISE for (uint k = 0; k < DC_COLUMNS; ++k) \
        column[k] += (term(k) + term(k + DC_COLUMNS)) + (term(k + 2 * DC_COLUMNS) + term(k + 3 * DC_COLUMNS))
#define DC_TERM(k) dc_load_value(e, i + (k))
#define DC_LAST_TERM(k) ((k) < left ? DC_TERM(k) : DC_ZERO)

// The sum of the values from `i` to `end`. The last rows are padded, so a short segment takes no
// branch that depends on its length.
DC_INLINE dc_value dc_fold_block(const dc_env *e, ulong i, ulong end)
{
    dc_value column[DC_COLUMNS];
    DC_VECTORISE for (uint k = 0; k < DC_COLUMNS; ++k)
        column[k] = DC_ZERO;
    for (; end - i > 4 * DC_COLUMNS; i += 4 * DC_COLUMNS) {
        DC_ADD_ROWS(DC_TERM);
    }
    const uint left = end - i;
    DC_ADD_ROWS(DC_LAST_TERM);
#if DC_INTEGER
    dc_value sum = 0;
    DC_VECTORISE for (uint k = 0; k < DC_COLUMNS; ++k)
        sum += column[k];
    return sum;
#else
    DC_UNROLL for (uint width = DC_COLUMNS / 2; width != 0; width /= 2)
        DC_UNROLL for (uint k = 0; k < width; ++k)
            column[k] += column[k + width];
    return column[0];
#endif
}
#else
// The fold of the values from `i` to `end`, of which there is at least one.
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
#endif

// The same for any number of values. Without any, the result means nothing.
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

// No processor can predict where a short segment ends. So a batch of them is folded in one loop,
// which begins anew wherever a flag is set.
#define DC_BATCH 32
#define DC_BATCH_VALUES ((DC_SUMS ? 4 : 12) * DC_RUN)

// Folds the segments that begin at `i` and end at the marks from `j` on.
DC_INLINE void dc_fold_batch(const dc_env *e, ulong base, ulong i, ulong j)
{
    const ulong count = DC_MARK(j + DC_BATCH - 1) - i;
    uchar is_head[DC_BATCH_VALUES + 1];
    for (ulong k = 0; k < DC_BATCH_VALUES; ++k)
        is_head[k] = k == 0;
    for (ulong k = 0; k < DC_BATCH; ++k)
        is_head[DC_MARK(j + k) - i] = 1;

    dc_value sums[DC_BATCH_VALUES + 1];
    dc_value sum = sums[0] = dc_seed(e);
    _Pragma("unroll 4") for (ulong k = 0; k < count; ++k) {
        const dc_value x = dc_load_value(e, i + k);
        sums[k + 1] = sum = dc_op(e, is_head[k] ? dc_seed(e) : sum, x);
    }
    for (ulong k = 0, begin = 0; k < DC_BATCH; ++k) {
        const ulong end = DC_MARK(j + k) - i;
        dc_store_result(e, j + k, sums[end & -(ulong)(end != begin)]);
        begin = end;
    }
}

// A scan works on blocks of positions, whose results it holds until it can store whole runs. Its
// functions take the fold `sum` before their values, and return the one after them.
#define DC_SCAN_BLOCK (4 * DC_RUN)

// Scans `count` values from `i` that continue a segment. Floats are summed apart from what came
// before, which keeps their error small.
DC_INLINE dc_value dc_scan_stretch(const dc_env *e, ulong i, ulong count, dc_value sum,
                                   dc_value *held)
{
    const dc_value before = sum;
    dc_value own = dc_load_value(e, i);
    sum = dc_op(e, before, own);
    held[0] = DC_SEEDED ? before : sum;
    _Pragma("unroll 4") for (ulong k = 1; k < count; ++k) {
        const dc_value x = dc_load_value(e, i + k);
        const dc_value last = sum;
#if DC_INTEGER
        sum = dc_op(e, sum, x);
#else
        own = dc_op(e, own, x);
        sum = dc_op(e, before, own);
#endif
        held[k] = DC_SEEDED ? last : sum;
    }
    return sum;
}

// These two scan a block of `count` values from `i`, and move `j` past its marks, which end by `last`.
DC_INLINE dc_value dc_scan_by_stretches(const dc_env *e, ulong base, ulong i, ulong count, uint *j,
                                        uint last, dc_value sum, dc_value *held)
{
    for (ulong k = 0, end; k < count; k = end) {
        const uint first = *j;
        while (*j < last && DC_MARK(*j) == i + k)
            ++*j;
        end = *j < last ? min(DC_MARK(*j) - i, count) : count;
        if (*j != first && DC_SEEDED) {
            sum = dc_seed(e);
        } else if (*j != first) {
            held[k] = sum = dc_load_value(e, i + k);
            ++k;
        }
        if (k != end)
            sum = dc_scan_stretch(e, i + k, end - k, sum, held + k);
    }
    return sum;
}

DC_INLINE dc_value dc_scan_by_flags(const dc_env *e, ulong base, ulong i, ulong count, uint *j,
                                    uint last, dc_value sum, dc_value *held)
{
    uchar is_head[DC_SCAN_BLOCK];
    for (ulong k = 0; k < DC_SCAN_BLOCK; ++k)
        is_head[k] = 0;
    for (; *j < last && DC_MARK(*j) - i < count; ++*j)
        is_head[DC_MARK(*j) - i] = 1;
    _Pragma("unroll 4") for (ulong k = 0; k < count; ++k) {
        const dc_value x = dc_load_value(e, i + k);
#if DC_SEEDED
        held[k] = is_head[k] ? dc_seed(e) : sum;
        sum = dc_op(e, held[k], x);
#else
        held[k] = sum = is_head[k] ? x : dc_op(e, sum, x);
#endif
    }
    return sum;
}

DC_INLINE void dc_scan_share(const dc_env *e, ulong base, uint2 from, uint2 to, dc_value sum,
                             bool nontemporal)
{
    uint j = from.y;
    for (ulong i = from.x, count; i < to.x; i += count) {
        count = min(DC_SCAN_BLOCK - i % DC_RUN, to.x - i);
        DC_UNROLL for (uint k = 0; k < DC_SCAN_BLOCK; k += DC_RUN)
            dc_prefetch_by_pages(e, i + k);
        dc_value held[DC_SCAN_BLOCK];
        const uint many = DC_SCAN_BLOCK / 64;
        if (to.y - j > many && DC_MARK(j + many) - i < count)
            sum = dc_scan_by_flags(e, base, i, count, &j, to.y, sum, held);
        else
            sum = dc_scan_by_stretches(e, base, i, count, &j, to.y, sum, held);
        if (nontemporal && count == DC_SCAN_BLOCK) {
            for (uint k = 0; k < DC_SCAN_BLOCK; k += DC_RUN)
                dc_store_result_run(e, i + k, held + k);
        } else {
            DC_VECTORISE for (ulong k = 0; k < count; ++k)
                dc_store_result(e, i + k, held[k]);
        }
    }
}

DC_KERNEL(dc_segment_fold, 1)(DC_SEGMENT_PARAMETERS)
{
    DC_BEGIN;
    const ulong number = get_group_id(0);
    __global dc_record *const record = DC_RECORD(number);
    if (dc_verdict(0, checks, verdicts) != 0)
        return;
    const uint2 from = dc_find_cut(e, size, marks, base, number * share);
    const uint2 to = dc_find_cut(e, size, marks, base, (number + 1) * share);
    if (DC_SCAN && writes) {
        dc_scan_share(e, base, from, to, record->lead,
                      DC_NONTEMPORAL && writes == DC_PAST_CACHES && DC_OUTPUTS_ALIGNED(0));
        return;
    }

    // A scan's first launch folds only the values from the last mark on.
    uint j = DC_SCAN ? to.y : from.y;
    uint i = j != from.y ? DC_MARK(j - 1) : from.x;
    record->first_mark = from.y != to.y ? from.y : DC_NONE;
    for (; j <= to.y; ++j) {
        for (; !DC_SCAN && j != from.y && to.y - j >= DC_BATCH &&
               DC_MARK(j + DC_BATCH - 1) - i <= DC_BATCH_VALUES;
             j += DC_BATCH, i = DC_MARK(j - 1))
            dc_fold_batch(e, base, i, j);
        const uint end = j < to.y ? DC_MARK(j) : to.x;
        dc_close_segment(e, record, j, from.y, to.y, i != end, dc_fold_segment(e, i, end));
        i = end;
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
