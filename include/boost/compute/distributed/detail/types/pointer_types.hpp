// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_POINTER_TYPES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_POINTER_TYPES_HPP

#include <boost/compute/distributed/detail/types/type.hpp>

#include <string>

// The two public types that a device function sees as a pointer to constant elements.
namespace boost::compute::distributed {
template<class T, std::size_t Dimensions = 1>
struct neighbourhood;
template<class T>
class replicated;
template<class T>
class scalar;
template<class T>
class vector;
} // namespace boost::compute::distributed

namespace boost::compute::distributed::detail {

template<class T>
inline constexpr bool is_neighbourhood = false;
template<class T, std::size_t Dimensions>
inline constexpr bool is_neighbourhood<neighbourhood<T, Dimensions>> = true;

/// The type of an element of a range, or of a row or plane of a grid's neighbourhood.
template<class T>
struct subscripted
{
    using type = typename T::value_type;
};

template<class T>
struct subscripted<neighbourhood<T, 2>>
{
    using type = neighbourhood<T, 1>;
};

template<class T>
struct subscripted<neighbourhood<T, 3>>
{
    using type = neighbourhood<T, 2>;
};

/// A grid's stencil defines this type, since it depends on the kernel's tile.
template<class T, std::size_t Dimensions>
struct type_describer<neighbourhood<T, Dimensions>>
{
    static type describe()
    {
        const type &element = type_of<T>();
        const std::string name =
            "dc_pointer_to_" + std::to_string(Dimensions) + "d_" + element.name;
        return {type::kind::pointer, name, sizeof(T), false, "", {&element}, {}};
    }
};

template<class T>
struct type_describer<neighbourhood<T>>
{
    static type describe()
    {
        const type &element = type_of<T>();
        const std::string name = "dc_pointer_to_" + element.name;
        return {type::kind::pointer,
                name,
                sizeof(T),
                false,
                "typedef __global const " + element.name + " *" + name + ";\n",
                {&element},
                {}};
    }
};

} // namespace boost::compute::distributed::detail

// BOOST_COMPUTE_FUNCTION and BOOST_COMPUTE_CLOSURE declare their parameters with these names.
namespace boost::compute::detail {

template<class T, std::size_t Dimensions>
struct type_name_trait<distributed::neighbourhood<T, Dimensions>>
{
    static const char *value()
    {
        return distributed::detail::type_of<distributed::neighbourhood<T, Dimensions>>()
            .name.c_str();
    }
};

template<class T>
struct type_name_trait<distributed::replicated<T>> : type_name_trait<distributed::neighbourhood<T>>
{};

// A closure declares a captured scalar as a plain value.
template<class T>
struct type_name_trait<distributed::scalar<T>>
{
    static const char *value() { return distributed::detail::type_of<T>().name.c_str(); }
};

template<class T>
struct type_name_trait<distributed::vector<T>>
{
    static_assert(sizeof(T) == 0,
                  "a closure cannot capture a distributed::vector, since no device has all of it: "
                  "capture a replicated table, or pass views::zip or views::permute of the vector");
    static const char *value();
};

} // namespace boost::compute::detail

#endif
