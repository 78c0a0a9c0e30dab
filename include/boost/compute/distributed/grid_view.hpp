// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GRID_VIEW_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GRID_VIEW_HPP

#include <boost/compute/distributed/detail/algorithm/grid_input.hpp>
#include <boost/compute/distributed/view.hpp>

#include <cstddef>
#include <utility>

namespace boost::compute::distributed {

/// A view with a row-major shape of two or three dimensions, which `views::grid` makes. Algorithms
/// that take no grid see its elements row by row.
template<class T, std::size_t Dimensions>
class grid_view : public view<T>
{
public:
    /// 2 or 3.
    static constexpr std::size_t dimensions = Dimensions;

    /// \{
    /// Its shape. With two dimensions, it has one plane.
    std::size_t planes() const noexcept { return m_shape.planes; }
    std::size_t rows() const noexcept { return m_shape.rows; }
    std::size_t columns() const noexcept { return m_shape.columns; }
    /// \}

private:
    friend detail::access;

    grid_view(detail::access, detail::operand cells, const detail::grid_shape &shape)
        : view<T>(detail::access::make<view<T>>(std::move(cells))), m_shape(shape)
    {
        const detail::index size = this->size();
        const bool fits = shape.planes == 0 || shape.rows == 0
                              ? size == 0
                              : size % shape.planes == 0 && size / shape.planes % shape.rows == 0 &&
                                    size / shape.planes / shape.rows == shape.columns;
        if (!fits) {
            detail::refuse("views::grid", "a shape of " + detail::text_of(shape) +
                                              " does not fit a range of " + std::to_string(size) +
                                              " elements");
        }
    }

    detail::grid_shape m_shape;
};

} // namespace boost::compute::distributed

#endif
