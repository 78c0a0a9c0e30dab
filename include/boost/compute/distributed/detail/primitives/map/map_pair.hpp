// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_PAIR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_PAIR_HPP

#include <boost/compute/distributed/detail/range/alignment.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace boost::compute::distributed::detail {

// A short map costs little more than its launch, so a graph gives two in a row one kernel.

/// A map that a graph may pair with the one before or after it.
class pairable_map
{
public:
    /// `to` has the size of `from`, and does not overlap it at another position.
    static boost::optional<pairable_map> make(const call &work, const operand &from,
                                              const operand &to)
    {
        if (from.size > most_elements || from.is_stored() || !to.is_stored() || to.is_on_host() ||
            !is_plain(from) || !is_plain(to) || count_arguments(from) > most_arguments) {
            return boost::none;
        }
        const operand_list both{&to, &from};
        layout pieces = align(work, both, from.size);
        const auto is_staged = [&](const piece &each) {
            return staged_element_size(work, both, each) != 0;
        };
        const auto is_shared = [](const segment &each) { return each.part_of.has_value(); };
        if (std::any_of(pieces.begin(), pieces.end(), is_staged) ||
            std::any_of(to.data->segments.begin(), to.data->segments.end(), is_shared)) {
            return boost::none;
        }
        return pairable_map{from, to, std::move(pieces)};
    }

    /// Whether one kernel can do this and then `next`. At each position, it loads for both before
    /// it stores for either.
    bool pairs_with(const pairable_map &next) const
    {
        const auto same = [](const piece &a, const piece &b) {
            return a.size == b.size && a.queue_index == b.queue_index;
        };
        return std::equal(pieces.begin(), pieces.end(), next.pieces.begin(), next.pieces.end(),
                          same) &&
               find_overlap(next.from, to, to.size) == overlap::none &&
               find_overlap(next.to, to, to.size) == overlap::none &&
               find_overlap(from, next.to, to.size) != overlap::shifted &&
               !captures(next.from, *to.data) && !captures(from, *next.to.data);
    }

    operand from;
    operand to;
    layout pieces;

private:
    static constexpr index most_elements = index(1) << 18;
    /// Twice as many, of 16 bytes each, are within the 1,024 bytes that any device allows.
    static constexpr std::size_t most_arguments = 24;

    /// Whether it has only numbers and expressions, since the sources of two calls may use one name
    /// for different things. It may capture only values, and memory of the library's that it reads.
    static bool is_plain(const operand &node)
    {
        const auto is_known = [](const callable::capture &each) {
            return each.element->is_scalar() && !each.writable && !each.shards &&
                   std::all_of(each.copies.begin(), each.copies.end(),
                               [](const placed_buffer &copy) { return copy.replaced != nullptr; });
        };
        const callable *const function = node.function.get();
        return node.element->is_scalar() && !node.joined &&
               (function == nullptr ||
                (function->definitions.empty() && function->types.empty() &&
                 std::all_of(function->captures.begin(), function->captures.end(), is_known))) &&
               std::all_of(node.inputs.begin(), node.inputs.end(), is_plain);
    }

    static std::size_t count_arguments(const operand &node)
    {
        std::size_t count = node.function ? node.function->captures.size() : 1;
        for (const operand &each : node.inputs) {
            count += count_arguments(each);
        }
        return count;
    }

    /// Whether a function under `node` captures a buffer of `memory`.
    static bool captures(const operand &node, const storage &memory)
    {
        const auto is_of_memory = [&](const callable::capture &each) {
            return std::find_first_of(each.copies.begin(), each.copies.end(),
                                      memory.segments.begin(), memory.segments.end(),
                                      [](const placed_buffer &a, const placed_buffer &b) {
                                          return a.identity() == b.identity();
                                      }) != each.copies.end();
        };
        return (node.function && std::any_of(node.function->captures.begin(),
                                             node.function->captures.end(), is_of_memory)) ||
               std::any_of(node.inputs.begin(), node.inputs.end(),
                           [&](const operand &each) { return captures(each, memory); });
    }
};

} // namespace boost::compute::distributed::detail

#endif
