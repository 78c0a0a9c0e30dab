// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_GPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_GPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// One pass of a radix sort, with one tile per work-group. The tile is ordered by digit in local
/// memory, so that its stores are coalesced. Needs `radix_table` and the bindings of `radix_cpu`.
/// With `DC_STAGED`, values pass through local memory too. `DC_AHEAD` is the prefetch distance in
/// keys.
inline constexpr const char *radix_gpu = R"CL(
// A warp takes consecutive keys, in rows of one key per lane, and has its own counters.
#define DC_WARP (DC_GROUP < 32 ? DC_GROUP : 32)
#define DC_WARPS (DC_GROUP / DC_WARP)

// dc_take_place advances a warp's counters by one row of digits, and gives each lane its place.
// Lanes with the same digit get their places in order.
#if DC_PTX

DC_INLINE uint dc_take_place(__local uint *next, uint digit, uint lane)
{
    uint peers = ~0u;
    DC_UNROLL for (uint bit = 1; bit < 256; bit *= 2) {
        uint alike;
        __asm__ volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0;"
                         "vote.sync.ballot.b32 %0, p, 0xffffffff; @!p not.b32 %0, %0; }"
                         : "=r"(alike) : "r"(digit & bit));
        peers &= alike;
    }
    uint leader;
    __asm__("bfind.u32 %0, %1;" : "=r"(leader) : "r"(peers));
    const uint before = popcount(peers & ((1u << lane) - 1));
    uint first = 0;
    if (lane == leader)
        first = atomic_add(next + digit, before + 1);
    __asm__ volatile("shfl.sync.idx.b32 %0, %0, %1, 31, 0xffffffff;" : "+r"(first) : "r"(leader));
    return first + before;
}

#else

