// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAMPLED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SAMPLED_HPP

#include "harness/contender.hpp"
#include "harness/data.hpp"
#include "harness/elements.hpp"
#include "harness/registry.hpp"

#include <cstddef>
#include <cstdint>

namespace perf {

/// Whether an element of skewed data is one of the nine in ten that are equal.
constexpr bool is_common(std::size_t index)
{
    return random_bits(index, 3) % 10 != 0;
}

/// What the tasks on one input of random numbers share.
template<class Library, class T>
class sampled_task : public Library
{
public:
    explicit sampled_task(const job &what)
        : Library(what), skewed_(what.skewed), size_(what.size), input_(*this, what.size)
    {
        assign(input_, size(), tabulate<T>([this](std::size_t i) { return number(i); }));
    }

    std::size_t input_bytes() const override { return size() * sizeof(T); }

protected:
    /// Numbers are below this, so a float holds them.
    static constexpr int range = sizeof(T) == 1 ? 1 << 8 : 1 << 24;

    int number(std::size_t index) const
    {
        return skewed_ && is_common(index) ? range / 3 : int(random_bits(index) % range);
    }

    std::size_t size() const { return size_; }
    bool is_skewed() const { return skewed_; }
    array_on<Library, T> &input() { return input_; }

private:
    bool skewed_;
    /// Many threads ask for it with each element, and an array's own may take a lock.
    std::size_t size_;
    array_on<Library, T> input_;
};

/// A `sampled_task` with an output of the input's size.
template<class Library, class T>
class writing_task : public sampled_task<Library, T>
{
public:
    explicit writing_task(const job &what)
        : sampled_task<Library, T>(what), output_(*this, what.size)
    {}

    void reset() override { poison(output_, output_.size()); }
    std::size_t moved_bytes() const override { return 2 * this->input_bytes(); }

protected:
    array_on<Library, T> &output() { return output_; }

    /// Throws unless the output is `right(0)`, `right(1)` and so on.
    template<class Right>
    void expect_output(Right right)
    {
        expect_elements("output", output_, output_.size(), tabulate<T>(right));
    }

private:
    array_on<Library, T> output_;
};

} // namespace perf

#endif
