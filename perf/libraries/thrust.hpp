// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_THRUST_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_THRUST_HPP

#include "harness/contender.hpp"
#include "harness/elements.hpp"

#include <thrust/copy.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

#include <cstddef>
#include <cuda/std/functional>

namespace perf {

/// Thrust's algorithms on the device system that the file is compiled for. Each of them waits.
template<class Backend>
class thrust_library : public Backend
{
public:
    using Backend::Backend;

protected:
    template<class Array>
    void copy(Array &from, Array &to)
    {
        thrust::copy(thrust::device, from.begin(), from.end(), to.begin());
    }

    template<class Array, class Function>
    void transform(Array &x, Array &y, Array &z, Function function)
    {
        thrust::transform(thrust::device, x.begin(), x.end(), y.begin(), z.begin(), function);
    }

    template<class Array>
    auto reduce(Array &in, built_in /*sum*/)
    {
        return thrust::reduce(thrust::device, in.begin(), in.end());
    }

    template<class Array>
    void scan(Array &in, Array &out, built_in /*sum*/)
    {
        thrust::inclusive_scan(thrust::device, in.begin(), in.end(), out.begin());
    }

    template<class Array, class Test>
    std::size_t copy_if(Array &in, Array &out, Test test)
    {
        return thrust::copy_if(thrust::device, in.begin(), in.end(), out.begin(), test) -
               out.begin();
    }

    template<class Keys, class Values, class Sum>
    std::size_t reduce_by_key(Keys &keys, Values &values, Keys &unique_keys, Values &sums, Sum sum)
    {
        const auto ends =
            thrust::reduce_by_key(thrust::device, keys.begin(), keys.end(), values.begin(),
                                  unique_keys.begin(), sums.begin(), cuda::std::equal_to<int>(),
                                  resolve(sum, cuda::std::plus<typename Values::value_type>()));
        return ends.first - unique_keys.begin();
    }

    template<class Array, class Order>
    void sort(Array &keys, Order order)
    {
        thrust::sort(thrust::device, keys.begin(), keys.end(),
                     resolve(order, cuda::std::less<typename Array::value_type>()));
    }

    template<class Keys, class Values>
    void sort_by_key(Keys &keys, Values &values)
    {
        thrust::sort_by_key(thrust::device, keys.begin(), keys.end(), values.begin());
    }
};

} // namespace perf

#endif