// `lanes` has one word per digit, which is zero before and after the call.
DC_INLINE uint dc_take_place(__local uint *next, uint digit, uint lane, __local uint *lanes)
{
    atomic_or(lanes + digit, 1u << lane);
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint peers = lanes[digit];
    const uint place = next[digit] + popcount(peers & ((1u << lane) - 1));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (peers >> lane == 1) {
        next[digit] = place + 1;
        lanes[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return place;
}

#endif

// `last` is the greatest possible key, which pads a segment's last tile. Unless `stable`, keys with
// the same digit may change their order.
DC_KERNEL(dc_radix_scatter, DC_GROUP)(uint size, __global const uint4 *places, uint pass,
                                      __global uint *table, ulong last, uint stable, DC_PARAMETERS)
{
    DC_BEGIN;
    __local union {
        dc_key key[DC_TILE];
#if DC_STAGED
        dc_value value[DC_TILE];
#endif
    } ordered;
    __local uint next[DC_WARPS * 256];
    __local uint shift[256];
    __local dc_state shared[DC_SHARED_STATES];
    __local uint ticket;
#if !DC_PTX
    __local uint lanes[DC_WARPS * 256];
#endif
    const uint id = dc_id();
    const uint lane = id % DC_WARP;
    const uint warp = id / DC_WARP;

    // Numbering tiles as they start means that a tile only waits for ones that are running.
    const bool draws = DC_SINGLE_PASS && !DC_ORDERED_START;
    if (draws && id == 0)
        ticket = atomic_inc(table + pass);
    DC_EACH for (uint k = 0; k < DC_WARPS * DC_OWN; ++k) {
        next[k * DC_GROUP + id] = 0;
#if !DC_PTX
        lanes[k * DC_GROUP + id] = 0;
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint tile = draws ? ticket : get_group_id(0);
    const uint4 own = DC_PLACE(tile);
    const uint begin = own.x + own.z * DC_TILE;
    const uint valid = min(own.y - own.z * DC_TILE, (uint)DC_TILE);
    const uint first = warp * DC_WARP * DC_ITEMS + lane;
    const ulong source = begin + first;

    DC_KEPT dc_key key[DC_ITEMS];
    if (valid == DC_TILE) {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            key[k] = dc_load_key(e, source + k * DC_WARP);
    } else {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            key[k] = first + k * DC_WARP < valid ? dc_load_key(e, source + k * DC_WARP)
                                                 : (dc_key)last;
    }

#if DC_PTX && DC_AHEAD
    // A later tile then finds its keys in the cache.
    if (begin + (DC_AHEAD / DC_TILE + 1) * DC_TILE < size)
        dc_prefetch_key(e, (ulong)begin + DC_AHEAD / DC_TILE * DC_TILE + id * DC_ITEMS);
#endif

    // Counting before ranking lets later tiles have this one's counts early.
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
        atomic_inc(next + warp * 256 + dc_digit(e, key[k], pass));
    barrier(CLK_LOCAL_MEM_FENCE);

    DC_KEPT uint count[DC_OWN];
    DC_KEPT uint sum = 0;
    DC_EACH for (uint k = 0; k < DC_OWN; ++k) {
        const uint digit = id * DC_OWN + k;
        count[k] = 0;
        DC_EACH for (uint w = 0; w < DC_WARPS; ++w)
            count[k] += next[w * 256 + digit];
        sum += count[k];
#if DC_SINGLE_PASS
        DC_POKE(DC_TILE_ROW(tile) + digit,
                DC_WORD(own.z == 0 ? DC_RUNNING_COUNT : DC_OWN_COUNT, count[k]));
#endif
    }
    sum = dc_sum_before(e, shared, sum);
    DC_EACH for (uint k = 0; k < DC_OWN; ++k) {
        const uint digit = id * DC_OWN + k;
        shift[digit] = own.x + DC_PASS_ROW(own.w + pass)[digit] - sum;
        DC_EACH for (uint w = 0; w < DC_WARPS; ++w) {
            const uint in_warp = next[w * 256 + digit];
            next[w * 256 + digit] = sum;
            sum += in_warp;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    DC_KEPT uint place[DC_ITEMS];
#if DC_PTX
    if (!DC_PAYLOAD && !stable && valid == DC_TILE) {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            ordered.key[atomic_inc(next + warp * 256 + dc_digit(e, key[k], pass))] = key[k];
    } else {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            place[k] = dc_take_place(next + warp * 256, dc_digit(e, key[k], pass), lane);
            ordered.key[place[k]] = key[k];
        }
    }
#else
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
        place[k] = dc_take_place(next + warp * 256, dc_digit(e, key[k], pass), lane,
                                 lanes + warp * 256);
        ordered.key[place[k]] = key[k];
    }
#endif

#if DC_STAGED
    // These loads are in flight while the tile waits for those before it.
    DC_KEPT dc_value value[DC_ITEMS];
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
        if (first + k * DC_WARP < valid)
            value[k] = dc_load_value(e, source + k * DC_WARP);
#endif

    // From here on, `shift` is the offset from a position in the tile to its position in the
    // output.
    DC_EACH for (uint k = 0; k < DC_OWN; ++k) {
        const uint digit = id * DC_OWN + k;
#if DC_SINGLE_PASS
        const uint earlier = dc_look_back(table, own.z == 0 ? 0 : tile, digit, pass);
        DC_POKE(DC_TILE_ROW(tile) + digit, DC_WORD(DC_RUNNING_COUNT, earlier + count[k]));
        shift[digit] += earlier;
#else
        shift[digit] += DC_TILE_ROW(tile)[digit];
#endif
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    DC_KEPT uint target[DC_ITEMS];
#define DC_STORE_KEY(k)                                                    \
    const dc_key each = ordered.key[k * DC_GROUP + id];                    \
    target[k] = shift[dc_digit(e, each, pass)] + k * DC_GROUP + id;        \
    if (valid == DC_TILE || k * DC_GROUP + id < valid)                     \
        dc_store_keys(e, target[k], each)
    // The loop appears twice, so that a full tile needs no bounds checks.
    if (valid == DC_TILE) {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            DC_STORE_KEY(k);
        }
    } else {
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k) {
            DC_STORE_KEY(k);
        }
    }

#if DC_STAGED
    barrier(CLK_LOCAL_MEM_FENCE);
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
        if (first + k * DC_WARP < valid)
            ordered.value[place[k]] = value[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
        if (k * DC_GROUP + id < valid)
            dc_store_values(e, target[k], ordered.value[k * DC_GROUP + id]);
#elif DC_PAYLOAD
    DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
        if (first + k * DC_WARP < valid)
            dc_store_values(e, shift[dc_digit(e, ordered.key[place[k]], pass)] + place[k],
                            dc_load_value(e, source + k * DC_WARP));
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
