// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// The product of one block of a sparse matrix, whose entries are the binding `entry`.
inline constexpr const char *product = R"CL(
// A row's terms are summed in an order that depends on its length alone: each DC_BLOCK of them from
// left to right, then the blocks of each DC_TILE, and then the tiles. Both families keep to it.
//
// `tiles` has for each tile its first row, its rows, its first entry and its entries. One without
// rows is a part of a long row, and its sum goes to `partials`. `ends` tells where in its tile each
// row ends. A column below `own` is in `x`, and the others follow in `halo`.
#define DC_BLOCK 32
#define DC_PRODUCT_PARAMETERS                                                                   \
    uint first_tile, uint last_tile, uint share, __global const uint4 *tiles,                   \
        __global const ushort *ends, __global const uint *columns, __global const dc_entry *x,  \
        ulong x_at, uint own, __global const dc_entry *halo, __global dc_entry *y, ulong y_at,  \
        __global dc_entry *partials, DC_PARAMETERS

DC_INLINE dc_entry dc_times(dc_entry a, dc_entry b)
{
#if DC_COMPLEX
    return (dc_entry)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
#else
    return a * b;
#endif
}

// `rows` has for each long row its number, its first partial sum, and how many it has.
DC_KERNEL(dc_finish_rows, DC_GROUP)(uint count, __global const uint4 *rows,
                                    __global const dc_entry *partials, __global dc_entry *y,
                                    ulong y_at, DC_PARAMETERS)
{
    if (get_global_id(0) >= count)
        return;
    const uint4 row = rows[get_global_id(0)];
    dc_entry sum = 0;
    DC_IN_ORDER _Pragma("unroll 8") for (uint k = 0; k < row.z; ++k)
        sum += partials[row.y + k];
    y[y_at + row.x] = sum;
}

// Gathers the elements of `x` that another block needs.
DC_KERNEL(dc_pack_halo, DC_GROUP)(uint count, uint share, __global const uint *wanted,
                                  __global const dc_entry *x, ulong x_at, __global dc_entry *to,
                                  ulong to_at, DC_PARAMETERS)
{
    for (uint k = get_local_id(0);; k += DC_GROUP) {
        const uint i = get_group_id(0) * share + k;
        if (k >= share || i >= count)
            break;
        to[to_at + i] = x[x_at + wanted[i]];
    }
}
)CL";

inline constexpr const char *product_cpu = R"CL(
DC_INLINE dc_entry dc_sum_block(const dc_env *e, __global const uint *columns,
                                __global const dc_entry *x, uint own, __global const dc_entry *halo,
                                bool has_halo, ulong i, ulong end)
{
    dc_entry sum = 0;
    DC_IN_ORDER _Pragma("clang loop unroll(disable)") for (; i < end; ++i) {
        const ulong column = columns[i];
        sum += dc_times(dc_load_entry(e, i),
                        *(!has_halo || column < own ? x + column : halo + (column - own)));
    }
    return sum;
}

DC_INLINE void dc_multiply_tile(const dc_env *e, uint4 tile, __global const ushort *ends,
                                __global const uint *columns, __global const dc_entry *x, uint own,
                                __global const dc_entry *halo, bool has_halo, __global dc_entry *to)
{
    ulong i = tile.z;
    for (ulong row = tile.x; row < tile.x + max(tile.y, 1u); ++row) {
        const ulong end = tile.z + (tile.y != 0 ? ends[row] : tile.w);
        dc_entry sum = 0;
        for (; end - i > DC_BLOCK; i += DC_BLOCK)
            sum += dc_sum_block(e, columns, x, own, halo, has_halo, i, i + DC_BLOCK);
        to[row] = sum + dc_sum_block(e, columns, x, own, halo, has_halo, i, end);
        i = end;
    }
}

DC_KERNEL(dc_multiply, 1)(DC_PRODUCT_PARAMETERS)
{
    DC_BEGIN;
    const uint first = first_tile + get_group_id(0) * share;
    for (uint number = first; number < min(first + share, last_tile); ++number) {
        const uint4 tile = tiles[number];
        __global dc_entry *const to = tile.y != 0 ? y + y_at : partials;
        if (halo == 0)
            dc_multiply_tile(e, tile, ends, columns, x + x_at, own, halo, false, to);
        else
            dc_multiply_tile(e, tile, ends, columns, x + x_at, own, halo, true, to);
    }
}
)CL";

inline constexpr const char *product_gpu = R"CL(
// The padding puts the blocks of a row into different banks.
#define DC_TERM(i) terms[(i) + (i) / DC_BLOCK]
#define DC_AT_ONCE 4

DC_KERNEL(dc_multiply, DC_GROUP)(DC_PRODUCT_PARAMETERS)
{
    DC_BEGIN;
    __local dc_entry terms[DC_TILE + DC_TILE / DC_BLOCK];
    __local ushort bounds[DC_TILE + 1];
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
            column[k] = columns[i];
            entry[k] = dc_load_entry(e, i);
        }
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            factor[k] = *(column[k] < own ? x + x_at + column[k] : halo + (column[k] - own));
        DC_UNROLL for (uint k = 0; k < DC_AT_ONCE; ++k)
            if (first + k * DC_GROUP < tile.w)
                DC_TERM(first + k * DC_GROUP) = dc_times(entry[k], factor[k]);
    }
    if (id == 0)
        bounds[0] = 0;
    for (uint row = id; row < rows; row += DC_GROUP)
        bounds[row + 1] = tile.y != 0 ? ends[tile.x + row] : tile.w;
    barrier(CLK_LOCAL_MEM_FENCE);

    // The fewer rows a tile has, the more work-items share each one's blocks. A block's sum takes
    // the place of its first term.
    const uint shift = 31 - clz(clamp(DC_GROUP / rows, 1u, (uint)(DC_TILE / DC_BLOCK)));
    for (uint slot = id; slot < rows << shift; slot += DC_GROUP) {
        const uint row = slot >> shift;
        const uint end = bounds[row + 1];
        for (uint block = bounds[row] + (slot - (row << shift)) * DC_BLOCK; block < end;
             block += DC_BLOCK << shift) {
            dc_entry sum = 0;
            for (uint i = block; i < min(block + DC_BLOCK, end); ++i)
                sum += DC_TERM(i);
            DC_TERM(block) = sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    __global dc_entry *const to = (tile.y != 0 ? y + y_at : partials) + tile.x;
    for (uint row = id; row < DC_TILE; row += DC_GROUP) {
        if (row >= rows)
            break;
        dc_entry sum = 0;
        for (uint block = bounds[row]; block < bounds[row + 1]; block += DC_BLOCK)
            sum += DC_TERM(block);
        to[row] = sum;
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
