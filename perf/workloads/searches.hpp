// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SEARCHES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SEARCHES_HPP

#include "workloads/sampled.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace perf {

/// Returns the position of the first least element to the host.
template<class Library, class T>
class min_element_task final : public sampled_task<Library, T>
{
public:
    static constexpr const char *family = "min_element";
    using sampled_task<Library, T>::sampled_task;

    void reset() override { found_ = poison_value<std::size_t>; }
    void run() override { found_ = this->min_element(this->input()); }
    std::size_t moved_bytes() const override { return this->input_bytes(); }

    void check() override
    {
        std::vector<std::pair<int, std::size_t>> least(block_count(this->size()), {this->range, 0});
        for_each_block(this->size(), [&](std::size_t first, std::size_t last) {
            std::pair<int, std::size_t> own = least[first / block_size];
            for (std::size_t i = first; i < last; ++i) {
                own = std::min(own, {this->number(i), i});
            }
            least[first / block_size] = own;
        });
        expect_equal("the position", found_, std::min_element(least.begin(), least.end())->second);
    }

private:
    std::size_t found_ = 0;
};

/// Looks for a value that only the last element has.
template<class Library, class T>
class find_task final : public sampled_task<Library, T>
{
public:
    static constexpr const char *family = "find";

    explicit find_task(const job &what) : sampled_task<Library, T>(what)
    {
        assign(this->input(), what.size, tabulate<T>([&](std::size_t i) {
                   return i + 1 == what.size ? 0 : this->number(i) | 1;
               }));
    }

    void reset() override { found_ = poison_value<std::size_t>; }
    void run() override { found_ = this->find(this->input(), T(0)); }
    void check() override { expect_equal("the position", found_, this->size() - 1); }
    std::size_t moved_bytes() const override { return this->input_bytes(); }

private:
    std::size_t found_ = 0;
};

using min_element_family = unsigned_family<min_element_task>;
using find_family = unsigned_family<find_task>;

} // namespace perf

#endif
