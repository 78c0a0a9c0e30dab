// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/reduce_by_key/task.hpp"

#include <thrust/reduce.h>
#include <thrust/system/tbb/execution_policy.h>

namespace perf {
namespace {

class thrust_reduce_by_key final : public reduce_by_key_task<host_backend>
{
public:
    using reduce_by_key_task::reduce_by_key_task;

    void run() override
    {
        const auto ends =
            thrust::reduce_by_key(thrust::tbb::par, keys().begin(), keys().end(), values().begin(),
                                  unique_keys().begin(), sums().begin());
        set_run_count(ends.first - unique_keys().begin());
    }
};

// Thrust cannot size its outputs, so it does the same work in both workloads.
const register_peer<thrust_reduce_by_key> plain("reduce_by_key", "Thrust/TBB");
const register_peer<thrust_reduce_by_key> into("reduce_by_key_into", "Thrust/TBB");

} // namespace
} // namespace perf
