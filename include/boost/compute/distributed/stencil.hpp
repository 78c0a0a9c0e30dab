// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_STENCIL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_STENCIL_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/grid/grid_stencil.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

/// The parameter of a stencil's function. On the device it points at an element, so `u[0]` is that
/// element and `u[-radius]` to `u[radius]` are its neighbours. Over a grid it takes one offset per
/// dimension: `u[-1][0]` is the element in the row above. `Dimensions` is 1 unless given.
template<class T, std::size_t Dimensions>
struct neighbourhood
{
    /// The type of the elements.
    using value_type = T;
};

namespace detail {

struct clamped_edges
{};
struct wrapped_edges
{};

template<class T>
struct filled_edges
{
    T value;
};

template<class T, class Edges>
boundary_condition boundary_of(const Edges &edges)
{
    if constexpr (std::is_same_v<Edges, clamped_edges>) {
        return {boundary_condition::kind::clamp};
    } else if constexpr (std::is_same_v<Edges, wrapped_edges>) {
        return {boundary_condition::kind::wrap};
    } else {
        return {boundary_condition::kind::constant, to_bytes(static_cast<T>(edges.value))};
    }
}

template<class Signature>
inline constexpr bool has_one_parameter = false;

template<class Result, class Parameter>
inline constexpr bool has_one_parameter<Result (*)(Parameter)> = true;

struct stencil_algorithm
{
    static constexpr const char *name = "stencil";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, result, radius, function, [edges,] queue)");

    template<class Iterator, class Output, class Radius, class Function,
             class Edges = clamped_edges>
    static auto run(call &work, const input<Iterator> &in, Output &result, const Radius &radius,
                    const Function &function, const Edges &edges = {})
    {
        return over<neighbourhood<value_t<Iterator>>>(work, in.data, {1, 1, 1, in.size()}, result,
                                                      radius, function, edges);
    }

    template<class Iterator, std::size_t Dimensions, class Output, class Radius, class Function,
             class Edges = clamped_edges>
    static auto run(call &work, const grid_input<Iterator, Dimensions> &in, Output &result,
                    const Radius &radius, const Function &function, const Edges &edges = {})
    {
        using centre = neighbourhood<value_t<Iterator>, Dimensions>;
        detail::check_shape(work, result, in.shape);
        if constexpr (has_one_parameter<signature_t<Function>>) {
            return over<centre>(work, in.data, in.shape, result, radius, function, edges);
        } else {
            using position = std::conditional_t<Dimensions == 2, bc::long2_, bc::long4_>;
            return over<centre, position>(work, in.data, in.shape, result, radius, function, edges);
        }
    }

    template<class Centre, class... Position, class Output, class Radius, class Function,
             class Edges>
    static auto over(call &work, const operand &values, const grid_shape &shape, Output &result,
                     const Radius &radius, const Function &function, const Edges &edges)
    {
        using produced = result_t<Function, Centre, Position...>;
        static_assert(!is_neighbourhood<produced>,
                      "a neighbourhood takes one subscript per dimension of the grid");
        callable body = erase<Centre, Position...>(function);
        const index promised = checked_count(work.name(), "radius", radius);
        check_reach(work, body.reach, promised);
        // A subscript in a function's source may never be evaluated, so the halo is widened to
        // cover it.
        const index reach = std::max(promised, largest_literal_subscript(body));

        output<Output, produced> out(work, result);
        destination &target = out.target();
        target.recycle_unless_in({&values});
        target.open_like(work, {&values}, values.size);
        if (values.size == 0) {
            return out.finish();
        }
        const stencil_job job{type_of<Centre>(), type_of<produced>(), std::move(body), reach,
                              boundary_of<typename Centre::value_type>(edges)};
        if constexpr (std::is_same_v<Centre, neighbourhood<typename Centre::value_type>>) {
            apply_stencil(work, job, values, target.data);
        } else {
            apply_grid_stencil(work, job, shape, values, target.data);
        }
        return out.finish();
    }
};

} // namespace detail

/// Beyond either end, a stencil finds the element at that end.
inline constexpr detail::clamped_edges clamp_edges{};

/// Beyond either end, a stencil goes on at the other.
inline constexpr detail::wrapped_edges wrap_edges{};

/// Beyond either end, a stencil finds `value`.
template<class T>
detail::filled_edges<T> constant_edges(const T &value)
{
    return {value};
}

/// `stencil(first, last, result, radius, function, [edges,] queue)` writes `function(u)` for the
/// `neighbourhood` `u` of each element. A lambda that looks further than `radius` throws
/// `std::out_of_range`. `edges` is `clamp_edges` unless given. Only halos of `radius` elements pass
/// between devices. The output may be the input, at the price of a copy. Returns the end of the
/// output.
///
/// If the range is a `views::grid`, the neighbourhood has its dimensions, and the edges apply in
/// each. The function may then take the cell's position as a second parameter, a `long2_` or a
/// `long4_` whose `x` is the column, `y` the row and `z` the plane.
inline constexpr detail::front_end<detail::stencil_algorithm> stencil{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::stencil_algorithm> stencil_async{};

} // namespace boost::compute::distributed

#endif
