// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/copy_if/task.hpp"

#include <boost/compute/lambda.hpp>

namespace perf {
namespace {

class our_copy_if final : public copy_if_task<library_backend>
{
public:
    using copy_if_task::copy_if_task;

    void run() override
    {
        using bc::lambda::_1;
        const auto end = dc::copy_if(input().vector(), output().vector(), _1 < threshold, queue());
        set_kept(end - output().vector().begin());
    }
};

const register_ours<our_copy_if> copy_if("copy_if");

} // namespace
} // namespace perf
