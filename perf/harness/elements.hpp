// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_ELEMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_ELEMENTS_HPP

// The element types and the functions of the workloads, for the host and for CUDA.

#include <cstdint>
#include <limits>
#include <string>
#include <type_traits>

#ifdef __CUDACC__
#define PERF_ANYWHERE __host__ __device__
#else
#define PERF_ANYWHERE
#endif

namespace perf {

/// A user's struct of 16 bytes. It stands for the number `a`, of which the rest are multiples.
struct alignas(16) quad
{
    quad() = default;
    PERF_ANYWHERE constexpr explicit quad(int x) : quad(x, -x, 2 * x, 3 * x) {}
    PERF_ANYWHERE constexpr quad(int p, int q, int r, int s) : a(p), b(q), c(r), d(s) {}

    int a;
    int b;
    int c;
    int d;
};

PERF_ANYWHERE constexpr quad operator+(const quad &x, const quad &y)
{
    return {x.a + y.a, x.b + y.b, x.c + y.c, x.d + y.d};
}

PERF_ANYWHERE constexpr quad operator*(int factor, const quad &x)
{
    return {factor * x.a, factor * x.b, factor * x.c, factor * x.d};
}

PERF_ANYWHERE constexpr bool operator<(const quad &x, const quad &y)
{
    return x.a < y.a;
}

constexpr bool operator==(const quad &x, const quad &y)
{
    return x.a == y.a && x.b == y.b && x.c == y.c && x.d == y.d;
}

inline std::string to_string(const quad &x)
{
    return "{" + std::to_string(x.a) + ", " + std::to_string(x.b) + ", " + std::to_string(x.c) +
           ", " + std::to_string(x.d) + "}";
}

/// A value that no right answer holds.
template<class T>
inline constexpr T poison_value = std::numeric_limits<T>::max();
template<>
inline constexpr quad poison_value<quad>{1, 1, 1, 1};

/// What a `T` is multiplied by.
template<class T>
using scalar_of = std::conditional_t<std::is_same_v<T, quad>, int, T>;

/// Asks for a library's own addition or order, which it may know to treat specially.
struct built_in
{};

struct users_sum
{
    // Thrust may give a wrapped reference for `y`.
    template<class T>
    PERF_ANYWHERE T operator()(const T &x, const std::common_type_t<T> &y) const
    {
        return x + y;
    }
};

struct users_order
{
    template<class T>
    PERF_ANYWHERE bool operator()(const T &x, const T &y) const
    {
        return x < y;
    }
};

/// `own` in place of `built_in`; any other function as it is.
template<class Function, class Own>
auto resolve(Function function, [[maybe_unused]] Own own)
{
    if constexpr (std::is_same_v<Function, built_in>) {
        return own;
    } else {
        return function;
    }
}

template<class T>
struct scale_and_add
{
    scalar_of<T> alpha;

    PERF_ANYWHERE T operator()(const T &x, const T &y) const { return alpha * x + y; }
};

template<class T>
struct is_below
{
    T limit;

    PERF_ANYWHERE bool operator()(const T &x) const { return x < limit; }
};

} // namespace perf

#endif
