// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_TABLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_TABLE_HPP

#include <boost/compute/distributed/detail/driver/route.hpp>
#include <boost/compute/distributed/detail/driver/table_format.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// A hash table with one shard a lane. Each lane owns a range of hashes, and its shard grows if
/// more than its share of the keys fall there.
class table_state : public container_state
{
public:
    /// Keys and values on their owners' lanes.
    struct batch
    {
        operand keys;
        operand values;
        /// One a lane.
        layout shares;
    };

    /// Folds the values of equal numbers, in their order. Both operands are its to change, and
    /// become the distinct numbers in ascending order, and their folds.
    using combiner = void (*)(call &, operand &numbers, operand &values, const callable &op);

    /// What becomes of the values of one key. Without `combine`, one of them stays.
    struct reduction
    {
        combiner combine = nullptr;
        callable op;
        /// Whether `op` adds integers, which gives the same in any order.
        bool is_sum = false;
    };

    /// `entry` is the key's type for a set, and a pair for a map.
    table_state(call &work, const type &entry, bool is_map, const key_functions &functions,
                index capacity)
        : m_entry(entry), m_is_map(is_map), m_format(work, is_map ? *entry.parts[0] : entry,
                                                     is_map ? entry.parts[1] : nullptr, functions),
          m_hashes(divide(work, hash_ranges))
    {
        m_capacity = capacity;
        make_handles("table", m_format.settings(), m_format.texts(), m_format.types());
        m_shards = new_shards(work, fair_rooms(work, capacity));
        if (!sole_owner()) {
            bytes starts;
            for (const piece &each : m_hashes) {
                starts += to_bytes(cl_uint(each.begin));
            }
            m_starts =
                replicate(work, host_copy(work, type_of<cl_uint>(), starts), lifetime::vector);
        }
    }

    index size(call &work)
    {
        const guard held = lock(work);
        return entries(settled(work));
    }

    double load_factor(call &work)
    {
        const guard held = lock(work);
        const std::vector<header> headers = settled(work);
        index slots = 0;
        for (const header &each : headers) {
            slots += each[word::slots];
        }
        return static_cast<double>(entries(headers)) / static_cast<double>(slots);
    }

    void clear(call &work)
    {
        const guard held = lock(work);
        const std::vector<header> headers = read_headers(work, m_shards);
        zero_bodies(work, m_shards);
        for (std::size_t i = 0; i < m_shards.size(); ++i) {
            start_header(work, m_shards[i], headers[i][word::limit]);
        }
        work.wait();
    }

    void reserve(call &work, index wanted)
    {
        const guard held = lock(work);
        if (wanted > capacity()) {
            rehash(work, read_headers(work, m_shards), fair_rooms(work, wanted), false);
            m_capacity = wanted;
        }
    }

    /// `values` is null for a set. Returns the number of new keys.
    index insert(call &work, const operand &keys, const operand *values, const reduction &how)
    {
        const operand safe_keys = as(work, m_format.key(), keys);
        const operand safe_values = values != nullptr ? as(work, m_format.value(), *values)
                                                      : constant(cl_uchar(0)).slice(0, keys.size);
        const guard held = lock(work);
        const std::vector<header> headers = settled(work);
        return keys.size != 0 ? insert_batch(work, send(work, safe_keys, safe_values), how, headers)
                              : 0;
    }

    /// Returns the number of keys that were there.
    index erase(call &work, const operand &keys)
    {
        const operand safe = as(work, m_format.key(), keys);
        const guard held = lock(work);
        const std::vector<header> headers = settled(work);
        if (keys.size == 0) {
            return 0;
        }
        rehash(work, headers, std::vector<index>(headers.size()), true);
        const boost::optional<router> sent = send_keys(work, safe, 0);
        visit(work,
              counts(step("dc_table_remove(%, $0, false)", m_shards), {sent ? sent->keys() : safe}),
              step("dc_table_removed(%, $0)", m_shards),
              sent ? sent->shares() : all_on_owner(keys.size));
        return entries(headers) - entries(read_headers(work, m_shards));
    }

