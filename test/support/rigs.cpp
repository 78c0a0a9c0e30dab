// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "rigs.hpp"

#include <cstdlib>
#include <deque>

namespace {

/// Tiles and staging blocks so small that a few thousand elements meet every boundary.
const std::string small = "smallest_chunk=64,largest_chunk=512,staging_bytes=65536,map_group=32,"
                          "fold_group=32,fold_bytes=32,ordered_fold_bytes=32,"
                          "carry_group=32,carry_bytes=32,keyed_carry_group=32,keyed_carry_bytes=32,"
                          "radix_group=64,radix_bytes=16,radix_pair_bytes=16,radix_from=100,"
                          "merge_group=32,merge_bytes=16,segment_group=32,segment_bytes=16,"
                          "long_segment=1024,";

/// All devices, GPUs first. They are noted and then rejected, which makes no context.
const std::vector<bc::device> &devices()
{
    static const auto *const list = [] {
        auto *found = new std::vector<bc::device>();
        try {
            dc::all_devices([&](const bc::device &device) {
                found->insert(dc::detail::is_cpu(device) ? found->end() : found->begin(), device);
                return false;
            });
        } catch (const dc::device_error &) {
            if (found->empty()) {
                throw;
            }
        }
        return found;
    }();
    return *list;
}

/// Contexts on all devices in turn. They are reused, as a GPU's takes long to make.
const bc::context &context_number(std::size_t i)
{
    static auto *const made = new std::deque<bc::context>();
    while (made->size() <= i) {
        made->emplace_back(devices()[made->size() % devices().size()]);
    }
    return (*made)[i];
}

/// This rank's share of a rig's parts: at least one, and not the same on all ranks.
std::size_t own(std::size_t parts)
{
    return std::max<std::size_t>((parts + this_job().rank) / this_job().ranks, 1);
}

/// Queues on one device, of which the first has a context of its own.
dc::command_queue mixed_queue(std::size_t parts)
{
    std::vector<bc::command_queue> queues;
    queues.reserve(parts);
    for (std::size_t i = 0; i < parts; ++i) {
        queues.emplace_back(context_number(i == 0 ? devices().size() : 0), test_device());
    }
    return queues;
}

rig make_rig(const char *name, dc::command_queue queue, dc::kernel_kind kind,
             const std::string &tuning, std::vector<double> weights = {1})
{
    dc::detail::retune(queue, tuning);
    queue = this_job().join ? this_job().join(queue) : queue;
    for (std::size_t i = 0; weights.size() < queue.size(); ++i) {
        weights.push_back(double(weights[i]));
    }
    queue.set_weights(dc::fixed_weights(weights));
    return {dc::execution_policy(queue).kernels(kind), name};
}

// Never destroyed: a driver may have unloaded by the time that statics are.
const std::vector<rig> &rigs()
{
    constexpr dc::kernel_kind cpu = dc::kernel_kind::cpu;
    constexpr dc::kernel_kind gpu = dc::kernel_kind::gpu;
    static const auto *const all = new std::vector<rig>{
        new_rig(cpu),
        new_rig(gpu),
        make_rig("cpu, 1 part", shared_queue(own(1)), cpu, ""),
        make_rig("gpu, 1 part", shared_queue(own(1)), gpu, ""),
        new_single_rig(gpu, "host_buffers=1"),
        make_rig("cpu, 11 parts, small allocations", shared_queue(own(11)), cpu,
                 small + "largest_allocation=16384"),
        make_rig("gpu, portable, 2 contexts", separate_queue(own(2)), gpu,
                 small + "single_pass=0,ptx=0,sub_groups=0,host_memory=0,host_buffers=0,"
                         "pinned_block=4096"),
        make_rig("gpu, 3 parts in one context", shared_queue(own(3)), gpu, small, {5, 1, 2}),
    };
    return *all;
}

void on_first_rigs(std::size_t count, const std::function<void(const rig &)> &body)
{
    for (std::size_t i = 0; i < count; ++i) {
        BOOST_TEST_CONTEXT("rig: " << rigs()[i].name)
        {
            body(rigs()[i]);
        }
    }
}

} // namespace

job &this_job()
{
    static job running;
    return running;
}

bc::device test_device()
{
    return devices().front();
}

bc::device cpu_device()
{
    return devices().back();
}

bool simulated()
{
    return test_device().platform().name() == "Oclgrind";
}

bool long_form()
{
    const char *const value = std::getenv("BOOST_COMPUTE_DISTRIBUTED_TEST_LONG");
    return value != nullptr && std::string(value) == "1";
}

