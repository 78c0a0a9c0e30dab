// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_EXACT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_EXACT_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <stdexcept>

namespace perf {

/// Our exact sum or dot product, and a peer's plain one. The second half of the terms cancels the
/// first, except for one that is tiny. With `AnyExponents`, the terms are spread over all binades
/// in which a plain sum stays normal, and otherwise they are uniform between -1 and 1.
template<class Library, class T, bool Dot, bool AnyExponents>
class exact_task final : public Library
{
public:
    explicit exact_task(const job &what)
        : Library(what), x_(*this, what.size), y_(*this, Dot ? what.size : 1)
    {
        const std::size_t half = what.size / 2;
        assign(x_, x_.size(), tabulate<T>([half](std::size_t i) {
                   return i == 0 ? tiny : i == half ? 0 : i < half ? number(i) : -number(i - half);
               }));
        assign(y_, y_.size(), tabulate<T>([half](std::size_t i) {
                   return i % half == 0 ? 1 : number(half + i % half);
               }));
    }

    void reset() override { sum_ = std::numeric_limits<T>::quiet_NaN(); }

    void run() override
    {
        if constexpr (Dot) {
            sum_ = this->dot(x_, y_);
        } else if constexpr (Library::part == role::ours) {
            sum_ = this->exact_sum(x_);
        } else {
            sum_ = this->reduce(x_, built_in());
        }
    }

    void check() override
    {
        const T largest = std::ldexp(T(1), AnyExponents ? reach * (Dot ? 2 : 1) : 0);
        const T error = Library::part == role::ours
                            ? 0
                            : largest * T(x_.size()) * std::numeric_limits<T>::epsilon();
        if (!(std::abs(sum_ - tiny) <= error)) {
            throw std::runtime_error("the sum is wrong");
        }
    }

    std::size_t input_bytes() const override { return x_.size() * sizeof(T) * (Dot ? 2 : 1); }
    std::size_t moved_bytes() const override { return input_bytes(); }

private:
    static constexpr T tiny = T(1e-30);
    static constexpr int reach = (std::numeric_limits<T>::max_exponent - 32) / (Dot ? 2 : 1);

    static T number(std::size_t i)
    {
        const std::uint64_t bits = std::uint64_t(random_bits(i)) << 32 | random_bits(i, 1);
        const T uniform = T(static_cast<std::int64_t>(bits)) * T(0x1p-63);
        return AnyExponents ? std::ldexp(uniform, int(random_bits(i, 2) % (2 * reach)) - reach)
                            : uniform;
    }

    array_on<Library, T> x_;
    array_on<Library, T> y_;
    T sum_ = 0;
};

struct exact_family
{
    template<class Library>
    static void enter_plain()
    {}

    template<class Library>
    static void enter_variants()
    {
        enter<exact_task<Library, float, false, false>>("exact_sum:float");
        enter<exact_task<Library, float, false, true>>("exact_sum:any_float");
        enter<exact_task<Library, double, false, false>>("exact_sum:double");
        enter<exact_task<Library, double, false, true>>("exact_sum:any_double");
        enter<exact_task<Library, float, true, false>>("exact_dot:float");
        enter<exact_task<Library, float, true, true>>("exact_dot:any_float");
        enter<exact_task<Library, double, true, false>>("exact_dot:double");
        enter<exact_task<Library, double, true, true>>("exact_dot:any_double");
    }
};

} // namespace perf

#endif
