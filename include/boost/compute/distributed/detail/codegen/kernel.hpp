// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_HPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>

#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Folds and scans of elements over this size in bytes use the kernels for large elements in place
/// of the CPU kernels.
inline constexpr index large_element_bytes = 512;

using source_list = short_list<const char *, 12>;

/// The CPU and GPU kernels of a primitive, and the shape that the GPU kernel prefers.
struct primitive
{
    /// Names the sources below in the cache's key.
    const char *name = "";
    source_list cpu_sources;
    source_list gpu_sources;
    /// More `#define` lines.
    std::string settings;

    index group = 1;
    /// The elements per work-item. This and `group` are rounded down to powers of two.
    index items = 1;
    /// The local memory in bytes that it needs for each element and for each work-item.
    index local_per_element = 0;
    index local_per_work_item = 0;
    /// Whether the GPU kernel must serve a CPU too.
    bool gpu_only = false;
    /// Whether `cpu_sources` are the kernels for large elements.
    bool large = false;
    /// Whether the GPU kernel is done with each value as soon as it has loaded it.
    bool consumes_values = false;

    /// The size of an element, as far as runs go. Values that are not held may be wider than that.
    index element_size(const kernel_bindings &bindings) const
    {
        return consumes_values && bindings.widest() <= 16 && bindings.widest_in_memory() != 0
                   ? std::max(bindings.widest_in_memory(), bindings.widest() / 4)
                   : bindings.widest();
    }
};

/// The family and the sizes that a kernel was built with. They depend on what the driver has said
/// of the built kernel.
struct kernel_shape
{
    bool gpu = false;
    bool large = false;
    index group = 1;
    index items = 1;
    index run = 1;
    /// How many elements in memory fit in 4 bytes, and at least 1. A CPU's chunks and vectors are
    /// that many times longer.
    index packing = 1;
};

/// A primitive, built for one device queue.
struct built_kernel : kernel_shape
{
    std::shared_ptr<program> code;
    std::size_t queue_index = 0;
    const device_info *device = nullptr;
    /// Across ranks, a hash of all that determines the shape.
    index key = 0;

    /// The elements that one work-group takes out of `size`. A GPU's tile is fixed; a CPU's chunk
    /// is small enough to keep all cores busy and large enough to be worth handing out.
    /// A kernel that gains by longer chunks raises their limit by `factor`.
    index tile(index size, index factor = 1) const;

    /// Whether one CPU core does `size` elements sooner than all cores and a second launch would.
    /// `chunks` is how many of the smallest chunks this kernel does in the time of a launch.
    bool suits_one_core(index size, index chunks) const
    {
        return !gpu && !large && size <= chunks * device->tuned.smallest_chunk;
    }

    index groups_for(index work_items) const { return divide_up(work_items, group); }

    /// Starts the program's kernel `name`, a literal. Its parameters are `fixed`, then `bound`,
    /// which come from `kernel_bindings`.
    void launch(call &work, const char *name, index groups, const arguments &fixed,
                const arguments &bound = {}) const
    {
        work.commands().launch(queue_index, *code, name, groups, group, fixed, bound);
    }
};

using macro = std::pair<std::string_view, index>;

std::string defines(std::initializer_list<macro> macros);

std::string define(std::string_view name, index value);

/// The kernel for one device queue, which is built if need be. Other ranks only guess its shape.
built_kernel build_kernel(call &work, std::size_t target, const kernel_bindings &bindings,
                          const primitive &wanted);

/// Gives all ranks the shapes that these kernels have on their own ranks, so that they plan alike.
void share_shapes(call &work, const std::vector<built_kernel *> &kernels);

/// Builds for each device queue that has a piece, so that no kernel starts unless all can. Device
/// queues that lack the kernel build it at the same time, and siblings share it. All ranks learn
/// the shapes.
std::vector<built_kernel>
build_kernels(call &work, const layout &pieces, const kernel_bindings &bindings,
              const std::function<primitive(const device_info &)> &describe);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/kernel.ipp>
#endif

#endif
