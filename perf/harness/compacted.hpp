// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_COMPACTED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_COMPACTED_HPP

#include "harness/data.hpp"
#include "harness/parallel.hpp"

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace perf {

/// A right answer whose length depends on the data: what each block of the input gives, in order.
template<class T>
class compacted
{
public:
    using block_function = std::function<std::vector<T>(std::size_t first, std::size_t last)>;

    compacted(std::size_t input_size, const block_function &output_of)
        : blocks_(block_count(input_size))
    {
        for_each_block(input_size, [&](std::size_t first, std::size_t last) {
            blocks_[first / block_size] = output_of(first, last);
        });
        for (const std::vector<T> &block : blocks_) {
            starts_.push_back(starts_.back() + block.size());
        }
    }

    std::size_t size() const { return starts_.back(); }

    /// The sequence of `project(element)`, valid while this object lives.
    template<class U, class Project>
    sequence<U> elements(Project project) const
    {
        return [this, project](std::size_t first, std::size_t last, U *out) {
            const auto after = std::upper_bound(starts_.begin(), starts_.end(), first);
            auto block = static_cast<std::size_t>(after - starts_.begin()) - 1;
            for (std::size_t i = first; i < last; ++i) {
                while (i == starts_[block + 1]) {
                    ++block;
                }
                out[i - first] = std::invoke(project, blocks_[block][i - starts_[block]]);
            }
        };
    }

private:
    std::vector<std::vector<T>> blocks_;
    std::vector<std::size_t> starts_{0};
};

} // namespace perf

#endif
