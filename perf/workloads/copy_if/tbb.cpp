// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/copy_if/task.hpp"

#include <algorithm>
#include <execution>

namespace perf {
namespace {

class tbb_copy_if final : public copy_if_task<host_backend>
{
public:
    using copy_if_task::copy_if_task;

    void run() override
    {
        const int *const end =
            std::copy_if(std::execution::par_unseq, input().begin(), input().end(),
                         output().begin(), [](int value) { return value < threshold; });
        set_kept(end - output().begin());
    }
};

const register_peer<tbb_copy_if> copy_if("copy_if", "TBB");

} // namespace
} // namespace perf
