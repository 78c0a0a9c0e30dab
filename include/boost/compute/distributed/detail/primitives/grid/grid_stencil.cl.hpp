// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the two kernels for a stencil over a grid share. They store the binding `stencil` of each
/// cell of one piece to the binding `result`.
inline constexpr const char *grid_stencil = R"CL(
// A grid is `layers` of `rows` of `columns`. With two dimensions, a layer is one row. A work-group
// copies a tile and its margin, with the edges applied, and the function sees that copy. The copy is
// in local memory, or with DC_SPILLS in `spill`.
//
// The piece has `size` cells from position `begin`. The `behind` cells before it are in `before`,
// and the `ahead` cells after it in `after`. With wrapped edges, those go on past the grid's ends.
#define DC_GRID_PARAMETERS                                                                        \
    long layers, long rows, long columns, uint edges, uint first_tile, uint tiles_y, uint tiles_x, \
        long first_layer, long begin, long size, __global const dc_own *part, ulong part_at,      \
        __global const dc_own *before, ulong before_at, long behind,                              \
        __global const dc_own *after, ulong after_at, long ahead, __global dc_own *spill,         \
        uint nontemporal, DC_PARAMETERS

// These are the values of `boundary_condition::kind`.
#define DC_CLAMP 0
#define DC_WRAP 1
#define DC_OUTSIDE LONG_MIN
#define DC_COPY_CELLS (DC_COPY_Z * DC_COPY_Y * DC_COPY_X)

typedef struct {
    long layers, rows, columns, begin, size, behind, ahead;
    __global const dc_own *part, *before, *after;
    uint edges;
    // The tile's first cell.
    long z, y, x;
} dc_grid;

#define DC_BEGIN_TILE                                                                          \
    const uint number = first_tile + get_group_id(0);                                          \
    const dc_grid grid = {layers, rows, columns, begin, size, behind, ahead, part + part_at,   \
                          before + before_at, after + after_at, edges,                         \
                          first_layer + (long)(number / tiles_x / tiles_y) * DC_TILE_Z,        \
                          (long)(number / tiles_x % tiles_y) * DC_TILE_Y,                      \
                          (long)(number % tiles_x) * DC_TILE_X};                               \
    DC_DECLARE_COPY
#if DC_SPILLS
#define DC_DECLARE_COPY __global dc_own *const copy = spill + get_group_id(0) * DC_COPY_CELLS
#else
#define DC_DECLARE_COPY __local dc_own copy[DC_COPY_CELLS]
#endif

// The function's result for one cell of the tile. Its neighbourhood is a table of pointers to the
// rows around it, which the compiler removes where it knows the subscripts.
#define DC_SIDE (2 * DC_RADIUS + 1)
#if DC_SIDE * (2 * DC_RADIUS_Y + 1) <= 121
#define DC_EACH_SIDE(n) _Pragma("unroll") for (int n = 0; n < DC_SIDE; ++n)
#else
#define DC_EACH_SIDE(n) for (int n = 0; n < DC_SIDE; ++n)
#endif
#if DC_GPU
#define DC_SLOT(k) (k)
#define DC_CELL(k, j, i)                                                                       \
    dc_apply(e, copy + ((k) * DC_COPY_Y + (j)) * DC_COPY_X + (i) + DC_RADIUS, 0, grid.z + (k), \
             grid.y + (j), grid.x + (i))
#else
// A CPU keeps only the last DC_SIDE layers, as a ring that stays in its nearest cache. The first of
// a neighbourhood's layers is in `slot`.
#define DC_SLOT(k) ((k) < DC_SIDE ? (k) : (k) - DC_SIDE)
#define DC_CELL(k, j, i)                                                                      \
    dc_apply(e, copy + (j) * DC_COPY_X + (i) + DC_RADIUS, (ulong)(k) % DC_SIDE, grid.z + (k), \
             grid.y + (j), grid.x + (i))