    /// Writes each key's value, or `if_missing`; without that, whether the key is there.
    void look_up(call &work, const operand &keys, const bytes *if_missing, destination &out)
    {
        operand safe = as(work, m_format.key(), keys);
        const guard held = lock(work);
        settled(work);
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

    /// A copy of the entries, each on its lane.
    operand elements(call &work)
    {
        const guard held = lock(work);
        return copy_entries(work, settled(work), lifetime::vector);
    }

    /// Sends the entries that kernels made to their owners. Changes nothing if it throws.
    void redistribute(call &work, const reduction &how)
    {
        const guard held = lock(work);
        const std::vector<header> headers = read_headers(work, m_shards);
        if (!has_strays(headers)) {
            return;
        }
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

private:
    /// The words of a header; see kernels/table_slots.hpp.
    struct word
    {
        static constexpr std::size_t slots = 0;
        static constexpr std::size_t limit = 1;
        static constexpr std::size_t count = 32;
        static constexpr std::size_t holes = 64;
        static constexpr std::size_t tally = 65;
        static constexpr std::size_t strays = 96;
        static constexpr std::size_t lost = 98;
    };

    static constexpr index hash_ranges = index(1) << 20;

    static index entries(const std::vector<header> &headers)
    {
        index total = 0;
        for (const header &each : headers) {
            total += each[word::count];
        }
        return total;
    }

    static bool has_strays(const std::vector<header> &headers)
    {
        return std::any_of(headers.begin(), headers.end(),
                           [](const header &each) { return each[word::strays] != 0; });
    }

    static operand as(call &work, const type &element, const operand &given)
    {
        return converted(element, without_effects(work, given));
    }

    static operand counts(callable function, std::vector<operand> inputs)
    {
        return applied(type_of<cl_uint>(), std::move(function), std::move(inputs));
    }

    /// A function in which `%` is a handle on `shards`, and `^` one on `others`.
    callable step(const std::string &pattern, const std::vector<shard> &shards,
                  bool writable = true, const std::vector<shard> &others = {}) const
    {
        callable result;
        for (const char sign : pattern) {
            if (sign == '%' || sign == '^') {
                const std::string text = add_handle(
                    result, get_handle(writable),
                    std::make_shared<shard_list>(sign == '%' ? shards : others), writable);
                result.expression += text;
            } else {
                result.expression += sign;
            }
        }
        return result;
    }

    /// The headers of a table whose keys are all with their owners.
    std::vector<header> settled(call &work) const
    {
        std::vector<header> headers = read_headers(work, m_shards);
        if (has_strays(headers)) {
            refuse(work.name(), "kernels have inserted keys that other devices own; call "
                                "redistribute first");
        }
        return headers;
    }

    /// Room for each lane's share of `total` keys, and for six standard deviations more.
    std::vector<index> fair_rooms(const call &work, index total) const
    {
        std::vector<index> rooms;
        for (const piece &each : m_hashes) {
            const index share = scale(total, each.size, hash_ranges);
            const index most = m_format.most(work, each.lane);
            check_shard(work, each.lane, std::max<index>(share, 1), most);
            const auto spare = static_cast<index>(6 * std::sqrt(static_cast<double>(share)));
            rooms.push_back(std::min({share + spare, total, most}));
        }
        return rooms;
    }

    void start_header(call &work, const shard &memory, index room, cl_uint strays = 0) const
    {
        const std::size_t lane = memory.memory().lane;
        header words{cl_uint(table_format::slots(room)), cl_uint(room),
                     cl_uint(m_format.cells(work.at(lane).traits, room)),
                     cl_uint(m_hashes[lane].begin), cl_uint(m_hashes[lane].end())};
        words[word::strays] = strays;
        memory.start_write(work, 0, to_bytes(words) + m_format.constants());
    }

    /// Empty shards, for the lanes whose room is not `unbounded`.
    std::vector<shard> new_shards(call &work, const std::vector<index> &rooms,
                                  lifetime how_long = lifetime::vector) const
    {
        std::vector<shard> made;
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            if (rooms[i] != unbounded) {
                made.emplace_back(work, i, m_format.size_in_bytes(work.at(i).traits, rooms[i]),
                                  how_long);
                start_header(work, made.back(), rooms[i]);
            }
        }
        zero_bodies(work, made);
        return made;
    }

    piece slots_of(const std::vector<header> &headers, std::size_t lane) const
    {
        return {0, m_format.all_slots(headers[lane][word::limit]), lane};
    }

    /// Rebuilds the shards that have less than their room, and with `tidy` those that erasures have
    /// slowed down. Changes nothing if it throws.
    void rehash(call &work, const std::vector<header> &headers, std::vector<index> rooms, bool tidy)
    {
        layout old_slots;
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            const header &now = headers[i];
            if (rooms[i] <= now[word::limit] &&
                !(tidy && now[word::holes] > now[word::slots] / 4)) {
                rooms[i] = unbounded;
                continue;
            }
            rooms[i] = std::max<index>(rooms[i], now[word::limit]);
            if (now[word::count] != 0) {
                old_slots.push_back(slots_of(headers, i));
            }
        }
        if (std::all_of(rooms.begin(), rooms.end(), [](index each) { return each == unbounded; })) {
            return;
        }
        const std::vector<shard> made = new_shards(work, rooms);
        for (const shard &each : made) {
            const std::size_t lane = each.memory().lane;
            start_header(work, each, rooms[lane], headers[lane][word::strays]);
        }
        visit(work, counts(step("dc_table_move(%, ^, $0)", made, true, m_shards), {positions()}),
              step("dc_table_added(%, $0)", made), old_slots);
        check_none_lost(work, read_headers(work, made));
        for (const shard &each : made) {
            replace(work, each);
        }
    }

