// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// The product of one block of a sparse matrix, whose entries have the type of the binding `entry`.
inline constexpr const char *product = R"CL(
// A row's terms are summed in an order that depends on its length alone: each DC_BLOCK of them from
// left to right, then the blocks of each DC_TILE, and then the tiles. Both families keep to it.
//
// `tiles` has for each tile its first row, its rows, its first entry and its entries. One without
// rows is a part of a long row, and its sum goes to `partials`. `ends` tells where in its tile each
// row ends. A column below `own` is in `x`, and the others follow in `halo`. With DC_FURTHER, the
// columns from `begins.s1` on are in `x1`, at `shifts.s1` plus their number, and so on.
#define DC_BLOCK 32
#if DC_FURTHER
#define DC_FURTHER_PARAMETERS                                                               \
    , __global const dc_entry *x1, __global const dc_entry *x2, __global const dc_entry *x3, \
        ulong4 shifts, uint4 begins
#define DC_FURTHER_PLACES , {x1 + shifts.s1, x2 + shifts.s2, x3 + shifts.s3}, begins
#else
#define DC_FURTHER_PARAMETERS
#define DC_FURTHER_PLACES
#endif
#define DC_PRODUCT_PARAMETERS                                                              \
    uint first_tile, uint last_tile, uint share, __global const uint4 *tiles,              \
        __global const ushort *ends, __global const uint *columns,                         \
        __global const dc_entry *entries, ulong entries_at, __global const dc_entry *x,    \
        ulong x_at, uint own, __global const dc_entry *halo, __global dc_entry *y,         \
        ulong y_at, __global dc_entry *partials DC_FURTHER_PARAMETERS

typedef struct {
    __global const dc_entry *first, *halo;
    uint own;
#if DC_FURTHER
    __global const dc_entry *further[3];
    uint4 begins;
#endif
} dc_vector;
#define DC_BEGIN_PRODUCT const dc_vector vector = {x + x_at, halo, own DC_FURTHER_PLACES}

DC_INLINE dc_entry dc_factor(const dc_vector *x, uint column, bool has_halo)
{
    __global const dc_entry *from = x->first;
#if DC_FURTHER
    from = column >= x->begins.s1 ? x->further[0] : from;
    from = column >= x->begins.s2 ? x->further[1] : from;
    from = column >= x->begins.s3 ? x->further[2] : from;
#endif
    return *(!has_halo || column < x->own ? from + column : x->halo + (column - x->own));
}

DC_INLINE dc_entry dc_times(dc_entry a, dc_entry b)
{
#if DC_COMPLEX
    return (dc_entry)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
#else
    return a * b;
#endif
}

// `rows` has for each long row its number, its first partial sum, and how many it has. A work-group
// adds those of one.
#define DC_FINISH_PARAMETERS \
    __global const uint4 *rows, __global const dc_entry *partials, __global dc_entry *y, ulong y_at

// Gathers the elements of `x` that another block needs. Without `wanted`, they are its first.
DC_KERNEL(dc_pack_halo, DC_GROUP)(uint count, uint share, __global const uint *wanted,
                                  __global const dc_entry *x, ulong x_at, __global dc_entry *to,
                                  ulong to_at)
{
    for (uint k = get_local_id(0);; k += DC_GROUP) {
        const uint i = get_group_id(0) * share + k;
        if (k >= share || i >= count)
            break;
        to[to_at + i] = x[x_at + (wanted != 0 ? wanted[i] : i)];
    }
}
)CL";

inline constexpr const char *product_cpu = R"CL(
DC_INLINE dc_entry dc_sum_block(__global const dc_entry *entries, __global const uint *columns,
                                const dc_vector *x, bool has_halo, ulong i, ulong end)
{
    dc_entry sum = 0;
    DC_IN_ORDER _Pragma("clang loop unroll(disable)") for (; i < end; ++i)
        sum += dc_times(entries[i], dc_factor(x, columns[i], has_halo));
    return sum;
}

DC_INLINE void dc_multiply_tile(__global const dc_entry *entries, uint4 tile,
                                __global const ushort *ends, __global const uint *columns,
                                const dc_vector *x, bool has_halo, __global dc_entry *to)
{
    ulong i = tile.z;
    for (ulong row = tile.x; row < tile.x + max(tile.y, 1u); ++row) {
        const ulong end = tile.z + (tile.y != 0 ? ends[row] : tile.w);
        dc_entry sum = 0;
        for (; end - i > DC_BLOCK; i += DC_BLOCK)
            sum += dc_sum_block(entries, columns, x, has_halo, i, i + DC_BLOCK);
        to[row] = sum + dc_sum_block(entries, columns, x, has_halo, i, end);
        i = end;
    }
}

DC_KERNEL(dc_finish_rows, 1)(DC_FINISH_PARAMETERS)
{
    const uint4 row = rows[get_group_id(0)];
    dc_entry sum = 0;
    DC_IN_ORDER for (uint k = 0; k < row.z; ++k)
        sum += partials[row.y + k];
    y[y_at + row.x] = sum;
}

DC_KERNEL(dc_multiply, 1)(DC_PRODUCT_PARAMETERS)
{
    DC_BRANCH_IN_KERNEL;
    DC_BEGIN_PRODUCT;
    const uint first = first_tile + get_group_id(0) * share;
    for (uint number = first; number < min(first + share, last_tile); ++number) {
        const uint4 tile = tiles[number];
        __global dc_entry *const to = tile.y != 0 ? y + y_at : partials;
        if (halo == 0)
            dc_multiply_tile(entries + entries_at, tile, ends, columns, &vector, false, to);
        else
            dc_multiply_tile(entries + entries_at, tile, ends, columns, &vector, true, to);
    }
}
)CL";

