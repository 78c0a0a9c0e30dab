// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROFILE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROFILE_HPP

#include <boost/compute/distributed/detail/runtime/opencl.hpp>
#include <boost/compute/distributed/detail/runtime/tuning_rows.hpp>

#include <string>

namespace boost::compute::distributed::detail {

/// What dispatch knows of a device: its kind, limits, features, quirks and tuning.
struct profile
{
    std::string name;
    bool cpu = false;
    index cores = 1;
    index largest_group = 1;
    index memory = 0;
    /// Whether float division and square roots can be asked to round as they do on the host.
    bool exact_division = false;

    /// Apple's CPU compiler fails on a loop whose condition compares two variables and whose body
    /// stores a constant or a function's result into a buffer. There, every loop that stores has a
    /// constant bound. The platform's name decides and not `__APPLE__`: the fault is in that one
    /// compiler, and a Mac can run others.
    bool constant_loop_bounds = false;

    /// Oclgrind 21.10 cannot run the marks that its compiler leaves where it has inlined a function
    /// that returns a struct.
    bool never_inlines = false;

    /// On NVIDIA, an event adds 2 microseconds to a launch, and none is needed: a kernel's failure
    /// fails `clFinish` and every later command.
    bool launches_unwatched = false;

    /// Oclgrind must be driven from one thread.
    bool one_thread = false;

    /// PoCL 3.1 and 5.0 load a kernel anew for a launch wider than all before it, and abort on a
    /// wrong reference count if another queue is running that kernel meanwhile. There, such a
    /// launch runs alone.
    bool widens_alone = false;

    tuning tuned;
};

inline bool is_cpu(const bc::device &device)
{
    // Oclgrind sets every bit, and simulates a GPU.
    return (device.type() & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
}

inline profile make_profile(const bc::device &device)
{
    const std::string platform = device.platform().name();
    profile result;
    result.name = device.name();
    result.cpu = is_cpu(device);
    result.cores = device.compute_units();
    result.largest_group =
        std::min(device.max_work_group_size(),
                 device.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES).front());
    result.memory = device.global_memory_size();
    result.exact_division = (device.get_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG) &
                             CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
    result.constant_loop_bounds = platform == "Apple" && result.cpu;
    result.never_inlines = platform == "Oclgrind";
    result.launches_unwatched = platform == "NVIDIA CUDA";
    result.one_thread = platform == "Oclgrind";
    result.widens_alone = platform == "Portable Computing Language" && result.cpu;

    result.tuned.host_memory = result.cpu ? 1 : 0;
    result.tuned.pinned_block = result.cpu || result.never_inlines ? 0 : index(2) << 20;
    apply_settings(result.tuned, tuned_settings(platform, result.cpu));
    apply_device_rows(result.tuned, result.name);
    result.tuned.sub_groups = device.supports_extension("cl_intel_subgroups") ||
                                      device.supports_extension("cl_khr_subgroup_shuffle")
                                  ? 1
                                  : 0;
    result.tuned.local_memory = device.local_memory_size();
    result.tuned.largest_allocation = device.max_memory_alloc_size();
    if (!device.supports_extension("cl_khr_int64_base_atomics")) {
        result.tuned.single_pass = 0;
    }
    // NVIDIA's `nanosleep` came with compute capability 7.
    constexpr cl_device_info compute_capability_major = 0x4000;
    if (!device.supports_extension("cl_nv_device_attribute_query") ||
        device.get_info<cl_uint>(compute_capability_major) < 7) {
        result.tuned.backoff = 0;
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
