// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_SELECTED_INDICES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_SELECTED_INDICES_HPP

#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>

#include <type_traits>
#include <utility>

namespace boost::compute::distributed::detail {

/// Stands for the test that a stencil's element is not zero.
struct not_zero
{};

/// The indices of `gather_if` or `scatter_if`, of which only those under the mask are checked.
struct selected_indices
{
    template<class Stencil, class Predicate>
    selected_indices(call &work, const operand &map, Stencil &stencil, const Predicate &predicate,
                     index limit)
        : indices(without_effects(work, map))
    {
        callable test = from_expression("($0 != 0)");
        if constexpr (!std::is_same_v<Predicate, not_zero>) {
            test = erase_test<element_t<Stencil>>(predicate);
        }
        mask = without_effects(work, applied(type_of<cl_uchar>(), std::move(test),
                                             {detail::second_input(work, stencil, map.size)}));
        // If no index is outside, the mask need not be read. This search ends soon if some are.
        callable is_outside;
        is_outside.expression = "((ulong)$0 >= " + is_outside.add_value(limit) + ")";
        const bool all_inside =
            limit <= indices.size && find_first(work, {indices}, is_outside) == indices.size;
        reach = all_inside ? limit : checked_reach(work, indices, limit, &mask);
    }

    operand indices;
    operand mask;
    /// They are all below this.
    index reach = 0;
};

} // namespace boost::compute::distributed::detail

#endif
