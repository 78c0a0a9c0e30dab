// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_INPUT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_INPUT_HPP

#include <boost/compute/distributed/detail/codegen/compute_iterators.hpp>
#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>

#include <iterator>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// Turns whatever a user passes as an input into an operand.
namespace boost::compute::distributed {
template<class T>
class iterator;

template<class T>
class vector;
} // namespace boost::compute::distributed

namespace boost::compute::distributed::detail {

/// What an iterator of this library holds. `whole` is null for a moved-from vector.
struct cursor
{
    std::shared_ptr<const operand> whole;
    index at = 0;

    index size() const { return whole ? whole->size : 0; }
};

template<class T>
struct device_iterator<iterator<T>> : std::true_type
{
    static operand from(const iterator<T> &first)
    {
        const cursor &state = access::state(first);
        if (state.at >= state.size()) {
            return stored(stored_type_of<T>(), std::make_shared<storage>(), 0);
        }
        return state.whole->from(state.at);
    }
};

template<class T>
inline constexpr bool is_indexed<iterator<T>> = true;

template<class Range>
inline constexpr bool is_own_vector = false;
template<class T>
inline constexpr bool is_own_vector<vector<T>> = true;

template<class T, class = void>
inline constexpr bool is_range = false;
template<class T>
inline constexpr bool is_range<T, std::void_t<decltype(std::begin(std::declval<T &>()))>> = true;

template<class T, class = void>
inline constexpr bool is_iterator = false;
template<class T>
inline constexpr bool
    is_iterator<T, std::void_t<typename std::iterator_traits<std::decay_t<T>>::iterator_category>> =
        true;

template<class T, class = void>
inline constexpr bool has_data = false;
template<class T>
inline constexpr bool
    has_data<T, std::enable_if_t<std::is_pointer_v<decltype(std::data(std::declval<T &>()))>>> =
        true;

/// The first iterator of a range, or the iterator itself.
template<class Operand>
auto first_of(Operand &given)
{
    if constexpr (is_range<Operand>) {
        return std::begin(given);
    } else {
        static_assert(is_iterator<Operand>, "expected a range or an iterator here");
        return given;
    }
}

template<class Operand>
using iterator_t = decltype(detail::first_of(std::declval<Operand &>()));

/// The element type of a range or an iterator.
template<class Operand>
using element_t = value_t<iterator_t<Operand>>;

/// In libstdc++, the type of a vector's iterator depends on its allocator.
template<class Iterator>
inline constexpr bool names_a_vector = false;

template<template<class, class> class Wrapper, class Pointee, class T, class Allocator>
inline constexpr bool names_a_vector<Wrapper<Pointee *, std::vector<T, Allocator>>> =
    std::is_same_v<Wrapper<Pointee *, std::vector<T, Allocator>>,
                   typename std::vector<T, Allocator>::iterator> ||
    std::is_same_v<Wrapper<Pointee *, std::vector<T, Allocator>>,
                   typename std::vector<T, Allocator>::const_iterator>;

/// Whether a host range's or iterator's elements are known to be contiguous.
template<class Operand>
constexpr bool is_contiguous()
{
    using first = iterator_t<Operand>;
    using element = value_t<first>;
    if constexpr (std::is_pointer_v<first> || has_data<Operand> || names_a_vector<first>) {
        return true;
    } else if constexpr (std::is_void_v<element> || std::is_same_v<element, bool>) {
        return false;
    } else {
        return std::is_same_v<first, typename std::vector<element>::iterator> ||
               std::is_same_v<first, typename std::vector<element>::const_iterator> ||
               std::is_same_v<first, std::string::iterator> ||
               std::is_same_v<first, std::string::const_iterator>;
    }
}

template<class Iterator>
index checked_distance(const char *operation, const Iterator &first, const Iterator &last)
{
    const auto distance = std::distance(first, last);
    if (distance < 0) {
        refuse(operation, "a range ends before it begins");
    }
    return static_cast<index>(distance);
}

/// The length of `range`, which begins at `first`.
template<class Range, class Iterator>
index range_length(const char *operation, Range &range, const Iterator &first)
{
    if constexpr (is_own_vector<std::remove_const_t<Range>>) {
        // Asking for the end would take the vector's lock once more.
        return access::state(first).size();
    } else {
        return detail::checked_distance(operation, first, std::end(range));
    }
}

template<class Iterator>
void check_same_sequence(const char *, const Iterator &, const Iterator &)
{}

template<class T>
void check_same_sequence(const char *operation, const iterator<T> &first, const iterator<T> &last)
{
    if (access::state(first).whole != access::state(last).whole) {
        refuse(operation, "the two ends of a range belong to different vectors or views");
    }
}

template<class T>
void check_same_sequence(const char *operation, const bc::buffer_iterator<T> &first,
                         const bc::buffer_iterator<T> &last)
{
    if (first.get_buffer().get() != last.get_buffer().get()) {
        refuse(operation, "the two ends of a range belong to different buffers");
    }
}

template<class Iterator>
void check_same_sequence(const char *operation, const retained_iterator<Iterator> &first,
                         const retained_iterator<Iterator> &last)
{
    detail::check_same_sequence(operation, first.original, last.original);
}

template<class Iterator>
void check_same_sequence(const char *operation, const std::reverse_iterator<Iterator> &first,
                         const std::reverse_iterator<Iterator> &last)
{
    detail::check_same_sequence(operation, first.base(), last.base());
}

void check_length(const char *operation, index length, index needed);

/// Copies host elements into a contiguous array of `T`s, for as long as `more(iterator)` holds.
template<class T, class Iterator, class More>
operand collect(call &work, Iterator first, const More &more)
{
    work.forbid_recording("it would copy a host range once, and not in each run; use a contiguous "
                          "range of the same element type");
    work.end_earlier_calls();
    bytes all;
    for (; more(first); ++first) {
        const T value = static_cast<T>(*first);
        all.append(reinterpret_cast<const char *>(std::addressof(value)), sizeof(T));
    }
    return host_copy(work, stored_type_of<T>(), std::move(all));
}

/// Whether kernels or transfers can use an `Operand`'s elements where they are.
template<class Operand>
inline constexpr bool is_addressable = device_iterator<iterator_t<Operand>>::value ||
                                       bc::is_device_iterator<iterator_t<Operand>>::value ||
                                       is_contiguous<Operand>();

/// The `size` elements from `first`, where they are.
template<class Iterator>
operand addressed(const char *operation, const Iterator &first, index size)
{
    if constexpr (device_iterator<Iterator>::value) {
        operand rest = device_iterator<Iterator>::from(first);
        check_length(operation, rest.size, size);
        return std::move(rest).slice(0, size);
    } else {
        static_assert(!bc::is_device_iterator<Iterator>::value,
                      "this kind of Boost.Compute iterator is not supported");
        return on_host(stored_type_of<value_t<Iterator>>(),
                       size != 0 ? std::addressof(*first) : nullptr, size);
    }
}

/// The `size` elements from `first`, which belongs to an `Operand`.
template<class Operand, class Iterator>
operand counted(call &work, const Iterator &first, index size)
{
    if constexpr (!device_iterator<Iterator>::value) {
        check_range_size(work.name(), size);
    }
    if constexpr (is_addressable<Operand>) {
        return resolved(work, detail::addressed(work.name(), first, size));
    } else {
        return collect<value_t<Iterator>>(work, first,
                                          [&](const Iterator &) { return size-- != 0; });
    }
}

template<class Iterator>
inline constexpr bool is_read_only =
    std::is_const_v<std::remove_reference_t<typename std::iterator_traits<Iterator>::reference>>;
template<class T>
inline constexpr bool is_read_only<iterator<T>> = std::is_const_v<T>;

template<class Iterator>
inline constexpr bool is_read_only<std::reverse_iterator<Iterator>> = is_read_only<Iterator>;

template<class T>
inline constexpr bool is_read_only<bc::constant_buffer_iterator<T>> = true;

template<class Iterator>
struct iterator_pair
{
    Iterator first;
    Iterator last;

