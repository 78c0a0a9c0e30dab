// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/scan/task.hpp"

#include <cub/device/device_scan.cuh>

#include <cstddef>

namespace perf {
namespace {

class cub_scan final : public scan_task<cuda_backend>
{
public:
    using scan_task::scan_task;

    void run() override
    {
        enqueue([this](void *storage, std::size_t &bytes) {
            return cub::DeviceScan::InclusiveSum(storage, bytes, input().data(), output().data(),
                                                 input().count());
        });
        wait();
    }
};

const register_peer<cub_scan> scan("scan", "CUB");

} // namespace
} // namespace perf
