// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/reduce_by_key/task.hpp"

#include <cub/device/device_reduce.cuh>
#include <cuda/std/functional>

#include <cstddef>

namespace perf {
namespace {

class cub_reduce_by_key final : public reduce_by_key_task<cuda_backend>
{
public:
    explicit cub_reduce_by_key(const job &what) : reduce_by_key_task(what), count_(*this, 1) {}

    void run() override
    {
        enqueue([this](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::ReduceByKey(
                storage, bytes, keys().data(), unique_keys().data(), values().data(), sums().data(),
                count_.data(), cuda::std::plus<>(), keys().count());
        });
        set_run_count(count_.front());
    }

private:
    ints count_;
};

// CUB cannot size its outputs, so it does the same work in both workloads.
const register_peer<cub_reduce_by_key> plain("reduce_by_key", "CUB");
const register_peer<cub_reduce_by_key> into("reduce_by_key_into", "CUB");

} // namespace
} // namespace perf
