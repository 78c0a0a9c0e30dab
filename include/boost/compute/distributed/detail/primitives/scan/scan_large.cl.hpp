// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_LARGE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_LARGE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-item scans one short chunk of large elements. It needs `state`, `large` and `scan`.
inline constexpr const char *scan_large = R"CL(
// The tree has the shape of the one in tile_tree.cl.hpp, but its slots are plain states.
#define DC_SLOTS(tree) ((__global dc_state *)(tree))

// Appends `next` to `sum`, which is empty unless `started`.
DC_NOT_INLINED void dc_append(const dc_env *e, dc_state *sum, bool started, const dc_state *next)
{
#if DC_KEYED
    sum->count = (started ? sum->count : 0) + next->count;
    started = started && next->count == 0;
#endif
#if DC_VALUED
    if (started)
        dc_apply(e, &sum->value, &next->value, &sum->value);
    else
        sum->value = next->value;
#endif
}

// Appends `count` slots to `sum`.
DC_NOT_INLINED void dc_append_slots(const dc_env *e, dc_state *sum, bool started,
                                    __global const dc_state *slots, uint count)
{
    for (uint k = 0; k < count; ++k) {
        const dc_state next = slots[k];
        dc_append(e, sum, started || k != 0, &next);
    }
}

// Appends the tiles before `tile` to `sum`, from the highest level of the tree down.
DC_INLINE void dc_append_earlier_tiles(const dc_env *e, dc_state *sum, bool started,
                                       __global ulong *tree, uint tiles, uint tile)
{
    for (int shift = 30; shift >= 0; shift -= 5) {
        ulong level = 0;
        for (int below = 0; below < shift; below += 5)
            level += tiles >> below;
        const uint count = (tile >> shift) % 32;
        dc_append_slots(e, sum, started, DC_SLOTS(tree) + level + (tile >> shift) - count, count);
        started = started || count != 0;
    }
}

#if DC_KEYED
DC_NOT_INLINED void dc_read_key(const dc_env *e, ulong i, dc_key *to)
{
    *to = dc_load_key(e, i);
}

DC_NOT_INLINED bool dc_is_head(const dc_env *e, const dc_key *previous, const dc_key *key, ulong i)
{
    return DC_IS_HEAD(*previous, *key, i);
}
#endif

#if DC_VALUED
DC_NOT_INLINED void dc_write_value(const dc_env *e, ulong i, const dc_value *from)
{
    dc_store_values(e, i, *from);
}
#endif

#if DC_COMPACT && DC_VALUED
// This is `dc_close_run` for the run whose fold is in `sum`.
DC_INLINE void dc_write_run(const dc_env *e, __global uchar *report, const dc_state *sum)
{
    if (sum->count == 0)
        DC_LEAD(report) = sum->value;
    else
        dc_write_value(e, sum->count - 1, &sum->value);
}
#endif

// Fills the level above the one that begins at slot `first` and has `slots` slots.
DC_KERNEL(dc_tree_level, 1)(__global ulong *tree, uint first, uint slots, DC_PARAMETERS)
{
    DC_BEGIN;
    __global dc_state *const level = DC_SLOTS(tree) + first;
    dc_state sum;
    dc_append_slots(e, &sum, false, level + 32 * get_group_id(0), 32);
    level[slots + get_group_id(0)] = sum;
}

DC_KERNEL(dc_scan, 1)(DC_SCAN_PARAMETERS)
{
    DC_BEGIN;
    DC_READ_REPORT;
    const uint tile = first_tile + get_group_id(0);
    const ulong begin = (ulong)tile * tile_size;
    const ulong end = min(begin + tile_size, (ulong)size);
    const bool reads = phase == DC_READS_TREE;

    dc_state sum;
    DC_IF_KEYED(sum.count = 0);
    DC_IF_VALUED(sum.value = carry);
    if (reads)
        dc_append_earlier_tiles(e, &sum, has_carry, tree, (size - 1) / tile_size + 1, tile);
    const bool has_start = reads && (has_carry || tile != 0);
#if DC_NEIGHBOURS
    if (tile != 0)
        dc_read_key(e, begin - 1, &edge);
#endif

    // The bound is a constant; see `constant_loop_bounds` in the device info.
    for (uint k = 0; k < 1u << 24; ++k) {
        const ulong i = begin + k;
        if (i == end)
            break;
        dc_state next;
        bool head = false;
#if DC_KEYED
        dc_key key;
        dc_read_key(e, i, &key);
        head = (DC_NEIGHBOURS && i == 0 && !has_edge) || dc_is_head(e, &edge, &key, i);
        next.count = head;
        if (DC_NEIGHBOURS)
            edge = key;
        if (i == 0)
            DC_BEGINS_WITH_HEAD(report) = head;
#endif
#if DC_VALUED
        dc_read_value(e, i, &next.value);
        if (DC_EXCLUSIVE && head)
            dc_apply(e, &seed, &next.value, &next.value);
#endif
#if DC_COMPACT
        if (reads && head && sum.count < room) {
            dc_store_keys(e, sum.count, DC_WRITTEN(key));
            DC_IF_VALUED(dc_write_run(e, report, &sum));
        }
#elif DC_EXCLUSIVE
        if (reads && room != 0)
            dc_write_value(e, i, head ? &seed : &sum.value);
#endif
        dc_append(e, &sum, has_start || k != 0, &next);
#if !DC_COMPACT && !DC_EXCLUSIVE
        if (reads && room != 0)
            dc_write_value(e, i, &sum.value);
#endif
    }

    if (!reads) {
        DC_SLOTS(tree)[tile] = sum;
    } else if (end == size) {
        DC_IF_KEYED(DC_HEADS(report) = sum.count);
        DC_IF_VALUED(DC_TAIL(report) = sum.value);
#if DC_COMPACT && DC_VALUED
        if (sum.count <= room)
            dc_write_run(e, report, &sum);
#endif
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
