// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_TILE_TREE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_TILE_TREE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// How a tile learns the fold of all tiles before it. Needs `state`, and on a GPU `group`.
inline constexpr const char *tile_tree = R"CL(
// The tiles' states form a tree: slot j of a level is the fold of slots 32 j to 32 j + 31 below it.
// What precedes a tile is then at most 31 slots per level. The shape is fixed, so floats get the
// same bits on every run and the error of a pairwise sum, and no tile waits on a long chain of
// others.
//
// In a single pass, tiles fill the tree as they go and wait for earlier ones. Otherwise one launch
// fills the lowest level, dc_tree_level each of the others, and the last launch finds it complete.
//
// Word 0 hands out tile numbers. A slot has a 64-bit word for each 32 bits of state, whose upper
// half is the stamp of the launch that wrote it. So no fence is needed between a value and its
// flag, and what earlier launches left behind needs no clearing.
#define DC_FIRST_SLOT 2

#if DC_SINGLE_PASS && !DC_PTX
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define DC_PEEK(word) atom_add(word, 0)
#define DC_POKE(word, value) atom_xchg(word, value)
#else
#define DC_PEEK(word) (*(word))
#define DC_POKE(word, value) (*(word) = (value))
#endif

typedef volatile __global ulong *dc_slots;

// Each access to a slot adds to the time that tiles wait, so PTX takes its words in pairs.
DC_INLINE void dc_publish(dc_slots level, uint stamp, uint slot, dc_state x)
{
    const dc_slots words = level + (ulong)slot * DC_WORDS;
    const ulong upper = (ulong)stamp << 32;
    dc_words all;
    all.state = x;
    DC_UNROLL for (uint w = 0; w < DC_WORDS; ++w) {
#if DC_PTX
        if (DC_WORDS % 2 == 0) {
            if (w % 2 == 1)
                __asm__ volatile("st.volatile.global.v2.u64 [%0], {%1, %2};" : : "l"(words + w - 1),
                                 "l"(upper | all.word[w - 1]), "l"(upper | all.word[w]));
            continue;
        }
#endif
        DC_POKE(words + w, upper | all.word[w]);
    }
}

DC_INLINE dc_state dc_await(dc_slots level, uint stamp, uint slot)
{
    const dc_slots words = level + (ulong)slot * DC_WORDS;
    dc_words all;
    uint ready;
    do {
        ready = 1;
        ulong next = 0;
        DC_UNROLL for (uint w = 0; w < DC_WORDS; ++w) {
            ulong word = next;
#if DC_PTX
            if (DC_WORDS % 2 == 0 && w % 2 == 0)
                __asm__ volatile("ld.volatile.global.v2.u64 {%0, %1}, [%2];"
                                 : "=l"(word), "=l"(next) : "l"(words + w));
#endif
            if (!DC_PTX || DC_WORDS % 2 == 1)
                word = DC_PEEK(words + w);
            all.word[w] = (uint)word;
            ready &= (uint)(word >> 32) == stamp;
        }
#if DC_BACKOFF
        // Polling again at once would slow down the very store that this waits for.
        if (!ready)
            __asm__ volatile("nanosleep.u32 %0;" : : "n"(DC_BACKOFF));
#endif
    } while (DC_SINGLE_PASS && !ready);
    return all.state;
}

DC_INLINE dc_state dc_fold_slots(const dc_env *e, dc_slots level, uint stamp, uint first,
                                 uint count)
{
    dc_state sum = dc_await(level, stamp, first);
    for (uint k = 1; k < count; ++k)
        sum = dc_combine(e, sum, dc_await(level, stamp, first + k));
    return sum;
}

#define DC_LEVELS 7

#if DC_GPU
#define DC_LEVEL_SUMS __local dc_state *
#else
#define DC_LEVEL_SUMS dc_state *
#define dc_id() 0
#endif

