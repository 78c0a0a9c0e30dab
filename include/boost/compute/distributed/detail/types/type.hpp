// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_TYPE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_TYPE_HPP

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <boost/compute/type_traits/is_vector_type.hpp>
#include <boost/compute/type_traits/scalar_type.hpp>
#include <boost/compute/type_traits/type_definition.hpp>
#include <boost/compute/type_traits/type_name.hpp>
#include <boost/compute/types/complex.hpp>
#include <boost/tuple/tuple.hpp>

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/compute/distributed/detail/types/member_types.hpp>

/// Boost.Compute only declares this, and comes here for a type that nobody has named to it. A trait
/// could not tell: its macros specialise a function.
template<class T>
struct boost::compute::detail::type_name_trait
{
    static_assert(sizeof(T *) == 0, "a device does not know this type: adapt a struct with "
                                    "BOOST_COMPUTE_ADAPT_STRUCT, at global scope");
    static const char *value();
};

namespace boost::compute::distributed::detail {

/// A C++ type as kernels see it. There is one object per type, so its address can go into a key.
struct type
{
    /// An operand of `pointer`s yields the addresses of its elements, which have the type
    /// `parts[0]` and the size `size`.
    enum class kind
    {
        boolean,
        integer,
        floating,
        vector,
        complex,
        tuple,
        pointer,
        other
    };

    kind form = kind::other;
    std::string name;
    std::size_t size = 0;
    bool is_signed = false;
    /// Empty for the types that OpenCL C has.
    std::string definition;
    /// The types that the definition names; for a vector type or a complex one, its scalar.
    std::vector<const type *> parts;
    /// For a pair or a tuple, the name of each part.
    std::vector<std::string> members;
    /// Whether a kernel that names it needs double precision.
    bool has_doubles = false;
    /// For a pair or a tuple, the byte at which each part begins.
    std::vector<std::size_t> offsets = {};

    bool is_scalar() const { return form <= kind::floating; }
    bool is_double() const { return form == kind::floating && size == 8; }

    /// Whether its own definition may have a union with a member that has padding, as a struct can.
    /// Some compilers do not copy what other members keep in those bytes.
    bool may_have_padded_union() const;

    /// A name for it that no variable of a kernel can hide.
    std::string alias() const
    {
        return form == kind::other && !definition.empty() ? "dc_type_" + name : name;
    }
};

template<class T>
const type &type_of();

/// A member of an adapted struct, or one element of a member that is an array.
struct struct_field
{
    std::string type_name;
    std::string name;
};

/// Reads the members out of a struct's definition, which has a line "type name;" for each.
std::vector<struct_field> fields_of(const type &record);

/// Adds what follows from the rest of a description. The result is never destroyed, so that
/// destructors of static objects can still run algorithms.
const type *completed(type described);

type scalar_type(type::kind form, std::size_t size, bool is_signed);

/// A pair or tuple under Boost.Compute's names, but with the host's layout: the host aligns
/// vector types less than a device does, and nests each tail of a tuple as a struct of its own.
type tuple_type(const std::string &prefix, std::size_t size, const std::vector<const type *> &parts,
                const std::vector<std::size_t> &alignments);

/// A tuple for values that stay inside a kernel. Its members are aligned, since llvmpipe garbles
/// others in local memory.
type kernel_tuple_type(const std::vector<const type *> &parts);

/// The one description of that tuple.
inline const type &kernel_tuple_of(const std::vector<const type *> &parts)
{
    static auto *const mutex = new std::mutex();
    static auto *const known = new std::map<std::vector<const type *>, const type *>();
    const std::lock_guard<std::mutex> lock(*mutex);
    const type *&found = (*known)[parts];
    if (found == nullptr) {
        found = completed(kernel_tuple_type(parts));
    }
    return *found;
}

/// Boost.Compute declares adapted structs as packed, which makes a GPU load them byte by byte.
std::string with_alignment(std::string definition, std::size_t alignment);

template<class T>
struct type_describer
{
    static type describe()
    {
        if constexpr (std::is_enum_v<T>) {
            return type_of<std::underlying_type_t<T>>();
        } else if constexpr (std::is_arithmetic_v<T>) {
            static_assert(sizeof(T) <= 8, "OpenCL has no scalar type of more than 64 bits");
            return scalar_type(std::is_same_v<T, bool> ? type::kind::boolean
                               : std::is_integral_v<T> ? type::kind::integer
                                                       : type::kind::floating,
                               sizeof(T), std::is_signed_v<T> || std::is_same_v<T, char>);
        } else {
            type result{type::kind::other, bc::type_name<T>(), sizeof(T), false, "", {}, {}};
            if constexpr (bc::is_vector_type<T>::value) {
                result.form = type::kind::vector;
                result.parts = {&type_of<typename bc::scalar_type<T>::type>()};
            } else {
                result.definition = with_alignment(bc::type_definition<T>(), alignof(T));
                visit_member_types<T>([&](auto member) {
                    result.parts.push_back(&type_of<typename decltype(member)::type>());
                });
            }
            return result;
        }
    }
};

template<class T>
inline constexpr bool is_complex = false;
template<class T>
inline constexpr bool is_complex<std::complex<T>> = true;

template<class T>
struct type_describer<std::complex<T>>
{
    static type describe()
    {
        const type &part = type_of<T>();
        return {type::kind::complex, part.name + "2", 2 * sizeof(T), false, "", {&part}, {}};
    }
};

template<class A, class B>
struct type_describer<std::pair<A, B>>
{
    static type describe()
    {
        return tuple_type("_pair_", sizeof(std::pair<A, B>), {&type_of<A>(), &type_of<B>()},
                          {alignof(A), alignof(B)});
    }
};

template<class... Padded>
struct type_describer<boost::tuple<Padded...>>
{
    using tuple = boost::tuple<Padded...>;

