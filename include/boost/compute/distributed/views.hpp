// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_VIEWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_VIEWS_HPP

#include <boost/compute/distributed/detail/primitives/random/random.hpp>
#include <boost/compute/distributed/grid_view.hpp>
#include <boost/compute/distributed/view.hpp>

#include <boost/tuple/tuple.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

namespace detail {

template<class Range>
operand viewed(const char *operation, Range &&range)
{
    using plain = std::remove_reference_t<Range>;
    static_assert(is_range<plain>, "a view is made of ranges");
    static_assert(is_addressable<plain>, "a view of host memory needs contiguous elements");
    static_assert(std::is_lvalue_reference_v<Range> || device_iterator<iterator_t<plain>>::value,
                  "the view would outlive this temporary host container");
    return detail::addressed(
        operation, std::begin(range),
        detail::checked_distance(operation, std::begin(range), std::end(range)));
}

/// A view of `T`s that can be written if all of `Ranges` can.
template<class T, class... Ranges>
using view_over = view<std::conditional_t<(is_read_only<iterator_t<Ranges>> || ...), const T, T>>;

template<class Range, std::size_t Dimensions>
using grid_over = grid_view<
    std::conditional_t<is_read_only<iterator_t<Range>>, const element_t<Range>, element_t<Range>>,
    Dimensions>;

} // namespace detail

