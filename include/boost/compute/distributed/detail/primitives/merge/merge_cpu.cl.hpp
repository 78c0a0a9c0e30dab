// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_CPU_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGE_CPU_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// Each work-item merges one tile. Needs `merge`, the output `keys`, and with `DC_PAYLOAD` the
/// inputs `value` and `right_value` and the output `values`.
inline constexpr const char *merge_cpu = R"CL(
// No processor can predict which run goes next, so the loops choose by arithmetic. Each choice then
// waits for the one before, and merging from both ends at once fills that time.

// A key of a tile. Values move only once, by where their keys came from.
typedef struct {
    dc_key key;
#if DC_PAYLOAD
    ushort origin;
#endif
} dc_entry;

#define DC_CHOOSE(second, a, b) ((a) + (((b) - (a)) & -(second)))

// Moves two runs of `width` entries whole, if one comes before the other, as in input that is partly
// in order. Random runs of four or more hardly ever do, so this branch is predictable.
DC_INLINE bool dc_join_halves(const dc_env *e, const dc_entry *from, dc_entry *to, size_t width)
{
    const size_t first = dc_before(e, from[2 * width - 1].key, from[0].key) ? width : 0;
    if (first == 0 && dc_before(e, from[width].key, from[width - 1].key))
        return false;
    for (size_t i = 0; i < width; ++i) {
        to[i] = from[first + i];
        to[width + i] = from[width - first + i];
    }
    return true;
}

// Merges two runs of `width` entries. Returns false if the two ends do not meet, as they would for
// a strict weak order.
DC_INLINE bool dc_merge_halves(const dc_env *e, const dc_entry *from, dc_entry *to, size_t width)
{
    // A compiler that sees a choice between two values may branch on it. It cannot see that this is 0.
    const size_t zero = get_work_dim() - 1;
    size_t a = 0;
    size_t b = width;
    size_t a_last = width - 1;
    size_t b_last = 2 * width - 1;
    for (size_t i = 0; i < width; ++i) {
        const size_t right = dc_before(e, from[b].key, from[a].key) ^ zero;
        to[i] = from[DC_CHOOSE(right, a, b)];
        a += 1 - right;
        b += right;
        const size_t left = dc_before(e, from[b_last].key, from[a_last].key) ^ zero;
        to[2 * width - 1 - i] = from[DC_CHOOSE(left, b_last, a_last)];
        a_last -= left;
        b_last -= 1 - left;
    }
    return a == a_last + 1;
}

DC_INLINE void dc_merge_entries(const dc_env *e, const dc_entry *from, dc_entry *to, uint middle,
                                uint end)
{
    for (uint i = 0, a = 0, b = middle; i < end; ++i) {
        const uint right = b < end && (a == middle || dc_before(e, from[b].key, from[a].key));
        to[i] = from[DC_CHOOSE(right, a, b)];
        a += 1 - right;
        b += right;
    }
}

// Sorts `count` elements from `begin`, with room for their entries twice and for their values.
DC_INLINE void dc_sort_chunk(const dc_env *e, uint begin, uint count, dc_entry (*entries)[DC_CHUNK],
                             void *values)
{
    for (uint i = 0; i < count; ++i) {
        entries[0][i].key = dc_load_key(e, begin + i);
#if DC_PAYLOAD
        entries[0][i].origin = i;
        ((dc_value *)values)[i] = dc_load_value(e, begin + i);
#endif
    }

    uint side = 0;
    for (uint width = 1; width < count; width *= 2, side ^= 1) {
        for (uint pair = 0; pair < count; pair += 2 * width) {
            const dc_entry *const from = entries[side] + pair;
            dc_entry *const to = entries[side ^ 1] + pair;
            const uint end = min(2 * width, count - pair);
            if (end == 2 * width && width >= 4 && dc_join_halves(e, from, to, width))
                continue;
            if (end != 2 * width || !dc_merge_halves(e, from, to, width))
                dc_merge_entries(e, from, to, min(width, end), end);
        }
    }

    for (uint i = 0; i < count; ++i) {
        dc_store_keys(e, begin + i, entries[side][i].key);
#if DC_PAYLOAD
        dc_store_values(e, begin + i, ((dc_value *)values)[entries[side][i].origin]);
#endif
    }
}

