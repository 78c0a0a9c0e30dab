// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/scan/task.hpp"

namespace perf {
namespace {

class our_scan final : public scan_task<library_backend>
{
public:
    using scan_task::scan_task;

    void run() override { dc::inclusive_scan(input().vector(), output().vector(), queue()); }
};

const register_ours<our_scan> scan("scan");

} // namespace
} // namespace perf
