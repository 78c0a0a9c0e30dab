// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/saxpy/task.hpp"

#include <boost/compute/lambda.hpp>

namespace perf {
namespace {

template<saxpy_output Output>
class our_saxpy final : public saxpy_task<library_backend, Output>
{
public:
    using saxpy_task<library_backend, Output>::saxpy_task;

    void run() override
    {
        using bc::lambda::_1;
        using bc::lambda::_2;
        dc::transform(this->x().vector(), this->y().vector(), this->z().vector(),
                      this->alpha * _1 + _2, this->queue());
    }
};

const register_ours<our_saxpy<saxpy_output::in_place>> saxpy("saxpy");
const register_ours<our_saxpy<saxpy_output::separate>> saxpy_out("saxpy_out");

} // namespace
} // namespace perf
