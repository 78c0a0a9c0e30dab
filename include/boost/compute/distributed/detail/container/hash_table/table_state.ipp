// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_HASH_TABLE_TABLE_STATE_IPP

#include <boost/compute/distributed/detail/container/hash_table/table_state.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/visit/visit.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
table_state::table_state(call &work, const type &entry, bool is_map, const key_functions &functions,
                         index capacity)
    : table_shards(work, entry, is_map, functions, capacity)
{
    if (!has_one_owner()) {
        bytes starts;
        for (const piece &each : m_hashes) {
            starts += to_bytes(cl_uint(each.begin));
        }
        m_starts = replicate(work, host_copy(work, type_of<cl_uint>(), starts), lifetime::vector);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index table_state::insert(call &work, const operand &keys, const operand *values,
                          const reduction &how)
{
    work.expect(keys.size);
    const operand safe_keys = as(work, m_format.key(), keys);
    const operand safe_values = values != nullptr ? as(work, m_format.value(), *values)
                                                  : constant(cl_uchar(0)).slice(0, keys.size);
    const guard held = lock(work);
    will_change(work);
    const std::vector<header> headers = settled(work);
    return keys.size != 0 ? insert_batch(work, send(work, safe_keys, safe_values), how, headers)
                          : 0;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index table_state::erase(call &work, const operand &keys)
{
    work.expect(keys.size);
    const operand safe = as(work, m_format.key(), keys);
    const guard held = lock(work);
    will_change(work);
    const std::vector<header> headers = settled(work);
    if (keys.size == 0) {
        return 0;
    }
    rehash(work, headers, std::vector<index>(headers.size()), true);
    const boost::optional<router> sent = send_keys(work, safe, 0);
    visit(
        work, counts(step("dc_table_remove(%, $0, false)", m_shards), {sent ? sent->keys() : safe}),
        step("dc_table_removed(%, $0)", m_shards), sent ? sent->shares() : all_on_owner(keys.size));
    return entries(headers) - entries(read_headers(work, m_shards));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void table_state::look_up(call &work, const operand &keys, const bytes *if_missing,
                          destination &out)
{
    work.expect(keys.size);
    operand safe = as(work, m_format.key(), keys);
    const guard held = lock(work);
    settled(work);
    out.recycle_unless_in({&safe});
    out.open_like(work, {&safe}, keys.size);
    if (keys.size == 0) {
        return;
    }
    const type &answer = if_missing != nullptr ? m_format.value() : type_of<bool>();
    const auto answers = [&](const operand &asked) {
        return if_missing != nullptr
                   ? applied(answer, step("dc_table_value_or(%, $0, $1)", m_shards, false),
                             {asked, constant(answer, *if_missing)})
                   : applied(answer, step("dc_table_has(%, $0)", m_shards, false), {asked});
    };
    if (const boost::optional<router> sent = send_keys(work, safe, answer.size)) {
        const operand found = allocated(work, answer, sent->shares());
        map_shares(work, answers(sent->keys()), found, sent->shares());
        sent->answer(found, out.data);
        return;
    }
    if (find_overlap(safe, out.data, keys.size) == overlap::shifted) {
        safe = materialise(work, safe);
    }
    map_shares(work, answers(safe), out.data, all_on_owner(keys.size), overlap::in_step);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void table_state::redistribute(call &work, const reduction &how)
{
    const guard held = lock(work);
    const std::vector<header> headers = read_headers(work, m_shards);
    if (!has_strays(headers)) {
        return;
    }
    will_change(work);
    const operand all = copy_entries(work, headers, lifetime::call);
    const auto part = [&](const type &of, const char *text) {
        return applied(of, from_expression(text), {all});
    };
    const batch sent = all.size == 0 ? batch()
                       : m_is_map    ? send(work, part(m_format.key(), "$0.first"),
                                            part(m_format.value(), "$0.second"))
                                     : send(work, all, constant(cl_uchar(0)).slice(0, all.size));
    std::vector<shard> old =
        std::exchange(m_shards, new_shards(work, fair_rooms(work, capacity())));
    try {
        if (all.size != 0) {
            insert_batch(work, sent, how, read_headers(work, m_shards));
        }
    } catch (...) {
        m_shards = std::move(old);
        throw;
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand table_state::as(call &work, const type &element, const operand &given)
{
    return converted(element, without_effects(work, given));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool table_state::has_one_owner() const
{
    return std::any_of(m_hashes.begin(), m_hashes.end(),
                       [](const piece &each) { return each.size == hash_ranges; });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout table_state::all_on_owner(index size) const
{
    layout shares;
    for (const piece &each : m_hashes) {
        shares.push_back({each.begin != 0 ? size : 0, each.size != 0 ? size : 0, each.queue_index});
    }
    return shares;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
router table_state::route(call &work, const operand &keys, const operand *values,
                          index answer_size) const
{
    callable owner = step("dc_table_owner(%, $0, ", m_shards, false);
    const std::string starts = owner.add(m_starts);
    const std::string device_queues = owner.add_value(cl_uint(m_shards.size()));
    owner.expression += starts + ", " + device_queues + ")";
    std::vector<std::size_t> homes(m_shards.size());
    std::iota(homes.begin(), homes.end(), 0);
    const operand &second = values != nullptr ? *values : keys;
    const index widest = std::max<index>({keys.element->size, second.element->size, answer_size});
    return {work,
            routed_pieces(work, {&keys, &second}, widest),
            &keys,
            values,
            counts(std::move(owner), {keys}),
            homes};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
boost::optional<router> table_state::send_keys(call &work, const operand &keys,
                                               index answer_size) const
{
    if (has_one_owner()) {
        return boost::none;
    }
    return route(work, keys, nullptr, answer_size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
table_state::batch table_state::send(call &work, const operand &keys, const operand &values) const
{
    if (has_one_owner()) {
        return {keys, values, all_on_owner(keys.size)};
    }
    const router sent = route(work, keys, m_is_map ? &values : nullptr, 0);
    return {sent.keys(), m_is_map ? sent.values() : values, sent.shares()};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<shard> table_state::scratch_shards(call &work, const layout &shares,
                                               index allowed) const
{
    std::vector<index> rooms;
    for (const piece &each : shares) {
        rooms.push_back(std::min({each.size, allowed + 1, m_format.most(work, each.queue_index)}));
    }
    return new_shards(work, rooms, lifetime::call);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> table_state::scratch_counts(call &work, const std::vector<shard> &scratch,
                                               const layout &shares, index allowed) const
{
    const std::vector<header> headers = read_headers(work, scratch);
    if (entries(headers) > allowed) {
        refuse_overflow(work, "the keys");
    }
    std::vector<index> found;
    for (const piece &each : shares) {
        found.push_back(headers[each.queue_index][word::count]);
        // A shard that filled up may have turned keys away.
        if (found.back() >= headers[each.queue_index][word::limit]) {
            check_shard(work, each.queue_index, each.size, found.back());
        }
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool table_state::surely_fits(const batch &sent, const std::vector<header> &headers) const
{
    return entries(headers) + sent.keys.size <= capacity() &&
           std::all_of(sent.shares.begin(), sent.shares.end(), [&](const piece &each) {
               return headers[each.queue_index][word::count] + each.size <=
                      headers[each.queue_index][word::limit];
           });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void table_state::make_room(call &work, const std::vector<header> &headers,
                            const std::vector<index> &fresh)
{
    index total = entries(headers);
    std::vector<index> rooms(fresh.size());
    for (std::size_t i = 0; i < fresh.size(); ++i) {
        const index needed = headers[i][word::count] + fresh[i];
        const index room = headers[i][word::limit];
        total += fresh[i];
        if (fresh[i] != 0 && total > capacity()) {
            refuse_overflow(work, "the keys");
        }
        if (fresh[i] != 0 && needed > room) {
            const index most = m_format.most(work, i);
            check_shard(work, i, needed, most);
            rooms[i] = std::max(needed, std::min({room + room / 2, capacity(), most}));
        }
    }
    rehash(work, headers, rooms, true);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index table_state::insert_batch(call &work, const batch &sent, const reduction &how,
                                const std::vector<header> &headers)
{
    const index size = entries(headers);
    const bool adds = how.is_sum && m_format.adds();
    if (how.combine != nullptr && !adds) {
        reduce(work, sent, how, headers);
    } else {
        std::vector<index> fresh(headers.size());
        if (!surely_fits(sent, headers)) {
            // Counts the new keys first, so that a batch goes in whole or not at all.
            const index allowed = capacity() - std::min(size, capacity());
            const std::vector<shard> seen = scratch_shards(work, sent.shares, allowed);
            const callable note = step("dc_table_has(%, $0) || dc_table_number(^, $0, $1) == 0",
                                       m_shards, true, seen);
            visit(work, counts(note, {sent.keys, sent.values}), from_expression("0"), sent.shares);
            fresh = scratch_counts(work, seen, sent.shares, allowed);
        }
        make_room(work, headers, fresh);
        const char *const put =
            adds ? "dc_table_insert_or_add(%, $0, $1)" : "dc_table_insert(%, $0, $1)";
        visit(work, counts(step(put, m_shards), {sent.keys, sent.values}),
              step("dc_table_added(%, $0)", m_shards), sent.shares);
    }
    const std::vector<header> after = read_headers(work, m_shards);
    check_none_lost(work, after);
    return entries(after) - size;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void table_state::reduce(call &work, const batch &sent, const reduction &how,
                         const std::vector<header> &headers)
{
    const type &value = m_format.value();
    const index allowed = std::max(capacity(), entries(headers));
    const std::vector<shard> seen = scratch_shards(work, sent.shares, allowed);
    operand numbers = allocated(work, type_of<index>(), sent.shares);
    operand totals = allocated(work, value, sent.shares);
    map(work, sent.values, totals);
    map_shares(
        work,
        applied(type_of<index>(), step("dc_table_number(%, $0, $1)", seen), {sent.keys, totals}),
        numbers, sent.shares);
    layout shares;
    for (const index count : scratch_counts(work, seen, sent.shares, allowed)) {
        append_piece(shares, count, shares.size());
    }
    how.combine(work, numbers, totals, how.op);

    const operand keys =
        applied(m_format.key(), step("dc_table_key(%, (uint)$0)", seen, false), {numbers});
    std::vector<index> fresh;
    for (const header &each : count_per_shard(
             work, counts(step("!dc_table_has(%, $0)", m_shards, false), {keys}), shares, false)) {
        fresh.push_back(each[word::counter]);
    }
    make_room(work, headers, fresh);

    // The operator sees only keys that were there.
    callable settle = how.op;
    settle.expression = "$2 ? (" + how.op.expression + ") : $1";
    const operand old =
        applied(value, step("dc_table_value_or(%, $0, $1)", m_shards), {keys, totals});
    const operand known = counts(step("dc_table_has(%, $0)", m_shards), {keys});
    visit(work,
          counts(step("dc_table_insert_or_assign(%, $0, $1)", m_shards),
                 {keys, applied(value, std::move(settle), {old, totals, known})}),
          step("dc_table_added(%, $0)", m_shards), shares);
}

} // namespace boost::compute::distributed::detail

#endif
