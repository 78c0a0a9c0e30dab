// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_REDUCE_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace perf {

/// The sum of an array, returned to the host.
template<class Library, class T, class Sum = built_in>
class reduce_task final : public Library
{
public:
    explicit reduce_task(const job &what) : Library(what), input_(*this, what.size)
    {
        assign(input_, input_.size(), random_terms<T>());
    }

    void reset() override { sum_ = poison_value<T>; }
    void run() override { sum_ = this->reduce(input_, Sum()); }

    void check() override
    {
        std::atomic<int> expected{0};
        for_each_block(input_.size(), [&](std::size_t first, std::size_t last) {
            expected += sum_of_terms(first, last);
        });
        expect_equal("the sum", sum_, static_cast<T>(expected.load()));
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(T); }
    std::size_t moved_bytes() const override { return input_bytes(); }

private:
    array_on<Library, T> input_;
    T sum_ = poison_value<T>;
};

struct reduce_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<reduce_task<Library, int>>("reduce");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<reduce_task<Library, std::uint8_t>>("reduce:byte");
        enter<reduce_task<Library, float>>("reduce:float");
        enter<reduce_task<Library, std::int64_t>>("reduce:wide");
        enter<reduce_task<Library, quad, users_sum>>("reduce:struct");
        enter<reduce_task<Library, int, users_sum>>("reduce:user");
        enter<reduce_task<Library, int>, 1>("reduce:odd");
    }
};

} // namespace perf

#endif
