// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-item makes two passes over one chunk. It needs `state`, `chunk`, `tile_tree` and
/// `scan`.
inline constexpr const char *scan_cpu = R"CL(
#define DC_BLOCK (4 * DC_RUN)

// A loop that stores into a buffer. See `constant_loop_bounds` in the device info.
#if DC_CONSTANT_BOUNDS
#define DC_STORING_LOOP(k, count, limit) for (uint k = 0; k < (limit); ++k) if (k >= (count)) break; else
#else
#define DC_STORING_LOOP(k, count, limit) for (uint k = 0; k < (count); ++k)
#endif

#if DC_KEYED
#define DC_IS_HEAD_AT(i) DC_IS_HEAD(dc_load_key(e, (i) - 1), dc_load_key(e, i), i)
#define DC_IS_HEAD_AT_ANY(i)                                                       \
    ((i) != 0 ? DC_IS_HEAD_AT(i)                                                   \
              : (DC_NEIGHBOURS && !has_edge) || DC_IS_HEAD(edge, dc_load_key(e, 0), 0))
#endif

// Prefetches the input in short runs. Prefetching a whole block at once would stall the core.
DC_INLINE void dc_fetch_ahead(const dc_env *e, ulong i)
{
    DC_IF_KEYED(dc_prefetch_key(e, i));
    DC_IF_VALUED(dc_prefetch_value(e, i));
}

// Visits each of a block's `count` elements except the first, and prefetches between runs.
#define DC_AFTER_FIRST(k)                                                           \
    for (uint run = 0; run < count && (dc_fetch_ahead(e, i + run), true); run += DC_RUN) \
        _Pragma("unroll 4") for (uint k = max(run, 1u); k < min(run + DC_RUN, count); ++k)

// The first pass counts the heads, and reads only the values from the last head on.
DC_INLINE dc_state dc_chunk_state(const dc_env *e, ulong begin, ulong end, uint has_edge,
                                  dc_key edge, dc_value seed)
{
    dc_state own;
    ulong tail = begin;
#if DC_KEYED
    uint count = DC_IS_HEAD_AT_ANY(begin);
    ulong i = begin + 1;
    for (; end - i >= DC_RUN; i += DC_RUN) {
        dc_prefetch_key(e, i);
        DC_VECTORISE for (uint k = 0; k < DC_RUN; ++k)
            count += DC_IS_HEAD_AT(i + k);
    }
    for (; i < end; ++i)
        count += DC_IS_HEAD_AT(i);
    own.count = count;
    if (DC_VALUED && count != 0)
        for (tail = end - 1; tail != begin && !DC_IS_HEAD_AT(tail);)
            --tail;
#endif
#if DC_VALUED
    own.value = dc_fold_chunk(e, tail, end);
#endif
#if DC_KEYED && DC_EXCLUSIVE
    if (count != 0)
        own.value = dc_op(e, seed, own.value);
#endif
    return own;
}

#if DC_COMPACT

// Writes the heads among `count` elements from `i`, and returns their state.
DC_INLINE dc_state dc_write_block(const dc_env *e, ulong i, uint count, const uchar *head,
                                  dc_state before, bool has_before, uint room,
                                  __global uchar *report, dc_value seed, uint nontemporal)
{
    dc_state own;
    own.count = 0;
    ulong masks[(DC_BLOCK + 63) / 64];
    for (uint first = 0; first < count; first += 64) {
        const ulong mask = dc_mask_of(head + first, min(count - first, 64u));
        masks[first / 64] = mask;
        own.count += popcount(mask);
    }

#if DC_VALUED && DC_INTEGER
    // Within a long run only the fold is needed, and the compiler can vectorise that.
    if (own.count == 0 && count == DC_BLOCK) {
        DC_UNROLL for (uint k = 0; k < DC_BLOCK; k += DC_RUN)
            dc_fetch_ahead(e, i + k);
        own.value = dc_load_value(e, i);
        DC_VECTORISE for (uint k = 1; k < DC_BLOCK; ++k)
            own.value = dc_op(e, own.value, dc_load_value(e, i + k));
        return own;
    }
#endif

#if DC_VALUED
    // sums[k] is the fold that element k ends if it is a head.
    dc_value sums[DC_BLOCK];
    dc_value sum = dc_load_value(e, i);
    sums[0] = before.value;
    DC_AFTER_FIRST(k) {
        const dc_value value = dc_load_value(e, i + k);
        sums[k] = sum;
        sum = head[k] ? value : dc_op(e, sum, value);
    }
    own.value = sum;
#endif

    ulong rank = before.count;
    DC_STORING_LOOP(word, before.count + own.count <= room ? (count + 63) / 64 : 0, DC_BLOCK) {
        ulong mask = masks[word];
        const uint heads = popcount(mask);
        DC_STORING_LOOP(n, heads, 64) {
            const uint k = 64 * word + dc_lowest_bit(mask);
            mask &= mask - 1;
            dc_store_keys(e, rank, DC_WRITTEN(dc_load_key(e, i + k)));
#if DC_VALUED
            if (rank != before.count)
                dc_store_values(e, rank - 1, sums[k]);
            else
                dc_close_run(e, report, rank,
                             has_before && k != 0 ? dc_op(e, before.value, sums[k]) : sums[k]);
#endif
            ++rank;
        }
    }
    return own;
}

