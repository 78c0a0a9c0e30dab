// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_IPP

#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/reducer.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

inline index find_from(bool end, call &work, const std::vector<operand> &inputs, callable test)
{
    const index size = inputs[0].size;
    // From the end, positions are complemented, so that the least is again the one to find.
    test.expression += (end ? " ? ~(uint)$" : " ? (uint)$") + std::to_string(inputs.size());
    test.expression += end ? " - 1 : UINT_MAX" : " : UINT_MAX";
    const callable least = erase<cl_uint, cl_uint>(bc::min<cl_uint>());
    // Growing windows stop soon after an early hit, and cost a full search few launches. Positions
    // within them have 32 bits, since many CPUs have no vector minimum of 64.
    for (index done = 0; done < size;) {
        const index window =
            std::min({size - done, std::max(index(1) << 20, 15 * done), index(1) << 31});
        const index begin = end ? size - done - window : done;
        std::vector<operand> seen;
        seen.reserve(inputs.size() + 1);
        for (const operand &each : inputs) {
            seen.push_back(each.slice(begin, window));
        }
        seen.push_back(positions());
        work.forbid_recording(needs_the_host);
        const operand firsts =
            reducer(work, type_of<cl_uint>(), least)
                .in_stretches(applied(type_of<cl_uint>(), test, std::move(seen)));
        const auto *const all = reinterpret_cast<const cl_uint *>(firsts.data->host);
        const cl_uint found = *std::min_element(all, all + firsts.size);
        if (found != cl_uint(-1)) {
            return begin + (end ? ~(found + 1) : found);
        }
        done += window;
    }
    return size;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_first(call &work, const std::vector<operand> &inputs, callable test)
{
    return find_from(false, work, inputs, std::move(test));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_last(call &work, const std::vector<operand> &inputs, callable test)
{
    return find_from(true, work, inputs, std::move(test));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_neighbours(call &work, const operand &values, callable test)
{
    if (values.size < 2) {
        return values.size;
    }
    const operand all = without_effects(work, values);
    const index pairs = all.size - 1;
    const index found = find_first(work, {all.slice(0, pairs), all.from(1)}, std::move(test));
    return found != pairs ? found : all.size;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool pending_search::to_host(call &work) const
{
    return (find_first(work, inputs, test) != inputs[0].size) == if_found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void pending_search::to_scalar(call &work, const scalar_state &target) const
{
    const operand answers = applied(type_of<cl_int>(), if_found ? test : negated(test), inputs);
    callable op = if_found ? erase<cl_int, cl_int>(bc::bit_or<cl_int>())
                           : erase<cl_int, cl_int>(bc::bit_and<cl_int>());
    plan_fold<cl_int>(answers, std::move(op), cl_int(!if_found)).to_scalar(work, target);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool is_lexicographically_less(call &work, const operand &a, const operand &b,
                               const callable &before)
{
    const index size = std::min(a.size, b.size);
    const operand x = without_effects(work, a.slice(0, size));
    const operand y = without_effects(work, b.slice(0, size));
    callable differ = before;
    differ.expression = "(" + before.on("$0", "$1") + " || " + before.on("$1", "$0") + ")";
    const index at = find_first(work, {x, y}, differ);
    return at == size ? a.size < b.size
                      : find_first(work, {x.slice(at, 1), y.slice(at, 1)}, before) == 0;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> find_narrow_extremes(call &work, const operand &values,
                                        const numeric_order &order,
                                        const std::vector<extreme> &wanted)
{
    constexpr index low_half = 0xffffffff;
    // A word holds an element's rank and then its position, so the least word is the answer, and
    // the fold may go in any order. As in `extreme_search`, NaN wins only in the first place.
    callable enter = order.bits;
    const auto print_word = [&](extreme which) {
        std::string rank = "(uint)" + order.bits.on(order.exact ? "$0" : "as_uint($0)");
        rank = "(" + rank + " ^ " +
               enter.add_value(cl_uint(which == extreme::least ? 0 : low_half)) + ")";
        if (!order.exact) {
            rank = "($0 == $0 ? " + rank + " : (uint)$1 == 0 ? 0 : UINT_MAX)";
        }
        return "((ulong)" + rank + " << 32 | (uint)$1)";
    };

    // A later position cannot win by itself.
    const auto print_wins = [](const std::string &word) {
        return "((uint)($1" + word + " >> 32) < (uint)($0" + word + " >> 32))";
    };

    enter.expression = print_word(wanted[0]);
    if (wanted.size() == 1) {
        const operand words = applied(type_of<index>(), std::move(enter), {values, positions()});
        callable least = erase<index, index>(bc::min<index>());
        least.takes_second = print_wins("");
        return {*fold<index>(work, words, std::move(least)) & low_half};
    }

    using both = std::pair<index, index>;
    const std::string open = "(" + type_of<both>().name + "){";
    enter.expression = open + enter.expression + ", " + print_word(wanted[1]) + "}";
    callable least = from_expression(open + "min($0.first, $1.first), min($0.second, $1.second)}");
    least.commutative = true;
    least.takes_second = print_wins(".first") + " | " + print_wins(".second");
    const both best =
        *fold<both>(work, applied(type_of<both>(), std::move(enter), {values, positions()}), least);
    return {best.first & low_half, best.second & low_half};
}

} // namespace boost::compute::distributed::detail

#endif
