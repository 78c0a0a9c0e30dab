// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_TASK_HPP

#include "harness/contender.hpp"
#include "harness/data.hpp"
#include "harness/parallel.hpp"

#include <atomic>
#include <cstddef>

namespace perf {

/// The sum of an array, returned to the host.
template<class Backend, class T>
class reduce_task : public Backend
{
public:
    explicit reduce_task(const job &what) : Backend(what), input_(*this, what.size)
    {
        assign(input_, input_.size(), random_terms<T>());
    }

    void reset() override { sum_ = poison_value<T>; }

    void check() override
    {
        std::atomic<int> expected{0};
        for_each_block(input_.size(), [&](std::size_t first, std::size_t last) {
            expected += sum_of_terms(first, last);
        });
        expect_equal("the sum", sum_, static_cast<T>(expected.load()));
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(T); }

protected:
    array_on<Backend, T> &input() { return input_; }
    void set_sum(T sum) { sum_ = sum; }

private:
    array_on<Backend, T> input_;
    T sum_ = poison_value<T>;
};

} // namespace perf

#endif