#else

// Writes the folds of `count` elements from `i`, and returns their state.
DC_INLINE dc_state dc_write_block(const dc_env *e, ulong i, uint count, const uchar *head,
                                  dc_state before, bool has_before, uint room,
                                  __global uchar *report, dc_value seed, uint nontemporal)
{
    // sums[k + 1] is the fold up to element k: first within the block, then with what precedes it.
    dc_value sums[DC_BLOCK + 1];
    dc_state own;
    dc_value sum = dc_load_value(e, i);
    uint open = count;
#if DC_KEYED
    own.count = head[0];
    if (DC_EXCLUSIVE && head[0])
        sum = dc_op(e, seed, sum);
    for (open = 0; open < count && !head[open];)
        ++open;
#endif
    sums[0] = before.value;
    sums[1] = sum;
    DC_AFTER_FIRST(k) {
        const dc_value value = dc_load_value(e, i + k);
#if DC_KEYED
        own.count += head[k];
        sum = !head[k] ? dc_op(e, sum, value) : DC_EXCLUSIVE ? dc_op(e, seed, value) : value;
#else
        sum = dc_op(e, sum, value);
#endif
        sums[k + 1] = sum;
    }
    own.value = sum;
    if (has_before)
        DC_VECTORISE for (uint k = 0; k < open; ++k)
            sums[k + 1] = dc_op(e, before.value, sums[k + 1]);

    dc_value *const result = sums + !DC_EXCLUSIVE;
    if (DC_KEYED && DC_EXCLUSIVE)
        for (uint k = 0; k < count; ++k)
            result[k] = head[k] ? seed : result[k];
    if (nontemporal && count == DC_BLOCK) {
        for (uint k = 0; k < DC_BLOCK; k += DC_RUN)
            dc_store_values_run(e, i + k, result + k);
    } else {
        const uint stored = room != 0 ? count : 0;
        DC_VECTORISE DC_STORING_LOOP(k, stored, DC_BLOCK)
            dc_store_values(e, i + k, result[k]);
    }
    return own;
}

#endif

DC_KERNEL(dc_scan, 1)(DC_SCAN_PARAMETERS)
{
    DC_BEGIN;
    DC_READ_REPORT;
    const uint tiles = (size - 1) / tile_size + 1;
    const uint tile = first_tile + get_group_id(0);
    const ulong begin = (ulong)tile * tile_size;
    const ulong end = min(begin + tile_size, (ulong)size);
    if (phase == DC_FILLS_TREE) {
        dc_publish(tree + DC_FIRST_SLOT, stamp, tile, dc_chunk_state(e, begin, end, has_edge, edge, seed));
        return;
    }

#if DC_COMPACT
    // A chunk without a head has nothing to write, but the first and the last one report.
    if (tile != 0 && end != size && dc_await(tree + DC_FIRST_SLOT, stamp, tile).count == 0)
        return;
#endif

    dc_state level_sums[DC_LEVELS];
    dc_look_back(e, tree, stamp, tiles, tile, dc_carried(carry), false, level_sums);
    const dc_state start = dc_before_tile(e, tile, dc_carried(carry), has_carry, level_sums);
    const bool has_start = tile != 0 || has_carry;
    nontemporal = DC_NONTEMPORAL && nontemporal && room != 0 && DC_ALIGNED;

    dc_cascade blocks;
    blocks.pushed = 0;
    dc_state before = start;
    DC_STORING_LOOP(block, (end - begin + DC_BLOCK - 1) / DC_BLOCK, 1u << 24) {
        const ulong i = begin + (ulong)block * DC_BLOCK;
        const uint count = min(end - i, (ulong)DC_BLOCK);
        uchar head[DC_BLOCK] __attribute__((aligned(8)));
#if !DC_VALUED
        DC_UNROLL for (uint k = 0; k < DC_BLOCK; k += DC_RUN)
            dc_fetch_ahead(e, i + k);
#endif
#if DC_KEYED
        // A whole block has a constant length, which leaves the vectorised loop no remainder.
        if (count == DC_BLOCK && i != 0) {
            DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k)
                head[k] = DC_IS_HEAD_AT(i + k);
        } else {
            for (uint k = 0; k < count; ++k)
                head[k] = DC_IS_HEAD_AT_ANY(i + k);
        }
        if (i == 0)
            DC_BEGINS_WITH_HEAD(report) = head[0];
#endif
        dc_push(e, &blocks, dc_write_block(e, i, count, head, before, has_start || block != 0, room,
                                           report, seed, nontemporal));
        before = has_start ? dc_combine(e, start, dc_total(e, &blocks)) : dc_total(e, &blocks);
    }
    if (end == size)
        dc_report(e, report, room, before);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
