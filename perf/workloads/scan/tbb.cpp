// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/host.hpp"
#include "harness/registry.hpp"
#include "workloads/scan/task.hpp"

#include <execution>
#include <numeric>

namespace perf {
namespace {

class tbb_scan final : public scan_task<host_backend>
{
public:
    using scan_task::scan_task;

    void run() override
    {
        std::inclusive_scan(std::execution::par_unseq, input().begin(), input().end(),
                            output().begin());
    }
};

const register_peer<tbb_scan> scan("scan", "TBB");

} // namespace
} // namespace perf
