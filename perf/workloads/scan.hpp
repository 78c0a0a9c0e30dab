// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SCAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SCAN_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"
#include "workloads/key_runs.hpp"
#include "workloads/sampled.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

namespace perf {

/// The inclusive prefix sums of an array, written to another.
template<class Library, class T, class Sum = built_in>
class scan_task final : public Library
{
public:
    explicit scan_task(const job &what)
        : Library(what), input_(*this, what.size), output_(*this, what.size)
    {
        assign(input_, input_.size(), random_terms<T>());
    }

    void reset() override { poison(output_, output_.size()); }
    void run() override { this->scan(input_, output_, Sum()); }

    void check() override
    {
        std::vector<int> carries(block_count(input_.size()) + 1);
        for_each_block(input_.size(), [&](std::size_t first, std::size_t last) {
            carries[first / block_size + 1] = sum_of_terms(first, last);
        });
        std::partial_sum(carries.begin(), carries.end(), carries.begin());

        const sequence<T> sums = [&](std::size_t first, std::size_t last, T *out) {
            int sum = carries[first / block_size] + sum_of_terms(first - first % block_size, first);
            for (std::size_t i = first; i < last; ++i) {
                sum += random_term(i);
                out[i - first] = static_cast<T>(sum);
            }
        };
        expect_elements("output", output_, input_.size(), sums);
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(T); }
    std::size_t moved_bytes() const override { return 2 * input_bytes(); }

private:
    array_on<Library, T> input_;
    array_on<Library, T> output_;
};

/// The same, begun anew for each run of equal keys. In skewed data, the runs are long.
template<class Library, class T>
class scan_by_key_task final : public writing_task<Library, T>
{
public:
    static constexpr const char *family = "scan_by_key";

    explicit scan_by_key_task(const job &what)
        : writing_task<Library, T>(what), runs_{what.run_length}, keys_(*this, what.size)
    {
        assign(keys_, what.size, runs_.keys());
    }

    void run() override { this->scan_by_key(keys_, this->input(), this->output()); }

    void check() override
    {
        const sequence<T> sums = [this](std::size_t first, std::size_t last, T *out) {
            T sum = 0;
            for (std::size_t i = runs_.start_of(first); i < last; ++i) {
                sum = T((runs_.starts_at(i) ? 0 : sum) + this->number(i));
                out[i - std::min(i, first)] = sum;
            }
        };
        expect_elements("output", this->output(), this->size(), sums);
    }

    std::size_t input_bytes() const override { return this->size() * (sizeof(int) + sizeof(T)); }
    std::size_t moved_bytes() const override { return input_bytes() + this->size() * sizeof(T); }

private:
    key_runs runs_;
    array_on<Library, int> keys_;
};

using scan_by_key_family = unsigned_family<scan_by_key_task>;

struct scan_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<scan_task<Library, int>>("scan");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<scan_task<Library, std::uint8_t>>("scan:byte");
        enter<scan_task<Library, float>>("scan:float");
        enter<scan_task<Library, std::int64_t>>("scan:wide");
        enter<scan_task<Library, quad, users_sum>>("scan:struct");
        enter<scan_task<Library, int, users_sum>>("scan:user");
        enter<scan_task<Library, int>, 1>("scan:odd");
    }
};

} // namespace perf

#endif