    Iterator begin() const { return first; }
    Iterator end() const { return last; }
};

/// An algorithm's first input, however it was given.
template<class Iterator>
struct input
{
    using value_type = value_t<Iterator>;

    Iterator first;
    operand data;

    index size() const { return data.size; }

    Iterator at(index position) const
    {
        // std::next would name `++`, which does not compile for Boost.Compute's zip_iterator.
        if constexpr (device_iterator<Iterator>::value) {
            return first + static_cast<std::ptrdiff_t>(position);
        } else {
            return std::next(first, static_cast<std::ptrdiff_t>(position));
        }
    }
};

template<class Operand, class Iterator>
input<Iterator> make_input(call &work, const Iterator &first, const Iterator &last)
{
    if constexpr (is_addressable<Operand>) {
        detail::check_same_sequence(work.name(), first, last);
        return {first,
                counted<Operand>(work, first, detail::checked_distance(work.name(), first, last))};
    } else {
        // An input iterator allows only one pass.
        return {first, collect<value_t<Iterator>>(work, first,
                                                  [&](const Iterator &at) { return at != last; })};
    }
}

template<class Range>
input<iterator_t<Range>> make_input(call &work, Range &range)
{
    if constexpr (is_own_vector<std::remove_const_t<Range>>) {
        const auto first = range.begin();
        return {first,
                counted<Range>(work, first, detail::range_length(work.name(), range, first))};
    } else {
        return make_input<Range>(work, std::begin(range), std::end(range));
    }
}

/// The same for two iterators, of which one may be constant.
template<class First, class Last>
auto input_between(call &work, First &first, Last &last)
{
    using common = std::common_type_t<std::decay_t<First>, std::decay_t<Last>>;
    return make_input<common, common>(work, first, last);
}

/// The number of elements in a range or after an iterator, or `unbounded` if that is unknown.
template<class Operand>
index length_of(const call &work, Operand &given)
{
    if constexpr (is_range<Operand>) {
        return detail::checked_distance(work.name(), std::begin(given), std::end(given));
    } else if constexpr (device_iterator<iterator_t<Operand>>::value) {
        return device_iterator<iterator_t<Operand>>::from(given).size;
    } else {
        return unbounded;
    }
}

/// The first `size` elements of a further input, which is a range or an iterator.
template<class Operand>
operand second_input(call &work, Operand &given, index size)
{
    const auto first = detail::first_of(given);
    if constexpr (is_range<Operand>) {
        check_length(work.name(), detail::range_length(work.name(), given, first), size);
    }
    return counted<Operand>(work, first, size);
}

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/algorithm/input.ipp>
#endif

#endif
