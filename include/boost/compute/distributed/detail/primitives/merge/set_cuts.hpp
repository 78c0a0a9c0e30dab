// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SET_CUTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SET_CUTS_HPP

#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/search/search.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

// Cuts a set operation wherever a piece of either input ends. Each slice then has one piece of each
// input, and only the shorter of the two has to move.

namespace boost::compute::distributed::detail {

/// A part of each input, which can be combined without the rest.
struct set_slice
{
    std::array<operand, 2> inputs;
    std::size_t queue_index;
};

/// How many elements of each input come before a cut. The n-th of some equivalent elements on the
/// left stays with the n-th on the right.
using set_cut = std::array<index, 2>;

/// The cut before the element at each of the `places` of each input, from one search.
inline std::array<std::vector<set_cut>, 2>
cuts_before(call &work, const std::array<operand, 2> &inputs,
            const std::array<std::vector<index>, 2> &places, const callable &before)
{
    bytes keys = read_elements(work, inputs[0], places[0]);
    keys += read_elements(work, inputs[1], places[1]);
    const type &key = *inputs[0].element;
    const index count = keys.size() / key.size;

    // Each key is a needle twice, for its lower bound and for its upper one.
    const type &needle = kernel_tuple_of({&key, &type_of<index>()});
    const std::string sought = "$1." + needle.members[0];
    callable is_left = before;
    is_left.expression = "($1." + needle.members[1] + " < " + is_left.add_value(count) + " ? " +
                         before.on("$0", sought) + " : !" + before.on(sought, "$0") + ")";
    const std::vector<index> found =
        searcher(work, is_left, bound::lower)
            .find_few({inputs[0], inputs[1]},
                      zipped(needle, {host_copy(work, key, keys + keys), positions()}));
    std::array<std::vector<set_cut>, 2> cuts;
    index k = 0;
    for (const std::size_t side : {0, 1}) {
        const index *const own = &found[2 * count * side];
        const index *const other = &found[2 * count * (1 - side)];
        for (const index place : places[side]) {
            set_cut &cut = cuts[side].emplace_back(set_cut{place, place});
            cut[1 - side] = std::min(other[k] + place - std::min(own[k], place), other[count + k]);
            ++k;
        }
    }
    return cuts;
}

/// The pieces of each input, so short that the results of any two fit one buffer.
inline std::array<layout, 2> set_pieces(const call &work, const std::array<operand, 2> &inputs,
                                        index result_size)
{
    const index widest = std::max({result_size, inputs[0].widest(), inputs[1].widest()});
    index most = unbounded;
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        most = std::min(most, work.device(i).largest_allocation / widest);
    }
    const index longest = inputs[0].size + inputs[1].size <= most ? most : most / 2;
    std::array<layout, 2> pieces;
    for (const std::size_t side : {0, 1}) {
        for (const piece &each : whole_pieces(work, inputs[side])) {
            append_split(pieces[side], each, longest);
        }
    }
    return pieces;
}

/// The slices in their order, of which none is empty. Results have at most `result_size` bytes in a
/// buffer.
inline std::vector<set_slice> cut_sets(call &work, const std::array<operand, 2> &inputs,
                                       const callable &before, index result_size)
{
    std::vector<set_slice> slices;
    set_cut from{};
    const auto add = [&](const set_cut &to, std::size_t queue_index) {
        if (to != from) {
            slices.push_back({{inputs[0].slice(from[0], to[0] - from[0]),
                               inputs[1].slice(from[1], to[1] - from[1])},
                              queue_index});
        }
        from = to;
    };
    const std::array<layout, 2> pieces = set_pieces(work, inputs, result_size);
    if (pieces[0].empty() || pieces[1].empty()) {
        const std::size_t side = pieces[0].empty() ? 1 : 0;
        for (const piece &each : pieces[side]) {
            add(side == 0 ? set_cut{each.end(), 0} : set_cut{0, each.end()}, each.queue_index);
        }
        return slices;
    }
    const auto is_apart = [&](const piece &a, const piece &b) {
        return !work.at(a.queue_index).is_sibling_of(work.at(b.queue_index));
    };
    const set_cut last{inputs[0].size, inputs[1].size};
    if (pieces[0].size() + pieces[1].size() == 2 && !is_apart(pieces[0][0], pieces[1][0])) {
        add(last, pieces[0][0].queue_index);
        return slices;
    }

    // Cut 2i is in the middle of piece i, and the next is at its end.
    std::array<std::vector<index>, 2> places;
    for (const std::size_t side : {0, 1}) {
        for (const piece &each : pieces[side]) {
            places[side].insert(places[side].end(), {each.begin + each.size / 2, each.end()});
        }
        places[side].pop_back();
    }
    std::array<std::vector<set_cut>, 2> cuts = cuts_before(work, inputs, places, before);
    cuts[0].push_back(last);
    cuts[1].push_back(last);
    for (std::array<std::size_t, 2> at{}; from != last;) {
        const std::array<piece, 2> now{pieces[0][at[0]], pieces[1][at[1]]};
        // The limits matter for inputs that are not sorted.
        const auto within = [&](const set_cut &cut, const set_cut &limit) {
            return set_cut{std::clamp(cut[0], from[0], limit[0]),
                           std::clamp(cut[1], from[1], limit[1])};
        };
        const bool left_ends =
            now[1].end() == last[1] ||
            (now[0].end() != last[0] && cuts[0][2 * at[0] + 1][1] <= now[1].end());
        const std::size_t ending = left_ends ? 0 : 1;
        const set_cut to = within(cuts[ending][2 * at[ending] + 1], {now[0].end(), now[1].end()});
        const std::size_t longer = to[0] - from[0] >= to[1] - from[1] ? 0 : 1;
        if (is_apart(now[0], now[1]) &&
            to[longer] - from[longer] < 2 * (to[1 - longer] - from[1 - longer])) {
            // About as much has to move if both devices take a share.
            add(within(cuts[longer][2 * at[longer]], to),
                std::min(now[0].queue_index, now[1].queue_index));
            add(to, std::max(now[0].queue_index, now[1].queue_index));
        } else {
            add(to, now[longer].queue_index);
        }
        ++at[ending];
    }
    return slices;
}

} // namespace boost::compute::distributed::detail

#endif
