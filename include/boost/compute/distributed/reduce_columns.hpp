// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REDUCE_COLUMNS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REDUCE_COLUMNS_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/grid/columns.hpp>
#include <boost/compute/distributed/inclusive_scan.hpp>
#include <boost/compute/distributed/into.hpp>

namespace boost::compute::distributed {

namespace detail {

struct reduce_columns_algorithm
{
    static constexpr const char *name = "reduce_columns";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(grid, result, initial, [function,] queue)");

    template<class Iterator, std::size_t Dimensions, class Output, class T,
             class Function = default_sum>
    static auto run(call &work, const grid_input<Iterator, Dimensions> &in, Output &result,
                    const T &initial, const Function &function = {})
    {
        static_assert(Dimensions == 2, "this algorithm takes a grid of two dimensions: view one "
                                       "plane, or several as rows or columns");
        using sum = scan_t<T, Output, value_t<Iterator>>;
        output<Output, sum> out(work, result);
        fold_columns(work, converted(type_of<sum>(), in.data), in.shape.columns,
                     erase_operator<sum>(function), to_bytes(static_cast<sum>(initial)),
                     out.target());
        return out.finish();
    }
};

} // namespace detail

/// `reduce_columns(grid, result, initial, [function,] queue)` writes for each column of a
/// `views::grid` of two dimensions the fold of `initial` and its elements from the top. Types and
/// `function` are as for `segmented_reduce`. Returns the end of the output.
inline constexpr detail::front_end<detail::reduce_columns_algorithm> reduce_columns{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reduce_columns_algorithm> reduce_columns_async{};

} // namespace boost::compute::distributed

#endif
