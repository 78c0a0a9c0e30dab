// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REDUCE_BY_INDEX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REDUCE_BY_INDEX_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/reduce.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct reduce_by_index_algorithm
{
    static constexpr const char *name = "reduce_by_index";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, indices, result, [function,] queue)");

    template<class Iterator, class Indices, class Output, class Function = default_sum>
    static void run(call &work, const input<Iterator> &in, Indices &indices, Output &result,
                    const Function &function = {})
    {
        static_assert(std::is_integral_v<element_t<Indices>>, "indices must be integers");
        using sum = element_t<Output>;
        const operand bins = without_effects(work, detail::second_input(work, indices, in.size()));
        const operand values = converted(type_of<sum>(), in.data);
        const callable op = erase_operator<sum>(function);
        const index length = detail::length_of(work, result);
        // A late check rewrites every bin, and what follows an iterator may belong to another call.
        const std::vector<operand> tables = is_range<Output>
                                                ? checked_sums(work, values, bins, op, length)
                                                : std::vector<operand>();
        const index reach = tables.empty() ? checked_reach(work, bins, length) : length;
        const input<iterator_t<Output>> old{detail::first_of(result),
                                            detail::second_input(work, result, reach)};
        auto out = as_output(work, old);
        out.target().check(work, reach);
        if (tables.empty()) {
            fold_by_index(work, values, bins, op, old.data, out.target());
        } else {
            add_tables(work, tables, op, old.data, out.target());
        }
        if (reach != 0) {
            out.finish();
        }
    }
};

} // namespace detail

/// `reduce_by_index(first, last, indices, result, [function,] queue)` folds element `i` into
/// `result[indices[i]]`, onto what is there and in the order of `i`. `function` is as for `reduce`,
/// and values accumulate in the output's type. If an index is outside the output, it throws
/// `std::out_of_range` and writes nothing.
inline constexpr detail::front_end<detail::reduce_by_index_algorithm> reduce_by_index{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reduce_by_index_algorithm> reduce_by_index_async{};

} // namespace boost::compute::distributed

#endif
