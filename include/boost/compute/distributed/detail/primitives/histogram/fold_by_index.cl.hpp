// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_FOLD_BY_INDEX_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Adds each unsigned `value` to the bin that the binding `index` names, by atomic operations.
/// Serves both families.
inline constexpr const char *add_by_index = R"CL(
#if DC_WIDE
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define DC_ADD(to, x) atom_add(to, x)
#else
#define DC_ADD(to, x) atomic_add(to, x)
#endif

// A work-group sums some bins in slots of its own. A slot goes to the first bin that asks for it,
// which a hot bin is likely to be.
#define DC_FREE UINT_MAX
#if DC_GPU
#define DC_SLOTS (DC_GROUP * DC_ITEMS)
#define DC_NEAR __local
#if DC_PTX
// An owner never changes, and NVIDIA's GPUs read a word whole.
#define DC_CLAIM(owner, bin) \
    (*(volatile __local uint *)(owner) != DC_FREE ? *(owner) : atomic_cmpxchg(owner, DC_FREE, bin))
#else
#define DC_CLAIM(owner, bin) atomic_cmpxchg(owner, DC_FREE, bin)
#endif
#define DC_ADD_NEAR(to, x) DC_ADD(to, x)
#else
#define DC_SLOTS 4096
#define DC_NEAR
#define DC_CLAIM(owner, bin) (*(owner) == DC_FREE ? *(owner) = (bin) : *(owner))
#define DC_ADD_NEAR(to, x) (*(to) += (x))
#endif

DC_INLINE void dc_add_to_bin(DC_NEAR uint *owners, DC_NEAR dc_value *sums, __global dc_value *table,
                             uint bins, uint bin, dc_value x)
{
    const uint slot = bin % DC_SLOTS;
    const uint owner = bins <= DC_SLOTS ? bin : DC_CLAIM(owners + slot, bin);
    if (owner == bin || owner == DC_FREE)
        DC_ADD_NEAR(sums + slot, x);
    else
        DC_ADD(table + bin, x);
}

DC_KERNEL(dc_add_by_index, DC_GROUP)(ulong size, ulong share, uint bins, __global dc_value *table,
                                     ulong table_at, DC_PARAMETERS)
{
    DC_BEGIN;
    DC_NEAR uint owners[DC_SLOTS];
    DC_NEAR dc_value sums[DC_SLOTS];
    const uint id = get_local_id(0);
    const ulong begin = get_group_id(0) * share;
    const ulong end = min(begin + share, size);
    for (uint slot = id; slot < DC_SLOTS; slot += DC_GROUP) {
        owners[slot] = bins <= DC_SLOTS ? slot : DC_FREE;
        sums[slot] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    // A work-item keeps a sum to itself for as long as its index stays the same.
    uint bin = 0;
    dc_value held = 0;
    for (ulong i = begin + id; i < end; i += 4 * DC_GROUP) {
        uint next[4];
        dc_value x[4];
        DC_UNROLL for (uint k = 0; k < 4; ++k) {
            const ulong at = min(i + k * DC_GROUP, end - 1);
            next[k] = dc_load_index(e, at);
            x[k] = i + k * DC_GROUP < end ? dc_load_value(e, at) : 0;
        }
        DC_UNROLL for (uint k = 0; k < 4; ++k) {
            if (next[k] != bin && held != 0) {
                dc_add_to_bin(owners, sums, table + table_at, bins, bin, held);
                held = 0;
            }
            bin = next[k];
            held += x[k];
        }
    }
    if (held != 0)
        dc_add_to_bin(owners, sums, table + table_at, bins, bin, held);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint slot = id; slot < DC_SLOTS; slot += DC_GROUP)
        if (sums[slot] != 0)
            DC_ADD(table + table_at + owners[slot], sums[slot]);
}
)CL";

/// Folds each `value` into the bin that `index` names with any `op`, in order. Each work-item of a
/// CPU has a table of its own, and a byte per bin that tells whether that has a value. With
/// `DC_FROM_ZERO`, all begin with 0.
inline constexpr const char *fold_by_index = R"CL(
#define DC_TABLE_PARAMETERS                                                          \
    ulong size, ulong share, uint bins, uint pitch, __global dc_value *sums, __global uchar *filled, \
        DC_PARAMETERS

DC_KERNEL(dc_fill_tables, 1)(DC_TABLE_PARAMETERS)
{
    DC_BEGIN;
    sums += get_group_id(0) * (ulong)pitch;
    filled += get_group_id(0) * (ulong)pitch;
    for (uint bin = 0; bin < bins; ++bin) {
        filled[bin] = DC_FROM_ZERO;
#if DC_FROM_ZERO
        sums[bin] = 0;
#endif
    }
    const ulong end = min((get_group_id(0) + 1) * share, size);
    _Pragma("unroll 4") for (ulong i = get_group_id(0) * share; i < end; ++i) {
        const uint bin = dc_load_index(e, i);
        dc_value x = dc_load_value(e, i);
        if (DC_FROM_ZERO || filled[bin])
            x = dc_op(e, sums[bin], x);
        else
            filled[bin] = 1;
        sums[bin] = x;
    }
}

// Folds all tables into the first, as a tree. Each work-item takes DC_RUN bins.
DC_KERNEL(dc_join_tables, 1)(DC_TABLE_PARAMETERS)
{
    DC_BEGIN;
    const ulong end = ((size - 1) / share + 1) * pitch;
    const uint first = get_group_id(0) * DC_RUN;
    for (ulong apart = pitch; apart < end; apart *= 2) {
        for (ulong left = first; left - first + apart < end; left += 2 * apart) {
            for (ulong i = left; i < left + min(bins - first, (uint)DC_RUN); ++i) {
                if (!filled[i + apart])
                    continue;
                dc_value x = sums[i + apart];
                if (filled[i])
                    x = dc_op(e, sums[i], x);
                sums[i] = x;
                filled[i] = 1;
            }
        }
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
