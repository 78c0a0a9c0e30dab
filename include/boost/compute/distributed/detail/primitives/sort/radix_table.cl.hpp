// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_TABLE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_TABLE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Tells each tile of a GPU's radix sort where its keys of each digit go. Needs the input `key`,
/// `dc_bits`, `state` as a plain count, and `group`.
inline constexpr const char *radix_table = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)

// The number of consecutive digits that one work-item handles.
#define DC_OWN (256 / DC_GROUP)

// The table has rows of 256 words. Row 0 hands out tile numbers, with one word per pass. Each pass
// has a row for the digits' totals, which become their starts. Then each tile has a row, whose
// words may be long ones. With DC_SEGMENTED, the rows for each segment's passes come last.
#if DC_LONG_WORDS
typedef ulong dc_tile_word;
#else
typedef uint dc_tile_word;
#endif
#define DC_PASS_ROW(pass) (table + 256 * (1 + (pass)))
#define DC_TILE_ROW(tile) ((__global dc_tile_word *)DC_PASS_ROW(sizeof(dc_key)) + 256 * (size_t)(tile))

// The first position and the length of a tile's segment, the tile's number in that segment, and the
// number that DC_PASS_ROW takes for the segment's first pass.
#if DC_SEGMENTED
#define DC_PLACE(tile) places[tile]
#else
#define DC_PLACE(tile) (uint4)(0, size, tile, 0)
#endif

DC_INLINE uint dc_digit(const dc_env *e, dc_key key, uint pass)
{
    const dc_key bits = dc_bits(e, key);
#if DC_PTX
    // Volatile, because digits kept from one step to the next would double a tile's registers.
    uint digit;
    const uint word = sizeof(dc_key) == 8 && pass >= 4 ? (uint)((ulong)bits >> 32) : (uint)bits;
    __asm__ volatile("prmt.b32 %0, %1, 0, %2;" : "=r"(digit) : "r"(word), "r"(0x4440 + pass % 4));
    return digit;
#else
    return (uint)(bits >> 8 * pass) & 255;
#endif
}

// The sum of `count` over the work-items before this one.
DC_INLINE uint dc_sum_before(const dc_env *e, __local dc_state *shared, uint count)
{
    dc_state own;
    dc_state total;
    own.count = count;
    const dc_state before = dc_group_scan(e, shared, own, &total);
    return dc_id() == 0 ? 0 : before.count;
}

// One launch counts the digits of all passes if tiles can learn the rest from each other. Otherwise
// each pass counts each tile.
#define DC_COUNTED (DC_SINGLE_PASS ? sizeof(dc_key) : 1)

// Each group counts `sweep` tiles. With DC_SEGMENTED each tile has a group, so some are idle.
DC_KERNEL(dc_radix_count, DC_GROUP)(uint size, __global const uint4 *places, uint sweep, uint pass,
                                    __global uint *table, DC_PARAMETERS)
{
    DC_BEGIN;
    __local uint count[DC_COUNTED * 256];
    const uint id = dc_id();
    for (uint k = 0; k < DC_COUNTED * DC_OWN; ++k)
        count[k * DC_GROUP + id] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

#define DC_COUNT(key)                                  \
    DC_UNROLL for (uint p = 0; p < DC_COUNTED; ++p)    \
        atomic_inc(count + 256 * p + dc_digit(e, key, DC_SINGLE_PASS ? p : pass))

    const uint4 own = DC_PLACE(get_group_id(0) * (DC_SEGMENTED ? 1 : sweep));
    uint begin = own.x + own.z * DC_TILE;
    const bool idle = DC_SEGMENTED && own.z % sweep != 0;
    const uint end = idle ? begin : min(begin + sweep * DC_TILE, own.x + own.y);
    for (; end - begin >= DC_TILE; begin += DC_TILE) {
        dc_key key[DC_ITEMS];
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            key[k] = dc_load_key(e, (ulong)(begin + id) + k * DC_GROUP);
        DC_EACH for (uint k = 0; k < DC_ITEMS; ++k)
            DC_COUNT(key[k]);
    }
    for (uint i = begin + id; i < end; i += DC_GROUP) {
        const dc_key key = dc_load_key(e, i);
        DC_COUNT(key);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint k = 0; k < DC_COUNTED * DC_OWN; ++k) {
        const uint at = k * DC_GROUP + id;
#if DC_SINGLE_PASS
        if (count[at] != 0)
            atomic_add(DC_PASS_ROW(own.w) + at, count[at]);
#else
        DC_TILE_ROW(get_group_id(0))[at] = count[at];
#endif
    }
}

#if DC_SINGLE_PASS