#if DC_GPU
// Numbering tiles as they start means that a tile only waits for ones that are running. The last
// leaves the counter ready for the next launch. The whole group calls it.
DC_INLINE uint dc_take_tile(__global ulong *tree, bool waits, __local uint *ticket)
{
#if DC_SINGLE_PASS && !DC_ORDERED_START
    if (dc_id() == 0) {
        volatile __global uint *const counter = (volatile __global uint *)tree;
        *ticket = waits ? atomic_inc(counter) : get_group_id(0);
        if (waits && *ticket == get_num_groups(0) - 1)
            atomic_xchg(counter, 0);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return *ticket;
#else
    return get_group_id(0);
#endif
}
#endif

// A scan by key needs nothing from before a head. If the previous tile has one, this puts that
// tile's state in `sum`, to stand for every level's. The count of heads is then too low, so the last
// tile and those that fill the tree get no such short cut.
DC_INLINE bool dc_head_is_near(__global ulong *tree, uint stamp, uint tiles, uint tile,
                               dc_state *sum)
{
#if DC_GPU && DC_KEYED && DC_VALUED && !DC_COMPACT
    if (tile % 32 != 31 && tile != tiles - 1) {
        *sum = dc_await(tree + DC_FIRST_SLOT, stamp, tile - 1);
        return sum->count != 0;
    }
#endif
    return false;
}

// Folds the slots that precede this tile on each level into `sums`, with one warp per level so that
// the waits overlap. With `fills`, it also writes the second level's slot if this tile, whose state
// is `own`, completes one. The whole group calls it.
DC_INLINE void dc_look_back(const dc_env *e, __global ulong *tree, uint stamp, uint tiles,
                            uint tile, dc_state own, bool fills, DC_LEVEL_SUMS sums)
{
    const uint id = dc_id();
    dc_slots level = tree + DC_FIRST_SLOT;
    for (uint depth = 0, slot = tile, slots = tiles; slot != 0; ++depth, slot /= 32, slots /= 32) {
        const uint count = slot % 32;
        const dc_slots above = level + (ulong)slots * DC_WORDS;
        dc_state sum = own;
#if DC_PTX
        if (count != 0 && id / 32 == depth % (DC_GROUP / 32)) {
            if (!dc_head_is_near(tree, stamp, tiles, tile, &sum)) {
                if (id % 32 < count)
                    sum = dc_await(level, stamp, slot - count + id % 32);
                sum = dc_warp_fold(e, sum, count);
            }
#else
        if (count != 0 && id == 0) {
            if (!dc_head_is_near(tree, stamp, tiles, tile, &sum))
                sum = dc_fold_slots(e, level, stamp, slot - count, count);
#endif
            if (id % 32 == 0)
                sums[depth] = sum;
            // The next 32 tiles wait for this slot, so it must not wait for the higher levels.
            if (fills && id == 0 && depth == 0 && count == 31)
                dc_publish(above, stamp, slot / 32, dc_combine(e, sum, own));
        }
        level = above;
    }
}

// Adds the slots from the third level up that this tile completes.
DC_INLINE void dc_fill_upwards(const dc_env *e, __global ulong *tree, uint stamp, uint tiles,
                               uint tile, dc_state own, DC_LEVEL_SUMS sums)
{
    dc_slots level = tree + DC_FIRST_SLOT;
    for (uint depth = 0, slot = tile; slot % 32 == 31; ++depth, slot /= 32, tiles /= 32) {
        level += (ulong)tiles * DC_WORDS;
        own = dc_combine(e, sums[depth], own);
        if (depth != 0)
            dc_publish(level, stamp, slot / 32, own);
    }
}

#if DC_GPU && DC_SINGLE_PASS
// Puts a tile's state in the tree. The tile waits for those before it only if it completes a slot,
// or `asks` for the `sums` that `dc_before_tile` takes. The whole group calls it. An `idle` launch
// neither waits nor calls the operator.
DC_INLINE void dc_enter_tile(const dc_env *e, __global ulong *tree, uint stamp, uint tile,
                             dc_state own, bool asks, bool idle, DC_LEVEL_SUMS sums)
{
    const uint tiles = get_num_groups(0);
    if (dc_id() == 0 && tile != tiles - 1)
        dc_publish(tree + DC_FIRST_SLOT, stamp, tile, own);
    if (!idle && (asks || tile % 32 == 31))
        dc_look_back(e, tree, stamp, tiles, tile, own, true, sums);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (!idle && dc_id() == 0 && tile % 1024 == 1023)
        dc_fill_upwards(e, tree, stamp, tiles, tile, own, sums);
}
#endif

// The fold of `start`, if `has_start`, and of all tiles before this one. Tile 0 gets `start`.
DC_INLINE dc_state dc_before_tile(const dc_env *e, uint tile, dc_state start, bool has_start,
                                  DC_LEVEL_SUMS sums)
{
    dc_state before = start;
    bool found = false;
    for (uint depth = 0, slot = tile; slot != 0; ++depth, slot /= 32) {
        if (slot % 32 != 0) {
            before = found ? dc_combine(e, sums[depth], before) : sums[depth];
            found = true;
        }
    }
    return found && has_start ? dc_combine(e, start, before) : before;
}

#if !DC_GPU

// Fills all levels above the lowest: a CPU takes longer to launch a kernel than to fill one.
DC_KERNEL(dc_tree_level, 1)(__global ulong *tree, uint first, uint slots, DC_PARAMETERS)
{
    DC_BEGIN;
    for (dc_slots level = tree + DC_FIRST_SLOT; slots >= 32; level += (ulong)slots * DC_WORDS, slots /= 32) {
        // The bound is a constant; see `constant_loop_bounds` in the device info.
        for (uint slot = 0; slot < 1u << 27; ++slot) {
            if (slot == slots / 32)
                break;
            dc_publish(level + (ulong)slots * DC_WORDS, 0, slot,
                       dc_fold_slots(e, level, 0, 32 * slot, 32));
        }
    }
}

#elif !DC_SINGLE_PASS

// Fills the level above the one that begins at slot `first` and has `slots` slots.
DC_KERNEL(dc_tree_level, DC_GROUP)(__global ulong *tree, uint first, uint slots, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint slot = get_global_id(0);
    const dc_slots level = tree + DC_FIRST_SLOT + (ulong)first * DC_WORDS;
    if (slot < slots / 32)
        dc_publish(level + (ulong)slots * DC_WORDS, 0, slot,
                   dc_fold_slots(e, level, 0, 32 * slot, 32));
}

#else

DC_KERNEL(dc_tree_clear, DC_GROUP)(__global ulong *tree, ulong words)
{
    if (get_global_id(0) < words)
        tree[get_global_id(0)] = 0;
}

#endif
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
