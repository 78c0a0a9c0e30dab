// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORTER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_SORTER_HPP

#include <boost/compute/distributed/detail/exchange/passage.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merge_kernels.hpp>
#include <boost/compute/distributed/detail/primitives/segments/offsets.hpp>
#include <boost/compute/distributed/detail/primitives/segments/sort_plan.hpp>
#include <boost/compute/distributed/detail/primitives/sort/radix_sorter.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Sorts the segments that lie within one piece, except for long ones that need a sort of their
/// own. The constructor builds, plans and allocates.
class segment_sorter
{
public:
    /// Each piece runs from its first mark to its last, and has elements. `numbers` is null
    /// unless the keys can be sorted by radix.
    segment_sorter(call &work, const records &data, const operand &offsets, segment_pieces pieces,
                   const callable &before, const numeric_order *numbers)
        : m_work(work), m_before(before), m_numbers(numbers), m_pieces(std::move(pieces)),
          m_built(build_kernels(
              work, m_pieces.values, bindings(data, data, data, offsets),
              [&](const device_info &device) { return describe_merge(device, data, true); })),
          m_data(work, data.all(), m_pieces.values), m_marks(work, offsets, m_pieces.marks),
          m_spares(work.queue_count())
    {
        const std::vector<shared_table> probes = probe(data);
        m_plans.resize(probes.size());
        if (numbers != nullptr) {
            plan_radix_sorts(probes);
        }
        std::vector<index> longest(work.queue_count());
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const piece &own = m_pieces.values[i];
            piece_plan &made = m_plans[i];
            plan_merges(made, i, *probes[i]);
            if (made.radix || !made.merges->merged_tiles().empty()) {
                longest[own.queue_index] = std::max(longest[own.queue_index], own.size);
            }
        }
        for (std::size_t i = 0; i < longest.size(); ++i) {
            m_spares[i] =
                with_room_on(work, i, data.all().slice(0, longest[i]), staged_leaves::all);
        }
        m_data.reserve();
        work.wait();
    }

    /// The segments that it leaves alone.
    std::vector<piece> long_segments() const
    {
        std::vector<piece> all;
        for (std::size_t i = 0; i < m_plans.size(); ++i) {
            if (m_plans[i].radix) {
                continue;
            }
            for (const piece &each : m_plans[i].merges->long_segments()) {
                all.push_back({m_pieces.values[i].begin + each.begin, each.size});
            }
        }
        return all;
    }

    void sort() const
    {
        passage::run({&m_data, &m_marks}, {&m_data}, [&](std::size_t i) { start_sort(i); });
        m_work.wait();
    }