    template<std::size_t... I>
    static type describe(std::index_sequence<I...>)
    {
        return tuple_type("boost_tuple_", sizeof(tuple),
                          {&type_of<typename boost::tuples::element<I, tuple>::type>()...},
                          {alignof(typename boost::tuples::element<I, tuple>::type)...});
    }

    static type describe()
    {
        return describe(std::make_index_sequence<boost::tuples::length<tuple>::value>());
    }
};

/// Whether `T` can be copied as bytes, and may be unknown to Boost.Compute. Whether it has been
/// named with `BOOST_COMPUTE_TYPE_NAME` cannot be asked without an error if it has not.
template<class T>
inline constexpr bool may_be_unknown = std::is_trivially_copyable_v<T> && !std::is_scalar_v<T> &&
                                       !is_printable_class<T> && !bc::is_vector_type<T>::value;

/// This is set if the program instantiates `type_of<T>` anywhere, which proves that Boost.Compute
/// knows the type.
template<class T>
inline const type &(*known_type_of)() = nullptr;
template<class T>
inline const bool makes_known = (known_type_of<T> = &type_of<T>) != nullptr;

template<class T>
const type &type_of()
{
    if constexpr (!std::is_same_v<T, std::decay_t<T>>) {
        return type_of<std::decay_t<T>>();
    } else {
        if constexpr (may_be_unknown<T>) {
            static_cast<void>(&makes_known<T>);
        }
        static const type *const description = completed(type_describer<T>::describe());
        return *description;
    }
}

/// A type of its own that kernels can only move.
inline const type *opaque_type(std::size_t size, std::size_t alignment)
{
    static std::atomic<std::size_t> count = 0;
    const type word = scalar_type(type::kind::integer, std::min<std::size_t>(alignment, 8), false);
    const std::string name = "dc_opaque_" + std::to_string(count++);
    const std::string words = word.name + " words[" + std::to_string(size / word.size) + "];";
    return completed({type::kind::other,
                      name,
                      size,
                      false,
                      "typedef struct { " + words + " } " + name + ";\n",
                      {},
                      {}});
}

/// As `type_of`, for elements that are only stored and copied, and so need not be adapted.
template<class T>
const type &stored_type_of()
{
    if constexpr (!std::is_same_v<T, std::decay_t<T>>) {
        return stored_type_of<std::decay_t<T>>();
    } else if constexpr (may_be_unknown<T>) {
        static const type *const opaque = opaque_type(sizeof(T), alignof(T));
        return known_type_of<T> != nullptr ? known_type_of<T>() : *opaque;
    } else {
        return type_of<T>();
    }
}

/// OpenCL C that converts `value` as `static_cast` would, part by part for vectors and tuples.
std::string convert(const std::string &value, const type &from, const type &to);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/types/type.ipp>
#endif

#endif
