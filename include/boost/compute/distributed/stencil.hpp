// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_STENCIL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_STENCIL_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

/// The parameter of a stencil's function. On the device it points at an element, so `u[0]` is that
/// element and `u[-radius]` to `u[radius]` are its neighbours.
template<class T>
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
        using element = value_t<Iterator>;
        using produced = result_t<Function, neighbourhood<element>>;
        callable body = erase<neighbourhood<element>>(function);
        const index promised = checked_count(work.name(), "radius", radius);
        check_reach(work, body.reach, promised);
        // A subscript in a function's source may never be evaluated, so the halo is widened to
        // cover it.
        const index reach = std::max(promised, largest_literal_subscript(body));
        output<Output, produced> out(work, result);
        destination &target = out.target();
        target.open_like(work, {&in.data}, in.size());
        if (in.size() == 0) {
            return out.finish();
        }

        boundary_condition outside;
        if constexpr (std::is_same_v<Edges, wrapped_edges>) {
            outside.form = boundary_condition::kind::wrap;
        } else if constexpr (!std::is_same_v<Edges, clamped_edges>) {
            outside = {boundary_condition::kind::constant,
                       to_bytes(static_cast<element>(edges.value))};
        }
        apply_stencil(work,
                      {type_of<neighbourhood<element>>(), type_of<produced>(), std::move(body),
                       reach, std::move(outside)},
                      in.data, target.data);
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
inline constexpr detail::front_end<detail::stencil_algorithm> stencil{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::stencil_algorithm> stencil_async{};

} // namespace boost::compute::distributed

#endif
