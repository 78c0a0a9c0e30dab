// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_INFO_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_DEVICE_INFO_IPP

#include <boost/compute/distributed/detail/runtime/device/device_info.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/device/tuning_rows.hpp>
#include <boost/compute/distributed/error.hpp>

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Returns the names that are paired with `true`.
inline std::vector<std::string>
names_where(std::initializer_list<std::pair<const char *, bool>> all)
{
    std::vector<std::string> names;
    for (const auto &[name, holds] : all) {
        if (holds) {
            names.emplace_back(name);
        }
    }
    return names;
}

/// The driver's major and minor version, or zeros if its text does not begin with them.
inline std::pair<int, int> driver_version(const bc::device &device)
{
    std::istringstream text(device.driver_version());
    std::pair<int, int> version;
    (text >> version.first).ignore() >> version.second;
    return version;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void override_facts(device_facts &device, const std::string &list)
{
    const std::map<std::string, index *> limits{{"local_memory", &device.local_memory},
                                                {"largest_allocation", &device.largest_allocation},
                                                {"word_bytes", &device.word_bytes},
                                                {"private_memory", &device.private_memory}};
    const std::map<std::string, bool *> features{
        {"single_pass", &device.single_pass}, {"ptx", &device.ptx},
        {"sub_groups", &device.sub_groups},   {"wide_atomics", &device.wide_atomics},
        {"doubles", &device.doubles},         {"fast_doubles", &device.fast_doubles},
        {"host_memory", &device.host_memory}, {"host_buffers", &device.host_buffers}};
    for (const named_value &each : parse_settings(list)) {
        if (each.value && limits.count(each.name) != 0) {
            *limits.at(each.name) = *each.value;
        } else if (each.value && features.count(each.name) != 0) {
            *features.at(each.name) = *each.value != 0;
        } else {
            apply_setting(device.tuned, each);
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<std::string> features_of(const device_info &device)
{
    return names_where({{"single-pass scans", device.single_pass},
                        {"PTX shuffles", device.ptx},
                        {"sub-groups", device.sub_groups},
                        {"64-bit atomics", device.wide_atomics},
                        {"double precision", device.doubles},
                        {"fast doubles", device.fast_doubles},
                        {"results in host memory", device.host_buffers},
                        {"exact division", device.exact_division},
                        {"host memory in place", device.host_memory},
                        {"pinned staging", device.tuned.pinned_block != 0}});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<std::string> quirks_of(const device_info &device)
{
    return names_where({{"loops need constant bounds", device.constant_loop_bounds},
                        {"no inlining", device.never_inlines},
                        {"events slow a command", device.spares_events},
                        {"one host thread", device.one_thread},
                        {"a kernel's widest launch runs alone", device.widens_alone},
                        {"sub-devices are never freed", device.frees_sub_devices_early},
                        {"values stay in memory across barriers", device.loses_private_values},
                        {"indices of loads are hidden", device.repeats_loads},
                        {"no uniform addresses", device.unmasked_uniform_loads},
                        {"no structs in unions", device.loses_union_bytes},
                        {"volatile tables of pointers", device.misses_private_stores},
                        {"small structs pass by members", device.packs_small_structs},
                        {"vectorised loops are not unrolled", device.unrolls_early},
                        {"short loops are unrolled", device.never_unrolls}});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string driver_fault(const bc::device &device)
{
    if (device.platform().name() != "rusticl") {
        return "";
    }
    // Mesa 25.0.7 miscompiles scans of over 32 tiles and folds of structs. 26.1.6 does not.
    return driver_version(device) >= std::pair(26, 1)
               ? ""
               : "device \"" + device.name() + "\" has rusticl from Mesa " +
                     device.driver_version() +
                     ", and needs 26.1 or newer: older ones can miscompile kernels and give wrong "
                     "results";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
device_info query_device_info(const bc::device &device)
{
    if (const std::string fault = driver_fault(device); !fault.empty()) {
        throw device_error(CL_INVALID_DEVICE, message("command_queue", fault));
    }
    const std::string platform = device.platform().name();
    device_info result;
    result.name = device.name();
    result.cpu = is_cpu(device);
    result.cores = device.compute_units();
    result.largest_group =
        std::min(device.max_work_group_size(),
                 device.get_info<std::vector<std::size_t>>(CL_DEVICE_MAX_WORK_ITEM_SIZES).front());
    result.memory = device.global_memory_size();
    // A CPU offers megabytes, but a work-group that fills them can overflow its thread's stack.
    result.local_memory =
        std::min<index>(device.local_memory_size(), result.cpu ? 64 << 10 : unbounded);
    result.largest_allocation = device.max_memory_alloc_size();

    const bool nvidia = platform == "NVIDIA CUDA";
    const bool pocl_cpu = platform == "Portable Computing Language" && result.cpu;
    const bool oclgrind = platform == "Oclgrind";
    const auto float_features = device.get_info<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
    if (nvidia && device.supports_extension("cl_nv_device_attribute_query")) {
        constexpr cl_device_info compute_capability_major = 0x4000;
        constexpr cl_device_info compute_capability_minor = 0x4001;
        result.compute_capability = device.get_info<cl_uint>(compute_capability_major);
        // These are the P100, V100, A100, H100 and B200 and their kin. Others take 32 or 64 times
        // as long for doubles as for floats.
        result.fast_doubles = result.compute_capability >= 6 && result.compute_capability <= 10 &&
                              device.get_info<cl_uint>(compute_capability_minor) == 0;
    } else {
        result.fast_doubles = result.cpu;
    }
    result.fast_doubles = result.fast_doubles && (float_features & CL_FP_DENORM) != 0;
    if (pocl_cpu || oclgrind) {
        result.private_memory = 262144;
    }
    // Oclgrind's compiler can turn a 16-byte word into a 128-bit integer, which it cannot simulate.
    if (oclgrind) {
        result.word_bytes = 8;
    }

    result.wide_atomics = device.supports_extension("cl_khr_int64_base_atomics");
    result.single_pass = result.wide_atomics && (nvidia || pocl_cpu || oclgrind);
    result.host_buffers = nvidia && device.supports_extension("cl_nv_create_buffer");
    result.ptx = result.compute_capability >= 3;
    // Rusticl lists the shuffles alone, and then has no sub-groups in OpenCL C 1.2.
    result.sub_groups = device.supports_extension("cl_intel_subgroups") ||
                        (device.supports_extension("cl_khr_subgroups") &&
                         device.supports_extension("cl_khr_subgroup_shuffle"));
    result.doubles = device.supports_extension("cl_khr_fp64");
    result.host_memory = result.cpu;
    result.exact_division = (float_features & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;

    result.constant_loop_bounds = platform == "Apple" && result.cpu;
    result.never_inlines = oclgrind;
    result.spares_events = nvidia;
    result.one_thread = oclgrind;
    result.reports_races = oclgrind;
    result.widens_alone = pocl_cpu;
    result.frees_sub_devices_early = pocl_cpu;
    result.loses_private_values = pocl_cpu && driver_version(device).first < 7;
    result.repeats_loads = pocl_cpu && !result.loses_private_values;
    result.unmasked_uniform_loads = platform == "rusticl" && result.cpu;
    result.loses_union_bytes = platform == "rusticl";
    result.misses_private_stores = platform == "rusticl";
    result.packs_small_structs = pocl_cpu;
    result.never_unrolls = pocl_cpu;
    result.unrolls_early = platform == "Intel(R) OpenCL" && result.cpu;

    result.tuned.pinned_block = result.cpu || result.one_thread ? 0 : index(2) << 20;
    apply_settings(result.tuned, tuned_settings(platform, result.cpu));
    // An output that fits in the last cache beside its input is better left there.
    if (index &from = result.tuned.nontemporal_from; from != 0) {
        from =
            std::max<index>(from, device.get_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE) / 4);
    }
    // This takes a tenth off the time of Xeon cores, and adds a quarter to that of EPYC cores.
    if (pocl_cpu && device.vendor() == "GenuineIntel") {
        result.tuned.prefetch_pages = 8;
    }
    // Eight stretches take EPYC cores a third longer.
    if (pocl_cpu && device.vendor() == "AuthenticAMD") {
        result.tuned.fold_stretches = 1;
    }
    apply_device_rows(result.tuned, result.name);
    // `nanosleep` came with compute capability 7.
    if (result.compute_capability < 7) {
        result.tuned.backoff = 0;
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
