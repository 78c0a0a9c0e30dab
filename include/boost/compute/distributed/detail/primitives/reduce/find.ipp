// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FIND_IPP

#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

inline index find_from(bool end, call &work, std::vector<operand> inputs, callable test)
{
    const index size = inputs[0].size;
    // From the end, positions are complemented, so that the least is again the one to find.
    test.expression += (end ? " ? ~$" : " ? $") + std::to_string(inputs.size());
    test.expression += end ? " - 1 : ULONG_MAX" : " : ULONG_MAX";
    inputs.push_back(positions());
    const operand hits = applied(type_of<index>(), std::move(test), std::move(inputs));
    const callable least = erase<index, index>(bc::min<index>());
    // Growing windows stop soon after an early hit, and cost a full search few launches.
    for (index done = 0; done < size;) {
        const index window = std::min(size - done, std::max(index(1) << 20, 15 * done));
        const index found =
            *fold<index>(work, hits.slice(end ? size - done - window : done, window), least);
        if (found != unbounded) {
            return end ? ~(found + 1) : found;
        }
        done += window;
    }
    return size;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_first(call &work, std::vector<operand> inputs, callable test)
{
    return find_from(false, work, std::move(inputs), std::move(test));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index find_last(call &work, std::vector<operand> inputs, callable test)
{
    return find_from(true, work, std::move(inputs), std::move(test));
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

} // namespace boost::compute::distributed::detail

#endif
