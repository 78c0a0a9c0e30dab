// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_STANDARD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_STANDARD_HPP

#include "backends/host.hpp"
#include "harness/elements.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>

namespace perf {

/// The standard library's algorithms, with one execution policy or none.
template<const auto &...Policy>
class standard_library : public host_backend
{
public:
    using host_backend::host_backend;

protected:
    template<class T>
    void copy(array<T> &from, array<T> &to)
    {
        std::copy(Policy..., from.begin(), from.end(), to.begin());
    }

    template<class T>
    void transform(array<T> &x, array<T> &y, array<T> &z, scale_and_add<T> function)
    {
        std::transform(Policy..., x.begin(), x.end(), y.begin(), z.begin(), function);
    }

    template<class T, class Sum>
    T reduce(array<T> &in, Sum sum)
    {
        return std::reduce(Policy..., in.begin(), in.end(), T(), resolve(sum, std::plus<T>()));
    }

    template<class T>
    T dot(array<T> &x, array<T> &y)
    {
        return std::transform_reduce(Policy..., x.begin(), x.end(), y.begin(), T());
    }

    template<class T, class Sum>
    void scan(array<T> &in, array<T> &out, Sum sum)
    {
        std::inclusive_scan(Policy..., in.begin(), in.end(), out.begin(),
                            resolve(sum, std::plus<T>()));
    }

    template<class T>
    std::size_t copy_if(array<T> &in, array<T> &out, is_below<T> test)
    {
        return std::copy_if(Policy..., in.begin(), in.end(), out.begin(), test) - out.begin();
    }

    template<class T>
    std::size_t min_element(array<T> &in)
    {
        return std::min_element(Policy..., in.begin(), in.end()) - in.begin();
    }

    template<class T>
    std::size_t find(array<T> &in, T value)
    {
        return std::find(Policy..., in.begin(), in.end(), value) - in.begin();
    }

    template<class T>
    std::size_t remove_if(array<T> &data, is_below<T> test)
    {
        return std::remove_if(Policy..., data.begin(), data.end(), test) - data.begin();
    }

    template<class T>
    std::size_t stable_partition(array<T> &data, is_below<T> test)
    {
        return std::stable_partition(Policy..., data.begin(), data.end(), test) - data.begin();
    }

    template<class T>
    std::size_t unique_copy(array<T> &in, array<T> &out)
    {
        return std::unique_copy(Policy..., in.begin(), in.end(), out.begin()) - out.begin();
    }

    template<class T>
    void adjacent_difference(array<T> &in, array<T> &out)
    {
        std::adjacent_difference(Policy..., in.begin(), in.end(), out.begin());
    }

    template<class T>
    void reverse(array<T> &data)
    {
        std::reverse(Policy..., data.begin(), data.end());
    }

    template<class T>
    void gather(array<std::uint32_t> &indices, array<T> &in, array<T> &out)
    {
        std::transform(Policy..., indices.begin(), indices.end(), out.begin(),
                       [from = in.begin()](std::uint32_t at) { return from[at]; });
    }

    template<class T>
    void merge(array<T> &left, array<T> &right, array<T> &out)
    {
        std::merge(Policy..., left.begin(), left.end(), right.begin(), right.end(), out.begin());
    }

    template<class T>
    void lower_bound(array<T> &sorted, array<T> &wanted, array<std::uint32_t> &places)
    {
        std::transform(Policy..., wanted.begin(), wanted.end(), places.begin(), [&](T value) {
            return std::uint32_t(std::lower_bound(sorted.begin(), sorted.end(), value) -
                                 sorted.begin());
        });
    }

    template<class T>
    void sort(array<T> &keys, built_in /*order*/)
    {
        std::sort(Policy..., keys.begin(), keys.end());
    }
};

} // namespace perf

#endif
