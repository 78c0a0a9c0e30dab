// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_STANDARD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_LIBRARIES_STANDARD_HPP

#include "backends/host.hpp"
#include "harness/elements.hpp"

#include <algorithm>
#include <cstddef>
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
    void sort(array<T> &keys, built_in /*order*/)
    {
        std::sort(Policy..., keys.begin(), keys.end());
    }
};

} // namespace perf

#endif
