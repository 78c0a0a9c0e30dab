// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/elements.hpp"
#include "workloads/reduce.hpp"
#include "workloads/saxpy.hpp"

#include <tbb/parallel_for.h>
#include <tbb/partitioner.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <numeric>

namespace perf {
namespace {

/// What a CPU's memory allows: each thread streams through one stretch, and prefetches.
class bandwidth : public host_backend
{
public:
    using host_backend::host_backend;

    static constexpr const char *name = "bandwidth";
    static constexpr role part = role::bystander;

protected:
    static void transform(array<float> &x, array<float> &y, array<float> &z,
                          scale_and_add<float> function)
    {
        in_stretches(x.size(), [&](std::size_t first, std::size_t last) {
            for (std::size_t i = first; i < last; i += block) {
                prefetch(x, i);
                prefetch(y, i);
                std::transform(x.begin() + i, x.begin() + std::min(i + block, last), y.begin() + i,
                               z.begin() + i, function);
            }
        });
    }

    static int reduce(array<int> &in, built_in /*sum*/)
    {
        std::atomic<int> total{0};
        in_stretches(in.size(), [&](std::size_t first, std::size_t last) {
            int sum = 0;
            std::size_t i = first;
            for (; i + block <= last; i += block) {
                prefetch(in, i);
                sum = std::accumulate(in.begin() + i, in.begin() + i + block, sum);
            }
            total += std::accumulate(in.begin() + i, in.begin() + last, sum);
        });
        return total;
    }

private:
    // These count elements of 4 bytes.
    static constexpr std::size_t line = 16;
    static constexpr std::size_t block = 8 * line;
    static constexpr std::size_t ahead = 1024;

    template<class T>
    static void prefetch(array<T> &data, std::size_t i)
    {
        for (std::size_t k = 0; k < block && i + ahead + block <= data.size(); k += line) {
            __builtin_prefetch(data.begin() + i + ahead + k, 0, 2);
        }
    }

    template<class Body>
    static void in_stretches(std::size_t size, const Body &body)
    {
        using range = tbb::blocked_range<std::size_t>;
        tbb::parallel_for(
            range(0, size), [&](const range &own) { body(own.begin(), own.end()); },
            tbb::static_partitioner());
    }
};

const entrant<bandwidth, saxpy_family, reduce_family> bandwidth_entered;

} // namespace
} // namespace perf
