// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_INFO_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_INFO_HPP

#include <boost/compute/distributed/detail/runtime/device/tuning.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <string>

namespace boost::compute::distributed::detail {

/// What dispatch knows of a device: its kind, limits, features, quirks and tuning. Ranks send each
/// other these as bytes.
struct device_facts
{
    bool cpu = false;
    index cores = 1;
    index largest_group = 1;

    // These sizes are in bytes.
    index memory = 0;
    index local_memory = 0;
    index largest_allocation = 0;

    /// The private arrays that a CPU kernel may have. A GPU reserves them for each of its many
    /// work-items.
    index private_memory = 2048;

    /// The widest single load or store.
    index word_bytes = 16;

    /// Whether a work-group may wait for one that began earlier, which OpenCL does not promise.
    bool single_pass = false;

    /// Whether the compiler takes NVIDIA's warp instructions as inline PTX.
    bool ptx = false;

    /// Whether work-items can shuffle values within sub-groups.
    bool sub_groups = false;

    /// Whether there are 64-bit atomic operations.
    bool wide_atomics = false;
    bool doubles = false;

    /// Whether doubles add as fast as integers do, and no denormal float is taken for zero.
    bool fast_doubles = false;

    /// Whether kernels can work on the host's memory, so that nothing has to be copied.
    bool host_memory = false;
    /// Whether a GPU can have a buffer in the host's memory. Mapping a result from there takes
    /// about 4 microseconds less than a download.
    bool host_buffers = false;
    /// Whether float division and square roots can be asked to round as they do on the host.
    bool exact_division = false;
    /// The major compute capability of a GPU under NVIDIA's driver, which tells the PTX
    /// instructions that it has; 0 for other devices.
    index compute_capability = 0;

    /// Apple's CPU compiler fails on a loop whose condition compares two variables and whose body
    /// stores a constant or a function's result into a buffer. There, every loop that stores has a
    /// constant bound. The platform's name decides and not `__APPLE__`: the fault is in that one
    /// compiler, and a Mac can run others.
    bool constant_loop_bounds = false;

    /// Oclgrind 21.10 cannot run the marks that its compiler leaves where it has inlined a function
    /// that returns a struct.
    bool never_inlines = false;

    /// On NVIDIA, an event adds 2 microseconds to a command, and none is needed: a failure
    /// fails `clFinish` and every later command.
    bool spares_events = false;

    /// Oclgrind must be driven from one thread.
    bool one_thread = false;

    /// Oclgrind reports a race wherever one work-group writes what another has read, even if
    /// atomics have put the two in order.
    bool reports_races = false;

    /// PoCL 3.1 and 5.0 load a kernel anew for a launch wider than all before it, and abort on a
    /// wrong reference count if another queue is running that kernel meanwhile. There, such a
    /// launch runs alone.
    bool widens_alone = false;

    /// PoCL's threads look at a device after its last command has ended, and its queues do not keep
    /// a sub-device alive until then. There, a sub-device that has had a queue is never freed.
    bool frees_sub_devices_early = false;

    /// PoCL 5.0 sometimes gives all work-items the last one's copy of a value that comes out of a
    /// loop or a branch and is used after a barrier. Values that stay in memory are not affected,
    /// so there they are volatile. PoCL 7.1's compiler crashes on the padding of a volatile struct.
    bool loses_private_values = false;

    /// PoCL 7.1 may repeat a load where it needs the value, even if the kernel has overwritten that
    /// memory meanwhile. It does not if the address comes out of inline assembly, so there the GPU
    /// kernels pass their indices through an empty statement of that kind.
    bool repeats_loads = false;

    /// Mesa's llvmpipe runs branches and loop bodies that no work-item takes, with their effects
    /// masked. It does not mask a load whose address is the same for all work-items, which can then
    /// fault. There, every address is made to depend on the work-item.
    bool unmasked_uniform_loads = false;

    /// Mesa's rusticl copies a union as if it were one of its members, and so drops the bytes that
    /// are padding in that one. There, a type that may have such a member is refused.
    bool loses_union_bytes = false;

    /// Mesa's rusticl can read an old value from a private array through a pointer that is itself
    /// in a private array. There, a solid stencil's table of such pointers is volatile.
    bool misses_private_stores = false;

    /// The usual calling convention of x86-64 packs a struct of up to 16 bytes into 64-bit words,
    /// and PoCL keeps that packing after it has inlined the call. There, CPU kernels use another
    /// one.
    bool packs_small_structs = false;

    /// Intel's CPU compiler unrolls a short loop first, and then needs gathers and scatters to
    /// vectorise it. There, the loops that should be vectorised forbid unrolling.
    bool unrolls_early = false;

    /// PoCL unrolls only the loops that ask for it, and cannot vectorise a loop that has another
    /// inside. There, CPU kernels ask on behalf of the short loops in the user's functions.
    bool never_unrolls = false;

    tuning tuned;
};

struct device_info : device_facts
{
    std::string name;
};

/// Applies a list like `apply_settings`, but also takes the names of limits and features, so that
/// tests and benchmarks can imitate other devices.
void override_facts(device_facts &device, const std::string &list);

std::vector<std::string> features_of(const device_info &device);

std::vector<std::string> quirks_of(const device_info &device);

inline bool is_cpu(const bc::device &device)
{
    // Oclgrind sets every bit, and simulates a GPU.
    return (device.type() & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;
}

/// Why a device's driver cannot be trusted with results; empty if it can.
std::string driver_fault(const bc::device &device);

/// Throws `device_error` if the driver has a fault.
device_info query_device_info(const bc::device &device);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/runtime/device/device_info.ipp>
#endif

#endif
