// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cached_memory.cuh"
#include "backends/cuda.cuh"
#include "libraries/thrust.hpp"
#include "workloads/all.hpp"

#include <thrust/binary_search.h>
#include <thrust/find.h>
#include <thrust/gather.h>
#include <thrust/partition.h>
#include <thrust/reverse.h>
#include <thrust/scatter.h>

#include <cstddef>
#include <cstdint>

namespace perf {
namespace {

struct thrust_on_cuda : thrust_library<cuda_backend>
{
    using thrust_library::thrust_library;

    static constexpr const char *name = "Thrust";
    static constexpr role part = role::second;
};

/// Thrust is the rival for what CUB lacks, and then keeps its scratch memory between calls.
class thrust_alone : public thrust_on_cuda
{
public:
    using thrust_on_cuda::thrust_on_cuda;
    static constexpr role part = role::rival;

protected:
    template<class T>
    std::size_t find(array<T> &in, T value)
    {
        return thrust::find(thrust::cuda::par(memory_), in.begin(), in.end(), value) - in.begin();
    }

    template<class T>
    std::size_t stable_partition(array<T> &data, is_below<T> test)
    {
        return thrust::stable_partition(thrust::cuda::par(memory_), data.begin(), data.end(),
                                        test) -
               data.begin();
    }

    template<class T>
    void reverse(array<T> &data)
    {
        thrust::reverse(thrust::device, data.begin(), data.end());
    }

    template<class T>
    void gather(array<std::uint32_t> &indices, array<T> &in, array<T> &out)
    {
        thrust::gather(thrust::device, indices.begin(), indices.end(), in.begin(), out.begin());
    }

    template<class T>
    void scatter(array<T> &in, array<std::uint32_t> &indices, array<T> &out)
    {
        thrust::scatter(thrust::device, in.begin(), in.end(), indices.begin(), out.begin());
    }

    template<class T>
    void lower_bound(array<T> &sorted, array<T> &wanted, array<std::uint32_t> &places)
    {
        thrust::lower_bound(thrust::device, sorted.begin(), sorted.end(), wanted.begin(),
                            wanted.end(), places.begin());
    }

private:
    cached_memory memory_;
};

const entrant<thrust_alone, find_family, stable_partition_family, reverse_family, gather_family,
              scatter_family, lower_bound_family>
    thrust_alone_entered;
const entrant<thrust_on_cuda, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              reduce_by_key_family, sort_family, sort_by_key_family>
    thrust_cuda_entered;

} // namespace
} // namespace perf
