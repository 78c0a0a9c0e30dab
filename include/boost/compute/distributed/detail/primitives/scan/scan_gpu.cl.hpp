// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-group scans one tile. It needs `state`, `group`, `tile_tree` and `scan`. `DC_ROW` is
/// the number of elements in one row of local memory's banks, and `DC_AHEAD` is the prefetch
/// distance in elements. `DC_FILTERS_ROWS` is set if zipped keys are packed, with nothing else.
inline constexpr const char *scan_gpu = R"CL(
// A tile's loads and stores are coalesced. In between, it stays in local memory, where each
// work-item has a stretch of consecutive elements. Keeping it out of registers lets more groups
// share a core, which hides their waits for earlier tiles.
#define DC_TILE (DC_GROUP * DC_ITEMS)
#define DC_FOR_ITEMS(k) _Pragma("unroll 8") for (uint k = 0; k < DC_ITEMS; ++k)

// One element of padding per row keeps the stretches in different banks. All sizes are powers of
// two, so each place below splits into a part for the work-item and a constant for its k-th
// element.
#define DC_PADDED(i) ((i) + (i) / DC_ROW)
#define DC_OWN_PLACE(k) (DC_PADDED(id * DC_ITEMS) + DC_PADDED(k))
#define DC_NARROW_PLACE(k) (DC_PADDED(id) + DC_PADDED((k) * DC_GROUP))
#define DC_WIDE_PLACE(k) \
    (DC_PADDED(id * DC_RUN + (k) % DC_RUN) + DC_PADDED((k) / DC_RUN * DC_RUN * DC_GROUP))
#define DC_RUN_START(k) ((ulong)begin + id * DC_RUN + (k) * DC_GROUP)

// Keys that have values are not kept there. Each run of them leaves a word of flags, with a bit
// for each head. A compaction replaces those with the heads' positions, and reads their keys again.
#define DC_FLAGS (DC_KEYED && DC_VALUED)
#if DC_FLAGS
typedef ushort dc_held_key;
#define DC_HELD_KEYS (DC_COMPACT ? DC_PADDED(DC_TILE) : DC_TILE / DC_RUN)
#define DC_IF_KEYS_STAY(statement)
#else
typedef dc_key dc_held_key;
#define DC_HELD_KEYS (DC_KEYED ? DC_PADDED(DC_TILE) : 1)
#define DC_IF_KEYS_STAY(statement) DC_IF_KEYED(statement)
#endif

// Lets a row of two 4-byte columns move as one word.
#if DC_PTX && DC_FILTERS_ROWS
#define DC_WHOLE_WORDS(T) __attribute__((aligned(sizeof(T) == 8 ? 8 : __alignof__(T))))
#else
#define DC_WHOLE_WORDS(T)
#endif

#if DC_FLAGS
// The flags of the `run` that begins at position i, which may be past the end.
DC_INLINE ushort dc_flag(const dc_env *e, const dc_key *run, ulong i, uint size, bool has_edge,
                         dc_key edge)
{
    if (DC_NEIGHBOURS && i != 0)
        edge = dc_load_key(e, min(i, (ulong)size) - 1);
    uint heads = 0;
    DC_UNROLL for (uint j = 0; j < DC_RUN; ++j) {
        if ((DC_NEIGHBOURS && j == 0 && i == 0 && !has_edge) || DC_IS_HEAD(edge, run[j], i + j))
            heads |= 1u << j;
        edge = run[j];
    }
    return heads;
}

DC_INLINE void dc_flag_tile(const dc_env *e, uint begin, uint size, bool wide, bool has_edge,
                            dc_key edge, __local ushort *flags)
{
    const uint id = dc_id();
    dc_key run[DC_RUN];
    if (wide) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            dc_load_key_run(e, DC_RUN_START(k), run);
            flags[k / DC_RUN * DC_GROUP + id] =
                dc_flag(e, run, DC_RUN_START(k), size, has_edge, edge);
        }
    } else {
        _Pragma("unroll 4") for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            DC_UNROLL for (uint j = 0; j < DC_RUN; ++j)
                run[j] = dc_load_key(e, min(DC_RUN_START(k) + j, (ulong)size - 1));
            flags[k / DC_RUN * DC_GROUP + id] =
                dc_flag(e, run, DC_RUN_START(k), size, has_edge, edge);
        }
    }
}
#endif

