// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_HPP

#include <boost/compute/distributed/detail/codegen/prelude.hpp>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// A primitive's two kernels, and what the GPU one would like.
struct primitive
{
    /// Names the sources below in the cache's key.
    const char *name = "";
    std::vector<const char *> cpu_sources;
    std::vector<const char *> gpu_sources;
    /// More `#define` lines.
    std::string settings;

    index group = 1;
    /// Elements a work-item. Both are rounded down to powers of two.
    index items = 1;
    /// The local memory in bytes that it needs for each element and for each work-item.
    index local_per_element = 0;
    index local_per_work_item = 0;
    /// Whether the GPU kernel must serve a CPU too.
    bool gpu_only = false;
};

/// A primitive, built for one lane.
struct built_kernel
{
    std::shared_ptr<program> code;
    bool gpu = false;
    index group = 1;
    index items = 1;
    index run = 1;

    /// The elements that one work-group takes out of `size`. A GPU's tile is fixed; a CPU's chunk
    /// is small enough to keep all cores busy and large enough to be worth handing out.
    index tile(const profile &device, index size) const
    {
        if (gpu) {
            return group * items;
        }
        const tuning &tuned = device.tuned;
        const index even = size / (device.cores * tuned.chunks_per_core);
        return round_up(
            std::clamp(floor_power_of_two(even), tuned.smallest_chunk, tuned.largest_chunk), run);
    }
};

inline std::string define(const char *name, index value)
{
    return std::string("#define ") + name + " " + std::to_string(value) + "\n";
}

inline void build_shape(call &work, std::size_t target, const hooks &open, const primitive &wanted,
                        built_kernel &shape)
{
    const profile &device = work.at(target).traits;
    const tuning &tuned = device.tuned;
    const index values[] = {shape.gpu,
                            shape.group,
                            shape.items,
                            shape.run,
                            shape.gpu && shape.group >= 32 ? tuned.ptx : 0,
                            shape.gpu ? tuned.single_pass : 0,
                            shape.gpu ? 0 : tuned.prefetch,
                            !shape.gpu && tuned.stream_from != 0,
                            device.constant_loop_bounds,
                            tuned.word_bytes,
                            shape.gpu ? 0 : std::min(tuned.vector_width, shape.run)};
    const char *const names[] = {"DC_GPU",        "DC_GROUP",       "DC_ITEMS",
                                 "DC_RUN",        "DC_PTX",         "DC_SINGLE_PASS",
                                 "DC_PREFETCH",   "DC_STREAM",      "DC_CONSTANT_BOUNDS",
                                 "DC_WORD_BYTES", "DC_VECTOR_WIDTH"};
    std::string key(open.key());
    key.append(reinterpret_cast<const char *>(values), sizeof(values));
    key.append(wanted.name).append(wanted.settings);

    shape.code = work.at(target).build(work.name(), std::move(key), [&] {
        std::string settings = wanted.settings;
        for (std::size_t i = 0; i < std::size(names); ++i) {
            settings += define(names[i], values[i]);
        }
        std::string source = prelude(open, shape.run, tuned.word_bytes).source(settings);
        for (const char *text : shape.gpu ? wanted.gpu_sources : wanted.cpu_sources) {
            source += text;
        }
        return source;
    });
}

/// Chooses the kernel family for a lane, fits the kernel to the device, and builds it if need be.
inline built_kernel build_kernel(call &work, std::size_t target, const hooks &open,
                                 const primitive &wanted)
{
    open.check_captures(work, target);
    const profile &device = work.at(target).traits;
    built_kernel shape;
    shape.gpu = wanted.gpu_only || work.wants_gpu_kernels(target);
    shape.group = floor_power_of_two(std::min(wanted.group, device.largest_group));
    // A run fills a 16-byte word with the widest elements, and at least 4 bytes with the narrowest.
    shape.run = open.widest() > 16 ? 1
                                   : std::max(floor_power_of_two(16 / open.widest()),
                                              floor_power_of_two(4 / open.narrowest()));
    shape.items = std::max(floor_power_of_two(wanted.items), shape.run);

    while (shape.gpu) {
        // The eighth is for padding, and the extra work-items are for single values.
        const index local = shape.group * shape.items * wanted.local_per_element * 9 / 8 +
                            (shape.group + 8) * wanted.local_per_work_item;
        bool fits = local <= device.tuned.local_memory;
        if (fits) {
            build_shape(work, target, open, wanted, shape);
            if (shape.code->largest_group < shape.group) {
                shape.group = floor_power_of_two(shape.code->largest_group);
                continue;
            }
            fits = local == 0 || shape.code->local_memory <= device.tuned.local_memory;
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
    shape.group = 1;
    shape.items = 1;
    shape.run = floor_power_of_two(std::min<index>(64, 256 / open.widest()));
    build_shape(work, target, open, wanted, shape);
    return shape;
}

/// Builds for each lane that has a piece, so that no kernel starts unless all can.
template<class Describe>
std::vector<built_kernel> build_kernels(call &work, const layout &pieces, const hooks &open,
                                        const Describe &describe)
{
    std::vector<built_kernel> kernels(work.lanes());
    for (const piece &each : pieces) {
        if (!kernels[each.lane].code) {
            kernels[each.lane] =
                build_kernel(work, each.lane, open, describe(work.at(each.lane).traits));
        }
    }
    return kernels;
}

} // namespace boost::compute::distributed::detail

#endif
