// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_CL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_CL_HPP

namespace boost::compute::distributed::detail::kernels {

/// A stable partition by the binding `owner`, in which each work-group has a chunk of its own. The
/// first kernel fills `table`, which has a row of totals and then one row per chunk, with one
/// column per owner. The second moves the elements. `DC_OWNERS` is at least the number of owners.
/// With `DC_MASKED`, the elements of the last owner stay, and their place is `UINT_MAX`.
inline constexpr const char *route = R"CL(
#define DC_ROUTE_PARAMETERS uint size, uint chunk, uint owners, __global uint *table, DC_PARAMETERS
#define DC_ROW(number) (table + ((ulong)(number) + 1) * owners)

#if DC_KEYS
#define DC_KEY(i) dc_load_key(e, i)
#else
typedef uchar dc_key;
#define DC_KEY(i) 0
#endif

DC_INLINE void dc_move(const dc_env *e, uint i, dc_key key, uint place, bool has_last_owner)
{
    const bool stays = DC_MASKED && has_last_owner;
#if DC_KEYS
    if (!stays)
        dc_store_keys(e, place, key);
#endif
#if DC_PAYLOAD
    if (!stays)
        dc_store_values(e, place, dc_load_value(e, i));
#else
    dc_store_places(e, i, stays ? UINT_MAX : place);
#endif
}
)CL";

inline constexpr const char *route_cpu = R"CL(
// Vector code finds the owners of a block, whose `count` elements begin at `first`.
#define DC_BLOCK 256
#define DC_EACH_BLOCK                                                                              \
    const uint end = min((uint)get_group_id(0) * chunk + chunk, size);                             \
    uint found[DC_BLOCK];                                                                          \
    for (uint first = get_group_id(0) * chunk, count;                                              \
         (count = dc_find_owners(e, first, min(sub_sat(end, first), (uint)DC_BLOCK), found)) != 0; \
         first += DC_BLOCK)

DC_INLINE uint dc_find_owners(const dc_env *e, ulong first, uint count, uint *found)
{
    DC_VECTORISE for (ulong k = 0; k < count; ++k)
        found[k] = dc_load_owner(e, first + k);
    return count;
}

DC_KERNEL(dc_route_count, 1)(DC_ROUTE_PARAMETERS)
{
    DC_BEGIN;
    uint counts[DC_OWNERS] = {0};
    DC_EACH_BLOCK {
#if DC_OWNERS <= 8
        for (uint owner = 0; owner < owners; ++owner) {
            uint own = 0;
            DC_VECTORISE for (uint k = 0; k < count; ++k)
                own += found[k] == owner;
            counts[owner] += own;
        }
#else
        for (uint k = 0; k < count; ++k)
            ++counts[found[k]];
#endif
    }
    for (uint owner = 0; owner < DC_OWNERS; ++owner) {
        if (owner < owners) {
            DC_ROW(get_group_id(0))[owner] = counts[owner];
            atomic_add(table + owner, counts[owner]);
        }
    }
}

DC_KERNEL(dc_route_move, 1)(DC_ROUTE_PARAMETERS)
{
    DC_BEGIN;
    uint places[DC_OWNERS];
    for (uint owner = 0, place = 0; owner < owners; place += table[owner++])
        places[owner] = place;
    for (uint earlier = 0; earlier < get_group_id(0); ++earlier)
        for (uint owner = 0; owner < owners; ++owner)
            places[owner] += DC_ROW(earlier)[owner];
    DC_EACH_BLOCK {
        // No processor can predict a mask, so the elements that move are listed without a branch.
        uint moving[DC_BLOCK];
        uint listed = DC_MASKED ? 0 : count;
        for (uint k = 0; DC_MASKED && k < count; ++k) {
            moving[listed] = k;
            listed += found[k] != owners - 1;
            dc_move(e, first + k, DC_KEY(first + k), 0, true);
        }
        for (uint n = 0; n < listed; ++n) {
            const uint k = DC_MASKED ? moving[n] : n;
            dc_move(e, first + k, DC_KEY(first + k), places[found[k]]++, false);
        }
    }
}
)CL";

inline constexpr const char *route_gpu = R"CL(
#define DC_TILE (DC_GROUP * DC_ITEMS)
#define DC_EACH_OWNER for (uint owner = get_local_id(0); owner < owners; owner += DC_GROUP)
// A work-item has one counter for each owner. The padding keeps the owners in different banks.
#define DC_COUNTER(owner, id) counters[(owner) * (DC_GROUP + 1) + (id)]

