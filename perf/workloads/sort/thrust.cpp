// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/sort/task.hpp"

#include <thrust/copy.h>
#include <thrust/sort.h>
#include <thrust/system/tbb/execution_policy.h>

namespace perf {
namespace {

class thrust_sort final : public sort_task<host_backend>
{
public:
    using sort_task::sort_task;

    void prepare() override
    {
        thrust::copy(thrust::tbb::par, unsorted().begin(), unsorted().end(), keys().begin());
    }

    void run() override { thrust::sort(thrust::tbb::par, keys().begin(), keys().end()); }
};

const register_peer<thrust_sort> sort("sort", "Thrust/TBB");

} // namespace
} // namespace perf
