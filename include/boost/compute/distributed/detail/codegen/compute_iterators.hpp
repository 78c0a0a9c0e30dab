// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_COMPUTE_ITERATORS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_COMPUTE_ITERATORS_HPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/operand/operand.hpp>
#include <boost/compute/distributed/detail/operand/reordered.hpp>

#include <boost/compute/iterator/buffer_iterator.hpp>
#include <boost/compute/iterator/constant_iterator.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>
#include <boost/compute/iterator/discard_iterator.hpp>
#include <boost/compute/iterator/transform_iterator.hpp>
#include <boost/compute/iterator/zip_iterator.hpp>

#include <cstdint>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>

// A program that uses one of these has included it.
namespace boost::compute {
template<class Elements, class Indices>
class permutation_iterator;
template<class Base>
class strided_iterator;
template<class Function>
class function_input_iterator;
template<class T>
class constant_buffer_iterator;
namespace detail {
template<class Base, std::size_t Size>
class swizzle_iterator;
template<class T>
class device_ptr;
} // namespace detail
} // namespace boost::compute

namespace boost::compute::distributed::detail {

template<class Iterator>
using value_t = std::remove_cv_t<typename std::iterator_traits<Iterator>::value_type>;

/// It is specialised for each iterator that does not point into host memory. `from` gives all
/// elements from the iterator to the end of what it points into.
template<class Iterator, class = void>
struct device_iterator : std::false_type
{};

/// Whether an iterator's `get_index()` is its distance from the start of its memory.
template<class Iterator>
inline constexpr bool is_indexed = false;
template<class T>
inline constexpr bool is_indexed<bc::buffer_iterator<T>> = true;
template<class Base, class Function>
inline constexpr bool is_indexed<bc::transform_iterator<Base, Function>> = is_indexed<Base>;

/// The elements that come before an indexed iterator; none if it is outside its memory.
template<class Iterator>
operand elements_before(const Iterator &end)
{
    const index count = end.get_index();
    const operand all = device_iterator<Iterator>::from(end - static_cast<std::ptrdiff_t>(count));
    return all.slice(0, count <= all.size ? count : 0);
}

template<class Base>
struct device_iterator<std::reverse_iterator<Base>, std::enable_if_t<is_indexed<Base>>>
    : std::true_type
{
    static operand from(const std::reverse_iterator<Base> &first)
    {
        return reversed(detail::elements_before(first.base()));
    }
};

template<class T>
struct device_iterator<bc::buffer_iterator<T>> : std::true_type
{
    static operand from(const bc::buffer_iterator<T> &first)
    {
        const auto memory = std::make_shared<storage>();
        const bc::buffer &buffer = first.get_buffer();
        if (buffer.get() != nullptr) {
            memory->segments.push_back(
                {{0, buffer.size() / sizeof(T), std::size_t(-1)}, users_buffer(buffer)});
        }
        const index size = memory->size();
        return stored(stored_type_of<T>(), memory, size)
            .from(std::min<index>(first.get_index(), size));
    }
};

template<class T>
struct buffer_pointer : std::true_type
{
    template<class Pointer>
    static operand from(const Pointer &first)
    {
        return device_iterator<bc::buffer_iterator<T>>::from(
            {first.get_buffer(), first.get_index()});
    }
};

template<class T>
struct device_iterator<bc::constant_buffer_iterator<T>> : buffer_pointer<T>
{};

template<class T>
struct device_iterator<bc_detail::device_ptr<T>> : buffer_pointer<T>
{};

template<class Elements, class Indices>
struct device_iterator<bc::permutation_iterator<Elements, Indices>> : std::true_type
{
    static operand from(const bc::permutation_iterator<Elements, Indices> &first)
    {
        static_assert(std::is_integral_v<value_t<Indices>>, "indices must be integers");
        return permuted(device_iterator<Elements>::from(first.base()),
                        device_iterator<Indices>::from(first[0].m_index_iter));
    }
};

template<class Base>
struct device_iterator<bc::strided_iterator<Base>> : std::true_type
{
    static operand from(const bc::strided_iterator<Base> &first)
    {
        const std::int64_t step = first[0].m_stride;
        if (step <= 0) {
            refuse("strided_iterator", "the stride must be positive");
        }
        const operand all = device_iterator<Base>::from(first.base());
        return strided(all, 0, step,
                       all.size / index(step) + (all.size % index(step) != 0 ? 1 : 0));
    }
};

template<class Function>
struct device_iterator<bc::function_input_iterator<Function>> : std::true_type
{
    using iterator = bc::function_input_iterator<Function>;

