// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TRANSPOSE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TRANSPOSE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/grid/transpose.hpp>
#include <boost/compute/distributed/into.hpp>

namespace boost::compute::distributed {

namespace detail {

struct transpose_algorithm
{
    static constexpr const char *name = "transpose";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(grid, result, queue)");

    template<class Iterator, std::size_t Dimensions, class Output>
    static auto run(call &work, const grid_input<Iterator, Dimensions> &in, Output &result)
    {
        static_assert(Dimensions == 2, "this algorithm takes a grid of two dimensions: view one "
                                       "plane, or several as rows or columns");
        detail::check_shape(work, result, {2, 1, in.shape.columns, in.shape.rows});
        output<Output, value_t<Iterator>> out(work, result);
        transpose_grid(work, in.data, in.shape.rows, out.target());
        return out.finish();
    }
};

} // namespace detail

/// `transpose(grid, result, queue)` writes the columns of a `views::grid` of two dimensions as
/// rows. The output may be the input, at the price of a copy. Returns the end of the output.
inline constexpr detail::front_end<detail::transpose_algorithm> transpose{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::transpose_algorithm> transpose_async{};

} // namespace boost::compute::distributed

#endif
