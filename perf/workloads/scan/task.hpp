// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SCAN_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SCAN_TASK_HPP

#include "harness/contender.hpp"
#include "harness/data.hpp"
#include "harness/parallel.hpp"

#include <cstddef>
#include <numeric>
#include <vector>

namespace perf {

/// The inclusive prefix sums of an array, written to another.
template<class Backend>
class scan_task : public Backend
{
public:
    using ints = array_on<Backend, int>;

    explicit scan_task(const job &what)
        : Backend(what), input_(*this, what.size), output_(*this, what.size)
    {
        assign(input_, input_.size(), random_terms<int>());
    }

    void reset() override { poison(output_, output_.size()); }

    void check() override
    {
        std::vector<int> carries(block_count(input_.size()) + 1);
        for_each_block(input_.size(), [&](std::size_t first, std::size_t last) {
            carries[first / block_size + 1] = sum_of_terms(first, last);
        });
        std::partial_sum(carries.begin(), carries.end(), carries.begin());

        const sequence<int> sums = [&](std::size_t first, std::size_t last, int *out) {
            int sum = carries[first / block_size] + sum_of_terms(first - first % block_size, first);
            for (std::size_t i = first; i < last; ++i) {
                sum += random_term(i);
                out[i - first] = sum;
            }
        };
        expect_elements("output", output_, input_.size(), sums);
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(int); }

protected:
    ints &input() { return input_; }
    ints &output() { return output_; }

private:
    ints input_;
    ints output_;
};

} // namespace perf

#endif
