// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/distributed/detail/runtime/device/device_shares.hpp>
#include <boost/compute/distributed/detail/runtime/device/hardware.hpp>

// Hardware and drivers that the tests' machine lacks, as the spy makes them up.
BOOST_AUTO_TEST_SUITE(test_hardware)

namespace {

using dc::detail::hardware;
using numbers = std::vector<std::size_t>;

std::string words(const std::vector<cl_uint> &values)
{
    return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(cl_uint)};
}

/// Makes every device a GPU with one extension, which answers one query.
void pretend_gpu(spy::watch &spy, const std::string &platform, const std::string &name,
                 const std::string &extension, cl_device_info query, const std::string &answer)
{
    const cl_device_type type = CL_DEVICE_TYPE_GPU;
    spy.platform_name = platform;
    spy.device_info = {{CL_DEVICE_NAME, name + '\0'},
                       {CL_DEVICE_TYPE, {reinterpret_cast<const char *>(&type), sizeof(type)}},
                       {CL_DEVICE_EXTENSIONS, "cl_khr_int64_base_atomics " + extension + '\0'},
                       {query, answer}};
}

void pretend_nvidia(spy::watch &spy, const std::string &name, cl_uint capability, cl_uint minor = 0)
{
    pretend_gpu(spy, "NVIDIA CUDA", name, "cl_nv_device_attribute_query", 0x4000,
                words({capability}));
    spy.device_info[0x4001] = words({minor});
}

/// A Radeon on that PCI bus, as Mesa or ROCm shows it.
hardware radeon(bool mesa, cl_uint bus, cl_uint domain = 0)
{
    static char platforms[2];
    const bc::device device = test_device();
    spy::watch spy;
    if (mesa) {
        pretend_gpu(spy, "rusticl", "AMD Radeon RX 6800", "cl_khr_pci_bus_info", 0x410F,
                    words({domain, bus, 2, 1}));
    } else {
        pretend_gpu(spy, "AMD Accelerated Parallel Processing", "gfx1030",
                    "cl_amd_device_attribute_query", 0x4037,
                    words({1}) + std::string(17, '\0') + char(bus) + "\2\1");
    }
    hardware result = dc::detail::hardware_of(device);
    result.platform = reinterpret_cast<cl_platform_id>(&platforms[mesa ? 1 : 0]);
    return result;
}

/// The rank that gets each GPU, where `seen` has the numbers of those that each rank sees.
numbers owners_of(const std::vector<numbers> &seen)
{
    dc::detail::visible_devices keys;
    for (const numbers &gpus : seen) {
        keys.push_back({{true, 100}});
        for (const std::size_t gpu : gpus) {
            keys.back().push_back({false, gpu});
        }
    }
    numbers owners;
    for (const auto &[gpu, rank] : dc::detail::deal_gpus(keys)) {
        owners.push_back(rank);
    }
    return owners;
}

} // namespace

BOOST_AUTO_TEST_CASE(a_gpu_of_two_platforms_is_taken_once_from_its_vendors)
{
    using dc::detail::without_twins;
    BOOST_TEST(same(without_twins({radeon(true, 3), radeon(false, 3)}), numbers{1}));
    BOOST_TEST(same(without_twins({radeon(false, 200), radeon(true, 200)}), numbers{0}));
    BOOST_TEST(
        same(without_twins({radeon(true, 3), radeon(true, 4), radeon(false, 3)}), numbers{1, 2}));

    hardware other_domain = radeon(true, 3, 1);
    other_domain.platform = nullptr;
    BOOST_TEST(same(without_twins({radeon(true, 3), other_domain}), numbers{0, 1}));
}

BOOST_AUTO_TEST_CASE(ranks_are_dealt_only_the_gpus_that_they_share)
{
    BOOST_TEST(same(owners_of({{0}, {1}, {2}}), numbers{0, 1, 2}));
    BOOST_TEST(same(owners_of({{0, 1}, {2, 3}}), numbers{0, 0, 1, 1}));
    BOOST_TEST(same(owners_of({{0, 1, 2}, {0, 1, 2}}), numbers{0, 1, 0}));
    BOOST_TEST(same(owners_of({{0, 1}, {0, 1}, {2, 3}, {2, 3}}), numbers{0, 1, 2, 3}));
    BOOST_TEST(same(owners_of({{0, 1}, {0}}), numbers{1, 0}));
    BOOST_TEST(same(owners_of({{}, {0}}), numbers{1}));
}