    static void check_none_lost(const call &work, const std::vector<header> &headers)
    {
        for (const header &each : headers) {
            if (each[word::lost] != 0) {
                refuse<std::runtime_error>(work.name(),
                                           "a key found no slot: the device runs more "
                                           "work-items at once than its size suggests");
            }
        }
    }

    /// Adds up `each` over `shares`, lane by lane.
    std::vector<header> tally(call &work, const operand &each, const layout &shares,
                              bool writable) const
    {
        restart_tallies(work);
        visit(work, each, step("dc_table_tally(%, $0)", m_shards, writable), shares);
        return read_headers(work, m_shards);
    }

    void restart_tallies(call &work) const
    {
        for (const shard &each : m_shards) {
            each.start_write(work, word::tally, to_bytes(cl_uint(0)));
        }
    }

    operand copy_entries(call &work, const std::vector<header> &headers, lifetime how_long) const
    {
        layout shares;
        std::vector<task> tasks;
        for (std::size_t i = 0; i < headers.size(); ++i) {
            shares.push_back({i != 0 ? shares.back().end() : 0, headers[i][word::count], i});
            if (shares.back().size != 0) {
                tasks.push_back({slots_of(headers, i), shares.back()});
            }
        }
        operand result = allocated(work, m_entry, shares, how_long);
        const std::string key = "dc_table_key(%, $0)";
        const std::string pair = "(" + m_entry.name + "){" + key + ", dc_table_value(%, $0)}";
        restart_tallies(work);
        sift(work, applied(m_entry, step(m_is_map ? pair : key, m_shards, false), {positions()}),
             counts(step("dc_table_holds(%, $0)", m_shards, false), {positions()}),
             step("dc_table_tally(%, $0)", m_shards, false), result, tasks);
        work.wait();
        return result;
    }

    /// The lane that owns all hashes, if one does. Keys then need no sorting out.
    boost::optional<std::size_t> sole_owner() const
    {
        for (const piece &each : m_hashes) {
            if (each.size == hash_ranges) {
                return each.lane;
            }
        }
        return boost::none;
    }

    layout all_on_owner(index size) const
    {
        layout shares;
        for (const piece &each : m_hashes) {
            shares.push_back({each.begin != 0 ? size : 0, each.size != 0 ? size : 0, each.lane});
        }
        return shares;
    }

    operand owners(const operand &keys) const
    {
        callable owner = step("dc_table_owner(%, $0, ", m_shards, false);
        const std::string starts = owner.add(m_starts);
        const std::string lanes = owner.add_value(cl_uint(m_shards.size()));
        owner.expression += starts + ", " + lanes + ")";
        return counts(std::move(owner), {keys});
    }

    boost::optional<router> send_keys(call &work, const operand &keys, index answer_size) const
    {
        if (sole_owner()) {
            return boost::none;
        }
        return router(work, keys, nullptr, owners(keys), answer_size);
    }

    batch send(call &work, const operand &keys, const operand &values) const
    {
        if (sole_owner()) {
            return {keys, values, all_on_owner(keys.size)};
        }
        const router sent(work, keys, m_is_map ? &values : nullptr, owners(keys), 0);
        return {sent.keys(), m_is_map ? sent.values() : values, sent.shares()};
    }

    /// Scratch shards with room for each lane's keys, but for no more than one past `allowed`.
    std::vector<shard> scratch_shards(call &work, const layout &shares, index allowed) const
    {
        std::vector<index> rooms;
        for (const piece &each : shares) {
            rooms.push_back(std::min({each.size, allowed + 1, m_format.most(work, each.lane)}));
        }
        return new_shards(work, rooms, lifetime::call);
    }

