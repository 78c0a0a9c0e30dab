// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_GRID_INPUT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_GRID_INPUT_HPP

#include <boost/compute/distributed/detail/algorithm/call_forms.hpp>
#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>
#include <boost/compute/distributed/detail/primitives/grid/shape.hpp>

#include <string>

namespace boost::compute::distributed {

template<class T, std::size_t Dimensions>
class grid_view;

namespace detail {

template<class T, std::size_t Dimensions>
inline constexpr bool is_grid<grid_view<T, Dimensions>> = true;

/// An asynchronous call keeps a copy, and so the shape.
template<class T, std::size_t Dimensions>
inline constexpr bool has_retainer<grid_view<T, Dimensions>> = true;

/// Algorithms that know nothing of grids take this as a flat range.
template<class Iterator, std::size_t Dimensions>
struct grid_input : input<Iterator>
{
    grid_shape shape;
};

template<class T, std::size_t Dimensions>
grid_shape shape_of(const grid_view<T, Dimensions> &grid)
{
    return {Dimensions, grid.planes(), grid.rows(), grid.columns()};
}

/// The first input of an algorithm, from a range.
template<class Range>
auto first_input(call &work, Range &range)
{
    auto flat = detail::make_input(work, range);
    if constexpr (is_grid<std::remove_const_t<Range>>) {
        work.ranks().note({range.rows(), range.columns()});
        return grid_input<iterator_t<Range>, Range::dimensions>{std::move(flat),
                                                                detail::shape_of(range)};
    } else {
        return flat;
    }
}

inline std::string text_of(const grid_shape &shape)
{
    return (shape.dimensions == 3 ? std::to_string(shape.planes) + " x " : "") +
           std::to_string(shape.rows) + " x " + std::to_string(shape.columns);
}

/// Throws if an output is a grid of another shape.
template<class Output>
void check_shape(const call &work, const Output &result, const grid_shape &wanted)
{
    if constexpr (is_grid<Output>) {
        if (const std::string given = text_of(detail::shape_of(result)); given != text_of(wanted)) {
            refuse(work.name(),
                   "the output is a grid of " + given + ", but the result has " + text_of(wanted));
        }
    }
}

} // namespace detail

} // namespace boost::compute::distributed

#endif
