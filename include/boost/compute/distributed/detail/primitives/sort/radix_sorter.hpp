// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_SORTER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_RADIX_SORTER_HPP

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/sort/radix_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/sort/radix_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/sort/radix_table.cl.hpp>
#include <boost/compute/distributed/detail/primitives/sort/records.hpp>
#include <boost/compute/distributed/detail/primitives/sort/tile_table.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Sorts numbers on one device queue, stably, byte by byte from the lowest.
class radix_sorter
{
public:
    /// Positions have 32 bits, and run a few tiles past the end.
    static constexpr index largest_size = (index(1) << 32) - (index(1) << 24);

    /// Builds and allocates for records of the shape and size of `like`. If there are `segments`,
    /// it sorts each of those and nothing else, which needs `may_take_segments` and `is_on_gpu`.
    radix_sorter(call &work, std::size_t queue_index, const numeric_order &order,
                 const records &like, const layout &segments = {})
        : m_work(work), m_queue_index(queue_index), m_order(order),
          m_passes(cl_uint(like.key_size())), m_size(cl_uint(like.size())),
          m_segments(segments.size())
    {
        const device_info &device = work.device(queue_index);
        const kernel_bindings bindings = bindings_for(order, like, like);
        // Short words have 30 bits for a count.
        m_long_words = device.single_pass && m_size > index(1) << 30;
        m_kernel = build_kernel(work, queue_index, bindings,
                                describe(device, like, m_long_words, m_segments != 0));
        if (m_segments != 0) {
            share_shapes(work, {&m_kernel});
        }
        // Each chunk of a CPU reads the counts of all others, so there are few.
        m_tile = m_kernel.gpu
                     ? m_kernel.tile(m_size)
                     : std::max(divide_up(m_size, device.cores * device.tuned.radix_chunks),
                                8 * device.tuned.smallest_chunk);
        if (m_segments == 0) {
            m_tiles = divide_up(m_size, m_tile);
        } else {
            place_tiles(segments);
        }
        m_table = work.memory().scratch(queue_index, rows() * 256 * sizeof(cl_uint));
    }

    /// Whether a device queue can sort many segments in the same launches. They must end in the
    /// memory where they began, so the number of passes must be even.
    static bool may_take_segments(const call &work, std::size_t queue_index, const records &like)
    {
        return work.wants_gpu_kernels(queue_index) && work.device(queue_index).single_pass &&
               like.key_size() % 2 == 0;
    }

    /// Builds for several device queues at once, so that their sorters find the kernels ready.
    static void build_ahead(call &work, const layout &pieces, const numeric_order &order,
                            const records &like, bool segmented = false)
    {
        build_kernels(
            work, pieces, bindings_for(order, like, like),
            [&](const device_info &device) { return describe(device, like, false, segmented); });
    }

    bool is_on_gpu() const { return m_kernel.gpu; }

    /// Starts to sort `data` into itself or into `spare`. Both are overwritten.
    void start(const records &data, const records &spare, bool into_spare) const
    {
        const records *from = &data;
        const records *to = &spare;
        for (cl_uint pass = 0; pass < m_passes; ++pass, std::swap(from, to)) {
            const arguments bound =
                bind_staged(m_work, m_queue_index, bindings_for(m_order, *from, *to));
            if (m_kernel.gpu) {
                start_on_gpu(pass, bound);
            } else {
                start_on_cpu(pass, bound, data.key_size() + data.value_size());
            }
        }
        if ((from == &spare) != into_spare) {
            start_leaf_transfers(m_work, from->all(), to->all());
        }
    }

private:
    static kernel_bindings bindings_for(const numeric_order &order, const records &from,
                                        const records &to)
    {
        const type &key = *from.keys().element;
        kernel_bindings bindings = from.moved_to(to);
        bindings.function("bits", order.bits, key, {&key});
        return bindings;
    }