DC_KERNEL(dc_route_count, DC_GROUP)(DC_ROUTE_PARAMETERS)
{
    DC_BEGIN;
    __local uint counters[DC_OWNERS * (DC_GROUP + 1)];
    const uint id = get_local_id(0);
    const uint begin = get_group_id(0) * chunk;
    const uint end = min(begin + chunk, size);
    for (uint owner = 0; owner < owners; ++owner)
        DC_COUNTER(owner, id) = 0;
    for (uint first = begin + id; first < end; first += DC_TILE) {
        uint found[DC_ITEMS];
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            found[k] = dc_load_owner(e, min(first + k * DC_GROUP, end - 1));
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            DC_COUNTER(found[k], id) += first + k * DC_GROUP < end;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    DC_EACH_OWNER {
        uint count = 0;
        for (uint other = 0; other < DC_GROUP; ++other)
            count += DC_COUNTER(owner, other);
        DC_ROW(get_group_id(0))[owner] = count;
        atomic_add(table + owner, count);
    }
}

// Loads and stores are coalesced. In between, each work-item ranks a stretch of consecutive
// elements, which keeps their order.
DC_KERNEL(dc_route_move, DC_GROUP)(DC_ROUTE_PARAMETERS)
{
    DC_BEGIN;
    __local uint counters[DC_OWNERS * (DC_GROUP + 1)];
    __local uint places[DC_OWNERS];
    // An element's owner times DC_ITEMS, and then also its rank among those of its stretch.
    __local uint marks[DC_TILE + DC_GROUP];
#define DC_MARK(i) marks[(i) + (i) / DC_ITEMS]
    const uint id = get_local_id(0);
    const uint end = min((uint)(get_group_id(0) + 1) * chunk, size);

    DC_EACH_OWNER {
        uint place = 0;
        for (uint before = 0; before < owner; ++before)
            place += table[before];
        places[owner] = place;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint cell = id; cell < get_group_id(0) * owners; cell += DC_GROUP)
        atomic_add(places + cell % owners, DC_ROW(0)[cell]);

    for (uint begin = get_group_id(0) * chunk; begin < end; begin += DC_TILE) {
        // An owner comes from its key, so one load serves both if the keys are small enough to hold.
        enum { holds_keys = sizeof(dc_key) <= 8 };
        DC_KEPT dc_key key[holds_keys ? DC_ITEMS : 1];
        DC_UNROLL for (uint k = 0; holds_keys && k < DC_ITEMS; ++k)
            key[k] = DC_KEY(min(begin + k * DC_GROUP + id, end - 1));
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k)
            DC_MARK(k * DC_GROUP + id) = DC_ITEMS * dc_load_owner(e, min(begin + k * DC_GROUP + id, end - 1));
        for (uint owner = 0; owner < owners; ++owner)
            DC_COUNTER(owner, id) = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        // Past the end, the last element repeats. Its copies come after all others.
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            const uint mark = DC_MARK(id * DC_ITEMS + k);
            DC_MARK(id * DC_ITEMS + k) = mark + DC_COUNTER(mark / DC_ITEMS, id)++;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        DC_EACH_OWNER {
            uint place = places[owner];
            for (uint other = 0; other < DC_GROUP; ++other) {
                const uint count = DC_COUNTER(owner, other);
                DC_COUNTER(owner, other) = place;
                place += count;
            }
            places[owner] = place;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        DC_UNROLL for (uint k = 0; k < DC_ITEMS; ++k) {
            const uint i = k * DC_GROUP + id;
            const uint owner = DC_MARK(i) / DC_ITEMS;
            if (begin + i >= end)
                continue;
            if (!holds_keys)
                key[0] = DC_KEY(begin + i);
            dc_move(e, begin + i, key[holds_keys ? k : 0],
                    DC_COUNTER(owner, i / DC_ITEMS) + DC_MARK(i) % DC_ITEMS, owner == owners - 1);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
)CL";

/// Undoes the partition for the answers.
inline constexpr const char *route_back = R"CL(
DC_KERNEL(dc_route_back, DC_GROUP)(ulong size, ulong tile, DC_PARAMETERS)
{
    DC_BEGIN;
    const ulong begin = get_group_id(0) * tile;
    const ulong end = min(begin + tile, size);
#if DC_GPU
    // A work-item has the loads of its elements in flight together.
    enum { at_once = sizeof(dc_answer) <= 16 ? 4 : 1 };
    for (ulong i = begin + get_local_id(0); i < end; i += at_once * DC_GROUP) {
        uint place[at_once];
        dc_answer answer[at_once];
        DC_UNROLL for (uint k = 0; k < at_once; ++k)
            place[k] = i + k * DC_GROUP < end ? dc_load_place(e, i + k * DC_GROUP) : UINT_MAX;
        DC_UNROLL for (uint k = 0; k < at_once; ++k)
            if (place[k] != UINT_MAX)
                answer[k] = dc_load_answer(e, place[k]);
        DC_UNROLL for (uint k = 0; k < at_once; ++k)
            if (place[k] != UINT_MAX)
                dc_store_result(e, i + k * DC_GROUP, answer[k]);
    }
#else
    // As in `route_cpu`, the elements that have moved are listed first.
    for (ulong first = begin; first < end; first += 256) {
        uint moved[256];
        uint listed = 0;
        for (uint k = 0; k < min(end - first, 256ul); ++k) {
            moved[listed] = k;
            listed += dc_load_place(e, first + k) != UINT_MAX;
        }
        for (uint n = 0; n < listed; ++n)
            dc_store_result(e, first + moved[n], dc_load_answer(e, dc_load_place(e, first + moved[n])));
    }
#endif
}
)CL";

} // namespace boost::compute::distributed::detail::kernels

#endif