// Each work-group clears one row.
DC_KERNEL(dc_radix_clear, DC_GROUP)(__global uint *table)
{
    for (uint k = 0; k < DC_OWN; ++k)
        table[get_group_id(0) * 256 + k * DC_GROUP + dc_id()] = 0;
}

// A tile's word holds a count, and in its top two bits a state: nothing yet, the tile's own count, or
// the count up to the tile's end. The states' codes advance by two each pass, so that what one pass
// leaves behind reads as nothing in the next.
#define DC_NOTHING 0
#define DC_OWN_COUNT 1
#define DC_RUNNING_COUNT 2
#define DC_COUNT_BITS (8 * sizeof(dc_tile_word) - 2)
#define DC_WORD(state, count) ((dc_tile_word)((state) + 2 * pass) << DC_COUNT_BITS | (count))
#define DC_STATE_OF(word) ((((word) >> DC_COUNT_BITS) - 2 * pass) & 3)
#define DC_COUNT_OF(word) ((word) & (((dc_tile_word)1 << DC_COUNT_BITS) - 1))

#if DC_PTX
#define DC_PEEK(word) (*(volatile __global dc_tile_word *)(word))
#define DC_POKE(word, value) (*(volatile __global dc_tile_word *)(word) = (value))
#elif DC_LONG_WORDS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define DC_PEEK(word) atom_add(word, 0)
#define DC_POKE(word, value) atom_xchg(word, value)
#else
#define DC_PEEK(word) atomic_or(word, 0)
#define DC_POKE(word, value) atomic_xchg(word, value)
#endif

// How often `digit` occurs in the segment before `tile`. Reads DC_WINDOW tiles at once, to overlap
// their latency.
DC_INLINE uint dc_look_back(__global uint *table, int tile, uint digit, uint pass)
{
    uint sum = 0;
    while (tile != 0) {
        dc_tile_word word[DC_WINDOW];
        DC_UNROLL for (int w = 0; w < DC_WINDOW; ++w)
            word[w] = DC_PEEK(DC_TILE_ROW(0) + (uint)max(tile - 1 - w, 0) * 256 + digit);
        bool goes_on = true;
        DC_UNROLL for (int w = 0; w < DC_WINDOW; ++w) {
            const uint state = DC_STATE_OF(word[w]);
            if (goes_on && state != DC_NOTHING) {
                sum += DC_COUNT_OF(word[w]);
                tile = state == DC_RUNNING_COUNT ? 0 : tile - 1;
            }
            goes_on = goes_on && state == DC_OWN_COUNT;
        }
    }
    return sum;
}

#else

#if DC_CONSTANT_BOUNDS
#define DC_FOR(i, begin, end) for (uint i = begin; i < 1u << 30; ++i) if (i >= end) break; else
#else
#define DC_FOR(i, begin, end) for (uint i = begin; i < end; ++i)
#endif

// Each work-group takes one digit, and replaces each tile's count with the total of the tiles
// before it.
DC_KERNEL(dc_radix_columns, DC_GROUP)(uint tiles, uint pass, __global uint *table, DC_PARAMETERS)
{
    DC_BEGIN;
    __local dc_state shared[DC_SHARED_STATES];
    const uint digit = get_group_id(0);
    const uint share = (tiles + DC_GROUP - 1) / DC_GROUP;
    const uint begin = dc_id() * share;
    const uint end = min(begin + share, tiles);

    uint sum = 0;
    for (uint tile = begin; tile < end; ++tile)
        sum += DC_TILE_ROW(tile)[digit];
    sum = dc_sum_before(e, shared, sum);
    DC_FOR(tile, begin, end) {
        const uint count = DC_TILE_ROW(tile)[digit];
        DC_TILE_ROW(tile)[digit] = sum;
        sum += count;
    }
    if (dc_id() == DC_GROUP - 1)
        DC_PASS_ROW(pass)[digit] = sum;
}

#endif

// Each work-group takes one pass, and turns the digits' totals into their starting positions.
DC_KERNEL(dc_radix_starts, DC_GROUP)(uint first_pass, __global uint *table, DC_PARAMETERS)
{
    DC_BEGIN;
    __local dc_state shared[DC_SHARED_STATES];
    __global uint *const own = DC_PASS_ROW(first_pass + get_group_id(0)) + dc_id() * DC_OWN;
    uint sum = 0;
    for (uint k = 0; k < DC_OWN; ++k)
        sum += own[k];
    sum = dc_sum_before(e, shared, sum);
    for (uint k = 0; k < DC_OWN; ++k) {
        const uint count = own[k];
        own[k] = sum;
        sum += count;
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
