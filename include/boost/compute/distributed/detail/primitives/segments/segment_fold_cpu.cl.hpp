// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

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
    const uint2 from = DC_CUT(number * share);
    const uint2 to = DC_CUT((number + 1) * share);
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

} // namespace boost::compute::distributed::detail::kernels

#endif
