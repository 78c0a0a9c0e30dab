// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAXPY_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAXPY_TASK_HPP

#include "harness/contender.hpp"
#include "harness/data.hpp"

#include <cstddef>

namespace perf {

enum class saxpy_output
{
    in_place,
    separate
};

/// `z = alpha * x + y`, where z is either y or a third array. Every value is a small multiple of
/// one half, so results are exact, fused or not, and after many runs in place too.
template<class Backend, saxpy_output Output>
class saxpy_task : public Backend
{
public:
    using floats = array_on<Backend, float>;

    static constexpr float alpha = 2.5F;

    explicit saxpy_task(const job &what)
        : Backend(what), x_(*this, what.size), y_(*this, what.size),
          z_(*this, in_place ? 0 : what.size)
    {
        assign(x_, x_.size(), random_terms<float>(x_stream));
        assign(y_, y_.size(), random_terms<float>(y_stream));
    }

    void reset() override
    {
        if constexpr (in_place) {
            assign(y_, y_.size(), random_terms<float>(y_stream));
        } else {
            poison(z_, z_.size());
        }
        runs_ = 0;
    }

    void prepare() override { ++runs_; }

    void check() override
    {
        const float factor = in_place ? alpha * static_cast<float>(runs_) : alpha;
        expect_elements("output", z(), x_.size(), tabulate<float>([factor](std::size_t i) {
                            return factor * static_cast<float>(random_term(i, x_stream)) +
                                   static_cast<float>(random_term(i, y_stream));
                        }));
    }

    std::size_t input_bytes() const override { return 2 * x_.size() * sizeof(float); }

protected:
    floats &x() { return x_; }
    floats &y() { return y_; }
    floats &z() { return in_place ? y_ : z_; }

private:
    static constexpr bool in_place = Output == saxpy_output::in_place;
    static constexpr unsigned x_stream = 0;
    static constexpr unsigned y_stream = 1;

    floats x_;
    floats y_;
    floats z_;
    int runs_ = 0;
};

} // namespace perf

#endif
