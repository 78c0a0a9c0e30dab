// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SERIALIZATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SERIALIZATION_HPP

#include <boost/compute/distributed/copy_n.hpp>
#include <boost/compute/distributed/vector.hpp>

#include <boost/serialization/array_wrapper.hpp>
#include <boost/serialization/nvp.hpp>
#include <boost/serialization/version.hpp>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string>
#include <type_traits>

/// \file
/// Lets Boost.Serialization save and load a `distributed::vector`, with any archive. The archive
/// holds no layout. A vector is loaded onto the queue that made it, by its weights, and is as it
/// was if that throws. The manual gives the format.

namespace boost::compute::distributed::detail {

template<class T>
struct archived
{
    /// What the archive stores, several for each element of a vector type.
    using item = typename bc::scalar_type<T>::type;

    static constexpr char kind = std::is_floating_point_v<item>                         ? 'f'
                                 : !std::is_integral_v<item>                            ? 'o'
                                 : std::is_signed_v<item> || std::is_same_v<item, char> ? 'i'
                                                                                        : 'u';

    /// Passes the elements through the host in blocks. `move(first, count, host)` transfers one.
    template<class Archive, class Move>
    static void pass(Archive &archive, std::size_t size, const Move &move)
    {
        const std::size_t block = std::min(size, divide_up(index(16) << 20, sizeof(T)));
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): `std::vector<bool>` has no array.
        const auto host = std::make_unique<T[]>(block);
        for (std::size_t done = 0; done < size; done += block) {
            const std::size_t count = std::min(block, size - done);
            if (Archive::is_saving::value) {
                move(static_cast<std::ptrdiff_t>(done), count, host.get());
            }
            archive &serialization::make_array(reinterpret_cast<item *>(host.get()),
                                               count * bc::vector_size<T>::value);
            if (Archive::is_loading::value) {
                move(static_cast<std::ptrdiff_t>(done), count, host.get());
            }
        }
    }
};

} // namespace boost::compute::distributed::detail

/// \cond
namespace boost::serialization {

template<class T>
struct version<compute::distributed::vector<T>> : mpl::int_<1>
{};

template<class Archive, class T>
void serialize(Archive &archive, compute::distributed::vector<T> &values, unsigned format_version)
{
    namespace dc = compute::distributed;
    using format = dc::detail::archived<T>;
    const dc::detail::shared_contents &state = dc::detail::access::state(values);
    const dc::detail::contents old = state ? state->settled() : dc::detail::contents();
    if (Archive::is_loading::value && !old.elements) {
        dc::detail::refuse("load", "the vector is on no device; make it from a queue first");
    }
    if (format_version != 1) {
        dc::detail::refuse("load", "the archive has version " + std::to_string(format_version) +
                                       " of a vector's format, and this release reads version 1");
    }
    char kind = format::kind;
    std::uint64_t element_size = sizeof(T);
    std::uint64_t size = values.size();
    archive &make_nvp("kind", kind) & make_nvp("element_size", element_size) &
        make_nvp("count", size);
    if (kind != format::kind || element_size != sizeof(T)) {
        dc::detail::refuse("load", "the archive has elements of kind " + std::string(1, kind) +
                                       " and " + std::to_string(element_size) +
                                       " bytes, but the vector's are of kind " + format::kind +
                                       " and " + std::to_string(sizeof(T)));
    }
    if (!old.elements) {
        return;
    }
    const dc::command_queue queue = old.elements->data->home->get();
    if constexpr (Archive::is_saving::value) {
        format::pass(archive, size, [&](std::ptrdiff_t first, std::size_t count, T *host) {
            dc::copy_n(values.cbegin() + first, count, host, queue);
        });
    } else {
        dc::vector<T> loaded(size, queue, old.weights);
        format::pass(archive, size, [&](std::ptrdiff_t first, std::size_t count, const T *host) {
            dc::copy_n(host, count, loaded.begin() + first, queue);
        });
        values = std::move(loaded);
    }
}

} // namespace boost::serialization
/// \endcond

#endif
