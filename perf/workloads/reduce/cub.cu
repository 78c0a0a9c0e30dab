// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/reduce/task.hpp"

#include <cub/device/device_reduce.cuh>

#include <cstddef>

namespace perf {
namespace {

template<class T>
class cub_reduce final : public reduce_task<cuda_backend, T>
{
public:
    explicit cub_reduce(const job &what) : reduce_task<cuda_backend, T>(what), result_(*this, 1) {}

    void run() override
    {
        this->enqueue([this](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::Sum(storage, bytes, this->input().data(), result_.data(),
                                          this->input().count());
        });
        this->set_sum(result_.front());
    }

private:
    cuda_backend::array<T> result_;
};

const register_peer<cub_reduce<int>> reduce_int("reduce", "CUB");
const register_peer<cub_reduce<float>> reduce_float("reduce_float", "CUB");

} // namespace
} // namespace perf
