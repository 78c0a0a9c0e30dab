// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "harness/registry.hpp"
#include "workloads/sort/task.hpp"

#include <cub/device/device_radix_sort.cuh>

#include <cstddef>

namespace perf {
namespace {

class cub_sort final : public sort_task<cuda_backend>
{
public:
    explicit cub_sort(const job &what) : sort_task(what), spare_(*this, what.size) {}

    void prepare() override
    {
        copy_to_keys(unsorted().data());
        wait();
    }

    void run() override
    {
        cub::DoubleBuffer<key> buffers(keys().data(), spare_.data());
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceRadixSort::SortKeys(storage, bytes, buffers, keys().count());
        });
        // An odd number of passes ends in the spare array.
        if (buffers.Current() != keys().data()) {
            copy_to_keys(buffers.Current());
        }
        wait();
    }

private:
    void copy_to_keys(const key *source)
    {
        check_cuda(cudaMemcpyAsync(keys().data(), source, input_bytes(), cudaMemcpyDeviceToDevice));
    }

    key_array spare_;
};

const register_peer<cub_sort> sort("sort", "CUB");

} // namespace
} // namespace perf
