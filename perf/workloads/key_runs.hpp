// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_KEY_RUNS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_KEY_RUNS_HPP

#include "harness/data.hpp"

#include <cstddef>

namespace perf {

/// Keys in runs of random lengths. A run's key is the index of its first element.
struct key_runs
{
    /// A power of two, or 0 for one run.
    std::size_t mean_length;

    bool starts_at(std::size_t index) const
    {
        constexpr unsigned stream = 1;
        return index == 0 ||
               (mean_length != 0 && (random_bits(index, stream) & (mean_length - 1)) == 0);
    }

    std::size_t start_of(std::size_t index) const
    {
        std::size_t start = mean_length == 0 ? 0 : index;
        while (!starts_at(start)) {
            --start;
        }
        return start;
    }

    sequence<int> keys() const
    {
        return [*this](std::size_t first, std::size_t last, int *out) {
            for (std::size_t i = first, start = start_of(first); i < last; ++i) {
                start = starts_at(i) ? i : start;
                out[i - first] = static_cast<int>(start);
            }
        };
    }
};

} // namespace perf

#endif
