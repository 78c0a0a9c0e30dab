// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_TRANSPOSE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// What the two families share. Both move a rectangle of `rows` by `columns` from the binding
/// `value` to the binding `result`, in tiles that are 2^`across` wide and 2^`down` high.
inline constexpr const char *transpose = R"CL(
#define DC_RECTANGLE_PARAMETERS \
    ulong rows, ulong columns, ulong from_pitch, ulong to_pitch, uint across, uint down, DC_PARAMETERS
#define DC_BEGIN_TILE                                                  \
    const uint tiles = ((columns - 1) >> across) + 1;                  \
    const ulong top = (ulong)((uint)get_group_id(0) / tiles) << down;  \
    const ulong left = (ulong)((uint)get_group_id(0) % tiles) << across; \
    const uint height = min(rows - top, 1UL << down);                  \
    const uint width = min(columns - left, 1UL << across)
)CL";

inline constexpr const char *transpose_cpu = R"CL(
// Rows that are a power of two apart share a few lines of the cache, so each is read and written in
// one go, through a copy.
DC_KERNEL(dc_transpose, 1)(DC_RECTANGLE_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    // A thin tile needs no copy, and has its longer side in the inner loop.
    if (width < 16) {
        for (ulong x = left; x < left + width; ++x)
            _Pragma("unroll 4") for (ulong y = top; y < top + height; ++y)
                dc_store_result(e, x * to_pitch + y, dc_load_value(e, y * from_pitch + x));
        return;
    }
    if (height < 16) {
        for (ulong y = top; y < top + height; ++y)
            _Pragma("unroll 4") for (ulong x = left; x < left + width; ++x)
                dc_store_result(e, x * to_pitch + y, dc_load_value(e, y * from_pitch + x));
        return;
    }
    dc_value copy[DC_CELLS];
    for (ulong y = 0; y < height; ++y)
        DC_VECTORISE for (ulong x = 0; x < width; ++x)
            copy[(y << across) + x] = dc_load_value(e, (top + y) * from_pitch + left + x);
    for (ulong x = 0; x < width; ++x)
        for (ulong y = 0; y < height; ++y)
            dc_store_result(e, (left + x) * to_pitch + top + y, copy[(y << across) + x]);
}

DC_KERNEL(dc_copy_rows, 1)(DC_RECTANGLE_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    for (ulong y = top; y < top + height; ++y)
        DC_VECTORISE for (ulong x = left; x < left + width; ++x)
            dc_store_result(e, y * to_pitch + x, dc_load_value(e, y * from_pitch + x));
}
)CL";

inline constexpr const char *transpose_gpu = R"CL(
// The padding puts the cells of a column into different banks.
#define DC_COPY(at) copy[(at) + ((at) >> max(across, 5u))]

DC_KERNEL(dc_transpose, DC_GROUP)(DC_RECTANGLE_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    __local dc_value copy[DC_GROUP * DC_ITEMS * 33 / 32];
    const uint id = get_local_id(0);

    // All loads come before the first store, so that they are in flight together.
    dc_value item[DC_ITEMS];
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        const uint y = min((k * DC_GROUP + id) >> across, height - 1);
        const uint x = min((k * DC_GROUP + id) & ((1u << across) - 1), width - 1);
        item[k] = dc_load_value(e, (top + y) * from_pitch + left + x);
    }
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
        DC_COPY(k * DC_GROUP + id) = item[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        const uint x = (k * DC_GROUP + id) >> down;
        const uint y = (k * DC_GROUP + id) & ((1u << down) - 1);
        if (x < width && y < height)
            dc_store_result(e, (left + x) * to_pitch + top + y, DC_COPY((y << across) + x));
    }
}

DC_KERNEL(dc_copy_rows, DC_GROUP)(DC_RECTANGLE_PARAMETERS)
{
    DC_BEGIN;
    DC_BEGIN_TILE;
    DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
        const uint y = (k * DC_GROUP + get_local_id(0)) >> across;
        const uint x = (k * DC_GROUP + get_local_id(0)) & ((1u << across) - 1);
        if (x < width && y < height)
            dc_store_result(e, (top + y) * to_pitch + left + x,
                            dc_load_value(e, (top + y) * from_pitch + left + x));
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
