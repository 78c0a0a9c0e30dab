// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/sort/task.hpp"

namespace perf {
namespace {

class our_sort final : public sort_task<library_backend>
{
public:
    using sort_task::sort_task;

    void prepare() override { dc::copy(unsorted().vector(), keys().vector(), queue()); }

    void run() override { dc::sort(keys().vector(), queue()); }
};

const register_ours<our_sort> sort("sort");

} // namespace
} // namespace perf