DC_INLINE void dc_load_tile(const dc_env *e, uint begin, uint valid, bool wide,
                            __local dc_held_key *keys, __local dc_value *values)
{
    const uint id = dc_id();
    if (wide) {
        dc_key key[DC_ITEMS];
        dc_value value[DC_ITEMS];
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            DC_IF_KEYS_STAY(dc_load_key_run(e, DC_RUN_START(k), key + k));
            DC_IF_VALUED(dc_load_value_run(e, DC_RUN_START(k), value + k));
        }
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            DC_IF_KEYS_STAY(keys[DC_WIDE_PLACE(k)] = key[k]);
            DC_IF_VALUED(values[DC_WIDE_PLACE(k)] = value[k]);
        }
    } else {
        // Past the end, the last element repeats.
        DC_FOR_ITEMS(k) {
            const uint i = begin + min(k * DC_GROUP + id, valid - 1);
            DC_IF_KEYS_STAY(keys[DC_NARROW_PLACE(k)] = dc_load_key(e, i));
            DC_IF_VALUED(values[DC_NARROW_PLACE(k)] = dc_load_value(e, i));
        }
    }
}

// Prefetches a later tile, so that memory stays busy while the running tiles wait for each other,
// and their successors find their input in the cache.
DC_INLINE void dc_fetch_ahead(const dc_env *e, uint begin, uint size)
{
#if DC_PTX && DC_AHEAD
#define DC_LINE(T) ((uint)((128 + sizeof(T) - 1) / sizeof(T)))
    if (size - begin < DC_AHEAD + DC_TILE)
        return;
#if DC_KEYED
    for (uint i = dc_id() * DC_LINE(dc_key); i < DC_TILE; i += DC_GROUP * DC_LINE(dc_key))
        dc_prefetch_key(e, begin + DC_AHEAD + i);
#endif
#if DC_VALUED
    for (uint i = dc_id() * DC_LINE(dc_value); i < DC_TILE; i += DC_GROUP * DC_LINE(dc_value))
        dc_prefetch_value(e, begin + DC_AHEAD + i);
#endif
#endif
}

#if DC_KEYED
// One bit for each head among a work-item's first `count` keys.
DC_INLINE uint dc_find_heads(const dc_env *e, __local const dc_held_key *keys, uint begin,
                             uint count, bool has_edge, dc_key edge)
{
    const uint id = dc_id();
    uint heads = 0;
#if DC_FLAGS
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
        heads |= (uint)keys[(id * DC_ITEMS + k) / DC_RUN] << k;
#else
    if (DC_NEIGHBOURS && id != 0)
        edge = keys[DC_PADDED(id * DC_ITEMS - 1)];
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        const dc_key key = keys[DC_OWN_PLACE(k)];
        if ((DC_NEIGHBOURS && k == 0 && id == 0 && !has_edge) ||
            DC_IS_HEAD(edge, key, (ulong)(begin + id * DC_ITEMS) + k))
            heads |= 1u << k;
        edge = key;
    }
#endif
    return count == DC_ITEMS ? heads : heads & ((1u << count) - 1);
}

// A work-item's share of the heads of a whole tile that is not the first. The compiler leaves out the
// loads of the columns that the test does not read.
DC_INLINE uint dc_count_heads(const dc_env *e, uint begin)
{
    uint count = 0;
    DC_FOR_ITEMS(k) {
        const ulong i = (ulong)(begin + dc_id()) + k * DC_GROUP;
        count += DC_IS_HEAD(dc_load_key(e, i - 1), dc_load_key(e, i), i) != 0;
    }
    return count;
}
#endif

#if DC_VALUED
// Returns the fold up to a work-item's element k, given `sum`, the fold up to the element before
// it.
DC_INLINE dc_value dc_fold_on(const dc_env *e, dc_value sum, dc_value value, uint heads, uint k,
                              dc_value seed)
{
    if (heads >> k & 1)
        return DC_EXCLUSIVE ? dc_op(e, seed, value) : value;
    return k == 0 ? value : dc_op(e, sum, value);
}

// Folds a work-item's first `count` values. When compacting, it leaves in each head's place the
// fold that the head ends.
DC_INLINE dc_value dc_fold_stretch(const dc_env *e, __local dc_value *values, uint count,
                                   uint heads, dc_value seed)
{
    const uint id = dc_id();
    dc_value sum = values[DC_OWN_PLACE(0)];
#define DC_FOLD_STEP                                              \
    {                                                             \
        const dc_value value = values[DC_OWN_PLACE(k)];           \
        if (DC_COMPACT && (heads >> k & 1))                       \
            values[DC_OWN_PLACE(k)] = sum;                        \
        sum = dc_fold_on(e, sum, value, heads, k, seed);          \
    }
    if (count == DC_ITEMS) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            DC_FOLD_STEP
    } else {
        _Pragma("unroll 1") for (uint k = 0; k < count; ++k)
            DC_FOLD_STEP
    }
    return sum;
}
#endif

