// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/library.hpp"
#include "harness/registry.hpp"
#include "workloads/reduce_by_key/task.hpp"

#include <cstddef>

namespace perf {
namespace {

class our_reduce_by_key final : public reduce_by_key_task<library_backend>
{
public:
    using reduce_by_key_task::reduce_by_key_task;

    void run() override
    {
        const auto ends = dc::reduce_by_key(keys().vector(), values().vector(),
                                            unique_keys().vector(), sums().vector(), queue());
        set_run_count(ends.first - unique_keys().vector().begin());
    }
};

/// The outputs start empty, and each run gets them as the last one left them.
class our_reduce_by_key_into final : public reduce_by_key_task<library_backend>
{
public:
    explicit our_reduce_by_key_into(const job &what) : reduce_by_key_task(what, 0) {}

    void run() override
    {
        dc::reduce_by_key(keys().vector(), values().vector(), dc::into(unique_keys().vector()),
                          dc::into(sums().vector()), queue());
        set_run_count(static_cast<std::ptrdiff_t>(unique_keys().size()));
    }

    std::size_t allocated_output_bytes() const override { return 2 * run_count() * sizeof(int); }
};

const register_ours<our_reduce_by_key> plain("reduce_by_key");
const register_ours<our_reduce_by_key_into> into("reduce_by_key_into");

} // namespace
} // namespace perf