#endif
DC_INLINE dc_made dc_apply(const dc_env *e, dc_row first, int slot, long z, long y, long x)
{
#if DC_DIMENSIONS == 3
    dc_row rows[DC_SIDE][DC_SIDE];
    const dc_row *DC_PLANES planes[DC_SIDE];
    DC_EACH_SIDE(k) {
        DC_EACH_SIDE(j)
            rows[k][j] = first + (DC_SLOT(slot + k) * DC_COPY_Y + j) * DC_COPY_X;
        planes[k] = rows[k] + DC_RADIUS;
    }
    return dc_stencil(e, planes + DC_RADIUS, (long4)(x, y, z, 0));
#else
    dc_row rows[DC_SIDE];
    DC_EACH_SIDE(k)
        rows[k] = first + DC_SLOT(slot + k) * DC_COPY_X;
    return dc_stencil(e, rows + DC_RADIUS, (long2)(x, z));
#endif
}

DC_INLINE long dc_within(long at, long length, uint edges)
{
    if ((ulong)at < length)
        return at;
    if (edges != DC_WRAP)
        return edges == DC_CLAMP ? clamp(at, 0L, length - 1) : DC_OUTSIDE;
    // Only a radius beyond the grid's length needs a division.
    at += at < 0 ? length : -length;
    return (ulong)at < length ? at : (at % length + length) % length;
}

// The cell at a position within the piece. A tile may reach past the halos, where no cell of the
// piece looks, and any value will do there.
DC_INLINE dc_own dc_read_cell(const dc_grid *grid, long at)
{
    at = clamp(at, -grid->behind, grid->size + grid->ahead - 1);
    return *(at < 0            ? grid->before + (at + grid->behind)
             : at < grid->size ? grid->part + at
                               : grid->after + (at - grid->size));
}
)CL";

inline constexpr const char *grid_stencil_cpu = R"CL(
// The position within the piece of the first cell of a row.
DC_INLINE long dc_find_row(const dc_grid *grid, long z, long y)
{
    z = grid->edges == DC_WRAP ? z : dc_within(z, grid->layers, grid->edges);
    y = DC_DIMENSIONS == 3 ? dc_within(y, grid->rows, grid->edges) : 0;
    return z == DC_OUTSIDE || y == DC_OUTSIDE ? DC_OUTSIDE
                                              : (z * grid->rows + y) * grid->columns - grid->begin;
}

DC_INLINE dc_own dc_read_in_row(const dc_env *e, const dc_grid *grid, long row, long x)
{
    x = dc_within(x, grid->columns, grid->edges);
    return row == DC_OUTSIDE || x == DC_OUTSIDE ? dc_fill(e) : dc_read_cell(grid, row + x);
}

DC_KERNEL(dc_stencil_grid, 1)(DC_GRID_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    const long depth = min((long)DC_TILE_Z, layers - grid.z);
    const long height = min((long)DC_TILE_Y, rows - grid.y);
    const long width = min((long)DC_TILE_X, columns - grid.x);
    nontemporal = DC_NONTEMPORAL && nontemporal && DC_ALIGNED;

    // Each layer is done as soon as its neighbours are copied, so loads and stores overlap.
    for (long k = -2 * DC_RADIUS; k < depth; ++k) {
        for (long j = 0; j < height + 2 * DC_RADIUS_Y; ++j) {
            const long row = dc_find_row(&grid, grid.z + k + DC_RADIUS, grid.y + j - DC_RADIUS_Y);
            DC_COPY_SPACE dc_own *const to =
                copy + ((k + 2 * DC_RADIUS) % DC_SIDE * DC_COPY_Y + j) * DC_COPY_X + DC_RADIUS;
            const bool plain =
                row != DC_OUTSIDE && row + grid.x >= 0 && row + grid.x + width <= size;
            if (plain) {
                __global const dc_own *const from = grid.part + row + grid.x;
                long i = 0;
                for (; DC_TILE_X >= DC_RUN && i + DC_RUN <= width; i += DC_RUN) {
                    DC_PREFETCH_AT(from + i, rows * columns * sizeof(dc_own));
                    DC_VECTORISE for (long n = 0; n < DC_RUN; ++n)
                        to[i + n] = from[i + n];
                }
                DC_VECTORISE for (; i < width; ++i)
                    to[i] = from[i];
            }
            for (long i = -DC_RADIUS; i < width + DC_RADIUS; ++i) {
                if (plain && i == 0)
                    i = width - 1;
                else
                    to[i] = dc_read_in_row(e, &grid, row, grid.x + i);
            }
        }

        for (long j = 0; k >= 0 && j < height; ++j) {
            const long at = ((grid.z + k) * rows + grid.y + j) * columns + grid.x - begin;
            const long end = min(width, size - at);
            long i = max(-at, 0L);
            for (; DC_TILE_X >= DC_RUN && nontemporal && (at + i) % DC_RUN == 0 && i + DC_RUN <= end;
                 i += DC_RUN) {
                dc_made run[DC_RUN];
                DC_VECTORISE for (long n = 0; n < DC_RUN; ++n)
                    run[n] = DC_CELL(k, j, i + n);
                dc_store_result_run(e, at + i, run);
            }
            DC_VECTORISE for (; i < end; ++i)
                dc_store_result(e, at + i, DC_CELL(k, j, i));
        }
    }
}
)CL";

