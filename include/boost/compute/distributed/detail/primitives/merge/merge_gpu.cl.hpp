// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-group merges one tile in local memory. Needs what `merge_cpu` needs.
inline constexpr const char *merge_gpu = R"CL(
// Each work-item makes consecutive outputs. An odd number keeps neighbours in different banks.
#define DC_STEPS ((DC_ITEMS - 1) | 1)
#define DC_TILE (DC_GROUP * DC_STEPS)

typedef struct {
    dc_key key[DC_TILE];
#if DC_PAYLOAD
    // Values move only once, by where their keys came from.
    ushort origin[DC_TILE];
#endif
    // Where each work-item begins and ends among the left keys. Neither is a private variable: see
    // DC_KEPT.
    ushort start[DC_GROUP];
    ushort stop[DC_GROUP];
#if DC_SEGMENTED
    // The ends of the segment that has each work-item's first key.
    ushort low[DC_GROUP];
    ushort high[DC_GROUP];
#endif
    uint torn;
} dc_shared;

// Merges the tile's keys from `begin` to `middle` with those from there to `end`. The work-items
// whose outputs lie there give the same three. If one of them does not stop where the next began,
// the keys are not sorted, and the tile stays as it is. With DC_SEGMENTED, only the keys from `low`
// to `high` move.
#define DC_PASSES(b, right, a, left) \
    ((!DC_SEGMENTED || ((a) >= low && (b) < high)) && dc_before(e, right, left))
