// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_TILE_TREE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_COMMON_TILE_TREE_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.cl.hpp>

#include <algorithm>
#include <limits>
#include <memory>

namespace boost::compute::distributed::detail {

/// The memory through which the tiles of one piece learn of each other; see tile_tree.cl.hpp.
class tile_tree
{
public:
    /// The size of the widest values that a fold joins through a tree. Wider ones would pass
    /// through it too slowly.
    static constexpr index widest_folded = 64;

    /// Whether the tiles of a kernel may wait for each other, so that one launch does all.
    static bool is_single_pass(const built_kernel &kernel)
    {
        return kernel.gpu && kernel.device->single_pass;
    }

    /// `state_size` is at least that of `dc_state` on the device, and a multiple of 4.
    tile_tree(call &work, const built_kernel &kernel, index tiles, index state_size)
        : m_work(work), m_kernel(kernel), m_tiles(tiles),
          m_block(work.memory().borrow(kernel.queue_index,
                                       (first_slot + (tiles + tiles / 31) * (state_size / 4)) *
                                           sizeof(cl_ulong),
                                       is_single_pass(kernel) ? buffer_pool::use::stamped_words
                                                              : buffer_pool::use::anything))
    {}

    cl_mem buffer() const { return m_block->buffer.get(); }
    cl_uint stamp() const { return m_block->stamp; }

    /// Takes a stamp that no word has yet, for a single pass.
    void restamp()
    {
        if (m_work.recorded() == nullptr) {
            advance(m_work.commands(), m_kernel, *m_block);
            return;
        }
        m_work.recorded()->keep_stamped(m_block);
        m_work.recorded()->add(
            [kernel = m_kernel, block = m_block](call_commands &commands, call_transfers &) {
                advance(commands, kernel, *block);
            });
    }

    /// Starts a kernel whose `fixed` arguments have the tree's buffer and then its stamp.
    void launch(const char *name, index groups, const arguments &fixed,
                const arguments &bound) const
    {
        const std::size_t i = m_kernel.queue_index;
        if (m_work.recorded() == nullptr || !is_single_pass(m_kernel) || !m_work.at(i).is_local()) {
            m_kernel.launch(m_work, name, groups, fixed, bound);
            return;
        }
        // Each run of a graph has another stamp.
        const bytes own = to_bytes(buffer());
        cl_uint position = 0;
        bool found = false;
        fixed.for_each([&](std::string_view each) {
            position += found ? 0 : 1;
            found = found || each == own;
        });
        const prepared_launch prepared(m_work.name(), m_work.at(i), *m_kernel.code, name, fixed,
                                       bound);
        m_work.recorded()->add([=, group = m_kernel.group, block = m_block](call_commands &commands,
                                                                            call_transfers &) {
            commands.owner(i)->check(clSetKernelArg(prepared.code->kernels.begin()->second,
                                                    position, sizeof(cl_uint), &block->stamp),
                                     commands.operation(), "take a kernel argument");
            commands.launch(i, *prepared.code, name, groups, group, {});
        });
    }

    /// Starts to fill the levels above the lowest, where there is no single pass.
    void fill_upwards(const arguments &bound) const
    {
        const bool by_level = m_kernel.gpu || m_kernel.large;
        for (index first = 0, slots = m_tiles; slots >= 32; first += slots, slots /= 32) {
            m_kernel.launch(m_work, "dc_tree_level", m_kernel.groups_for(by_level ? slots / 32 : 1),
                            make_arguments(buffer(), cl_uint(first), cl_uint(slots)), bound);
            if (!by_level) {
                break;
            }
        }
    }

private:
    /// The kernels' `DC_FIRST_SLOT`.
    static constexpr index first_slot = 2;

    static void advance(call_commands &commands, const built_kernel &kernel,
                        buffer_pool::block &block)
    {
        if (block.stamp == 0 || block.stamp == std::numeric_limits<cl_uint>::max()) {
            const index words = block.bytes / sizeof(cl_ulong);
            commands.launch(kernel.queue_index, *kernel.code, "dc_tree_clear",
                            kernel.groups_for(words), kernel.group,
                            make_arguments(block.buffer.get(), words));
            block.stamp = 0;
        }
        ++block.stamp;
    }

    call &m_work;
    const built_kernel &m_kernel;
    index m_tiles;
    std::shared_ptr<buffer_pool::block> m_block;
};

} // namespace boost::compute::distributed::detail

#endif