    static primitive describe(const device_info &device, const records &like, bool long_words,
                              bool segmented)
    {
        const tuning &tuned = device.tuned;
        // A wider value fills a memory sector by itself, so staging it would only shrink the tile.
        const bool staged = like.has_values() && like.value_size() <= 16;
        // A CPU's runs have at most 256 bytes of keys and of values, for each of 256 digits.
        const bool gathers = like.value_size() <= 64 && device.private_memory > 2 * 256 * 256;

        // On an H200, this takes 30% off the pass of byte keys with values.
        const index window = std::max<index>(tuned.radix_window, 1) *
                             (like.key_size() == 1 && like.has_values() ? 2 : 1);
        // With values, prefetching makes a pass slower.
        const bool prefetches = !like.has_values() && like.key_size() <= tuned.radix_prefetch_width;
        primitive wanted{
            "radix",
            {kernels::radix_cpu},
            {kernels::state, kernels::group, kernels::radix_table, kernels::radix_gpu},
            like.settings(device) + define("DC_KEYED", 1) + define("DC_VALUED", 0) +
                define("DC_STAGED", staged) + define("DC_GATHERS", gathers) +
                define("DC_WINDOW", window) + define("DC_LONG_WORDS", long_words) +
                define("DC_SEGMENTED", segmented) +
                define("DC_AHEAD", prefetches ? tuned.scan_prefetch / like.key_size() : 0)};
        wanted.group = std::min<index>(tuned.radix_group, 256);
        wanted.local_per_element = std::max(like.key_size(), staged ? like.value_size() : 0);
        wanted.items = (like.has_values() ? tuned.radix_pair_bytes : tuned.radix_bytes) /
                       std::max<index>(wanted.local_per_element, 4);
        // Each warp has a counter per digit. Without warp instructions, it also has a lane mask per
        // digit.
        wanted.local_per_work_item = device.ptx ? 36 : 72;
        wanted.gpu_only = device.constant_loop_bounds;
        return wanted;
    }

    /// The rows from the first pass's to the last tile's. radix_table.cl.hpp describes the table.
    index rows_before_segments() const { return m_passes + m_tiles * (m_long_words ? 2 : 1); }

    index rows() const { return 1 + rows_before_segments() + m_segments * m_passes; }

    void place_tiles(const layout &segments)
    {
        for (const piece &each : segments) {
            m_tiles += divide_up(each.size, m_tile);
        }
        const auto places = m_work.memory().hold(std::make_shared<std::vector<table_entry>>());
        places->reserve(m_tiles);
        index row = rows_before_segments();
        for (const piece &each : segments) {
            for (index tile = 0; tile * m_tile < each.size; ++tile) {
                add_entry(*places, each.begin, each.size, tile, row);
            }
            row += m_passes;
        }
        m_places = upload_table(m_work, m_queue_index, *places);
    }

    void start_on_cpu(cl_uint pass, const arguments &bound, index record_size) const
    {
        arguments fixed = make_arguments(m_size, cl_uint(m_tile), pass, m_table->get());
        m_kernel.launch(m_work, "dc_radix_count", m_tiles, fixed, bound);
        fixed.add(wants_nontemporal_stores(m_work.tuned(m_queue_index), m_size * record_size,
                                           overlap::none));
        m_kernel.launch(m_work, "dc_radix_scatter", m_tiles, fixed, bound);
    }

    void start_on_gpu(cl_uint pass, const arguments &bound) const
    {
        const device_info &device = m_work.device(m_queue_index);
        cl_mem table = m_table->get();
        const bool whole = m_segments == 0;
        cl_mem places = whole ? nullptr : locate_in_place(m_places, 0).buffer;
        if (!device.single_pass) {
            m_kernel.launch(m_work, "dc_radix_count", m_tiles,
                            make_arguments(m_size, places, cl_uint(1), pass, table), bound);
            m_kernel.launch(m_work, "dc_radix_columns", 256,
                            make_arguments(cl_uint(m_tiles), pass, table), bound);
            m_kernel.launch(m_work, "dc_radix_starts", 1, make_arguments(pass, table), bound);
        } else if (pass == 0) {
            // Every group ends by adding to the same totals, so each counts several tiles.
            const index sweep = std::clamp<index>(m_tiles / (16 * device.cores), 1, 8);
            m_kernel.launch(m_work, "dc_radix_clear", rows(), make_arguments(table));
            m_kernel.launch(m_work, "dc_radix_count", whole ? divide_up(m_tiles, sweep) : m_tiles,
                            make_arguments(m_size, places, cl_uint(sweep), pass, table), bound);
            m_kernel.launch(m_work, "dc_radix_starts", m_passes * (whole ? 1 : m_segments),
                            make_arguments(cl_uint(whole ? 0 : rows_before_segments()), table),
                            bound);
        }
        // Before the first pass there is no order to keep, unless equal keys can be told apart.
        m_kernel.launch(
            m_work, "dc_radix_scatter", m_tiles,
            make_arguments(m_size, places, pass, table, m_order.last, pass != 0 || !m_order.exact),
            bound);
    }

    call &m_work;
    std::size_t m_queue_index;
    const numeric_order &m_order;
    cl_uint m_passes;
    cl_uint m_size;
    index m_segments;
    bool m_long_words = false;
    built_kernel m_kernel;
    index m_tile = 0;
    index m_tiles = 0;
    operand m_places;
    std::shared_ptr<const bc::buffer> m_table;
};

} // namespace boost::compute::distributed::detail

#endif
