// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "../backends/cached_memory.cuh"
#include "contender.hpp"

#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/gather.h>
#include <thrust/generate.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>
#include <thrust/merge.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/replace.h>
#include <thrust/reverse.h>
#include <thrust/scan.h>
#include <thrust/scatter.h>
#include <thrust/set_operations.h>
#include <thrust/shuffle.h>
#include <thrust/sort.h>
#include <thrust/swap.h>
#include <thrust/unique.h>

namespace catalogue {
namespace {

struct successor
{
    __host__ __device__ number operator()(number x) const { return x + 1; }
};

auto on_gpu()
{
    static perf::cached_memory memory;
    return thrust::cuda::par(memory);
}

} // namespace

contender on_thrust(const host_arrays &inputs)
{
    const auto all =
        std::make_shared<std::vector<thrust::device_vector<number>>>(inputs.begin(), inputs.end());
    const auto n = std::ptrdiff_t(inputs[0].size());
    const auto keys_at = all->at(keys).data();
    const auto tied_at = all->at(tied).data();
    const auto halves_at = all->at(halves).data();
    const auto ascending_at = all->at(ascending).data();
    const auto places_at = all->at(places).data();
    const auto out_at = all->at(out).data();
    const auto out2_at = all->at(out2).data();

    contender result{"Thrust", {}, nullptr, nullptr};
    result.jobs = {
        {"binary_search",
         [=] {
             return thrust::binary_search(on_gpu(), ascending_at, ascending_at + n, number(n / 3));
         }},
        {"equal_range",
         [=] {
             return thrust::equal_range(on_gpu(), ascending_at, ascending_at + n, number(n / 3))
                        .second -
                    ascending_at;
         }},
        {"partition_point",
         [=] {
             return thrust::partition_point(on_gpu(), ascending_at, ascending_at + n,
                                            is_below{number(n / 3)}) -
                    ascending_at;
         }},
        {"is_partitioned",
         [=] {
             return thrust::is_partitioned(on_gpu(), ascending_at, ascending_at + n,
                                           is_below{number(n / 3)});
         }},
        {"is_sorted_until",
         [=] {
             return thrust::is_sorted_until(on_gpu(), ascending_at, ascending_at + n) -
                    ascending_at;
         }},
        {"merge_by_key",
         [=] {
             return thrust::merge_by_key(on_gpu(), halves_at, halves_at + n / 2, halves_at + n / 2,
                                         halves_at + n, keys_at, keys_at + n / 2, out_at, out2_at)
                        .first -
                    out_at;
         }},
        {"partial_sum",
         [=] { return thrust::inclusive_scan(on_gpu(), keys_at, keys_at + n, out_at) - out_at; }},
        {"partition_copy",
         [=] {
             return thrust::partition_copy(on_gpu(), keys_at, keys_at + n, out_at, out2_at,
                                           is_small())
                        .first -
                    out_at;
         }},
        {"random_shuffle",
         [=] {
             thrust::shuffle(on_gpu(), out_at, out_at + n, thrust::default_random_engine(1));
             return 0;
         }},
        {"replace_copy",
         [=] {
             return thrust::replace_copy(on_gpu(), tied_at, tied_at + n, out_at, number(3),
                                         number(99)) -
                    out_at;
         }},
        {"replace_if",
         [=] {
             thrust::replace_if(on_gpu(), out_at, out_at + n, is_small(), number(99));
             return 0;
         }},
        {"reverse_copy",
         [=] { return thrust::reverse_copy(on_gpu(), keys_at, keys_at + n, out_at) - out_at; }},
        {"scatter_if",
         [=] {
             thrust::scatter_if(on_gpu(), tied_at, tied_at + n, places_at, keys_at, out_at,
                                is_small());
             return 0;
         }},
        {"gather_if",
         [=] {
             thrust::gather_if(on_gpu(), places_at, places_at + n, keys_at, tied_at, out_at,
                               is_small());
             return 0;
         }},
        {"swap_ranges",
         [=] { return thrust::swap_ranges(on_gpu(), out_at, out_at + n, out2_at) - out2_at; }},
        {"transform_if",
         [=] {
             return thrust::copy_if(on_gpu(), keys_at, keys_at + n,
                                    thrust::make_transform_output_iterator(out_at, successor()),
                                    is_small())
                        .base() -
                    out_at;
         }},
        {"unique_by_key",
         [=] {
             return thrust::unique_by_key(on_gpu(), out_at, out_at + n, out2_at).first - out_at;
         }},
        {"generate_n",
         [=] {
             thrust::generate_n(on_gpu(), out_at, n, seven());
             return 0;
         }},
        {"for_each_n",
         [=] {
             thrust::for_each_n(on_gpu(), out_at, n, increment());
             return 0;
         }},
        {"set_union",
         [=] {
             return thrust::set_union(on_gpu(), halves_at, halves_at + n / 2, halves_at + n / 2,
                                      halves_at + n, out_at) -
                    out_at;
         }},
        {"set_intersection",
         [=] {
             return thrust::set_intersection(on_gpu(), halves_at, halves_at + n / 2,
                                             halves_at + n / 2, halves_at + n, out_at) -
                    out_at;
         }},
        {"set_difference",
         [=] {
             return thrust::set_difference(on_gpu(), halves_at, halves_at + n / 2,
                                           halves_at + n / 2, halves_at + n, out_at) -
                    out_at;
         }},
        {"set_symmetric_difference",
         [=] {
             return thrust::set_symmetric_difference(on_gpu(), halves_at, halves_at + n / 2,
                                                     halves_at + n / 2, halves_at + n, out_at) -
                    out_at;
         }},
    };
    result.reset = [=](array first, array second) {
        thrust::copy_n(all->at(first).data(), n, out_at);
        thrust::copy_n(all->at(second).data(), n, out2_at);
        cudaDeviceSynchronize();
    };
    result.checksum = [=](array which, std::size_t count, bool ordered) {
        const thrust::counting_iterator<std::uint64_t> indices(0);
        return thrust::inner_product(on_gpu(), indices, indices + count, all->at(which).data(),
                                     std::uint64_t(0), cuda::std::plus<std::uint64_t>(),
                                     digest{ordered});
    };
    return result;
}

} // namespace catalogue