inline constexpr const char *product_gpu = R"CL(
// The padding puts the blocks of a row into different banks.
#define DC_TERM(i) terms[(i) + (i) / DC_BLOCK]
#define DC_AT_ONCE (DC_TILE / DC_GROUP < 8 ? DC_TILE / DC_GROUP : 8)

// One work-item must add them all, but it would be slow to load them.
DC_KERNEL(dc_finish_rows, DC_GROUP)(DC_FINISH_PARAMETERS)
{
    __local dc_entry next[DC_GROUP];
    __local dc_entry sum;
    const uint id = get_local_id(0);
    const uint4 row = rows[get_group_id(0)];
    for (uint done = 0; done < row.z; done += DC_GROUP) {
        if (done + id < row.z)
            next[id] = partials[row.y + done + id];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id == 0) {
            dc_entry own = done != 0 ? sum : 0;
            DC_IN_ORDER for (uint k = 0; k < min(row.z - done, (uint)DC_GROUP); ++k)
                own += next[k];
            y[y_at + row.x] = sum = own;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}

// A product reads the matrix once. With PTX, the caches drop it first, and so keep more of `x`.
DC_INLINE uint dc_read_column(__global const uint *from)
{
#if DC_PTX
    uint column;
    __asm__("ld.global.cs.u32 %0, [%1];" : "=r"(column) : "l"(from));
    return column;
#else
    return *from;
#endif
}

DC_INLINE dc_entry dc_read_entry(__global const dc_entry *from)
{
#if DC_PTX
    union { dc_entry entry; uint word; ulong words[2]; } read;
    if (sizeof(dc_entry) == 4)
        read.word = dc_read_column((__global const uint *)from);
    else if (sizeof(dc_entry) == 8)
        __asm__("ld.global.cs.u64 %0, [%1];" : "=l"(read.words[0]) : "l"(from));
    else
        __asm__("ld.global.cs.v2.u64 {%0, %1}, [%2];" : "=l"(read.words[0]), "=l"(read.words[1]) : "l"(from));
    return read.entry;
#else
    return *from;
#endif
}

DC_INLINE dc_entry dc_sum_block(__local const dc_entry *terms, uint block, uint row_end)
{
    dc_entry sum = 0;
    for (uint i = block; i < min(block + DC_BLOCK, row_end); ++i)
        sum += DC_TERM(i);
    return sum;
}

DC_KERNEL(dc_multiply, DC_GROUP)(DC_PRODUCT_PARAMETERS)
{
    DC_BEGIN_PRODUCT;
    __local dc_entry terms[DC_TILE + DC_TILE / DC_BLOCK];
    __local ushort bounds[DC_TILE + 1];
    // The row whose second block begins in each stretch of DC_BLOCK terms, or else DC_TILE.
    __local ushort long_rows[DC_TILE / DC_BLOCK];
    const uint id = get_local_id(0);
    const uint4 tile = tiles[first_tile + get_group_id(0)];
    const uint rows = max(tile.y, 1u);

    for (uint first = id; first < tile.w; first += DC_AT_ONCE * DC_GROUP) {
        // Loads of one kind are in flight together.
        uint column[DC_AT_ONCE];
        dc_entry entry[DC_AT_ONCE];
        dc_entry factor[DC_AT_ONCE];
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k) {
            const uint i = tile.z + min(first + k * DC_GROUP, tile.w - 1);
            column[k] = dc_read_column(columns + i);
            entry[k] = dc_read_entry(entries + entries_at + i);
        }
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            factor[k] = dc_factor(&vector, column[k], true);
        // A test of `tile.w` here would draw each term's loads behind it, one after the other.
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            if (DC_AT_ONCE * DC_GROUP <= DC_TILE || first + k * DC_GROUP < DC_TILE)
                DC_TERM(first + k * DC_GROUP) = dc_times(entry[k], factor[k]);
    }
    if (id == 0)
        bounds[0] = 0;
    for (uint row = id; row < rows; row += DC_GROUP)
        bounds[row + 1] = tile.y != 0 ? ends[tile.x + row] : tile.w;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Each row's first block, which is often all of it. A block's sum takes the place of its first
    // term.
    __global dc_entry *const to = (tile.y != 0 ? y + y_at : partials) + tile.x;
    for (uint row = id; row < DC_TILE; row += DC_GROUP) {
        if (row >= rows)
            break;
        const dc_entry sum = dc_sum_block(terms, bounds[row], bounds[row + 1]);
        if (bounds[row + 1] - bounds[row] <= DC_BLOCK)
            to[row] = sum;
        else
            DC_TERM(bounds[row]) = sum;
    }
    // At most one further block begins among any DC_BLOCK terms, and its row has the first of them.
    for (uint n = DC_GROUP - 1 - id; n < DC_TILE / DC_BLOCK; n += DC_GROUP) {
        uint row = 0;
        DC_UNROLL for (uint step = DC_TILE / 2; step != 0; step /= 2)
            row += row + step < rows && bounds[row + step] <= n * DC_BLOCK ? step : 0;
        const uint block = n * DC_BLOCK + bounds[row] % DC_BLOCK;
        const bool is_further = block != bounds[row] && block < bounds[row + 1];
        if (is_further)
            DC_TERM(block) = dc_sum_block(terms, block, bounds[row + 1]);
        long_rows[n] = is_further && block == bounds[row] + DC_BLOCK ? row : DC_TILE;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint n = id; n < DC_TILE / DC_BLOCK; n += DC_GROUP) {
        const uint row = long_rows[n];
        if (row == DC_TILE)
            continue;
        dc_entry sum = 0;
        for (uint block = bounds[row]; block < bounds[row + 1]; block += DC_BLOCK)
            sum += DC_TERM(block);
        to[row] = sum;
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
