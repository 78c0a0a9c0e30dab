// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_COMPILE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_COMPILE_IPP

#include <boost/compute/distributed/detail/runtime/program/compile.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/source.hpp>
#include <boost/compute/distributed/detail/runtime/program/binary_cache.hpp>
#include <boost/compute/distributed/detail/runtime/program/build_log.hpp>
#include <boost/compute/distributed/error.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <sstream>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// Gives a null program if the driver refuses the binary.
inline bc::program build_from_binary(const bc::context &context, cl_device_id device,
                                     const bytes &binary, const std::string &options)
{
    const std::size_t size = binary.size();
    const auto *data = reinterpret_cast<const unsigned char *>(binary.data());
    const bc::program handle(
        size != 0 ? clCreateProgramWithBinary(context, 1, &device, &size, &data, nullptr, nullptr)
                  : nullptr,
        false);
    const bool built =
        handle.get() != nullptr &&
        clBuildProgram(handle, 1, &device, options.c_str(), nullptr, nullptr) == CL_SUCCESS;
    return built ? handle : bc::program();
}

/// The binary of a program that was built for one device of its context; empty if there is none.
inline bytes binary_of(const bc::program &handle)
{
    std::size_t list_size = 0;
    clGetProgramInfo(handle, CL_PROGRAM_BINARY_SIZES, 0, nullptr, &list_size);
    std::vector<std::size_t> sizes(list_size / sizeof(std::size_t));
    if (sizes.empty() || clGetProgramInfo(handle, CL_PROGRAM_BINARY_SIZES, list_size, sizes.data(),
                                          nullptr) != CL_SUCCESS) {
        return {};
    }
    const auto built = std::max_element(sizes.begin(), sizes.end());
    bytes binary(*built, '\0');
    std::vector<char *> targets(sizes.size());
    targets[static_cast<std::size_t>(built - sizes.begin())] = binary.data();
    const cl_int status = clGetProgramInfo(
        handle, CL_PROGRAM_BINARIES, targets.size() * sizeof(char *), targets.data(), nullptr);
    return status == CL_SUCCESS ? binary : bytes();
}

inline bc::program build_from_source(const char *operation, const bc::context &context,
                                     const bc::device &device, const std::string &source,
                                     const std::string &options)
{
    cl_device_id id = device.id();
    const char *text = source.c_str();
    cl_int status = CL_SUCCESS;
    bc::program handle(clCreateProgramWithSource(context, 1, &text, nullptr, &status), false);
    check_status(status, operation, device.name(), "create a program");
    status = clBuildProgram(handle, 1, &id, options.c_str(), nullptr, nullptr);
    if (status == CL_BUILD_PROGRAM_FAILURE) {
        throw build_error(
            status,
            message(operation, "device \"" + device.name() + "\" could not build the kernel:"),
            with_source_lines(handle.get_build_info<std::string>(CL_PROGRAM_BUILD_LOG, device),
                              source));
    }
    check_status(status, operation, device.name(), "build the kernel");
    return handle;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bc::program build_program(const char *operation, const bc::context &context,
                          const bc::device &device, const std::string &source,
                          const std::string &options)
{
    const char *const folder = cached_binary::folder();
    // The cache would not notice a change in a file that a user's function includes.
    if (folder == nullptr || includes_a_file(source)) {
        return build_from_source(operation, context, device, source, options);
    }
    const cached_binary file(folder, device, options, source);
    bc::program handle = build_from_binary(context, device.id(), file.load(), options);
    if (handle.get() == nullptr) {
        handle = build_from_source(operation, context, device, source, options);
        file.store(binary_of(handle));
    }
    return handle;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void compile(const char *operation, const bc::context &context, const bc::device &device,
             const device_info &info, const std::string &source, program &result)
{
    std::string options = "-w";
    options += info.exact_division ? " -cl-fp32-correctly-rounded-divide-sqrt" : "";
    options += info.never_inlines ? " -fno-inline -Dalways_inline=noinline" : "";
    if (info.compute_capability != 0) {
        options += " -DDC_COMPUTE_CAPABILITY=" + std::to_string(info.compute_capability);
    }
    const bc::program handle = build_program(operation, context, device, source, options);

    result.kernels.clear();
    result.largest_group = info.largest_group;
    result.local_memory = 0;
    // Intel's clCreateKernelsInProgram fails unless all devices of the context have a build.
    std::istringstream names(handle.get_info<std::string>(CL_PROGRAM_KERNEL_NAMES));
    for (std::string name; std::getline(names, name, ';');) {
        cl_int status = CL_SUCCESS;
        const bc::kernel kernel(clCreateKernel(handle, name.c_str(), &status), false);
        check_status(status, operation, info.name, "create a kernel");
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
    result.handle = handle;
}

} // namespace boost::compute::distributed::detail

#endif