DC_INLINE void dc_merge_in_tile(const dc_env *e, __local dc_shared *tile, uint begin, uint middle,
                                uint end, uint low, uint high)
{
    const uint id = get_local_id(0);
    const uint first = min(id * DC_STEPS, end);
    uint a = begin + sub_sat(first - begin, end - middle);
    for (uint limit = min(first, middle); a < limit;) {
        const uint probe = (a + limit) / 2;
        const uint other = middle + first - 1 - probe;
        if (DC_PASSES(other, tile->key[other], probe, tile->key[probe]))
            limit = probe;
        else
            a = probe + 1;
    }
    uint b = middle + first - a;
    tile->start[id] = a;

    DC_KEPT dc_key key[DC_STEPS];
    DC_KEPT ushort origin[DC_STEPS];
    dc_key left = tile->key[min(a, end - 1)];
    dc_key right = tile->key[min(b, end - 1)];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        const bool takes_right = b < end && (a >= middle || DC_PASSES(b, right, a, left));
        const uint taken = takes_right ? b : a;
        const dc_key following = tile->key[min(taken + 1, end - 1)];
#if DC_PAYLOAD
        origin[k] = tile->origin[min(taken, end - 1)];
#endif
        if (takes_right) {
            key[k] = right;
            right = following;
            ++b;
        } else {
            key[k] = left;
            left = following;
            ++a;
        }
    }
    tile->stop[id] = a;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (first + DC_STEPS < end && tile->start[id + 1] != tile->stop[id])
        atomic_or(&tile->torn, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint made = tile->torn ? 0 : end - first;
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        if (k < made) {
            tile->key[first + k] = key[k];
#if DC_PAYLOAD
            tile->origin[first + k] = origin[k];
#endif
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Loads `lefts` keys from `a`, and the rest of `valid` from `b` of the right input.
DC_INLINE void dc_load_tile(const dc_env *e, __local dc_shared *tile, uint valid, uint lefts,
                            uint a, uint b)
{
    const uint id = get_local_id(0);
    dc_key key[DC_STEPS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        const uint i = min(k * DC_GROUP + id, valid - 1);
        key[k] = i < lefts ? dc_load_key(e, a + i) : dc_load_right_key(e, b + i - lefts);
    }
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        tile->key[k * DC_GROUP + id] = key[k];
#if DC_PAYLOAD
        tile->origin[k * DC_GROUP + id] = k * DC_GROUP + id;
#endif
    }
    if (id == 0)
        tile->torn = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Stores the tile from position `to`, once it has read all of its values.
DC_INLINE void dc_store_tile(const dc_env *e, __local dc_shared *tile, uint valid, uint lefts,
                             uint a, uint b, uint to)
{
    const uint id = get_local_id(0);
#if DC_PAYLOAD
    DC_KEPT dc_value value[DC_STEPS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        const uint i = tile->origin[min(k * DC_GROUP + id, valid - 1)];
        value[k] = i < lefts ? dc_load_value(e, a + i) : dc_load_right_value(e, b + i - lefts);
    }
#endif
    barrier(CLK_GLOBAL_MEM_FENCE);
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        const uint i = k * DC_GROUP + id;
        if (i < valid) {
            dc_store_keys(e, to + i, tile->key[i]);
#if DC_PAYLOAD
            dc_store_values(e, to + i, value[k]);
#endif
        }
    }
}

#if DC_SEGMENTED
// Notes the segment of a work-item's first key, and returns a bit for each key that follows a mark.
DC_INLINE uint dc_find_marks(const dc_env *e, __local dc_shared *tile, uint4 own, ulong base)
{
    const uint first = get_local_id(0) * DC_STEPS;
    base += own.x;
    uint k = 0;
    for (uint count = own.w; count > 1; count -= count / 2)
        k += DC_MARK(own.z + k + count / 2) <= first ? count / 2 : 0;
    tile->low[get_local_id(0)] = k != 0 ? DC_MARK(own.z + k) : 0;
    tile->high[get_local_id(0)] = k + 1 < own.w ? DC_MARK(own.z + k + 1) : own.y;
    uint heads = 0;
    while (++k < own.w && DC_MARK(own.z + k) < first + DC_STEPS)
        heads |= 1u << (DC_MARK(own.z + k) - first);
    return heads;
}
#endif

// Sorts each tile. The outputs may be the inputs.
DC_KERNEL(dc_sort_tiles, DC_GROUP)(DC_SORT_PARAMETERS)
{
    DC_BEGIN;
    __local dc_shared tile;
    const uint id = get_local_id(0);
#if DC_SEGMENTED
    const uint4 own = table[get_group_id(0)];
    const uint begin = own.x;
    const uint valid = own.y;
    dc_load_tile(e, &tile, valid, valid, begin, 0);
    const uint heads = dc_find_marks(e, &tile, own, base);
#else
    const uint begin = get_group_id(0) * DC_TILE;
    const uint valid = min(size - begin, (uint)DC_TILE);
    dc_load_tile(e, &tile, valid, valid, begin, 0);
    const uint heads = 0;
#endif

    // Each work-item sorts its own keys. Swapping only neighbours keeps equal ones in order.
    const uint first = id * DC_STEPS;
    dc_key key[DC_STEPS];
    ushort origin[DC_STEPS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        key[k] = tile.key[first + k];
        origin[k] = first + k;
    }
    DC_EACH for (uint turn = 0; turn < DC_STEPS; ++turn) {
        DC_EACH for (uint pair = 0; pair < DC_STEPS / 2; ++pair) {
            const uint k = 2 * pair + turn % 2;
            if (first + k + 1 < valid && !(heads >> k & 2) && dc_before(e, key[k + 1], key[k])) {
                const dc_key held = key[k];
                key[k] = key[k + 1];
                key[k + 1] = held;
                const ushort held_origin = origin[k];
                origin[k] = origin[k + 1];
                origin[k + 1] = held_origin;
            }
        }
    }
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        tile.key[first + k] = key[k];
#if DC_PAYLOAD
        tile.origin[first + k] = origin[k];
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint team = 1; team < DC_GROUP; team *= 2) {
        if (team * DC_STEPS >= valid)
            break;
        const uint pair = (id & ~(2 * team - 1)) * DC_STEPS;
#if DC_SEGMENTED
        const uint low = tile.low[pair / DC_STEPS + team];
        const uint high = tile.high[pair / DC_STEPS + team];
#else
        const uint low = 0;
        const uint high = 0;
#endif
        dc_merge_in_tile(e, &tile, min(pair, valid), min(pair + team * DC_STEPS, valid),
                         min(pair + 2 * team * DC_STEPS, valid), low, high);
    }
    dc_store_tile(e, &tile, valid, valid, begin, 0, begin);
}

DC_KERNEL(dc_merge, DC_GROUP)(DC_MERGE_PARAMETERS)
{
    DC_BEGIN;
    __local dc_shared tile;
    const uint number = get_group_id(0);
    const dc_tile own = DC_TILE_OF(number);
    const uint first = dc_split(own, own.begin, splits, number);
    const uint lefts = dc_split(own, own.end, splits, number + 1) - first;
    const uint valid = own.end - own.begin;
    const uint a = own.pair + first;
    const uint b = own.pair + own.begin - first;

    dc_load_tile(e, &tile, valid, lefts, a, b);
    dc_merge_in_tile(e, &tile, 0, lefts, valid, 0, valid);
    dc_store_tile(e, &tile, valid, lefts, a, b, own.pair + own.begin);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
