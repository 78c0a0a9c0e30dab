// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_IF_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_IF_HPP

#include "harness/compacted.hpp"
#include "harness/data.hpp"
#include "harness/registry.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace perf {

/// Keeps the elements below a threshold, a random half, and returns their number to the host.
template<class Library, class T>
class copy_if_task final : public Library
{
public:
    explicit copy_if_task(const job &what)
        : Library(what), input_(*this, what.size), output_(*this, what.size),
          expected_(what.size, kept_in)
    {
        assign(input_, input_.size(), tabulate<T>([](std::size_t i) { return element(i); }));
    }

    void reset() override
    {
        poison(output_, expected_.size());
        kept_ = poison_value<std::size_t>;
    }

    void run() override { kept_ = this->copy_if(input_, output_, is_below<T>{T(threshold)}); }

    void check() override
    {
        expect_equal("the number kept", kept_, expected_.size());
        expect_elements("output", output_, kept_,
                        expected_.template elements<T>([](int value) { return T(value); }));
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(T); }
    std::size_t moved_bytes() const override { return input_bytes() + kept_ * sizeof(T); }

private:
    // Elements have 24 bits, which a float holds.
    static constexpr int threshold = 1 << 23;
    static int element(std::size_t index) { return static_cast<int>(random_bits(index) >> 8U); }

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

    array_on<Library, T> input_;
    array_on<Library, T> output_;
    compacted<int> expected_;
    std::size_t kept_ = 0;
};

struct copy_if_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<copy_if_task<Library, int>>("copy_if");
    }

    template<class Library>
    static void enter_variants()
    {
        enter<copy_if_task<Library, float>>("copy_if:float");
        enter<copy_if_task<Library, std::int64_t>>("copy_if:wide");
        enter<copy_if_task<Library, quad>>("copy_if:struct");
        enter<copy_if_task<Library, int>, 1>("copy_if:odd");
    }
};

} // namespace perf

#endif
