// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_KERNELS_MERGE_CPU_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_KERNELS_MERGE_CPU_HPP

namespace boost::compute::distributed::detail::kernels {

/// One tile a work-item. Needs `merge`, the output `keys`, and with `DC_PAYLOAD` the inputs `value`
/// and `right_value` and the output `values`. The loops choose by arithmetic, since no processor
/// can predict which run goes next.
inline constexpr const char *merge_cpu = R"CL(
// Sorts each DC_CHUNK elements. The outputs may be the inputs.
DC_KERNEL(dc_sort_tiles, 1)(uint size, DC_PARAMETERS)
{
    DC_BEGIN;
    const uint begin = get_group_id(0) * DC_CHUNK;
    const uint valid = min(size - begin, (uint)DC_CHUNK);
    dc_key key[2][DC_CHUNK];
#if DC_PAYLOAD
    // Values move only once, by where their keys came from.
    ushort origin[2][DC_CHUNK];
    dc_value value[DC_CHUNK];
#endif
    for (uint i = 0; i < valid; ++i) {
        key[0][i] = dc_load_key(e, begin + i);
#if DC_PAYLOAD
        origin[0][i] = i;
        value[i] = dc_load_value(e, begin + i);
#endif
    }

    uint side = 0;
    for (uint width = 1; width < valid; width *= 2, side ^= 1) {
        for (uint pair = 0; pair < valid; pair += 2 * width) {
            const uint middle = min(pair + width, valid);
            const uint end = min(middle + width, valid);
            for (uint i = pair, a = pair, b = middle; i < end; ++i) {
                const uint right = (b < end) & ((a == middle) | dc_before(e, key[side][min(b, end - 1)],
                                                                          key[side][min(a, end - 1)]));
                const uint taken = a + ((b - a) & -right);
                key[side ^ 1][i] = key[side][taken];
#if DC_PAYLOAD
                origin[side ^ 1][i] = origin[side][taken];
#endif
                a += 1 - right;
                b += right;
            }
        }
    }

    for (uint i = 0; i < valid; ++i) {
        dc_store_keys(e, begin + i, key[side][i]);
#if DC_PAYLOAD
        dc_store_values(e, begin + i, value[origin[side][i]]);
#endif
    }
}

DC_KERNEL(dc_merge, 1)(DC_MERGE_PARAMETERS)
{
    DC_BEGIN;
    const uint number = get_group_id(0);
    const dc_tile tile = DC_TILE_OF(number);
    const uint first = dc_split(tile, tile.begin, splits, number);
    const uint last = dc_split(tile, tile.end, splits, number + 1);
    ulong a = tile.pair + first;
    ulong b = tile.pair + tile.begin - first;
    ulong i = tile.pair + tile.begin;
    const ulong a_end = tile.pair + last;
    const ulong b_end = tile.pair + tile.end - last;

    for (; a < a_end && b < b_end; ++i) {
        const dc_key key[2] = {dc_load_key(e, a), dc_load_right_key(e, b)};
        const uint right = dc_before(e, key[1], key[0]);
        dc_store_keys(e, i, key[right]);
#if DC_PAYLOAD
        const dc_value value[2] = {dc_load_value(e, a), dc_load_right_value(e, b)};
        dc_store_values(e, i, value[right]);
#endif
        a += 1 - right;
        b += right;
    }
    for (; a < a_end; ++a, ++i) {
        dc_store_keys(e, i, dc_load_key(e, a));
#if DC_PAYLOAD
        dc_store_values(e, i, dc_load_value(e, a));
#endif
    }
    for (; b < b_end; ++b, ++i) {
        dc_store_keys(e, i, dc_load_right_key(e, b));
#if DC_PAYLOAD
        dc_store_values(e, i, dc_load_right_value(e, b));
#endif
    }
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