inline constexpr const char *grid_stencil_gpu = R"CL(
// A work-item copies the cells at one place of several layers, which have the same edges.
#define DC_LAYER_CELLS (DC_COPY_Y * DC_COPY_X)
#define DC_SLABS ((DC_COPY_Z + 11) / 12)
#define DC_SLAB ((DC_COPY_Z + DC_SLABS - 1) / DC_SLABS)

// Solid stencils of radius 1 have a quicker way to copy a tile whose layers are all in the piece. It
// counts in 32 bits, and has all of a work-item's loads in flight together.
#define DC_HAS_INNER_TILES                                                    \
    (DC_DIMENSIONS == 3 && DC_RADIUS == 1 && !DC_SPILLS && DC_COPY_Z <= 12 && \
     DC_COPY_CELLS <= 32 * DC_GROUP)

DC_INLINE int dc_nearest(int at, int length, uint edges)
{
    if (edges == DC_WRAP && (uint)at >= length)
        return at < 0 ? length - 1 : 0;
    return clamp(at, 0, length - 1);
}

DC_INLINE void dc_copy_inner_tile(const dc_grid *grid, DC_COPY_SPACE dc_own *copy)
{
    const uint rows = grid->rows, columns = grid->columns;
    __global const dc_own *const from = grid->part + ((grid->z - 1) * rows * columns - grid->begin);
    DC_UNROLL for (uint first = 0; first < DC_LAYER_CELLS; first += DC_GROUP) {
        const uint own = first + get_local_id(0);
        const uint at = min(own, DC_LAYER_CELLS - 1u);
        const uint place = dc_nearest(grid->y + at / DC_COPY_X - 1, rows, grid->edges) * columns +
                           dc_nearest(grid->x + at % DC_COPY_X - 1, columns, grid->edges);
        dc_own cell[DC_COPY_Z];
        DC_UNROLL for (uint n = 0; n < DC_COPY_Z; ++n)
            cell[n] = from[place + n * (rows * columns)];
        // A test here would delay the loads, and PTX lets several work-items store one value.
        DC_UNROLL for (uint n = 0; n < DC_COPY_Z; ++n)
            if (DC_PTX || own == at)
                copy[n * DC_LAYER_CELLS + at] = cell[n];
    }
}

// Copies the cells at `place` in `count` layers from `z`, of which some are not in the piece. This
// has few loads in flight, since its registers limit the work-groups of all tiles.
#define DC_FEW ((DC_SLAB + 1) / 2)
DC_INLINE void dc_copy_outer_slab(const dc_env *e, const dc_grid *grid, long z, long place,
                                  bool is_outside, uint count, DC_COPY_SPACE dc_own *to)
{
    _Pragma("unroll 1") for (uint k = 0; k < DC_SLAB; k += DC_FEW) {
        dc_own cell[DC_FEW];
        DC_UNROLL for (uint n = 0; n < DC_FEW; ++n) {
            const long at = z + k + n;
            const long layer = grid->edges == DC_WRAP ? at : clamp(at, 0L, grid->layers - 1);
            cell[n] = dc_read_cell(grid, layer * (grid->rows * grid->columns) + place - grid->begin);
        }
        DC_UNROLL for (uint n = 0; n < DC_FEW; ++n)
            if ((DC_COPY_Z % DC_SLAB == 0 && DC_SLAB % DC_FEW == 0) || k + n < count)
                to[(k + n) * DC_LAYER_CELLS] = cell[n];
    }
    _Pragma("unroll 1") for (uint n = 0; grid->edges > DC_WRAP && n < DC_SLAB; ++n)
        if (n < count && (is_outside || (ulong)(z + n) >= grid->layers))
            to[n * DC_LAYER_CELLS] = dc_fill(e);
}

