// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_LANE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_LANE_HPP

#include <boost/compute/distributed/detail/runtime/buffer_pool.hpp>
#include <boost/compute/distributed/detail/runtime/profile.hpp>
#include <boost/compute/distributed/detail/runtime/program_cache.hpp>
#include <boost/compute/distributed/error.hpp>

#include <array>
#include <memory>
#include <sstream>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

/// One in-order queue on one device, with all that a call needs to work there.
struct lane
{
    lane(bc::command_queue in_order_queue, std::shared_ptr<program_cache> cache)
        : queue(std::move(in_order_queue)), context(queue.get_context()),
          device(queue.get_device()), traits(make_profile(device)), programs(std::move(cache)),
          pool(traits.memory / 16)
    {}

    void check(cl_int status, const char *operation, const char *step) const
    {
        check_status(status, operation, traits.name, step);
    }

    /// A new buffer of `bytes`, which is not zero.
    bc::buffer allocate(const char *operation, index bytes)
    {
        cl_int status = CL_SUCCESS;
        cl_mem memory = clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
        if (status != CL_SUCCESS) {
            pool.clear();
            check(status, operation, ("allocate " + std::to_string(bytes) + " bytes").c_str());
        }
        return bc::buffer(memory, false);
    }

    /// The program for `key`. Calls `source()` and builds only if the cache lacks it.
    template<class Source>
    std::shared_ptr<program> build(const char *operation, std::string key, const Source &source)
    {
        cl_device_id id = device.id();
        key.append(reinterpret_cast<const char *>(&id), sizeof(cl_device_id));
        std::shared_ptr<program> entry = programs->entry(key);
        const std::lock_guard<std::mutex> lock(entry->mutex);
        if (entry->handle.get() == nullptr) {
            compile(operation, source(), *entry);
        }
        return entry;
    }

    bc::command_queue queue;
    bc::context context;
    bc::device device;
    profile traits;
    std::shared_ptr<program_cache> programs;
    buffer_pool pool;

private:
    void compile(const char *operation, const std::string &source, program &result) const
    {
        cl_device_id id = device.id();
        const char *text = source.c_str();
        cl_int status = CL_SUCCESS;
        const bc::program handle(clCreateProgramWithSource(context, 1, &text, nullptr, &status),
                                 false);
        check(status, operation, "create a program");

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
        check(status, operation, "build the kernel");

        result.kernels.clear();
        result.largest_group = traits.largest_group;
        result.local_memory = 0;
        // Intel's clCreateKernelsInProgram fails unless all devices of the context have a build.
        std::istringstream names(handle.get_info<std::string>(CL_PROGRAM_KERNEL_NAMES));
        for (std::string name; std::getline(names, name, ';');) {
            const bc::kernel kernel(clCreateKernel(handle, name.c_str(), &status), false);
            check(status, operation, "create a kernel");
            const auto allowed =
                kernel.get_work_group_info<std::size_t>(device, CL_KERNEL_WORK_GROUP_SIZE);
            const std::size_t required = kernel.get_work_group_info<std::array<std::size_t, 3>>(
                device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE)[0];
            if (required == 0 || required > allowed) {
                result.largest_group = std::min<index>(result.largest_group, allowed);
            }
            result.local_memory = std::max<index>(
                result.local_memory,
                kernel.get_work_group_info<cl_ulong>(device, CL_KERNEL_LOCAL_MEM_SIZE));
            result.kernels.emplace(name, kernel);
        }
        result.identity = std::hash<std::string>()(source) ^ std::hash<cl_device_id>()(id);
        result.handle = handle;
    }
};

} // namespace boost::compute::distributed::detail

#endif
