// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_CL_HPP

// These kernels fold each tile of the binding `value` with the binding `op`, to one partial result
// per tile, from `first` on. With `DC_JOINS`, the GPU kernel folds those too, through `tile_tree`,
// and leaves one result. With `seeded`, which is for a launch that leaves one result, `seed` goes
// in front. A tile has `chunk` elements, which on a GPU are at most `DC_GROUP * DC_ITEMS`. With
// `DC_BY_ROWS`, tiles have that most, and a new one begins at each multiple of `chunk`.

namespace boost::compute::distributed::detail::kernels {

inline constexpr const char *fold = R"CL(
#define DC_BEGIN_FOLD                                                        \
    DC_BEGIN;                                                                \
    const ulong size = numbers.s0, chunk = numbers.s1, first = numbers.s2;   \
    const uint seeded = numbers.s3
)CL";

inline constexpr const char *fold_cpu = R"CL(
// The commutative pick is a minimum of 64-bit words, for which AVX-512 has an instruction.
#if defined(DC_PICKS) && !(DC_COMMUTATIVE && defined(__AVX512F__))
// Few blocks have a value that beats the best so far, and asking that can be vectorised. After one
// that has, the next is folded without asking, since the values may be sorted.
#define DC_BLOCK (4 * DC_RUN)
#define DC_FOLD_CHUNK dc_pick_from_chunk
DC_INLINE dc_value dc_pick_from_chunk(const dc_env *e, ulong i, ulong end)
{
    dc_value best = dc_load_value(e, i);
    for (uint wins = 0; end - i >= DC_BLOCK; i += DC_BLOCK) {
        DC_UNROLL for (uint k = 0; k < DC_BLOCK; k += DC_RUN)
            dc_prefetch_value(e, i + k);
        if (!wins)
            DC_VECTORISE for (uint k = 0; k < DC_BLOCK; ++k)
                wins |= dc_takes_second(e, best, dc_load_value(e, i + k));
        if (wins) {
            const dc_value before = best;
            // With a constant bound, Mesa takes four times as long to build this.
#if DC_COMMUTATIVE
            DC_VECTORISE
#endif
            for (ulong k = i; k < min(i + DC_BLOCK, end); ++k)
                best = dc_op(e, best, dc_load_value(e, k));
            wins = dc_takes_second(e, before, best);
        }
    }
    for (; i < end; ++i)
        best = dc_op(e, best, dc_load_value(e, i));
    return best;
}
#else
#define DC_FOLD_CHUNK dc_fold_chunk
#endif

DC_KERNEL(dc_fold, 1)(DC_FOLD_PARAMETERS)
{
    DC_BEGIN_FOLD;
    const ulong begin = get_group_id(0) * chunk;
    const dc_value sum = DC_FOLD_CHUNK(e, begin, min(begin + chunk, size));
    partials[first + get_group_id(0)] = seeded ? dc_op(e, seed, sum) : sum;
}
)CL";

/// It needs `large`.
inline constexpr const char *fold_large = R"CL(
DC_KERNEL(dc_fold, 1)(DC_FOLD_PARAMETERS)
{
    DC_BEGIN_FOLD;
    const ulong begin = get_group_id(0) * chunk;
    dc_value sum;
    dc_read_value(e, begin, &sum);
    for (ulong i = begin + 1; i < min(begin + chunk, size); ++i) {
        dc_value next;
        dc_read_value(e, i, &next);
        dc_apply(e, &sum, &next, &sum);
    }
    if (seeded)
        dc_apply(e, &seed, &sum, &sum);
    partials[first + get_group_id(0)] = sum;
}
)CL";

inline constexpr const char *fold_gpu = R"CL(
// Where in the tile a work-item's k-th element is, when it loads `width` elements at a time. If the
// order is free, neighbours load neighbours; else each takes a stretch of its own.
#if DC_COMMUTATIVE
#define DC_PLACE(k, width) ((k) * DC_GROUP + id * (width))
#else
#define DC_PLACE(k, width) (id * DC_ITEMS + (k))
#endif
#define DC_AT_ONCE (DC_WIDE_ELEMENTS ? 1 : DC_ITEMS < 8 ? DC_ITEMS : 8)