DC_KERNEL(dc_stencil_grid, DC_GROUP)(DC_GRID_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    const uint id = get_local_id(0);
    const long layer = rows * columns;
    // Constant edges need the general way, but only for the tiles that reach them.
    const bool is_inner = DC_HAS_INNER_TILES && layer < 1 << 28 && (grid.z - 1) * layer >= begin &&
                          (grid.z + DC_TILE_Z + 1) * layer <= begin + size &&
                          (edges <= DC_WRAP || (grid.y != 0 && grid.y + DC_TILE_Y < rows &&
                                                grid.x != 0 && grid.x + DC_TILE_X < columns));
    if (is_inner)
        dc_copy_inner_tile(&grid, copy);
    for (uint unit = id; !is_inner && unit < DC_SLABS * DC_LAYER_CELLS; unit += DC_GROUP) {
        const uint k = unit / DC_LAYER_CELLS * DC_SLAB;
        const uint at = unit % DC_LAYER_CELLS;
        const long z = grid.z + k - DC_RADIUS;
        const long y = DC_DIMENSIONS == 3
                           ? dc_within(grid.y + at / DC_COPY_X - DC_RADIUS_Y, rows, edges) : 0;
        const long x = dc_within(grid.x + at % DC_COPY_X - DC_RADIUS, columns, edges);
        const bool is_outside = x == DC_OUTSIDE || y == DC_OUTSIDE;
        const long first = is_outside ? -1 : z * layer + y * columns + x - begin;
        DC_COPY_SPACE dc_own *const to = copy + k * DC_LAYER_CELLS + at;
        // The loads come before the first store, so that they are in flight together.
        dc_own cell[DC_SLAB];
        if (first >= 0 && first + (DC_SLAB - 1) * layer < size) {
            DC_UNROLL for (uint n = 0; n < DC_SLAB; ++n)
                cell[n] = grid.part[first + n * layer];
            DC_UNROLL for (uint n = 0; n < DC_SLAB; ++n)
                if (DC_COPY_Z % DC_SLAB == 0 || k + n < DC_COPY_Z)
                    to[n * DC_LAYER_CELLS] = cell[n];
        } else {
            dc_copy_outer_slab(e, &grid, z, is_outside ? 0 : y * columns + x, is_outside,
                               min((uint)DC_SLAB, DC_COPY_Z - k), to);
        }
    }
    barrier(DC_SPILLS ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);

    // It then does one place of consecutive layers, whose neighbourhoods overlap.
#define DC_PLACES (DC_TILE_Y * DC_TILE_X)
#define DC_DEPTH (DC_TILE_Z % 8 == 0 ? 8 : DC_TILE_Z % 2 == 0 ? 2 : 1)
    const long origin = grid.z * layer + grid.y * columns + grid.x - begin;
    for (uint unit = id; unit < DC_TILE_Z / DC_DEPTH * DC_PLACES; unit += DC_GROUP) {
        const long k = unit / DC_PLACES * DC_DEPTH;
        const long j = unit % DC_PLACES / DC_TILE_X;
        const long i = unit % DC_TILE_X;
        if (grid.x + i >= columns || grid.y + j >= rows)
            continue;
        const long to = origin + k * layer + j * columns + i;
        if (DC_RADIUS <= 2 && to >= 0 && to + (DC_DEPTH - 1) * layer < size) {
            dc_made made[DC_DEPTH];
            DC_UNROLL for (uint n = 0; n < DC_DEPTH; ++n)
                made[n] = DC_CELL(k + n, j, i);
            DC_UNROLL for (uint n = 0; n < DC_DEPTH; ++n)
                dc_store_result(e, to + n * layer, made[n]);
        } else {
            _Pragma("unroll 1") for (uint n = 0; n < DC_DEPTH; ++n)
                if ((ulong)(to + n * layer) < size)
                    dc_store_result(e, to + n * layer, DC_CELL(k + n, j, i));
        }
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
