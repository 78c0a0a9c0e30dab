// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_COPY_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/into.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

/// The elements of an input, ready to be copied to `To`s. Scalars that come from the host are
/// converted on it: that needs no kernel, and no double precision on the device.
template<class To, class Iterator>
operand copy_source(call &work, const input<Iterator> &in)
{
    using from = value_t<Iterator>;
    if constexpr (!std::is_same_v<from, To>) {
        // Only types that a device knows can be converted.
        type_of<from>();
        type_of<To>();
        if constexpr (!device_iterator<Iterator>::value && std::is_arithmetic_v<from> &&
                      std::is_arithmetic_v<To>) {
            const auto *first = reinterpret_cast<const from *>(in.data.data->host);
            return collect<To>(work, first,
                               [&](const from *at) { return at != first + in.size(); });
        }
    }
    return in.data;
}

struct copy_algorithm
{
    static constexpr const char *name = "copy";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, queue)");

    template<class Iterator, class Output>
    static auto run(call &work, const input<Iterator> &in, Output &result)
    {
        output<Output, value_t<Iterator>, true> out(work, result);
        map(work, detail::copy_source<typename decltype(out)::value_type>(work, in), out.target());
        return out.finish();
    }
};

} // namespace detail

/// `copy(first, last, result, queue)` copies between any two of the host, Boost.Compute's
/// containers and distributed vectors, whatever their layouts, and converts each element as
/// `static_cast` would. The ranges may overlap. Returns the end of the output.
inline constexpr detail::front_end<detail::copy_algorithm> copy{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::copy_algorithm> copy_async{};

} // namespace boost::compute::distributed

#endif