    static operand from(const iterator &first)
    {
        return applied(type_of<value_t<iterator>>(), erase<>(first[0].m_function), {});
    }
};

template<class Base, std::size_t Size>
struct device_iterator<bc_detail::swizzle_iterator<Base, Size>> : std::true_type
{
    using iterator = bc_detail::swizzle_iterator<Base, Size>;

    static operand from(const iterator &first)
    {
        callable parts = from_expression("$0." + first[0].m_components);
        parts.is_lvalue = true;
        return applied(type_of<value_t<iterator>>(), std::move(parts),
                       {device_iterator<Base>::from(first.base())});
    }
};

template<class T>
struct device_iterator<bc::constant_iterator<T>> : std::true_type
{
    static operand from(const bc::constant_iterator<T> &first)
    {
        // Dereferencing a constant iterator would return a reference to a temporary.
        return constant(first[0].value());
    }
};

template<class T>
struct device_iterator<bc::counting_iterator<T>> : std::true_type
{
    static operand from(const bc::counting_iterator<T> &first) { return counting(first[0].m_init); }
};

template<class Base, class Function>
struct device_iterator<bc::transform_iterator<Base, Function>> : std::true_type
{
    using iterator = bc::transform_iterator<Base, Function>;

    static operand from(const iterator &first)
    {
        return applied(type_of<value_t<iterator>>(),
                       erase<value_t<Base>>(first[0].m_transform_expr),
                       {device_iterator<Base>::from(first.base())});
    }
};

template<class Tuple>
struct device_iterator<bc::zip_iterator<Tuple>> : std::true_type
{
    template<std::size_t... I>
    static operand from(const Tuple &all, std::index_sequence<I...>)
    {
        return zipped(type_of<value_t<bc::zip_iterator<Tuple>>>(),
                      {device_iterator<typename boost::tuples::element<I, Tuple>::type>::from(
                          boost::get<I>(all))...});
    }

    static operand from(const bc::zip_iterator<Tuple> &first)
    {
        return from(first.get_iterator_tuple(),
                    std::make_index_sequence<boost::tuples::length<Tuple>::value>());
    }
};

template<>
struct device_iterator<bc::discard_iterator> : std::true_type
{
    static operand from(const bc::discard_iterator &) { return discarded(type_of<char>()); }
};

/// Whether it is one of Boost.Compute's iterators that may refer to memory or to a function.
template<class Iterator>
inline constexpr bool is_compute_iterator =
    device_iterator<Iterator>::value &&bc::is_device_iterator<Iterator>::value &&
    !std::is_same_v<Iterator, bc::discard_iterator>;

/// What an asynchronous call keeps of such an iterator. The original owns nothing, and serves only
/// to measure distances.
template<class Iterator>
struct retained_iterator
{
    using iterator_category = std::random_access_iterator_tag;
    using value_type = value_t<Iterator>;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = typename std::iterator_traits<Iterator>::reference;

    explicit retained_iterator(const Iterator &given)
        : retained_iterator(given, device_iterator<Iterator>::from(given))
    {}

    retained_iterator(const Iterator &given, operand elements)
        : original(given), rest(std::move(elements))
    {}

    operator Iterator() const { return original; }

    retained_iterator operator+(difference_type n) const
    {
        return {original + n, rest.from(static_cast<index>(n))};
    }
    difference_type operator-(const retained_iterator &other) const
    {
        return original - other.original;
    }

    Iterator original;
    operand rest;
};

template<class Iterator>
struct device_iterator<retained_iterator<Iterator>> : std::true_type
{
    static operand from(const retained_iterator<Iterator> &first) { return first.rest; }
};

} // namespace boost::compute::distributed::detail

#endif
