// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_ADD_BY_INDEX_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_HISTOGRAM_ADD_BY_INDEX_CL_HPP

// Both families add each unsigned `value` to the bin of `table` that the binding `index` names.

namespace boost::compute::distributed::detail::kernels {

/// A work-item takes `share` positions, and of those the ones in one of `ranges` ranges of bins.
/// The first share is added to `table`, and each other to a table in `spare`, which `dc_add_spares`
/// adds to `table` afterwards. With `DC_CHECKS`, a work-item that meets an index outside the bins
/// marks the bin after the last, and gives up.
inline constexpr const char *add_by_index_cpu = R"CL(
#define DC_BLOCK 256

DC_INLINE bool dc_any_outside(const dc_env *e, ulong i, ulong count, uint bins)
{
    uint found = 0;
    DC_VECTORISE for (ulong k = 0; k < count; ++k) {
        // Narrow indices are compared in 32 bits, which doubles a vector's lanes.
        const dc_index named = dc_load_index(e, i + k);
        found |= sizeof(named) == 8 ? (ulong)named >= bins : (uint)named >= bins;
    }
    return found != 0;
}

#if defined(__AVX512F__) && defined(__has_builtin)
#if __has_builtin(__builtin_ia32_compresssi512_mask) && __has_builtin(__builtin_ia32_cmpd512_mask)
#define DC_COMPRESSES
#endif
#endif

// Lists the places in a block whose flags are 1, and returns their number.
DC_INLINE ulong dc_list_wanted(const uchar *wanted, uint *listed)
{
    ulong count = 0;
#ifdef DC_COMPRESSES
    // No compiler finds this instruction, which takes a fifth off the whole kernel's time.
    int16 places = (int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    for (uint k = 0; k < DC_BLOCK; k += 16, places += 16) {
        const int16 flags = convert_int16(*(const uchar16 *)(wanted + k));
        const ushort mask = __builtin_ia32_cmpd512_mask(flags, (int16)1, 0 /* equal */, 0xffff);
        const int16 packed = __builtin_ia32_compresssi512_mask(places, (int16)0, mask);
        __builtin_memcpy(listed + count, &packed, sizeof(packed));
        count += popcount(mask);
    }
#else
    _Pragma("unroll 8") for (uint k = 0; k < DC_BLOCK; ++k) {
        listed[count] = k;
        count += wanted[k];
    }
#endif
    return count;
}

// Adds the values of one block whose bins are among the `width` from `low`. Each addition to a bin
// waits for the one before, so the bin `hot` is summed in a register.
DC_INLINE void dc_add_block(const dc_env *e, ulong i, uint low, uint width, uint hot,
                            __global dc_value *sums)
{
    uchar wanted[DC_BLOCK] __attribute__((aligned(16)));
    dc_value held = 0;
    for (ulong run = 0; run < DC_BLOCK; run += DC_RUN) {
        dc_prefetch_index(e, i + run);
        dc_prefetch_value(e, i + run);
        DC_VECTORISE for (ulong k = run; k < run + DC_RUN; ++k) {
            const uint bin = dc_load_index(e, i + k);
            const dc_value x = dc_load_value(e, i + k);
            held += bin == hot ? x : 0;
            wanted[k] = (bin != hot) & (bin - low < width);
        }
    }
    if (hot - low < width)
        sums[hot] += held;

    // From a list, many additions can wait for memory at once.
    uint listed[DC_BLOCK];
    const ulong count = dc_list_wanted(wanted, listed);
    _Pragma("unroll 4") for (ulong n = 0; n < count; ++n)
        sums[(uint)dc_load_index(e, i + listed[n])] += dc_load_value(e, i + listed[n]);
}

DC_KERNEL(dc_add_by_index, 1)(ulong size, ulong share, uint bins, __global dc_value *table,
                              ulong table_at, __global dc_value *spare, ulong pitch, uint ranges,
                              DC_PARAMETERS)
{
    DC_BEGIN;
    const ulong number = get_group_id(0) / ranges;
    const ulong range = get_group_id(0) % ranges;
    const uint low = bins * range / ranges;
    const uint width = bins * (range + 1) / ranges - low;
    __global dc_value *const sums = number == 0 ? table + table_at : spare + (number - 1) * pitch;
    if (number != 0)
        for (ulong bin = low; bin < low + width; ++bin)
            sums[bin] = 0;

    ulong i = number * share;
    const ulong end = min(i + share, size);
    for (; end - i >= DC_BLOCK; i += DC_BLOCK) {
        if (DC_CHECKS && dc_any_outside(e, i, DC_BLOCK, bins))
            break;
        // A bin that three of four samples name is likely to be hot.
        const uint4 samples = (uint4)(dc_load_index(e, i + 31), dc_load_index(e, i + 100),
                                      dc_load_index(e, i + 161), dc_load_index(e, i + 222));
        const uint hot = samples.x == samples.y ? samples.x : samples.z;
        const int4 votes = samples == hot;
        if (ranges != 1 || votes.x + votes.y + votes.z + votes.w <= -3) {
            dc_add_block(e, i, low, width, hot, sums);
            continue;
        }
        for (ulong run = i; run < i + DC_BLOCK; run += DC_RUN) {
            dc_prefetch_index(e, run);
            dc_prefetch_value(e, run);
            _Pragma("unroll 4") for (ulong k = run; k < run + DC_RUN; ++k)
                sums[(uint)dc_load_index(e, k)] += dc_load_value(e, k);
        }
    }
    if (DC_CHECKS && dc_any_outside(e, i, min(end - i, (ulong)DC_BLOCK), bins)) {
        atomic_or((__global uint *)(table + table_at + bins), 1);
        return;
    }
    for (; i < end; ++i) {
        const uint bin = dc_load_index(e, i);
        if (bin - low < width)
            sums[bin] += dc_load_value(e, i);
    }
}

// Each work-item takes `share` bins.
DC_KERNEL(dc_add_spares, 1)(ulong share, uint bins, __global dc_value *table, ulong table_at,
                            __global const dc_value *spare, ulong pitch, uint count)
{
    const ulong begin = get_group_id(0) * share;
    const ulong end = min(begin + share, (ulong)bins);
    for (; count != 0; --count, spare += pitch)
        DC_VECTORISE for (ulong bin = begin; bin < end; ++bin)
            table[table_at + bin] += spare[bin];
}
)CL";

/// With `DC_CHECKS`, the bin after the last counts the work-items that met an index outside.
inline constexpr const char *add_by_index_gpu = R"CL(
#if DC_WIDE
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#define DC_ADD(to, x) atom_add(to, x)
#else
#define DC_ADD(to, x) atomic_add(to, x)
#endif

// A work-group sums some bins in slots of its own. A slot goes to the first bin that asks for it,
// which a hot bin is likely to be.
#define DC_FREE UINT_MAX
#define DC_SLOTS (DC_GROUP * DC_ITEMS)
#if DC_PTX
// An owner never changes, and NVIDIA's GPUs read a word whole.
#define DC_CLAIM(owner, bin) \
    (*(volatile __local uint *)(owner) != DC_FREE ? *(owner) : atomic_cmpxchg(owner, DC_FREE, bin))
#else
#define DC_CLAIM(owner, bin) atomic_cmpxchg(owner, DC_FREE, bin)
#endif

DC_INLINE void dc_add_to_bin(__local uint *owners, __local dc_value *sums, __global dc_value *table,
                             uint bins, uint bin, dc_value x)
{
    const uint slot = bin % DC_SLOTS;
    const uint owner = bins <= DC_SLOTS ? bin : DC_CLAIM(owners + slot, bin);
    if (owner == bin || owner == DC_FREE)
        DC_ADD(sums + slot, x);
    else
        DC_ADD(table + bin, x);
}

DC_KERNEL(dc_add_by_index, DC_GROUP)(ulong size, ulong share, uint bins, __global dc_value *table,
                                     ulong table_at, DC_PARAMETERS)
{
    DC_BEGIN;
    __local uint owners[DC_SLOTS];
    __local dc_value sums[DC_SLOTS];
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
    bool is_outside = false;
    for (ulong i = begin + id; i < end; i += 4 * DC_GROUP) {
        uint next[4];
        dc_value x[4];
        DC_UNROLL for (uint k = 0; k < 4; ++k) {
            const ulong at = min(i + k * DC_GROUP, end - 1);
            const ulong named = dc_load_index(e, at);
            const bool fits = !DC_CHECKS || named < bins;
            is_outside |= !fits;
            next[k] = fits ? named : 0;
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
    if (is_outside)
        DC_ADD(table + table_at + bins, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint slot = id; slot < DC_SLOTS; slot += DC_GROUP)
        if (sums[slot] != 0)
            DC_ADD(table + table_at + owners[slot], sums[slot]);
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
