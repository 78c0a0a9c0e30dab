// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CUDA_CUH
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CUDA_CUH

#include "harness/contender.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>

namespace perf {

inline void check_cuda(cudaError_t status)
{
    if (status != cudaSuccess) {
        throw std::runtime_error(cudaGetErrorString(status));
    }
}

/// CUDA device memory and the default stream, for the peers on a GPU.
class cuda_backend : public contender
{
    using allocation = std::unique_ptr<void, cudaError_t (*)(void *)>;

public:
    static constexpr device_kind kind = device_kind::gpu;

    template<class T>
    class array
    {
    public:
        using value_type = T;

        array(cuda_backend &backend, std::size_t size)
            : data_(allocate(size * sizeof(T))), size_(size),
              window_(static_cast<T *>(backend.window_.get()))
        {}

        std::size_t size() const { return size_; }
        /// The size as a 32-bit count, with which CUB is fastest.
        int count() const { return static_cast<int>(size_); }
        T *data() { return static_cast<T *>(data_.get()); }

        T *window(std::size_t /*first*/) { return window_; }

        void store(std::size_t first, std::size_t count)
        {
            check_cuda(
                cudaMemcpy(data() + first, window_, count * sizeof(T), cudaMemcpyHostToDevice));
        }

        void load(std::size_t first, std::size_t count)
        {
            check_cuda(
                cudaMemcpy(window_, data() + first, count * sizeof(T), cudaMemcpyDeviceToHost));
        }

        /// Waits for the stream and copies the first element to the host.
        T front()
        {
            load(0, 1);
            return *window_;
        }

    private:
        allocation data_;
        std::size_t size_;
        T *window_;
    };

    explicit cuda_backend(const job &what)
    {
        check_cuda(cudaSetDevice(find_device(what.where)));
        void *pinned = nullptr;
        check_cuda(cudaMallocHost(&pinned, window_bytes));
        window_.reset(pinned);
    }

protected:
    /// Enqueues `algorithm(storage, bytes)`. Only the first, untimed call sizes and allocates the
    /// temporary storage.
    template<class Algorithm>
    void enqueue(Algorithm algorithm)
    {
        if (!storage_) {
            check_cuda(algorithm(nullptr, storage_bytes_));
            storage_ = allocate(storage_bytes_);
        }
        check_cuda(algorithm(storage_.get(), storage_bytes_));
    }

    static void wait() { check_cuda(cudaStreamSynchronize(nullptr)); }

private:
    static allocation allocate(std::size_t bytes)
    {
        void *data = nullptr;
        check_cuda(cudaMalloc(&data, std::max<std::size_t>(bytes, 1)));
        return {data, cudaFree};
    }

    static int find_device(const device &wanted)
    {
        if (wanted.vendor.find("NVIDIA") == std::string::npos) {
            throw peer_absent(wanted.name + " is not an NVIDIA device");
        }
        int count = 0;
        if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess) {
            throw peer_absent(cudaGetErrorString(status));
        }
        for (int i = 0; i < count; ++i) {
            cudaDeviceProp properties{};
            check_cuda(cudaGetDeviceProperties(&properties, i));
            if (count == 1 || wanted.name == properties.name) {
                return i;
            }
        }
        throw peer_absent("CUDA has no device named " + wanted.name);
    }

    allocation window_{nullptr, cudaFreeHost};
    allocation storage_{nullptr, cudaFree};
    std::size_t storage_bytes_ = 0;
};

} // namespace perf

#endif
