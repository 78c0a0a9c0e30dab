// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/saxpy/task.hpp"

#include <cub/device/device_transform.cuh>
#include <cuda/functional>
#include <cuda/std/tuple>

namespace perf {
namespace {

struct scale_and_add
{
    float alpha;

    __host__ __device__ float operator()(float x, float y) const { return alpha * x + y; }
};

template<saxpy_output Output>
class cub_saxpy final : public saxpy_task<cuda_backend, Output>
{
public:
    using saxpy_task<cuda_backend, Output>::saxpy_task;

    void run() override
    {
        // Saying that the operands' addresses do not matter lets CUB use bulk copies.
        check_cuda(cub::DeviceTransform::Transform(
            cuda::std::make_tuple(this->x().data(), this->y().data()), this->z().data(),
            this->x().count(), cuda::proclaim_copyable_arguments(scale_and_add{this->alpha})));
        this->wait();
    }
};

const register_peer<cub_saxpy<saxpy_output::in_place>> saxpy("saxpy", "CUB");
const register_peer<cub_saxpy<saxpy_output::separate>> saxpy_out("saxpy_out", "CUB");

} // namespace
} // namespace perf