#if DC_COMPACT

// Keeps the compiler from holding in registers all that it derived from a value earlier.
#if DC_PTX
#define DC_FORGET(x) __asm__ volatile("" : "+r"(x))
#else
#define DC_FORGET(x)
#endif

// Moves what is in the heads' places to the front of the tile, in order. With DC_SPLITS, the rest
// follows.
#define DC_GATHER_HEADS(T, items)                              \
    {                                                          \
        T item[DC_ITEMS];                                      \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)          \
            item[k] = items[DC_OWN_PLACE(k)];                  \
        barrier(CLK_LOCAL_MEM_FENCE);                          \
        DC_FORGET(heads);                                      \
        uint to = rank;                                        \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {        \
            if (heads >> k & 1)                                \
                items[DC_PADDED(to)] = item[k];                \
            else if (DC_SPLITS)                                \
                items[DC_PADDED(own.count + id * DC_ITEMS + k - to)] = item[k]; \
            to += heads >> k & 1;                              \
        }                                                      \
    }

DC_INLINE void dc_store_heads(const dc_env *e, uint begin, uint first, uint count,
                              __local const dc_held_key *keys, __local const dc_value *values,
                              __global uchar *report)
{
#if DC_CONSTANT_BOUNDS
    for (uint row = 0, k = dc_id(); row < DC_ITEMS; ++row, k += DC_GROUP) {
        if (k >= count)
            break;
#else
    _Pragma("unroll 4") for (uint k = dc_id(); k < count; k += DC_GROUP) {
#endif
#if DC_FLAGS
        dc_store_keys(e, first + k, DC_WRITTEN(dc_load_key(e, begin + keys[DC_PADDED(k)])));
        dc_close_run(e, report, first + k, values[DC_PADDED(k)]);
#else
        dc_store_keys(e, first + k, DC_WRITTEN(keys[DC_PADDED(k)]));
#endif
    }
}

#else

// Replaces a work-item's values with their results.
DC_INLINE void dc_scan_stretch(const dc_env *e, __local dc_value *values, uint heads,
                               bool has_before, dc_value before, dc_value seed)
{
    const uint id = dc_id();
    dc_value sum = before;
    dc_value previous = before;
    DC_FOR_ITEMS(k) {
        sum = dc_fold_on(e, sum, values[DC_OWN_PLACE(k)], heads, k, seed);
        has_before = has_before && !(heads >> k & 1);
        const dc_value whole = has_before ? dc_op(e, before, sum) : sum;
        values[DC_OWN_PLACE(k)] = !DC_EXCLUSIVE ? whole : heads >> k & 1 ? seed : previous;
        previous = whole;
    }
}

DC_INLINE void dc_store_tile(const dc_env *e, uint begin, uint valid, bool wide,
                             __local const dc_value *values)
{
    const uint id = dc_id();
    if (wide) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            dc_value run[DC_RUN];
            DC_UNROLL for (uint j = 0; j < DC_RUN; ++j)
                run[j] = values[DC_WIDE_PLACE(k + j)];
            dc_store_values_run(e, DC_RUN_START(k), run);
        }
    } else {
        DC_FOR_ITEMS(k)
            if (k * DC_GROUP + id < valid)
                dc_store_values(e, begin + k * DC_GROUP + id, values[DC_NARROW_PLACE(k)]);
    }
}

#endif

