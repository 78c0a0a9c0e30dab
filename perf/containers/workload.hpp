// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_CONTAINERS_WORKLOAD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_CONTAINERS_WORKLOAD_HPP

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace perf::containers {

/// `count` distinct keys without a pattern. The value of each is its position.
inline std::vector<std::uint32_t> distinct_keys(std::size_t count)
{
    std::vector<std::uint32_t> keys(count);
    for (std::size_t i = 0; i < count; ++i) {
        // Each step is a bijection.
        auto x = static_cast<std::uint32_t>(i) * 0x2c9277b5U;
        x = (x ^ x >> 15U) * 0xac564b05U;
        keys[i] = x ^ x >> 13U;
    }
    return keys;
}

/// The least time of `runs` runs of `work`, in ms. `prepare` comes before each, and is not timed.
template<class Prepare, class Work>
double best_time(int runs, const Prepare &prepare, const Work &work)
{
    double best = 1e300;
    for (int run = 0; run < runs; ++run) {
        prepare();
        const auto start = std::chrono::steady_clock::now();
        work();
        const std::chrono::duration<double, std::milli> time =
            std::chrono::steady_clock::now() - start;
        best = std::min(best, time.count());
    }
    return best;
}

struct peer_times
{
    double insert = 0;
    double find = 0;
    double push = 0;
};

/// Times `tbb::concurrent_unordered_map` and `tbb::concurrent_vector`, both with their room
/// reserved. Throws if a result is wrong.
peer_times time_tbb(const std::vector<std::uint32_t> &keys, int runs);

} // namespace perf::containers

#endif
