// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_COPY_HPP

#include "harness/data.hpp"
#include "harness/registry.hpp"

#include <cstddef>

namespace perf {

/// Copies an array. The fastest contender shows the physical limit of the other workloads.
template<class Library>
class copy_task final : public Library
{
public:
    explicit copy_task(const job &what)
        : Library(what), input_(*this, what.size), output_(*this, what.size)
    {
        assign(input_, input_.size(), random_terms<int>());
    }

    void reset() override { poison(output_, output_.size()); }
    void run() override { this->copy(input_, output_); }

    void check() override
    {
        expect_elements("output", output_, input_.size(), random_terms<int>());
    }

    std::size_t input_bytes() const override { return input_.size() * sizeof(int); }
    std::size_t moved_bytes() const override { return 2 * input_bytes(); }

private:
    array_on<Library, int> input_;
    array_on<Library, int> output_;
};

struct copy_family
{
    template<class Library>
    static void enter_plain()
    {
        enter<copy_task<Library>>("copy");
    }

    template<class Library>
    static void enter_variants()
    {}
};

} // namespace perf

#endif
