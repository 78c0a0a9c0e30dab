// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_KERNELS_CARRY_GPU_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_KERNELS_CARRY_GPU_HPP

namespace boost::compute::distributed::detail::kernels {

/// One tile a work-group. Needs `state`, `group`, `tile_tree`, `carry`, and `DC_ROW`: the elements
/// in a row of local memory's banks.
inline constexpr const char *carry_gpu = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)

// One spare element a row keeps work-items that read stretches of their own in different banks.
#define DC_PADDED(i) ((i) + (i) / DC_ROW)

// A tile is loaded side by side, for the sake of global memory, and passes through local memory
// so that each work-item gets consecutive elements. Past the end, the last element repeats.
#define DC_LOAD(name, item)                                                              \
    if (wide) {                                                                          \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)                            \
            dc_load_##name##_run(e, (ulong)begin + id * DC_RUN + k * DC_GROUP, item + k); \
    } else {                                                                             \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)                                    \
            item[k] = dc_load_##name(e, begin + min(k * DC_GROUP + id, valid - 1));      \
    }
#define DC_WIDE_PLACE(k) DC_PADDED((k) / DC_RUN * DC_RUN * DC_GROUP + id * DC_RUN + (k) % DC_RUN)
#define DC_SHARE(item, tile_items)                                                       \
    if (wide) {                                                                          \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)                                    \
            tile_items[DC_WIDE_PLACE(k)] = item[k];                                      \
    } else {                                                                             \
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)                                    \
            tile_items[DC_PADDED(k * DC_GROUP + id)] = item[k];                          \
    }

// The fold up to a work-item's element k, given `value[k]`, the same within the work-item.
#define DC_FOLD_UP_TO(k)                                                                 \
    (has_before && (heads << (31 - (k))) == 0 ? dc_op(e, before.value, value[k]) : value[k])

DC_KERNEL(dc_carry, DC_GROUP)(uint stream, DC_CARRY_PARAMETERS)
{
    DC_BEGIN;
    __local dc_state shared[DC_SHARED_STATES];
    __local dc_state tile_start;
    __local uint ticket;
#if DC_KEYED
    __local dc_key tile_keys[DC_PADDED(DC_TILE)];
    dc_key key[DC_ITEMS];
#endif
#if DC_VALUED
    __local dc_value tile_values[DC_PADDED(DC_TILE)];
    dc_value value[DC_ITEMS];
#endif
    const uint id = get_local_id(0);

    // Numbering tiles as they start means that a tile only waits for ones that are running.
    if (id == 0)
        ticket = DC_SINGLE_PASS && phase == DC_FILLS_AND_READS_TREE
                     ? atomic_inc((volatile __global uint *)tree)
                     : first_tile + get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile = ticket;
    const uint begin = tile * DC_TILE;
    const uint valid = min(size - begin, (uint)DC_TILE);
    const bool wide = valid == DC_TILE && DC_ALIGNED;
    const uint first = id * DC_ITEMS;

#if DC_KEYED
    DC_LOAD(key, key)
    if (DC_NEIGHBOURS && id == 0 && tile != 0)
        edge = dc_load_key(e, begin - 1);
#endif
#if DC_VALUED
    DC_LOAD(value, value)
    DC_SHARE(value, tile_values)
#endif
#if DC_KEYED
    DC_SHARE(key, tile_keys)
#endif
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each work-item finds its heads, one bit each, and folds its values.
    dc_state mine;
    uint heads = 0;
#if DC_KEYED
    if (DC_NEIGHBOURS && id != 0)
        edge = tile_keys[DC_PADDED(first - 1)];
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        key[k] = tile_keys[DC_PADDED(first + k)];
        if ((DC_NEIGHBOURS && k == 0 && begin + first == 0 && !has_edge) || DC_IS_HEAD(edge, key[k]))
            heads |= 1u << k;
        edge = key[k];
    }
    if (first + DC_ITEMS > valid)
        heads = first < valid ? heads & ((1u << (valid - first)) - 1) : 0;
    if (begin + first == 0)
        DC_BEGINS_WITH_HEAD(report) = heads & 1;
    mine.count = popcount(heads);
#endif
#if DC_VALUED
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        value[k] = tile_values[DC_PADDED(first + k)];
        if (heads >> k & 1) {
            if (DC_EXCLUSIVE)
                value[k] = dc_op(e, seed, value[k]);
        } else if (k != 0) {
            value[k] = dc_op(e, value[k - 1], value[k]);
        }
    }
    // A work-item across the end stops there.
    mine.value = value[DC_ITEMS - 1];
    if (valid != DC_TILE) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS - 1; ++k)
            if (first + k + 1 == valid)
                mine.value = value[k];
    }
#endif

    dc_state own;
    dc_state before = dc_group_scan(e, shared, mine, &own);

    if (phase == DC_FILLS_TREE) {
        if (id == 0)
            dc_publish(tree + 1, tile, own);
    } else if (id < DC_LOOKERS) {
        const dc_state earlier = dc_look_back(e, tree, (size - 1) / DC_TILE + 1, tile, own,
                                              phase == DC_FILLS_AND_READS_TREE);
        dc_state start;
#if DC_KEYED
        start.count = 0;
#endif
#if DC_VALUED
        start.value = carry;
#endif
        if (id == 0)
            tile_start = tile == 0 ? start : has_carry ? dc_combine(e, start, earlier) : earlier;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const bool has_before = tile != 0 || has_carry || id != 0;
    bool writes = false;
    dc_state start = own;
    if (phase != DC_FILLS_TREE) {
        start = tile_start;
        before = id == 0 ? start : tile != 0 || has_carry ? dc_combine(e, start, before) : before;
        if (begin + valid == size && first < valid && valid <= first + DC_ITEMS)
            dc_report(e, report, room, has_before ? dc_combine(e, before, mine) : mine);
#if DC_COMPACT
        writes = start.count + own.count <= room;
#else
        writes = room != 0;
#endif
    }

    // The results go back through local memory, to be stored side by side.
    if (writes) {
#if DC_COMPACT
        uint rank = before.count - start.count;
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            if (heads >> k & 1) {
                tile_keys[rank] = key[k];
#if DC_VALUED
                tile_values[rank] = k == 0 ? before.value : DC_FOLD_UP_TO(k == 0 ? 0 : k - 1);
#endif
                ++rank;
            }
        }
#else
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            tile_values[DC_PADDED(first + k)] = !DC_EXCLUSIVE    ? DC_FOLD_UP_TO(k)
                                                : heads >> k & 1 ? seed
                                                : k == 0         ? before.value
                                                                 : DC_FOLD_UP_TO(k == 0 ? 0 : k - 1);
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#if DC_COMPACT
    const uint kept = writes ? own.count : 0;
#if DC_CONSTANT_BOUNDS
    for (uint row = 0; row < DC_ITEMS; ++row) {
        const uint k = row * DC_GROUP + id;
        if (k >= kept)
            break;
#else
    for (uint k = id; k < kept; k += DC_GROUP) {
#endif
        dc_store_keys(e, start.count + k, tile_keys[k]);
#if DC_VALUED
        dc_close_run(e, report, start.count + k, tile_values[k]);
#endif
    }
#else
    if (writes && wide) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            value[k] = tile_values[DC_WIDE_PLACE(k)];
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN)
            dc_store_values_run(e, (ulong)begin + id * DC_RUN + k * DC_GROUP, value + k);
    } else if (writes) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            if (k * DC_GROUP + id < valid)
                dc_store_values(e, begin + k * DC_GROUP + id, tile_values[DC_PADDED(k * DC_GROUP + id)]);
    }
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
