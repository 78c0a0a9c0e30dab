// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_IPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>

#include <boost/compute/distributed/detail/codegen/prelude.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/threads/thread_group.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
index built_kernel::tile(index size, index factor) const
{
    if (gpu) {
        return group * items;
    }
    if (large) {
        // A chunk is summed from left to right, so a short one keeps the error of floats small.
        return 64;
    }
    const tuning &tuned = device->tuned;
    const index even = size / (device->cores * tuned.chunks_per_core);
    return round_up(std::min(std::max(floor_power_of_two(even), tuned.smallest_chunk),
                             factor * packing * tuned.largest_chunk),
                    run);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string defines(std::initializer_list<macro> macros)
{
    // Warm calls also write these lines, for their cache keys, so this allocates only once.
    std::size_t room = 0;
    for (const macro &each : macros) {
        room += each.first.size() + 30;
    }
    std::string lines(room, ' ');
    char *end = lines.data();
    for (const auto &[name, value] : macros) {
        end = std::copy(name.begin(), name.end(), std::copy_n("#define ", 8, end)) + 1;
        end = std::to_chars(end, end + 20, value).ptr;
        *end++ = '\n';
    }
    lines.resize(static_cast<std::size_t>(end - lines.data()));
    return lines;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string define(std::string_view name, index value)
{
    return defines({{name, value}});
}

/// It is thrown if the cache lacks a kernel that the caller does not want built yet.
struct not_built_yet
{};

inline void check_unions(const call &work, const device_info &device,
                         const std::vector<const type *> &types)
{
    for (const type *each : types) {
        if (device.loses_union_bytes && each->may_have_padded_union()) {
            refuse(work.name(), "device \"" + device.name + "\" could lose bytes of a union in " +
                                    each->name +
                                    "; write out that type's definition, and give its unions only "
                                    "numbers and arrays of numbers as members");
        }
    }
}

/// Whether there is a small struct, and passing structs member by member would lose no bytes.
inline bool can_pass_by_members(const std::vector<const type *> &types)
{
    const auto is_small = [](const type *each) {
        return each->form != type::kind::pointer && each->size <= 16;
    };
    return std::any_of(types.begin(), types.end(), is_small) &&
           std::none_of(types.begin(), types.end(), std::mem_fn(&type::may_have_padded_union));
}

inline void build_shape(call &work, std::size_t target, const kernel_bindings &bindings,
                        const primitive &wanted, built_kernel &shape, bool may_build)
{
    const device_info &device = work.device(target);
    const tuning &tuned = device.tuned;
    const bool ptx = shape.gpu && shape.group >= 32 && device.ptx;
    const macro macros[] = {
        {"DC_GPU", shape.gpu},
        {"DC_GROUP", shape.group},
        {"DC_ITEMS", shape.items},
        {"DC_RUN", shape.run},
        {"DC_WIDE_ELEMENTS", bindings.widest() > 128},
        {"DC_PTX", ptx},
        // PoCL 5.0's compiler aborts on sub-groups in a group of one work-item.
        {"DC_SUB_GROUPS", shape.gpu && !ptx && shape.group >= 8 && device.sub_groups},
        {"DC_SINGLE_PASS", shape.gpu && device.single_pass},
        {"DC_ORDERED_START", tuned.ordered_start},
        {"DC_BACKOFF", ptx ? tuned.backoff : 0},
        {"DC_PREFETCH", shape.gpu ? 0 : tuned.prefetch},
        {"DC_STRETCHES", tuned.fold_stretches},
        {"DC_NONTEMPORAL", !shape.gpu && tuned.nontemporal_from != 0},
        {"DC_CONSTANT_BOUNDS", device.constant_loop_bounds},
        {"DC_LOSES_VALUES", device.loses_private_values},
        {"DC_REPEATS_LOADS", shape.gpu && device.repeats_loads},
        {"DC_UNROLLS_EARLY", device.unrolls_early},
        {"DC_DOUBLES", device.doubles},
        {"DC_WORD_BYTES", device.word_bytes},
        {"DC_VECTOR_WIDTH",
         shape.gpu ? 0 : std::min(shape.packing * tuned.vector_width, shape.run)}};
    std::uint32_t values[sizeof(macros) / sizeof(macro)];
    std::transform(std::begin(macros), std::end(macros), values,
                   [](const macro &each) { return static_cast<std::uint32_t>(each.second); });
    const std::initializer_list<std::string_view> key{
        bindings.key(),
        wanted.name,
        wanted.settings,
        {reinterpret_cast<const char *>(values), sizeof(values)}};
    shape.code = work.at(target).build(work.name(), shape.gpu ? "gpu" : "cpu", key, [&] {
        if (!may_build) {
            throw not_built_yet();
        }
        std::string settings = wanted.settings;
        for (const auto &[name, value] : macros) {
            settings += define(name, value);
        }
        const prelude bound(bindings, shape.run, shape.gpu, device);
        check_unions(work, device, bound.types());
        std::string source = bound.source(
            settings + define("DC_BY_MEMBERS", device.packs_small_structs && !shape.gpu &&
                                                   can_pass_by_members(bound.types())));
        for (const char *text : shape.gpu ? wanted.gpu_sources : wanted.cpu_sources) {
            source += text;
        }
        return source;
    });
}

/// Across ranks, this names the kernel that `fit_kernel` makes from the same arguments.
inline index key_of(const call &work, std::size_t target, const kernel_bindings &bindings,
                    const primitive &wanted)
{
    const device_queue &owner = work.at(target);
    const std::hash<std::string_view> hash;
    return extend_hash(0, {hash(bindings.key()), hash(wanted.name), hash(wanted.settings),
                           wanted.group, wanted.items, wanted.local_per_element,
                           wanted.local_per_work_item, work.wants_gpu_kernels(target),
                           index(work.ranks().rank_of(target)),
                           std::hash<cl_device_id>()(owner.device_id)});
}

/// Chooses the kernel family for a device queue, and fits the kernel to the device. Any thread may
/// do this.
inline built_kernel fit_kernel(call &work, std::size_t target, const kernel_bindings &bindings,
                               const primitive &wanted, bool may_build)
{
    const device_info &device = work.device(target);
    if (!device.doubles && bindings.needs_doubles()) {
        refuse(work.name(), "device \"" + device.name +
                                "\" has no double precision, which this call needs; use float, or "
                                "a queue without that device");
    }
    built_kernel shape;
    shape.queue_index = target;
    shape.device = &device;
    shape.key = work.ranks().group() != 0 ? key_of(work, target, bindings, wanted) : 0;
    shape.gpu = wanted.gpu_only || work.wants_gpu_kernels(target);
    shape.group = floor_power_of_two(std::min(wanted.group, device.largest_group));
    // A run fills a 16-byte word with the widest elements, and at least 4 bytes with the narrowest.
    const index widest = wanted.element_size(bindings);
    shape.run = widest > 16 ? 1
                            : std::max(floor_power_of_two(16 / widest),
                                       floor_power_of_two(4 / bindings.narrowest()));
    shape.items = std::max(floor_power_of_two(wanted.items), shape.run);

    while (shape.gpu) {
        // The extra eighth is for padding, and the eight extra work-items make room for single
        // values.
        const index local = shape.group * shape.items * wanted.local_per_element * 9 / 8 +
                            (shape.group + 8) * wanted.local_per_work_item;
        bool fits = local <= device.local_memory;
        if (fits) {
            build_shape(work, target, bindings, wanted, shape, may_build);
            if (shape.code->largest_group < shape.group) {
                shape.group = floor_power_of_two(shape.code->largest_group);
                continue;
            }
            fits = local == 0 || shape.code->local_memory <= device.local_memory;
        }
        if (fits) {
            return shape;
        }
        if (wanted.local_per_element != 0 && shape.items > shape.run) {
            shape.items /= 2;
        } else if (shape.group > 32) {
            shape.group /= 2;
        } else {
            // The CPU kernels need no local memory.
            shape.gpu = false;
        }
    }
    shape.large = wanted.large;
    shape.group = 1;
    shape.items = 1;
    shape.run = floor_power_of_two(std::min<index>(64, 256 / bindings.widest()));
    const index stored = bindings.widest_in_memory();
    shape.packing = stored == 1 || stored == 2 ? 4 / stored : 1;
    build_shape(work, target, bindings, wanted, shape, may_build);
    return shape;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
built_kernel build_kernel(call &work, std::size_t target, const kernel_bindings &bindings,
                          const primitive &wanted)
{
    bindings.check_captures(work, target);
    return fit_kernel(work, target, bindings, wanted, true);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void share_shapes(call &work, const std::vector<built_kernel *> &kernels)
{
    if (work.ranks().group() == 0) {
        return;
    }
    std::vector<rank_exchange::keyed_block> blocks;
    blocks.reserve(kernels.size());
    for (built_kernel *each : kernels) {
        blocks.push_back({each->queue_index, each->key,
                          reinterpret_cast<char *>(static_cast<kernel_shape *>(each)),
                          sizeof(kernel_shape)});
    }
    work.ranks().share_once(blocks);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<built_kernel>
build_kernels(call &work, const layout &pieces, const kernel_bindings &bindings,
              const std::function<primitive(const device_info &)> &describe)
{
    std::vector<built_kernel> kernels(work.queue_count());
    const auto build = [&](std::size_t queue_index, bool may_build) {
        kernels[queue_index] =
            fit_kernel(work, queue_index, bindings, describe(work.device(queue_index)), may_build);
    };
    std::vector<std::size_t> lacking;
    const built_kernel *last = nullptr;
    for (const piece &each : pieces) {
        const std::size_t own = each.queue_index;
        if (kernels[own].code || std::find(lacking.begin(), lacking.end(), own) != lacking.end()) {
            continue;
        }
        bindings.check_captures(work, own);
        try {
            if (last != nullptr && work.at(own).is_sibling_of(work.at(last->queue_index))) {
                kernels[own] = *last;
                kernels[own].queue_index = own;
            } else {
                build(own, pieces.size() == 1 || work.device(own).one_thread);
            }
            last = &kernels[own];
        } catch (const not_built_yet &) {
            lacking.push_back(own);
        }
    }
    if (!lacking.empty()) {
        thread_group builders;
        for (const std::size_t queue_index : lacking) {
            builders.start([&build, queue_index] { build(queue_index, true); });
        }
        builders.finish();
    }
    if (work.ranks().group() != 0) {
        std::vector<built_kernel *> built;
        for (built_kernel &each : kernels) {
            if (each.code) {
                built.push_back(&each);
            }
        }
        share_shapes(work, built);
    }
    return kernels;
}

} // namespace boost::compute::distributed::detail

#endif
