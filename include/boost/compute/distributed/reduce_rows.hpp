// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REDUCE_ROWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REDUCE_ROWS_HPP

#include <boost/compute/distributed/segmented_reduce.hpp>

namespace boost::compute::distributed {

namespace detail {

struct reduce_rows_algorithm
{
    static constexpr const char *name = "reduce_rows";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(grid, result, initial, [function,] queue)");

    template<class Iterator, std::size_t Dimensions, class Output, class T,
             class Function = default_sum>
    static auto run(call &work, const grid_input<Iterator, Dimensions> &in, Output &result,
                    const T &initial, const Function &function = {})
    {
        using sum = scan_t<T, Output, value_t<Iterator>>;
        output<Output, sum> out(work, result);
        fold_rows(work, converted(type_of<sum>(), in.data), in.shape.planes * in.shape.rows,
                  erase_operator<sum>(function), to_bytes(static_cast<sum>(initial)), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `reduce_rows(grid, result, initial, [function,] queue)` writes for each row of a `views::grid`,
/// plane by plane, the fold of `initial` and its elements. Types and `function` are as for
/// `segmented_reduce`. Returns the end of the output.
inline constexpr detail::front_end<detail::reduce_rows_algorithm> reduce_rows{};
/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reduce_rows_algorithm> reduce_rows_async{};

} // namespace boost::compute::distributed

#endif