bool has_64_bit_atomics()
{
    return test_device().supports_extension("cl_khr_int64_base_atomics");
}

boost::test_tools::assertion_result on_real_device(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(!simulated());
    result.message() << "too much for a simulator";
    return result;
}

boost::test_tools::assertion_result on_cpu_device(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(dc::detail::is_cpu(devices().back()));
    result.message() << "needs a CPU device";
    return result;
}

boost::test_tools::assertion_result with_sub_devices(boost::unit_test::test_unit_id)
{
    const bc::device device = devices().back();
    boost::test_tools::assertion_result result(
        dc::detail::is_cpu(device) &&
        device.get_info<cl_uint>(CL_DEVICE_PARTITION_MAX_SUB_DEVICES) != 0);
    result.message() << "needs a CPU device that can be partitioned";
    return result;
}

boost::test_tools::assertion_result with_64_bit_atomics(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(has_64_bit_atomics());
    result.message() << "needs 64-bit atomics";
    return result;
}

boost::test_tools::assertion_result in_one_process(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(!this_job().join);
    result.message() << "a plain buffer cannot span ranks";
    return result;
}

dc::command_queue shared_queue(std::size_t parts)
{
    const bc::device device = test_device();
    const bc::context &context = context_number(0);
    std::vector<bc::command_queue> queues;
    queues.reserve(parts);
    for (std::size_t i = 0; i < parts; ++i) {
        queues.emplace_back(context, device);
    }
    return queues;
}

dc::command_queue separate_queue(std::size_t parts)
{
    std::vector<bc::context> chosen;
    chosen.reserve(parts);
    for (std::size_t i = 0; i < parts; ++i) {
        chosen.push_back(context_number(i));
    }
    dc::command_queue queue = dc::context(chosen);
    queue.set_weights(dc::equal_weights);
    return queue;
}

dc::command_queue linked_queue(std::size_t parts, const std::string &tuning)
{
    dc::command_queue queue = separate_queue(parts);
    dc::detail::retune(queue,
                       "host_memory=0,pinned_block=" + std::to_string(linked_block) + "," + tuning);
    return queue;
}

rig new_rig(dc::kernel_kind family, const std::string &tuning)
{
    return family == dc::kernel_kind::cpu
               ? make_rig("cpu, 4 contexts, uneven", separate_queue(own(4)), family, small + tuning,
                          {3, 0, 1, 2.5})
               : make_rig("gpu, 3 parts in 2 contexts", mixed_queue(own(3)), family,
                          small + "host_memory=0,pinned_block=8192," + tuning, {5, 1, 2});
}

rig new_single_rig(dc::kernel_kind family, const std::string &tuning)
{
    return make_rig(family == dc::kernel_kind::cpu ? "cpu, 1 part" : "gpu, 1 part, small tiles",
                    shared_queue(own(1)), family, small + tuning);
}

void on_all_rigs(const std::function<void(const rig &)> &body)
{
    // Across ranks the rigs of one part have several, and so would only repeat the first two.
    on_first_rigs(this_job().join ? 2 : rigs().size(), body);
}

void on_both_families(const std::function<void(const rig &)> &body)
{
    on_first_rigs(2, body);
}

void on_one_part_and_several(const std::function<void(const rig &)> &body)
{
    on_first_rigs(this_job().join ? 2 : 4, body);
}

void on_all_rigs_and_sizes(const std::function<void(const rig &, std::size_t)> &body)
{
    const std::vector<std::size_t> sizes =
        simulated()       ? std::vector<std::size_t>{0, 1, 33, 1025, 4500}
        : this_job().join ? std::vector<std::size_t>{0, 1, 2, 10, 257, 8193, 50021}
                          : std::vector<std::size_t>{0,    1,    2,    10,   63,    128,   257,
                                                     1025, 4096, 8191, 8193, 16384, 50021, 300007};
    on_all_rigs([&](const rig &where) {
        // A simulator is slow, and its largest size adds levels of tiles only where those are
        // small.
        const bool brief = simulated() && (&where == &rigs()[2] || &where == &rigs()[3] ||
                                           &where == &rigs()[5] || &where == &rigs()[7]);
        for (const std::size_t size : sizes) {
            if (brief && size == sizes.back()) {
                break;
            }
            BOOST_TEST_CONTEXT("size: " << size)
            {
                body(where, size);
            }
        }
    });
}

std::size_t some_size()
{
    return simulated() ? 701 : 5003;
}
