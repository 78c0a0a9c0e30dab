// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "workloads/all.hpp"

#include <cub/device/device_adjacent_difference.cuh>
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_merge.cuh>
#include <cub/device/device_merge_sort.cuh>
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <cub/device/device_transform.cuh>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/zip_function.h>

#include <cstddef>
#include <cstdint>
#include <cuda/functional>
#include <cuda/std/functional>
#include <cuda/std/tuple>
#include <type_traits>

namespace perf {
namespace {

/// CUB, with all its scratch memory allocated beforehand.
class cub_library : public cuda_backend
{
public:
    using cuda_backend::cuda_backend;

    static constexpr const char *name = "CUB";
    static constexpr role part = role::rival;

protected:
    template<class T>
    void copy(array<T> &from, array<T> &to)
    {
        start_copy(from.begin(), to);
        wait();
    }

    template<class T>
    void transform(array<T> &x, array<T> &y, array<T> &z, scale_and_add<T> function)
    {
        // Saying that the operands' addresses do not matter lets CUB use bulk copies.
        check_cuda(cub::DeviceTransform::Transform(cuda::std::make_tuple(x.begin(), y.begin()),
                                                   z.begin(), x.count(),
                                                   cuda::proclaim_copyable_arguments(function)));
        wait();
    }

    template<class T, class Sum>
    T reduce(array<T> &in, Sum sum)
    {
        T *const total = kept<T>(result, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::Reduce(storage, bytes, in.begin(), total, in.count(),
                                             resolve(sum, cuda::std::plus<>()), T());
        });
        return fetch(total);
    }

    template<class T>
    T dot(array<T> &x, array<T> &y)
    {
        T *const total = kept<T>(result, 1);
        const auto products =
            thrust::make_transform_iterator(thrust::make_zip_iterator(x.begin(), y.begin()),
                                            thrust::make_zip_function(cuda::std::multiplies<T>()));
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::Sum(storage, bytes, products, total, x.count());
        });
        return fetch(total);
    }

    template<class T, class Sum>
    void scan(array<T> &in, array<T> &out, Sum sum)
    {
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceScan::InclusiveScan(storage, bytes, in.begin(), out.begin(),
                                                  resolve(sum, cuda::std::plus<>()), in.count());
        });
        wait();
    }

    template<class T>
    std::size_t copy_if(array<T> &in, array<T> &out, is_below<T> test)
    {
        int *const count = kept<int>(result, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceSelect::If(storage, bytes, in.begin(), out.begin(), count, in.count(),
                                         test);
        });
        return fetch(count);
    }

    template<class T, class Sum>
    std::size_t reduce_by_key(array<int> &keys, array<T> &values, array<int> &unique_keys,
                              array<T> &sums, Sum sum)
    {
        int *const count = kept<int>(result, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::ReduceByKey(storage, bytes, keys.begin(), unique_keys.begin(),
                                                  values.begin(), sums.begin(), count,
                                                  resolve(sum, cuda::std::plus<>()), keys.count());
        });
        return fetch(count);
    }

    template<class T>
    void sort(array<T> &keys, built_in /*order*/)
    {
        cub::DoubleBuffer<T> buffers(keys.begin(), kept<T>(spare_keys, keys.size()));
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceRadixSort::SortKeys(storage, bytes, buffers, keys.count());
        });
        start_copy(buffers.Current(), keys);
        wait();
    }

    template<class T>
    void sort(array<T> &keys, users_order order)
    {
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceMergeSort::SortKeys(storage, bytes, keys.begin(), keys.count(),
                                                  order);
        });
        wait();
    }

    template<class T, class Value>
    void sort_by_key(array<T> &keys, array<Value> &values)
    {
        cub::DoubleBuffer<T> key_buffers(keys.begin(), kept<T>(spare_keys, keys.size()));
        cub::DoubleBuffer<Value> value_buffers(values.begin(),
                                               kept<Value>(spare_values, keys.size()));
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceRadixSort::SortPairs(storage, bytes, key_buffers, value_buffers,
                                                   keys.count());
        });
        start_copy(key_buffers.Current(), keys);
        start_copy(value_buffers.Current(), values);
        wait();
    }

    template<class T>
    std::size_t min_element(array<T> &in)
    {
        auto *const place = kept<std::int64_t>(result, 1);
        T *const least = kept<T>(spare_keys, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceReduce::ArgMin(storage, bytes, in.begin(), least, place, in.count());
        });
        return fetch(place);
    }

    template<class T>
    void histogram(array<T> &in, array<std::uint32_t> &counts, int low, int high)
    {
        using level = std::conditional_t<sizeof(T) == 1, int, T>;
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceHistogram::HistogramEven(storage, bytes, in.begin(), counts.begin(),
                                                       counts.count() + 1, level(low), level(high),
                                                       in.count());
        });
        wait();
    }

    template<class T>
    std::size_t remove_if(array<T> &data, is_below<T> test)
    {
        int *const count = kept<int>(result, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceSelect::If(storage, bytes, data.begin(), count, data.count(),
                                         cuda::std::not_fn(test));
        });
        return fetch(count);
    }

    template<class T>
    std::size_t unique_copy(array<T> &in, array<T> &out)
    {
        int *const count = kept<int>(result, 1);
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceSelect::Unique(storage, bytes, in.begin(), out.begin(), count,
                                             in.count());
        });
        return fetch(count);
    }

    template<class T>
    void scan_by_key(array<int> &keys, array<T> &in, array<T> &out)
    {
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceScan::InclusiveSumByKey(storage, bytes, keys.begin(), in.begin(),
                                                      out.begin(), in.count());
        });
        wait();
    }

    template<class T>
    void adjacent_difference(array<T> &in, array<T> &out)
    {
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceAdjacentDifference::SubtractLeftCopy(
                storage, bytes, in.begin(), out.begin(), in.count(), cuda::std::minus<T>());
        });
        wait();
    }

    template<class T>
    void merge(array<T> &left, array<T> &right, array<T> &out)
    {
        enqueue([&](void *storage, std::size_t &bytes) {
            return cub::DeviceMerge::MergeKeys(storage, bytes, left.begin(), left.count(),
                                               right.begin(), right.count(), out.begin());
        });
        wait();
    }

private:
    enum slot
    {
        temporary,
        result,
        spare_keys,
        spare_values
    };

    /// A sort with an even number of passes ends where it began, and needs no copy.
    template<class T>
    static void start_copy(const T *from, array<T> &to)
    {
        if (from != to.begin()) {
            check_cuda(
                cudaMemcpyAsync(to.begin(), from, to.size() * sizeof(T), cudaMemcpyDeviceToDevice));
        }
    }

    /// Enqueues `algorithm(storage, bytes)`. Only the first, untimed call sizes the storage.
    template<class Algorithm>
    void enqueue(Algorithm algorithm)
    {
        if (storage_ == nullptr) {
            check_cuda(algorithm(nullptr, storage_bytes_));
            storage_ = kept<char>(temporary, storage_bytes_);
        }
        check_cuda(algorithm(storage_, storage_bytes_));
    }

    void *storage_ = nullptr;
    std::size_t storage_bytes_ = 0;
};

const entrant<cub_library, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              reduce_by_key_family, sort_family, sort_by_key_family, exact_family,
              min_element_family, histogram_family, remove_if_family, unique_copy_family,
              scan_by_key_family, adjacent_difference_family, merge_family>
    cub_entered;

} // namespace
} // namespace perf
