// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_DATA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_DATA_HPP

// Inputs and right answers are functions of the index, made a window at a time on all cores, so
// the host needs no copy of a device's arrays.

#include "harness/contender.hpp"
#include "harness/elements.hpp"
#include "harness/parallel.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace perf {

/// Uniform bits that depend on the index and the stream alone (MurmurHash3's finaliser).
constexpr std::uint32_t random_bits(std::size_t index, std::uint32_t stream = 0)
{
    std::uint32_t bits = static_cast<std::uint32_t>(index) + (stream + 1U) * 0x9e3779b9U;
    bits = (bits ^ (bits >> 16U)) * 0x85ebca6bU;
    bits = (bits ^ (bits >> 13U)) * 0xc2b2ae35U;
    return bits ^ (bits >> 16U);
}

/// An odd number in [-15, 15]. None is zero, so every element counts in a sum; their mean is, so
/// sums stay small enough to be exact in any order, as floats too.
constexpr int random_term(std::size_t index, std::uint32_t stream = 0)
{
    return static_cast<int>(random_bits(index, stream) % 16U) * 2 - 15;
}

constexpr int sum_of_terms(std::size_t first, std::size_t last)
{
    int sum = 0;
    for (std::size_t i = first; i < last; ++i) {
        sum += random_term(i);
    }
    return sum;
}

/// Writes the elements [first, last) of a sequence to `out`. Called from many threads at once.
template<class T>
using sequence = std::function<void(std::size_t first, std::size_t last, T *out)>;

/// The sequence `element(0)`, `element(1)` and so on.
template<class T, class Element>
sequence<T> tabulate(Element element)
{
    return [element](std::size_t first, std::size_t last, T *out) {
        for (std::size_t i = first; i < last; ++i) {
            out[i - first] = static_cast<T>(element(i));
        }
    };
}

template<class T>
sequence<T> random_terms(std::uint32_t stream = 0)
{
    return tabulate<T>([stream](std::size_t i) { return random_term(i, stream); });
}

template<class T>
inline constexpr std::size_t window_size = window_bytes / sizeof(T) / block_size *block_size;

/// Sets the first `count` elements of a backend's array.
template<class Array, class T>
void assign(Array &array, std::size_t count, const sequence<T> &values)
{
    for (std::size_t start = 0; start < count; start += window_size<T>) {
        const std::size_t length = std::min(window_size<T>, count - start);
        T *const window = array.window(start);
        for_each_block(length, [&](std::size_t first, std::size_t last) {
            values(start + first, start + last, window + first);
        });
        array.store(start, length);
    }
}

/// Overwrites the first `count` elements of a backend's array, or all of a shorter one.
template<class Array, class T = typename Array::value_type>
void poison(Array &array, std::size_t count)
{
    assign(array, std::min(count, array.size()),
           tabulate<T>([](std::size_t) { return poison_value<T>; }));
}

/// Calls `visit(first, last, elements)` on many threads for each block of the first `count`
/// elements of a backend's array.
template<class Array, class Visit, class T = typename Array::value_type>
void inspect(Array &array, std::size_t count, Visit visit)
{
    for (std::size_t start = 0; start < count; start += window_size<T>) {
        const std::size_t length = std::min(window_size<T>, count - start);
        array.load(start, length);
        const T *const window = array.window(start);
        for_each_block(length, [&](std::size_t first, std::size_t last) {
            visit(start + first, start + last, window + first);
        });
    }
}

template<class T>
void expect_equal(const std::string &what, T actual, T expected)
{
    using std::to_string;
    if (!(actual == expected)) {
        throw std::runtime_error("wrong result: " + what + " is " + to_string(actual) +
                                 ", expected " + to_string(expected));
    }
}

/// Throws unless a backend's array begins with the first `count` elements of `expected`.
template<class Array, class T>
void expect_elements(const std::string &what, Array &array, std::size_t count,
                     const sequence<T> &expected)
{
    expect_equal("the size of " + what, std::min(array.size(), count), count);
    inspect(array, count, [&](std::size_t first, std::size_t last, const T *actual) {
        std::vector<T> right(last - first);
        expected(first, last, right.data());
        const auto [wanted, found] = std::mismatch(right.begin(), right.end(), actual);
        if (wanted != right.end()) {
            const std::size_t index = first + static_cast<std::size_t>(found - actual);
            expect_equal(what + "[" + std::to_string(index) + "]", *found, *wanted);
        }
    });
}

} // namespace perf

#endif
