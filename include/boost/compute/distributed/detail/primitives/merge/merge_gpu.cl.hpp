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
    // A bit for each of a work-item's keys that follows a mark.
    uint heads[DC_GROUP];
    // The most work-items that share a segment.
    uint sharers;
#endif
    uint torn;
} dc_shared;

// Merges the tile's keys from `begin` to `middle` with those from there to `end`. The work-items
// whose outputs lie there give the same three. If one of them does not stop where the next began,
// the keys are not sorted, and the tile stays as it is. With DC_SEGMENTED, only the keys from `low`
// to `high` move.
#define DC_PASSES(b, right, a, left) \
    (((DC_SEGMENTED == 0) | (((a) >= low) & ((b) < high))) & (dc_before(e, right, left) != 0))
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
        // Comparing even at a run's end spares a branch.
        const bool takes_right = (b < end) & ((a >= middle) | DC_PASSES(b, right, a, left));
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
    // With these sums in 64 bits, each load has only a constant to add.
    const ulong left = (ulong)a + id;
    const ulong right = (ulong)b + id - lefts;
    // The comparator may see what is past the end, so that is a real key.
    const dc_key filler = lefts != 0 ? dc_load_key(e, a) : dc_load_right_key(e, b);
    dc_key key[DC_STEPS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        key[k] = filler;
        if (k * DC_GROUP + id < lefts)
            key[k] = dc_load_key(e, left + k * DC_GROUP);
        if (k * DC_GROUP + id - lefts < valid - lefts)
            key[k] = dc_load_right_key(e, right + k * DC_GROUP);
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
            dc_store_keys(e, (ulong)to + id + k * DC_GROUP, tile->key[i]);
#if DC_PAYLOAD
            dc_store_values(e, (ulong)to + id + k * DC_GROUP, value[k]);
#endif
        }
    }
}

#if DC_SEGMENTED
// Fills in a tile's `low`, `high`, `heads` and `sharers`. The last two are zero so far.
DC_INLINE void dc_read_marks(const dc_env *e, __local dc_shared *tile, uint4 own, ulong base)
{
    const uint id = get_local_id(0);
    base += own.x;
    _Pragma("unroll 4") for (uint k = id; k < own.w; k += DC_GROUP) {
        const uint at = DC_MARK(own.z + k);
        if (at < own.y)
            atomic_or(tile->heads + at / DC_STEPS, 1u << at % DC_STEPS);
    }
    uint k = 0;
    for (uint count = own.w; count > 1; count -= count / 2)
        k += DC_MARK(own.z + k + count / 2) <= id * DC_STEPS ? count / 2 : 0;
    const uint low = tile->low[id] = k != 0 ? DC_MARK(own.z + k) : 0;
    const uint high = tile->high[id] = k + 1 < own.w ? DC_MARK(own.z + k + 1) : own.y;
    if (id * DC_STEPS < high)
        atomic_max(&tile->sharers, (high - 1) / DC_STEPS - low / DC_STEPS + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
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
    tile.heads[id] = 0;
    if (id == 0)
        tile.sharers = 0;
    dc_load_tile(e, &tile, valid, valid, begin, 0);
    dc_read_marks(e, &tile, own, base);
    const uint heads = tile.heads[id];
#else
    const uint begin = get_group_id(0) * DC_TILE;
    const uint valid = min(size - begin, (uint)DC_TILE);
    dc_load_tile(e, &tile, valid, valid, begin, 0);
    const uint heads = 0;
#endif

    // Each work-item sorts its own keys. Swapping only neighbours keeps equal ones in order.
    const uint first = id * DC_STEPS;
    // A bit for each key that may change places with the one before it.
    const uint movable = ~heads & ((1u << min(sub_sat(valid, first), (uint)DC_STEPS)) - 1);
    dc_key key[DC_STEPS];
    ushort origin[DC_STEPS];
    DC_EACH for (uint k = 0; k < DC_STEPS; ++k) {
        key[k] = tile.key[first + k];
        origin[k] = first + k;
    }
    // A segment takes one turn for each of its keys. This has a bit while one needs more.
    uint unsettled = movable;
    DC_EACH for (uint turn = 0; turn < DC_STEPS; ++turn) {
        if (DC_SEGMENTED && turn % 4 == 0 && unsettled == 0)
            break;
        if (turn != 0)
            unsettled &= unsettled << 1;
        DC_EACH for (uint pair = 0; pair < DC_STEPS / 2; ++pair) {
            const uint k = 2 * pair + turn % 2;
            if (((movable >> k & 2) != 0) & (dc_before(e, key[k + 1], key[k]) != 0)) {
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

    // Teams of work-items merge their keys, and double in each round. If few work-items share any
    // segment, that many rounds suffice in which each merges with its two neighbours by turns.
    const uint doublings = 32 - clz((valid - 1) / DC_STEPS);
#if DC_SEGMENTED
    const bool by_turns = tile.sharers < doublings;
    const uint rounds = min(tile.sharers, doublings);
#else
    const bool by_turns = false;
    const uint rounds = doublings;
#endif
    for (uint done = 0; 1u << done < DC_GROUP; ++done) {
        if (done >= rounds)
            break;
        const uint team = by_turns ? 1 : 1u << done;
        const uint shift = by_turns ? done % 2 : 0;
        const uint middle = ((id + shift) & ~(2 * team - 1)) + team - shift;
#if DC_SEGMENTED
        const uint low = tile.low[middle % DC_GROUP];
        const uint high = tile.high[middle % DC_GROUP];
#else
        const uint low = 0;
        const uint high = 0;
#endif
        dc_merge_in_tile(e, &tile, min(sub_sat(middle, team) * DC_STEPS, valid),
                         min(middle * DC_STEPS, valid), min((middle + team) * DC_STEPS, valid), low,
                         high);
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