DC_KERNEL(dc_scan, DC_GROUP)(DC_SCAN_PARAMETERS)
{
    DC_BEGIN;
    DC_READ_REPORT;
    __local dc_held_key keys[DC_HELD_KEYS] DC_WHOLE_WORDS(dc_held_key);
    __local dc_value values[DC_VALUED ? DC_PADDED(DC_TILE) : 1];
    __local dc_state shared[DC_SHARED_STATES];
    __local dc_state level_sums[DC_LEVELS];
    const uint id = dc_id();
    const bool fills = phase == DC_FILLS_AND_READS_TREE;

    __local uint ticket;
    const uint tile = first_tile + dc_take_tile(tree, fills, &ticket);
    const uint tiles = (size - 1) / DC_TILE + 1;
    const uint begin = tile * DC_TILE;
    const uint valid = min(size - begin, (uint)DC_TILE);
    const uint count = clamp((int)valid - (int)id * DC_ITEMS, 0, DC_ITEMS);
    const bool wide = valid == DC_TILE && DC_ALIGNED;

    DC_KEPT dc_key previous = edge;
#if DC_NEIGHBOURS && !DC_FLAGS
    if (id == 0 && tile != 0)
        previous = dc_load_key(e, begin - 1);
#endif
    const bool only_counts = DC_FILTERS_ROWS && room == 0 && tile != 0 && valid == DC_TILE;
    if (!only_counts) {
        dc_fetch_ahead(e, begin, size);
        dc_load_tile(e, begin, valid, wide, keys, values);
    }
#if DC_FLAGS
    dc_flag_tile(e, begin, size, wide, has_edge, edge, keys);
#endif
    // In place, other work-items will overwrite what this one loaded.
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    DC_KEPT dc_state mine;
    DC_KEPT uint heads = 0;
    if (!only_counts) {
        DC_IF_KEYED(heads = dc_find_heads(e, keys, begin, count, has_edge || tile != 0, previous));
    }
#if DC_COMPACT
    DC_FORGET(heads);
#endif
    DC_IF_KEYED(mine.count = only_counts ? dc_count_heads(e, begin) : popcount(heads));
    DC_IF_VALUED(mine.value = dc_fold_stretch(e, values, count, heads, seed));
    if (tile == 0 && id == 0)
        DC_BEGINS_WITH_HEAD(report) = heads & 1;

    dc_state own;
    DC_KEPT dc_state before = dc_group_scan(e, shared, mine, &own);
    if (phase != DC_READS_TREE && id == 0)
        dc_publish(tree + DC_FIRST_SLOT, stamp, tile, own);

#if DC_COMPACT
    // Gathering the heads does not depend on earlier tiles, so doing it first gives them time to
    // finish.
#if DC_VALUED
    // A work-item's first head ends a run that began in an earlier work-item.
    if (heads != 0 && id != 0) {
        __local dc_value *const sum = values + DC_OWN_PLACE(popcount((heads - 1) & ~heads));
        *sum = heads & 1 ? before.value : dc_op(e, before.value, *sum);
    }
#endif
    const uint rank = id == 0 ? 0 : before.count;
#if DC_FLAGS
    DC_UNROLL for (uint k = 0, to = rank; k < DC_ITEMS; ++k) {
        if (heads >> k & 1)
            keys[DC_PADDED(to)] = id * DC_ITEMS + k;
        to += heads >> k & 1;
    }
    DC_GATHER_HEADS(dc_value, values)
#else
    DC_GATHER_HEADS(dc_key, keys)
#endif
#endif
    // With nothing to write, only the last tile and those that complete a slot of the tree need the
    // tiles before them. Other compactions seldom only count, so their kernels leave this out. As a
    // variable, it makes NVIDIA's code for a filter of 8-byte elements 6% slower.
#define DC_READS                                                                  \
    (phase != DC_FILLS_TREE && ((DC_COMPACT && !DC_FILTERS_ROWS) || room != 0 || \
                                tile == tiles - 1 || tile % 32 == 31))
    if (DC_READS)
        dc_look_back(e, tree, stamp, tiles, tile, own, fills, level_sums);
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool has_start = tile != 0 || has_carry;
    const bool has_before = has_start || id != 0;
    dc_state start = own;
    if (DC_READS) {
        if (fills && id == 0 && tile % 1024 == 1023)
            dc_fill_upwards(e, tree, stamp, tiles, tile, own, level_sums);
        start = dc_before_tile(e, tile, dc_carried(carry), has_carry, level_sums);
        before = id == 0 ? start : has_start ? dc_combine(e, start, before) : before;
        if (count != 0 && begin + id * DC_ITEMS + count == size)
            dc_report(e, report, room, has_before ? dc_combine(e, before, mine) : mine);
    }

#if DC_COMPACT
    const bool writes = phase != DC_FILLS_TREE && start.count + own.count <= room;
#if DC_VALUED
    // The tile's first head ends a run that began in an earlier tile.
    if (writes && id == 0 && own.count != 0 && has_start)
        values[0] = heads & 1 ? start.value : dc_op(e, start.value, values[0]);
#endif
    dc_store_heads(e, begin, start.count, writes ? own.count : 0, keys, values, report);
#if DC_SPLITS
    _Pragma("unroll 4") for (uint k = id; k < DC_TILE; k += DC_GROUP) {
        if (!writes || k >= valid - own.count)
            break;
        dc_store_others(e, begin - start.count + k, DC_WRITTEN(keys[DC_PADDED(own.count + k)]));
    }
#endif
#else
    const bool writes = phase != DC_FILLS_TREE && room != 0;
    if (writes)
        dc_scan_stretch(e, values, heads, has_before, before.value, seed);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (writes)
        dc_store_tile(e, begin, valid, wide, values);
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
