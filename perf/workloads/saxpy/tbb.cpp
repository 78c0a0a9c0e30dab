// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/saxpy/task.hpp"

#include <algorithm>
#include <execution>

namespace perf {
namespace {

template<saxpy_output Output>
class tbb_saxpy final : public saxpy_task<host_backend, Output>
{
public:
    using saxpy_task<host_backend, Output>::saxpy_task;

    void run() override
    {
        std::transform(std::execution::par_unseq, this->x().begin(), this->x().end(),
                       this->y().begin(), this->z().begin(),
                       [](float x, float y) { return tbb_saxpy::alpha * x + y; });
    }
};

const register_peer<tbb_saxpy<saxpy_output::in_place>> saxpy("saxpy", "TBB");
const register_peer<tbb_saxpy<saxpy_output::separate>> saxpy_out("saxpy_out", "TBB");

} // namespace
} // namespace perf