    /// The keys that each scratch shard took. Throws if they are more than `allowed`.
    std::vector<index> scratch_counts(call &work, const std::vector<shard> &scratch,
                                      const layout &shares, index allowed) const
    {
        const std::vector<header> headers = read_headers(work, scratch);
        if (entries(headers) > allowed) {
            refuse_overflow(work, "the keys");
        }
        std::vector<index> found;
        for (const piece &each : shares) {
            found.push_back(headers[each.lane][word::count]);
            // A shard that filled up may have turned keys away.
            if (found.back() >= headers[each.lane][word::limit]) {
                check_shard(work, each.lane, each.size, found.back());
            }
        }
        return found;
    }

    /// Whether all keys would fit as things are, even if each were new.
    bool surely_fits(const batch &sent, const std::vector<header> &headers) const
    {
        return entries(headers) + sent.keys.size <= capacity() &&
               std::all_of(sent.shares.begin(), sent.shares.end(), [&](const piece &each) {
                   return headers[each.lane][word::count] + each.size <=
                          headers[each.lane][word::limit];
               });
    }

    /// Throws unless each lane can take `fresh` more keys, and rebuilds the shards that need it.
    void make_room(call &work, const std::vector<header> &headers, const std::vector<index> &fresh)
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

    index insert_batch(call &work, const batch &sent, const reduction &how,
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
                visit(work, counts(note, {sent.keys, sent.values}), from_expression("0"),
                      sent.shares);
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

    /// Numbers the keys in a scratch table, and folds each one's values, so that one work-item has
    /// all of a key: no lock is needed, and the operands keep their order.
    void reduce(call &work, const batch &sent, const reduction &how,
                const std::vector<header> &headers)
    {
        const type &value = m_format.value();
        const index allowed = std::max(capacity(), entries(headers));
        const std::vector<shard> seen = scratch_shards(work, sent.shares, allowed);
        operand numbers = allocated(work, type_of<index>(), sent.shares);
        operand totals = allocated(work, value, sent.shares);
        map(work, sent.values, totals);
        map_shares(work,
                   applied(type_of<index>(), step("dc_table_number(%, $0, $1)", seen),
                           {sent.keys, totals}),
                   numbers, sent.shares);
        layout shares;
        for (const index count : scratch_counts(work, seen, sent.shares, allowed)) {
            shares.push_back({shares.empty() ? 0 : shares.back().end(), count, shares.size()});
        }
        how.combine(work, numbers, totals, how.op);

        const operand keys =
            applied(m_format.key(), step("dc_table_key(%, (uint)$0)", seen, false), {numbers});
        std::vector<index> fresh;
        for (const header &each :
             tally(work, counts(step("!dc_table_has(%, $0)", m_shards, false), {keys}), shares,
                   false)) {
            fresh.push_back(each[word::tally]);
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

    bool check(call &work) override
    {
        const std::vector<header> headers = read_headers(work, m_shards);
        layout slots;
        for (std::size_t i = 0; i < headers.size(); ++i) {
            slots.push_back(slots_of(headers, i));
        }
        const std::vector<header> found =
            tally(work, counts(step("dc_table_check(%, $0)", m_shards, false), {positions()}),
                  slots, false);
        return std::all_of(found.begin(), found.end(), [](const header &each) {
            return each[word::tally] == each[word::count] && each[word::lost] == 0;
        });
    }

    void before_kernel(call &work, bool writable) override
    {
        if (writable) {
            m_before_kernel = read_headers(work, m_shards);
        }
    }

    /// A kernel may meet all keys on one device.
    void before_kernel_on(call &work, std::size_t lane, bool writable) override
    {
        if (!writable) {
            return;
        }
        std::vector<header> headers(m_shards.size());
        std::vector<index> rooms(m_shards.size());
        headers[lane] = m_before_kernel[lane];
        rooms[lane] = std::min(capacity(), m_format.most(work, lane));
        rehash(work, headers, rooms, true);
        m_before_kernel[lane][word::limit] =
            std::max(headers[lane][word::limit], cl_uint(rooms[lane]));
        m_before_kernel[lane][word::holes] = 0;
    }

    void release() override { m_starts = {}; }

    const type &m_entry;
    bool m_is_map;
    table_format m_format;
    /// The top bits of the hashes that each lane owns, and their starts as a table for kernels.
    layout m_hashes;
    callable::capture m_starts;
    std::vector<header> m_before_kernel;
};

} // namespace boost::compute::distributed::detail

#endif
