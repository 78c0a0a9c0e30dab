// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_IF_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_IF_TASK_HPP

#include "harness/compacted.hpp"
#include "harness/contender.hpp"
#include "harness/data.hpp"

#include <cstddef>
#include <vector>

namespace perf {

/// Keeps the elements below a threshold, a random half, and returns their number to the host.
template<class Backend>
class copy_if_task : public Backend
{
public:
    using ints = array_on<Backend, int>;

    static constexpr int threshold = 1 << 30;

    explicit copy_if_task(const job &what)
        : Backend(what), input_(*this, what.size), output_(*this, what.size),
          expected_(what.size, kept_in)
    {
        assign(input_, input_.size(), tabulate<int>([](std::size_t i) { return element(i); }));
    }

    void reset() override
    {
        poison(output_, expected_.size());
        kept_ = poison_value<std::size_t>;
    }

    void check() override
    {
        expect_equal("the number kept", kept_, expected_.size());
        expect_elements("output", output_, kept_,
                        expected_.template elements<int>([](int value) { return value; }));
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(int); }

protected:
    ints &input() { return input_; }
    ints &output() { return output_; }
    void set_kept(std::ptrdiff_t count) { kept_ = static_cast<std::size_t>(count); }

private:
    static int element(std::size_t index) { return static_cast<int>(random_bits(index) >> 1U); }

    static std::vector<int> kept_in(std::size_t first, std::size_t last)
    {
        // No branch, which would be mispredicted half of the time.
        std::vector<int> kept(last - first);
        std::size_t count = 0;
        for (std::size_t i = first; i < last; ++i) {
            kept[count] = element(i);
            count += element(i) < threshold ? 1 : 0;
        }
        return {kept.data(), kept.data() + count};
    }

    ints input_;
    ints output_;
    compacted<int> expected_;
    std::size_t kept_ = 0;
};

} // namespace perf

#endif
