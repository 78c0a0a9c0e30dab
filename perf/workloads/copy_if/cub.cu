// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/copy_if/task.hpp"

#include <cub/device/device_select.cuh>

#include <cstddef>

namespace perf {
namespace {

struct is_below
{
    int threshold;

    __host__ __device__ bool operator()(int value) const { return value < threshold; }
};

class cub_copy_if final : public copy_if_task<cuda_backend>
{
public:
    explicit cub_copy_if(const job &what) : copy_if_task(what), count_(*this, 1) {}

    void run() override
    {
        enqueue([this](void *storage, std::size_t &bytes) {
            return cub::DeviceSelect::If(storage, bytes, input().data(), output().data(),
                                         count_.data(), input().count(), is_below{threshold});
        });
        set_kept(count_.front());
    }

private:
    ints count_;
};

const register_peer<cub_copy_if> copy_if("copy_if", "CUB");

} // namespace
} // namespace perf