DC_KERNEL(dc_fold, DC_GROUP)(DC_FOLD_PARAMETERS)
{
    DC_BEGIN_FOLD;
    __local dc_state shared[DC_SHARED_STATES];
    const uint id = dc_id();
    const uint tiles = get_num_groups(0);
    __local uint ticket;
    // Of up to 32 tiles only the last waits, and one work-group cannot fill an NVIDIA GPU.
    const uint tile = dc_take_tile(tree, DC_JOINS && tiles > (DC_PTX ? 32 : 1), &ticket);
#if DC_BY_ROWS
    const uint row_tiles = (chunk - 1) / (DC_GROUP * DC_ITEMS) + 1;
    const ulong end = (tile / row_tiles + 1) * chunk;
    const ulong begin = end - chunk + (ulong)(tile % row_tiles) * (DC_GROUP * DC_ITEMS);
#else
    const ulong begin = tile * chunk;
    const ulong end = min(begin + chunk, size);
#endif
    const uint valid = min(end - begin, (ulong)(DC_GROUP * DC_ITEMS));

    // The seed only fills work-items that have no element; they are not counted below.
    DC_KEPT dc_state mine = {seed};
    if (valid == DC_GROUP * DC_ITEMS && DC_ALIGNED && begin % DC_RUN == 0) {
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; k += DC_RUN) {
            dc_value run[DC_RUN];
            dc_load_value_run(e, begin + DC_PLACE(k, DC_RUN), run);
            DC_UNROLL for (uint j = 1; j < DC_RUN; ++j)
                run[0] = dc_op(e, run[0], run[j]);
            mine.value = k == 0 ? run[0] : dc_op(e, mine.value, run[0]);
        }
    } else if (DC_PLACE(0, 1) < valid) {
        const uint items = DC_COMMUTATIVE ? (valid - id + DC_GROUP - 1) / DC_GROUP
                                          : min(valid - id * DC_ITEMS, (uint)DC_ITEMS);
        const ulong own = begin + DC_PLACE(0, 1);
        const ulong step = DC_COMMUTATIVE ? DC_GROUP : 1;
        uint k = 0;
        _Pragma("unroll 1") for (; items - k >= DC_AT_ONCE; k += DC_AT_ONCE) {
            // These loads are in flight together.
            dc_value x[DC_AT_ONCE];
            DC_UNROLL for (uint n = 0; n < DC_AT_ONCE; ++n)
                x[n] = dc_load_value(e, own + k * step + n * step);
            mine.value = k == 0 ? x[0] : dc_op(e, mine.value, x[0]);
            DC_UNROLL for (uint n = 1; n < DC_AT_ONCE; ++n)
                mine.value = dc_op(e, mine.value, x[n]);
        }
        dc_value rest[DC_AT_ONCE];
        DC_UNROLL for (uint n = 0; n + 1 < DC_AT_ONCE; ++n)
            if (k + n < items)
                rest[n] = dc_load_value(e, own + k * step + n * step);
        DC_UNROLL for (uint n = 0; n + 1 < DC_AT_ONCE; ++n)
            if (k + n < items)
                mine.value = k + n == 0 ? rest[n] : dc_op(e, mine.value, rest[n]);
    }

    const uint busy = DC_COMMUTATIVE ? min(valid, (uint)DC_GROUP)
                                     : (valid + DC_ITEMS - 1) / DC_ITEMS;
    mine = dc_group_fold(e, shared, mine, busy);

#if DC_JOINS
    __local dc_state level_sums[DC_LEVELS];
    const bool last = tile == tiles - 1;
    dc_enter_tile(e, tree, stamp, tile, mine, last, false, level_sums);
    if (id == 0 && last) {
        const dc_state start = {seed};
        const dc_state before = dc_before_tile(e, tile, start, seeded, level_sums);
        partials[first] = seeded || tile != 0 ? dc_op(e, before.value, mine.value) : mine.value;
    }
#else
    if (id == 0)
        partials[first + tile] = seeded ? dc_op(e, seed, mine.value) : mine.value;
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