BOOST_AUTO_TEST_CASE(old_rusticl_is_refused_with_the_reason)
{
    const bc::device device = test_device();
    const auto new_queue = [&] { return dc::command_queue(dc::context({device})); };
    spy::watch spy;
    spy.platform_name = "rusticl";
    for (const std::string version : {"25.0.7-2", "25.3.1", "26.0.0", "unknown"}) {
        spy.device_info[CL_DRIVER_VERSION] = version + '\0';
        const auto why = says({version.c_str(), "26.1", "wrong results"});
        BOOST_CHECK_EXCEPTION(dc::all_devices(), dc::device_error, why);
        BOOST_CHECK_EXCEPTION(new_queue(), dc::device_error, why);
    }
    for (const std::string version : {"26.1.6-1~bpo13+1", "27.0.0-devel"}) {
        spy.device_info[CL_DRIVER_VERSION] = version + '\0';
        BOOST_TEST(new_queue().size() == 1U);
    }
}

BOOST_AUTO_TEST_CASE(only_pocl_before_7_keeps_values_in_memory)
{
    const bc::device device = test_device();
    const auto has_quirk = [&](const std::string &platform, const std::string &version) {
        spy::watch spy;
        const cl_device_type type = CL_DEVICE_TYPE_CPU;
        spy.platform_name = platform;
        spy.device_info = {{CL_DEVICE_TYPE, {reinterpret_cast<const char *>(&type), sizeof(type)}},
                           {CL_DRIVER_VERSION, version + '\0'}};
        return dc::detail::query_device_info(device).loses_private_values;
    };
    BOOST_TEST(has_quirk("Portable Computing Language", "5.0+debian"));
    BOOST_TEST(!has_quirk("Portable Computing Language", "7.1"));
    BOOST_TEST(!has_quirk("Intel(R) OpenCL", "5.0"));
}

BOOST_AUTO_TEST_CASE(a_gpus_model_decides_on_ptx_and_ordered_starts)
{
    const bc::device device = test_device();
    // PTX, sleep and ordered starts.
    const auto uses = [&](const char *name, cl_uint capability) {
        spy::watch spy;
        pretend_nvidia(spy, name, capability);
        const dc::detail::device_info info = dc::detail::query_device_info(device);
        return numbers{info.ptx, info.tuned.backoff, info.tuned.ordered_start};
    };
    BOOST_TEST(same(uses("Tesla C2075", 2), numbers{0, 0, 0}));
    BOOST_TEST(same(uses("Tesla P100", 6), numbers{1, 0, 0}));
    BOOST_TEST(same(uses("NVIDIA A100", 8), numbers{1, 100, 0}));
    BOOST_TEST(same(uses("NVIDIA H100 80GB HBM3", 9), numbers{1, 100, 1}));
    BOOST_TEST(same(uses("NVIDIA H200", 9), numbers{1, 100, 1}));
}

BOOST_AUTO_TEST_CASE(only_data_centre_gpus_have_fast_doubles)
{
    const bc::device device = test_device();
    const auto has_them = [&](cl_uint major, cl_uint minor, cl_uint float_features) {
        spy::watch spy;
        pretend_nvidia(spy, "NVIDIA", major, minor);
        spy.device_info[CL_DEVICE_SINGLE_FP_CONFIG] = words({float_features, 0});
        return dc::detail::query_device_info(device).fast_doubles;
    };
    BOOST_TEST(has_them(8, 0, CL_FP_DENORM));
    BOOST_TEST(has_them(9, 0, CL_FP_DENORM));
    BOOST_TEST(!has_them(9, 0, 0));
    BOOST_TEST(!has_them(5, 0, CL_FP_DENORM));
    BOOST_TEST(!has_them(8, 6, CL_FP_DENORM));
    BOOST_TEST(!has_them(12, 0, CL_FP_DENORM));
}

BOOST_AUTO_TEST_CASE(a_containers_source_suits_the_oldest_of_its_gpus)
{
    const dc::command_queue q = shared_queue(3);
    const auto &device_queues = dc::detail::access::state(q)->device_queues;
    device_queues[0]->info.compute_capability = 3;
    device_queues[1]->info.compute_capability = 0;
    device_queues[2]->info.compute_capability = 2;
    const std::string source = dc::concurrent::atomic<int>(0, q).source("counter");
    BOOST_TEST(source.find("#define DC_COMPUTE_CAPABILITY 2\n") < source.find("DC_SHARD_PTX"));
}

BOOST_AUTO_TEST_SUITE_END()
