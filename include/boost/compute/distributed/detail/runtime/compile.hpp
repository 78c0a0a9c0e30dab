// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_COMPILE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_COMPILE_HPP

#include <boost/compute/distributed/detail/runtime/profile.hpp>
#include <boost/compute/distributed/detail/runtime/program_cache.hpp>
#include <boost/compute/distributed/error.hpp>

#include <array>
#include <sstream>
#include <string>

namespace boost::compute::distributed::detail {

/// Builds `source` for one device of a context, and fills `result` in.
inline void compile(const char *operation, const bc::context &context, const bc::device &device,
                    const profile &traits, const std::string &source, program &result)
{
    const auto check = [&](cl_int status, const char *step) {
        check_status(status, operation, traits.name, step);
    };
    cl_device_id id = device.id();
    const char *text = source.c_str();
    cl_int status = CL_SUCCESS;
    const bc::program handle(clCreateProgramWithSource(context, 1, &text, nullptr, &status), false);
    check(status, "create a program");

    std::string options = "-w";
    options += traits.exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "";
    options += traits.never_inlines ? " -fno-inline -Dalways_inline=noinline" : "";
    status = clBuildProgram(handle, 1, &id, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw build_error(
            status,
            message(operation, "device \"" + traits.name + "\" could not build the kernel:"),
            handle.get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device));
    }
    check(status, "build the kernel");

    result.kernels.clear();
    result.largest_group = traits.largest_group;
    result.local_memory = 0;
    // Intel's clCreateKernelsInProgram fails unless all devices of the context have a build.
    std::istringstream names(handle.get_info<std::string>(CL_PROGRAM_KERNEL_NAMES));
    for (std::string name; std::getline(names, name, ';');) {
        const bc::kernel kernel(clCreateKernel(handle, name.c_str(), &status), false);
        check(status, "create a kernel");
        const auto allowed =
            kernel.get_work_group_info<std::size_t>(device, CL_KERNEL_WORK_GROUP_SIZE);
        const std::size_t required = kernel.get_work_group_info<std::array<std::size_t, 3>>(
            device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)[0];
        if (required == 0 || required > allowed) {
            result.largest_group = std::min<index>(result.largest_group, allowed);
        }
        result.local_memory =
            std::max<index>(result.local_memory,
                            kernel.get_work_group_info<cl_ulong>(device, CL_KERNEL_LOCAL_MEM_SIZE));
        result.kernels.emplace(name, kernel);
    }
    result.identity = std::hash<std::string>()(source) ^ std::hash<cl_device_id>()(id);
    result.handle = handle;
}

} // namespace boost::compute::distributed::detail

#endif
