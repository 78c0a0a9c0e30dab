// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Divides merges into tiles of their output. Needs the inputs `key` and `right_key`, and
/// `dc_before`.
inline constexpr const char *merge = R"CL(
// A launch merges pairs of runs. Each pair makes `span` outputs, from `width` elements of `key` and
// the rest of `right_key`, which both begin at the pair's first output. The last ends at `size`.
//
// Word 1 + t of `splits` tells how many left elements of its pair come before tile t. If the runs
// are not sorted, or the comparator is not a strict weak order, two tiles might claim one element.
// Then word 0 is set, and the tiles divide as if all left elements came first.
//
// With DC_SEGMENTED, the pairs are those of several segments. Each tile has an entry in `table`:
// where its segment begins, the segment's length, and the tile's number within it.
#if DC_SEGMENTED
#define DC_TABLE __global const uint4 *table,
#define DC_TILE_OF(number) dc_listed_tile(table[number], width, span, tile_size)
#else
#define DC_TABLE
#define DC_TILE_OF(number) dc_find_tile(size, width, span, tile_size, number)
#endif
#define DC_MERGE_PARAMETERS \
    DC_TABLE uint size, uint width, uint span, uint tile_size, __global uint *splits, DC_PARAMETERS

// With DC_SEGMENTED, a tile to sort has an entry too: where it begins, its length, and the first
// and the number of its marks. The binding `mark` less `base` gives those marks' positions, and no
// key moves across one.
#define DC_SORT_PARAMETERS DC_TABLE uint size, DC_BASE DC_PARAMETERS
#if DC_SEGMENTED
#define DC_BASE ulong base,
#define DC_MARK(j) ((uint)((ulong)dc_load_mark(e, j) - base))
#else
#define DC_BASE
#endif

typedef struct {
    uint pair;    // the position at which its pair begins
    uint lefts;   // the pair's left elements
    uint outputs; // all of the pair's elements
    uint begin;   // the tile's outputs, counted within the pair
    uint end;
} dc_tile;

DC_INLINE dc_tile dc_find_tile(uint size, uint width, uint span, uint tile_size, uint number)
{
    dc_tile tile;
    tile.begin = number * tile_size % span;
    tile.pair = number * tile_size - tile.begin;
    tile.outputs = min(span, size - tile.pair);
    tile.lefts = min(width, tile.outputs);
    tile.end = min(tile.begin + tile_size, tile.outputs);
    return tile;
}

DC_INLINE dc_tile dc_listed_tile(uint4 entry, uint width, uint span, uint tile_size)
{
    dc_tile tile = dc_find_tile(entry.y, width, span, tile_size, entry.z);
    tile.pair += entry.x;
    return tile;
}

// How many left elements come before output `at` of the pair, where tile `number` begins.
DC_INLINE uint dc_split(dc_tile tile, uint at, __global const uint *splits, uint number)
{
    return at == 0 || at == tile.outputs || splits[0] ? min(at, tile.lefts) : splits[1 + number];
}

DC_INLINE uint dc_find_split(const dc_env *e, dc_tile tile)
{
    uint low = tile.begin - min(tile.begin, tile.outputs - tile.lefts);
    uint high = min(tile.begin, tile.lefts);
    while (low < high) {
        const uint middle = (low + high) / 2;
        if (dc_before(e, dc_load_right_key(e, tile.pair + tile.begin - 1 - middle),
                      dc_load_key(e, tile.pair + middle)))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

DC_INLINE void dc_check_split(dc_tile tile, uint tile_size, __global uint *splits, uint number)
{
    // A split that goes backwards wraps around.
    if (tile.end != tile.outputs && splits[2 + number] - splits[1 + number] > tile_size)
        atomic_or(splits, 1);
}

#if DC_SEGMENTED
// Finds the segment at every `step`th position from the first of `marks` marks to the last: its
// number, and where it begins and ends.
DC_KERNEL(dc_probe_segments, DC_GROUP)(uint probes, uint step, uint marks, ulong base,
                                       __global uint4 *found, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint number = get_global_id(0);
    if (number >= probes)
        return;
    uint low = 0;
    for (uint count = marks - 1; count > 1; count -= count / 2)
        low += DC_MARK(low + count / 2) <= number * step ? count / 2 : 0;
    found[number] = (uint4)(low, DC_MARK(low), DC_MARK(low + 1), 0);
}
#endif

// Each work-item takes one tile, in this kernel and the next. A single group does the work of both.
DC_KERNEL(dc_merge_split, DC_GROUP)(DC_MERGE_PARAMETERS)
{
    DC_BEGIN;
    const uint number = get_global_id(0);
    const bool busy = number <= (size - 1) / tile_size;
    if (number == 0)
        splits[0] = 0;
    if (busy)
        splits[1 + number] = dc_find_split(e, DC_TILE_OF(number));
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (busy && get_num_groups(0) == 1)
        dc_check_split(DC_TILE_OF(number), tile_size, splits, number);
}

DC_KERNEL(dc_merge_check, DC_GROUP)(DC_MERGE_PARAMETERS)
{
    const uint number = get_global_id(0);
    if (number <= (size - 1) / tile_size)
        dc_check_split(DC_TILE_OF(number), tile_size, splits, number);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