private:
    using shared_table = std::shared_ptr<std::vector<table_entry>>;

    struct piece_plan
    {
        std::shared_ptr<const sort_plan> merges;
        operand sorted;
        operand merged;
        std::shared_ptr<const bc::buffer> splits;
        /// If there is one, it takes the piece's long segments.
        std::shared_ptr<const radix_sorter> radix;
    };

    kernel_bindings bindings(const records &left, const records &right, const records &to,
                             const operand &marks) const
    {
        kernel_bindings all = merge_bindings(m_before, left, right, to);
        all.input("mark", marks);
        return all;
    }

    static cl_mem buffer_of(const operand &table) { return locate_in_place(table, 0).buffer; }

    static records with_keys_as_bits(const records &data)
    {
        std::vector<operand> columns = data.all().inputs;
        move_as_bits(columns, true);
        return records(std::move(columns));
    }

    records data_of(std::size_t i) const { return records(m_data.nearby(i).inputs); }

    index tile_of(std::size_t i) const
    {
        return merge_tile(m_built[m_pieces.values[i].queue_index], data_of(i));
    }

    /// The plan for piece i that merges segments of up to `longest` elements.
    std::shared_ptr<const sort_plan> merging(std::size_t i, const std::vector<table_entry> &probes,
                                             index longest) const
    {
        return m_work.memory().hold(std::make_shared<sort_plan>(
            probes, m_pieces.values[i].size, m_pieces.marks[i].size - 1, tile_of(i), longest));
    }

    /// Gives a piece a radix sort if its device has one, and its long segments are worth the
    /// launches.
    void plan_radix_sorts(const std::vector<shared_table> &probes)
    {
        std::vector<std::size_t> chosen;
        layout pieces;
        for (std::size_t i = 0; i < probes.size(); ++i) {
            const piece &own = m_pieces.values[i];
            const tuning &tuned = m_work.tuned(own.queue_index);
            const records data = data_of(i);
            if (!radix_sorter::may_take_segments(m_work, own.queue_index, data)) {
                continue;
            }
            // Two more bytes of key cost a radix sort about as much as one more merge pass.
            m_plans[i].merges =
                merging(i, *probes[i],
                        std::min(tuned.long_segment, (tile_of(i) << data.key_size() / 2) / 2));
            const layout &segments = m_plans[i].merges->long_segments();
            const index size =
                std::accumulate(segments.begin(), segments.end(), index(0),
                                [](index sum, const piece &each) { return sum + each.size; });
            if (size != 0 && size >= tuned.radix_from) {
                chosen.push_back(i);
                pieces.push_back(own);
            }
        }
        if (chosen.size() > 1) {
            radix_sorter::build_ahead(m_work, pieces, *m_numbers,
                                      with_keys_as_bits(data_of(chosen[0])), true);
        }
        for (const std::size_t i : chosen) {
            const auto sorter = std::make_shared<radix_sorter>(
                m_work, m_pieces.values[i].queue_index, *m_numbers, with_keys_as_bits(data_of(i)),
                m_plans[i].merges->long_segments());
            m_plans[i].radix = sorter->is_on_gpu() ? sorter : nullptr;
        }
    }

    /// Leaves to merges what no radix sort takes.
    void plan_merges(piece_plan &made, std::size_t i, const std::vector<table_entry> &probes) const
    {
        const piece &own = m_pieces.values[i];
        if (!made.merges || (!made.radix && !made.merges->long_segments().empty())) {
            made.merges = merging(i, probes, m_work.tuned(own.queue_index).long_segment);
        }
        made.sorted = upload_table(m_work, own.queue_index, made.merges->sorted_tiles());
        made.merged = upload_table(m_work, own.queue_index, made.merges->merged_tiles());
        made.splits = m_work.memory().scratch(
            own.queue_index, (made.merges->merged_tiles().size() + 1) * sizeof(cl_uint));
    }

    std::vector<shared_table> probe(const records &data) const
    {
        const records none = data.slice(0, 0);
        std::vector<shared_table> found(m_pieces.values.size());
        passage::run({&m_marks}, {}, [&](std::size_t i) {
            const piece &own = m_pieces.values[i];
            const built_kernel &kernel = m_built[own.queue_index];
            const index step = sort_plan::probe_step(merge_tile(kernel, data));
            const index count = divide_up(own.size, step);
            const operand marks = m_marks.nearby(i);
            const operand table = on_queue(m_work, own.queue_index, type_of<cl_uint>(), 4 * count);
            kernel.launch(m_work, "dc_probe_segments", kernel.groups_for(count),
                          make_arguments(cl_uint(count), cl_uint(step), cl_uint(marks.size),
                                         own.begin, buffer_of(table)),
                          bind_staged(m_work, own.queue_index, bindings(none, none, none, marks),
                                      buffer_of(table)));
            found[i] = m_work.memory().hold(std::make_shared<std::vector<table_entry>>(count));
            start_transfer(m_work, table, on_host(*table.element, found[i]->data(), table.size));
        });
        m_work.wait();
        return found;
    }

    void start_sort(std::size_t i) const
    {
        const piece &own = m_pieces.values[i];
        const built_kernel &kernel = m_built[own.queue_index];
        const piece_plan &planned = m_plans[i];
        const sort_plan &plan = *planned.merges;
        const records data = data_of(i);
        const operand marks = m_marks.nearby(i);
        const auto bound = [&](const records &left, const records &right, const records &to) {
            return bind_staged(m_work, own.queue_index, bindings(left, right, to, marks),
                               planned.splits->get());
        };
        if (!plan.sorted_tiles().empty()) {
            kernel.launch(m_work, "dc_sort_tiles", plan.sorted_tiles().size(),
                          make_arguments(buffer_of(planned.sorted), cl_uint(own.size), own.begin),
                          bound(data, data, data));
        }

        // Passes come in twos, so that each segment ends where it began.
        const index tile = tile_of(i);
        const records spare(m_spares[own.queue_index].inputs);
        for (index width = tile; plan.tiles_longer_than(width) != 0;) {
            const index tiles = plan.tiles_longer_than(width);
            for (const auto &[from, to] : {std::pair(&data, &spare), std::pair(&spare, &data)}) {
                const index skipped = std::min(width, own.size);
                launch_merge(m_work, kernel, tiles, true,
                             make_arguments(buffer_of(planned.merged), cl_uint(tiles * tile),
                                            cl_uint(width), cl_uint(2 * width), cl_uint(tile),
                                            planned.splits->get()),
                             bound(*from, from->slice(skipped, own.size - skipped), *to));
                width *= 2;
            }
        }
        if (planned.radix) {
            planned.radix->start(with_keys_as_bits(data), with_keys_as_bits(spare), false);
        }
        m_work.timing().count_elements(own);
    }

    call &m_work;
    const callable &m_before;
    const numeric_order *m_numbers;
    segment_pieces m_pieces;
    std::vector<built_kernel> m_built;
    passage m_data;
    passage m_marks;
    /// One per device queue.
    std::vector<operand> m_spares;
    std::vector<piece_plan> m_plans;
};

} // namespace boost::compute::distributed::detail

#endif
