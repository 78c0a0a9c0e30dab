// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_HUGE_PAGES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_MEMORY_HUGE_PAGES_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <cstdint>

namespace boost::compute::distributed::detail {

/// Asks Linux for huge pages under a CPU's new buffer, which a runtime does not do. They are
/// quicker to touch first, and to read. The buffer is mapped on `idle` to learn its address.
inline cl_int advise_huge_pages([[maybe_unused]] cl_command_queue idle,
                                [[maybe_unused]] cl_mem buffer, [[maybe_unused]] index bytes)
{
    cl_int status = CL_SUCCESS;
#ifdef __linux__
    auto *const first = static_cast<char *>(clEnqueueMapBuffer(
        idle, buffer, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, &status));
    if (status != CL_SUCCESS) {
        return status;
    }
    constexpr index page = index(2) << 20;
    const index lead = (page - reinterpret_cast<std::uintptr_t>(first) % page) % page;
    if (lead < bytes) {
        // It is only advice, so a refusal does not matter.
        madvise(first + lead, (bytes - lead) / page * page, MADV_HUGEPAGE);
    }
    status = clEnqueueUnmapMemObject(idle, buffer, first, 0, nullptr, nullptr);
    status = status != CL_SUCCESS ? status : clFinish(idle);
#endif
    return status;
}

} // namespace boost::compute::distributed::detail

#endif
