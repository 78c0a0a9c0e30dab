// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/cuda.cuh"
#include "libraries/thrust.hpp"
#include "workloads/all.hpp"

namespace perf {
namespace {

struct thrust_on_cuda : thrust_library<cuda_backend>
{
    using thrust_library::thrust_library;

    static constexpr const char *name = "Thrust";
    static constexpr role part = role::second;
};

const entrant<thrust_on_cuda, copy_family, saxpy_family, reduce_family, scan_family, copy_if_family,
              reduce_by_key_family, sort_family, sort_by_key_family>
    thrust_cuda_entered;

} // namespace
} // namespace perf
