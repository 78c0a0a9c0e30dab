// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "backends/opencl.hpp"
#include "harness/registry.hpp"

#include <cstddef>
#include <map>

namespace perf {
namespace {

/// Launches a kernel that does nothing, and waits: the least that any OpenCL call can cost.
class empty_kernel final : public contender
{
public:
    static constexpr const char *name = "empty kernel";
    static constexpr role part = role::bystander;
    static bool runs_on(device_kind /*kind*/) { return true; }

    explicit empty_kernel(const job &what) : session_(opencl_session::of(what.where))
    {
        static auto &built = *new std::map<std::size_t, bc::kernel>();
        kernel_ = &built[what.where.index];
        if (kernel_->get() == nullptr) {
            *kernel_ = bc::kernel::create_with_source("__kernel void nothing() {}", "nothing",
                                                      session_.context);
        }
    }

    void run() override
    {
        // Boost.Compute's wrapper would add the cost of an event.
        const std::size_t one = 1;
        const cl_int status = clEnqueueNDRangeKernel(session_.queue, *kernel_, 1, nullptr, &one,
                                                     &one, 0, nullptr, nullptr);
        if (status != CL_SUCCESS) {
            throw bc::opencl_error(status);
        }
        session_.queue.finish();
    }

    void reset() override {}
    void check() override {}
    std::size_t input_bytes() const override { return 0; }
    std::size_t moved_bytes() const override { return 0; }

private:
    opencl_session &session_;
    bc::kernel *kernel_;
};

struct small_calls
{
    template<class Library>
    static void enter_plain()
    {
        enter<Library>("saxpy");
        enter<Library>("reduce");
    }
};

const entrant<empty_kernel, small_calls> empty_kernel_entered;

} // namespace
} // namespace perf