#if DC_SEGMENTED
// Sorts up to DC_FEW elements by exchanges of neighbours. The steps do not depend on `count`, which
// no processor could predict. They are more than a merge takes, so large elements would not gain.
#define DC_FEW (sizeof(dc_entry) <= 16 && !DC_WIDE_ELEMENTS ? 8 : 1)
DC_INLINE void dc_sort_few(const dc_env *e, uint begin, uint count)
{
    dc_entry own[DC_FEW];
    DC_UNROLL for (uint k = 0; k < DC_FEW; ++k) {
        own[k].key = dc_load_key(e, begin + min(k, count - 1));
#if DC_PAYLOAD
        own[k].origin = min(k, count - 1);
#endif
    }
#if DC_PAYLOAD
    dc_value values[DC_FEW];
    DC_UNROLL for (uint k = 0; k < DC_FEW; ++k)
        values[k] = dc_load_value(e, begin + min(k, count - 1));
#endif
    DC_UNROLL for (uint step = 0; step < DC_FEW; ++step) {
        DC_UNROLL for (uint k = step % 2; k + 1 < DC_FEW; k += 2) {
            const bool swaps = (k + 1 < count) & (dc_before(e, own[k + 1].key, own[k].key) != 0);
            const dc_entry left = own[k], right = own[k + 1];
            own[k] = swaps ? right : left;
            own[k + 1] = swaps ? left : right;
        }
    }
    // The surplus entries go to the last place, before the one that belongs there.
    DC_UNROLL for (uint k = DC_FEW; k-- != 0;) {
        dc_store_keys(e, begin + min(k, count - 1), own[k].key);
#if DC_PAYLOAD
        dc_store_values(e, begin + min(k, count - 1), values[own[k].origin]);
#endif
    }
}
#endif

// Sorts each DC_CHUNK elements, or each tile of the table. The outputs may be the inputs.
DC_KERNEL(dc_sort_tiles, 1)(DC_SORT_PARAMETERS)
{
    DC_BEGIN;
    dc_entry entries[2][DC_CHUNK];
#if DC_PAYLOAD
    dc_value values[DC_CHUNK];
#else
    void *const values = 0;
#endif

#if DC_SEGMENTED
    const uint4 own = table[get_group_id(0)];
    for (uint k = 1, begin = own.x; k <= max(own.w, 1u); ++k) {
        const uint end = k < own.w ? DC_MARK(own.z + k) : own.x + own.y;
        if (end - begin > DC_FEW)
            dc_sort_chunk(e, begin, end - begin, entries, values);
        else if (DC_FEW > 1 && end != begin)
            dc_sort_few(e, begin, end - begin);
        begin = end;
    }
#else
    const uint begin = get_group_id(0) * DC_CHUNK;
    dc_sort_chunk(e, begin, min(size - begin, (uint)DC_CHUNK), entries, values);
#endif
}

// Stores at `to` the one of elements `a` and `b` that comes first, or with `last` the other one.
// Returns 1 if that is `b`.
DC_INLINE ulong dc_take(const dc_env *e, ulong a, ulong b, ulong to, uint last)
{
    const dc_key key[2] = {dc_load_key(e, a), dc_load_right_key(e, b)};
    const uint right = dc_before(e, key[1], key[0]) ^ last;
    dc_store_keys(e, to, key[right]);
#if DC_PAYLOAD
    const dc_value value[2] = {dc_load_value(e, a), dc_load_right_value(e, b)};
    dc_store_values(e, to, value[right]);
#endif
    return right;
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
    ulong a_end = tile.pair + last;
    ulong b_end = tile.pair + tile.end - last;
    ulong end = tile.pair + tile.end;

    // In so few steps the two ends cannot reach each other, whatever the comparator says.
    for (ulong steps; (steps = min(a_end - a, b_end - b) / 2) != 0;) {
        for (; steps != 0; --steps) {
            const ulong front = dc_take(e, a, b, i++, 0);
            const ulong back = dc_take(e, a_end - 1, b_end - 1, --end, 1);
            a += 1 - front;
            b += front;
            a_end -= 1 - back;
            b_end -= back;
        }
    }
    while (a < a_end && b < b_end) {
        const ulong right = dc_take(e, a, b, i++, 0);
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
