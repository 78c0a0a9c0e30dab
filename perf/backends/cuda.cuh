// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CUDA_CUH
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BACKENDS_CUDA_CUH

#include "harness/contender.hpp"

#include <cuda_runtime.h>

#include <algorithm>
#include <cstddef>
#include <map>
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
    static bool runs_on(device_kind kind) { return kind == device_kind::gpu; }

    template<class T>
    class array
    {
    public:
        using value_type = T;

        array(cuda_backend &backend, std::size_t size)
            : data_(allocate((backend.offset_ + size) * sizeof(T))),
              begin_(static_cast<T *>(data_.get()) + backend.offset_), size_(size)
        {}

        std::size_t size() const { return size_; }
        /// The size as a 32-bit count, with which CUB is fastest.
        int count() const { return static_cast<int>(size_); }
        T *begin() { return begin_; }
        T *end() { return begin_ + size_; }

        T *window(std::size_t /*first*/) { return static_cast<T *>(pinned_window()); }

        void store(std::size_t first, std::size_t count)
        {
            check_cuda(cudaMemcpy(begin_ + first, window(first), count * sizeof(T),
                                  cudaMemcpyHostToDevice));
        }

        void load(std::size_t first, std::size_t count)
        {
            check_cuda(cudaMemcpy(window(first), begin_ + first, count * sizeof(T),
                                  cudaMemcpyDeviceToHost));
        }

    private:
        allocation data_;
        T *begin_;
        std::size_t size_;
    };

    explicit cuda_backend(const job &what) : offset_(what.offset)
    {
        check_cuda(cudaSetDevice(find_device(what.where)));
    }

protected:
    /// Device memory that only the first, untimed call for a slot allocates.
    template<class T>
    T *kept(std::size_t slot, std::size_t size)
    {
        auto found = kept_.find(slot);
        if (found == kept_.end()) {
            found = kept_.emplace(slot, allocate(size * sizeof(T))).first;
        }
        return static_cast<T *>(found->second.get());
    }

    /// Waits for the stream and copies one element to the host.
    template<class T>
    static T fetch(const T *from)
    {
        T *const to = static_cast<T *>(pinned_window());
        check_cuda(cudaMemcpy(to, from, sizeof(T), cudaMemcpyDeviceToHost));
        return *to;
    }

    static void wait() { check_cuda(cudaStreamSynchronize(nullptr)); }

private:
    static void *pinned_window()
    {
        static void *const window = [] {
            void *pinned = nullptr;
            check_cuda(cudaMallocHost(&pinned, window_bytes));
            return pinned;
        }();
        return window;
    }

    static allocation allocate(std::size_t bytes)
    {
        void *data = nullptr;
        check_cuda(cudaMalloc(&data, std::max<std::size_t>(bytes, 1)));
        return {data, cudaFree};
    }

    static std::string name_of(int index)
    {
        cudaDeviceProp properties{};
        check_cuda(cudaGetDeviceProperties(&properties, index));
        return properties.name;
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
            if (count == 1 || wanted.name == name_of(i)) {
                return i;
            }
        }
        throw peer_absent("CUDA has no device named " + wanted.name);
    }

    std::size_t offset_;
    std::map<std::size_t, allocation> kept_;
};

} // namespace perf

#endif