/// Ranges that are computed inside the kernels that use them. Each takes vectors, other views,
/// Boost.Compute's containers and contiguous host containers.
namespace views {

/// The elements of `range` from index `first` up to `last`. Throws `std::out_of_range`.
template<class Range>
detail::view_over<detail::element_t<Range>, Range> slice(Range &&range, std::size_t first,
                                                         std::size_t last)
{
    const detail::operand whole = detail::viewed("views::slice", std::forward<Range>(range));
    if (first > last || last > whole.size) {
        detail::refuse<std::out_of_range>(
            "views::slice", std::to_string(first) + " to " + std::to_string(last) +
                                " is not within " + std::to_string(whole.size) + " elements");
    }
    return detail::access::make<detail::view_over<detail::element_t<Range>, Range>>(
        whole.slice(first, last - first));
}

/// The elements of `range` from the last to the first.
template<class Range>
detail::view_over<detail::element_t<Range>, Range> reverse(Range &&range)
{
    return detail::access::make<detail::view_over<detail::element_t<Range>, Range>>(
        detail::reversed(detail::viewed("views::reverse", std::forward<Range>(range))));
}

/// The first element of `range`, and each one `step` further. Throws `std::invalid_argument` unless
/// `step` is positive.
template<class Range>
detail::view_over<detail::element_t<Range>, Range> stride(Range &&range, std::ptrdiff_t step)
{
    const detail::operand whole = detail::viewed("views::stride", std::forward<Range>(range));
    if (step <= 0) {
        detail::refuse("views::stride", "the step must be positive, not " + std::to_string(step));
    }
    return detail::access::make<detail::view_over<detail::element_t<Range>, Range>>(
        detail::strided(whole, 0, step, detail::divide_up(whole.size, detail::index(step))));
}

/// `range[i]` for each `i` of `indices`. A call that uses the view throws `std::out_of_range` if an
/// index is outside `range`.
template<class Range, class Indices>
detail::view_over<detail::element_t<Range>, Range> permute(Range &&range, Indices &&indices)
{
    static_assert(std::is_integral_v<detail::element_t<Indices>>, "indices must be integers");
    return detail::access::make<detail::view_over<detail::element_t<Range>, Range>>(
        detail::permuted(detail::viewed("views::permute", std::forward<Range>(range)),
                         detail::viewed("views::permute", std::forward<Indices>(indices))));
}

/// `range` as `rows` of `columns` elements, one row after the other. Throws `std::invalid_argument`
/// unless that is its size.
template<class Range>
detail::grid_over<Range, 2> grid(Range &&range, std::size_t rows, std::size_t columns)
{
    return detail::access::make<detail::grid_over<Range, 2>>(
        detail::viewed("views::grid", std::forward<Range>(range)),
        detail::grid_shape{2, 1, rows, columns});
}

/// The same with three dimensions.
template<class Range>
detail::grid_over<Range, 3> grid(Range &&range, std::size_t planes, std::size_t rows,
                                 std::size_t columns)
{
    return detail::access::make<detail::grid_over<Range, 3>>(
        detail::viewed("views::grid", std::forward<Range>(range)),
        detail::grid_shape{3, planes, rows, columns});
}

/// A `boost::tuple` of the elements of several ranges at each index. Writing one writes to each
/// range, so that columns sort or reduce together. Throws `std::invalid_argument` unless all have
/// one size.
template<class... Ranges>
detail::view_over<boost::tuple<detail::element_t<Ranges>...>, Ranges...> zip(Ranges &&...ranges)
{
    using tuple = boost::tuple<detail::element_t<Ranges>...>;
    const std::vector<detail::operand> columns = {
        detail::viewed("views::zip", std::forward<Ranges>(ranges))...};
    for (const detail::operand &column : columns) {
        if (column.size != columns[0].size) {
            detail::refuse("views::zip", "the ranges have " + std::to_string(columns[0].size) +
                                             " and " + std::to_string(column.size) + " elements");
        }
    }
    return detail::access::make<detail::view_over<tuple, Ranges...>>(
        detail::zipped(detail::type_of<tuple>(), columns));
}

/// `function(x)` for each element `x` of `range`.
template<class Range, class Function>
view<const detail::result_t<Function, detail::element_t<Range>>> transform(Range &&range,
                                                                           const Function &function)
{
    using element = detail::element_t<Range>;
    using result = detail::result_t<Function, element>;
    return detail::access::make<view<const result>>(
        detail::applied(detail::type_of<result>(), detail::erase<element>(function),
                        {detail::viewed("views::transform", std::forward<Range>(range))}));
}

/// The integers from `first` up to `last`, in their common type.
template<class First, class Last>
view<const std::common_type_t<First, Last>> iota(First first, Last last)
{
    using number = std::common_type_t<First, Last>;
    static_assert(std::is_integral_v<number>, "views::iota counts integers");
    if (number(last) < number(first) ||
        (std::is_unsigned_v<number> && last < Last(1) && last != Last(0))) {
        detail::refuse("views::iota", "the range ends before it begins");
    }
    const detail::index size = detail::index(number(last)) - detail::index(number(first));
    return detail::access::make<view<const number>>(detail::counting(number(first)).slice(0, size));
}

/// A `boost::tuple` of its 64-bit index and the element, for each element of `range`.
template<class Range>
view<const boost::tuple<cl_ulong, detail::element_t<Range>>> enumerate(Range &&range)
{
    using tuple = boost::tuple<cl_ulong, detail::element_t<Range>>;
    return detail::access::make<view<const tuple>>(detail::zipped(
        detail::type_of<tuple>(),
        {detail::positions(), detail::viewed("views::enumerate", std::forward<Range>(range))}));
}

/// Makes `count` copies of `value`.
template<class T>
view<const T> constant(const T &value, std::size_t count)
{
    return detail::access::make<view<const T>>(detail::constant(value).slice(0, count));
}

/// `count` random values. `distribution` is a `std::uniform_int_distribution`,
/// `std::uniform_real_distribution` or `std::normal_distribution`, and only gives its parameters.
/// Each value depends on `seed` and its index alone, to the bit, on any device. Different seeds
/// give independent sequences.
template<class Distribution>
view<const typename Distribution::result_type> random(std::size_t count, std::uint64_t seed,
                                                      const Distribution &distribution)
{
    using value = typename Distribution::result_type;
    detail::callable draw;
    const std::string bits = draw.add_definition("dc_random_bits", detail::kernels::random_bits) +
                             "(" + draw.add_value(seed) + ", $0)";
    draw.expression = detail::print_draw(draw, bits, distribution);
    return detail::access::make<view<const value>>(
        detail::applied(detail::type_of<value>(), std::move(draw), {detail::positions()})
            .slice(0, count));
}

} // namespace views

} // namespace boost::compute::distributed

#endif
