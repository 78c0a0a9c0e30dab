// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAXPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAXPY_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace perf {

/// `z = alpha * x + y`, where z is either y or a third array. Every value is a small integer, so
/// results are exact, fused or not, and after many runs in place too.
template<class Library, class T, bool InPlace = true>
class saxpy_task final : public Library
{
public:
    explicit saxpy_task(const job &what)
        : Library(what), x_(*this, what.size), y_(*this, what.size),
          z_(*this, InPlace ? 1 : what.size)
    {
        assign(x_, x_.size(), random_terms<T>(x_stream));
        assign(y_, y_.size(), random_terms<T>(y_stream));
    }

    void reset() override
    {
        if constexpr (InPlace) {
            assign(y_, y_.size(), random_terms<T>(y_stream));
        } else {
            poison(z_, z_.size());
        }
        runs_ = 0;
    }

    void prepare() override { ++runs_; }
    void run() override { this->transform(x_, y_, z(), scale_and_add<T>{alpha}); }

    void check() override
    {
        const int factor = alpha * (InPlace ? runs_ : std::min(runs_, 1));
        expect_elements("output", z(), x_.size(), tabulate<T>([factor](std::size_t i) {
                            return factor * random_term(i, x_stream) + random_term(i, y_stream);
                        }));
    }

    std::size_t input_bytes() const override { return 2 * x_.size() * sizeof(T); }
    std::size_t moved_bytes() const override { return 3 * x_.size() * sizeof(T); }

private:
    static constexpr int alpha = 3;
    static constexpr unsigned x_stream = 0;
    static constexpr unsigned y_stream = 1;

    array_on<Library, T> &z() { return InPlace ? y_ : z_; }

    array_on<Library, T> x_;
    array_on<Library, T> y_;
    array_on<Library, T> z_;
    int runs_ = 0;
};

struct saxpy_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<saxpy_task<Library, float>>("saxpy");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<saxpy_task<Library, float, false>>("saxpy:out");
        enter<saxpy_task<Library, std::uint8_t>>("saxpy:byte");
        enter<saxpy_task<Library, double>>("saxpy:wide");
        enter<saxpy_task<Library, quad>>("saxpy:struct");
        enter<saxpy_task<Library, float>, 1>("saxpy:odd");
    }
};

} // namespace perf

#endif
