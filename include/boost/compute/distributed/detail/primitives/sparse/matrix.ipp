// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_MATRIX_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_MATRIX_IPP

#include <boost/compute/distributed/detail/primitives/sparse/matrix.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>
#include <boost/compute/distributed/detail/primitives/segments/offsets.hpp>
#include <boost/compute/distributed/detail/primitives/sparse/block_plan.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

inline segmentation checked_rows(call &work, index rows, const operand &offsets, index indices,
                                 index nonzeros)
{
    if (indices != nonzeros) {
        refuse(work.name(), "there are " + std::to_string(indices) + " column indices for " +
                                std::to_string(nonzeros) + " values");
    }
    if (offsets.size - 1 != rows || offsets.size == 0) {
        refuse(work.name(), std::to_string(rows) + " rows need one offset more than that, not " +
                                std::to_string(offsets.size));
    }
    segmentation found = checked_segments(work, offsets, nonzeros);
    if (found.begin != 0) {
        refuse(work.name(), "the offset at position 0 is " + std::to_string(found.begin) +
                                ", but offsets count from 0");
    }
    if (found.end != nonzeros) {
        refuse(work.name(), "the last offset, at position " + std::to_string(rows) + ", is " +
                                std::to_string(found.end) + ", but there are " +
                                std::to_string(nonzeros) + " values");
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand row_lengths(call &work, const operand &offsets, index indices, index entries)
{
    const operand all =
        checked_rows(work, count_segments(work, offsets), offsets, indices, entries).offsets;
    return applied(type_of<index>(), from_expression("($1 - $0)"), {all, all.from(1)});
}

inline void check_columns(call &work, const segmentation &rows, const operand &indices, index count)
{
    callable is_outside;
    is_outside.expression = "((ulong)$0 >= " + is_outside.add_value(count) + ")";
    const index at = find_first(work, {indices}, std::move(is_outside));
    if (at == indices.size) {
        return;
    }
    const auto column =
        from_bytes<index>(read_elements(work, converted(type_of<index>(), indices), {at}));
    refuse<std::out_of_range>(
        work.name(), "the column index at position " + std::to_string(at) + ", in row " +
                         std::to_string(offsets_below(work, rows, {at + 1})[0] - 1) + ", is " +
                         (indices.element->is_signed ? std::to_string(std::int64_t(column))
                                                     : std::to_string(column)) +
                         ", but there are " + std::to_string(count) + " columns");
}

/// Each rank plans only its own blocks, and tells the others their sizes.
class matrix_divider
{
public:
    matrix_divider(call &work, sparse_matrix &matrix, const segmentation &rows, const type &entry)
        : m_work(work), m_matrix(matrix), m_rows(rows), m_entry(entry)
    {}

    void divide_rows()
    {
        const footprint needs = footprint_of(m_entry);
        layout &shares = m_matrix.shares;
        shares = divide(m_work, m_matrix.nonzeros != 0 ? m_matrix.nonzeros : m_matrix.rows, needs);
        if (m_matrix.nonzeros != 0) {
            std::vector<index> cuts;
            for (std::size_t i = 1; i < shares.size(); ++i) {
                cuts.push_back(shares[i].begin);
            }
            cuts = offsets_below(m_work, m_rows, cuts);
            for (std::size_t i = 0; i < shares.size(); ++i) {
                const index begin = i != 0 ? shares[i - 1].end() : 0;
                const index end = shares[i].end() == m_matrix.nonzeros ? m_matrix.rows : cuts[i];
                shares[i] = {begin, end - begin, i};
            }
        }
        const bool is_square = m_matrix.rows == m_matrix.columns;
        for (const piece &each :
             in_buffers(is_square ? shares : divide(m_work, m_matrix.columns, needs))) {
            m_matrix.sources.push_back({each, placed_on(m_work, each.queue_index, {}, 0)});
        }
        cut_blocks();
    }

    void fill_blocks(const operand &indices, const operand &entries)
    {
        layout rows;
        for (const matrix_block &each : m_matrix.blocks) {
            rows.push_back(each.rows);
        }
        const operand all = allocated(m_work, m_entry, m_entries, lifetime::vector);
        const operand ends = allocated(m_work, type_of<index>(), rows);
        const operand columns = allocated(m_work, type_of<index>(), m_entries);
        map(m_work, entries, all);
        map(m_work, m_rows.offsets.from(1), ends);
        map(m_work, indices, columns);

        std::map<std::size_t, block_plan> plans;
        const std::size_t width = summary_words + 3 * m_matrix.sources.size();
        const auto summaries =
            m_work.memory().hold(std::make_shared<std::vector<std::vector<index>>>(
                rows.size(), std::vector<index>(width)));
        for (std::size_t i = 0; i < rows.size(); ++i) {
            m_matrix.blocks[i].entries = all.slice(m_entries[i].begin, m_entries[i].size);
            if (m_work.at(rows[i].queue_index).is_local()) {
                std::vector<index> own_ends = read(ends, rows[i]);
                for (index &each : own_ends) {
                    each -= m_entries[i].begin;
                }
                const block_plan &plan =
                    plans
                        .try_emplace(i, own_ends, read(columns, m_entries[i]),
                                     m_matrix.own_columns(m_matrix.blocks[i]),
                                     m_work.wants_gpu_kernels(rows[i].queue_index))
                        .first->second;
                (*summaries)[i] = summary_of(plan);
                m_matrix.scattered = m_matrix.scattered || plan.is_scattered();
            }
            m_work.ranks().share(rows[i].queue_index, (*summaries)[i].data(),
                                 width * sizeof(index));
        }
        m_work.wait();

        for (std::size_t i = 0; i < rows.size(); ++i) {
            const auto own = plans.find(i);
            store(i, (*summaries)[i], own != plans.end() ? &own->second : nullptr);
        }
        m_work.wait();
    }

private:
    static constexpr std::size_t summary_words = 4;

    /// The most rows, entries or columns that one buffer and one launch take.
    index limit(std::size_t queue_index) const
    {
        return std::min(index(1) << 30, m_work.device(queue_index).largest_allocation /
                                            std::max<index>(m_entry.size, sizeof(index)));
    }

    /// Cuts where a vector's parts would end, and at the limit. No piece is empty.
    layout in_buffers(const layout &shares) const
    {
        layout parts;
        for (const piece &each : shares) {
            if (each.size != 0) {
                append_split(parts, each,
                             m_work.device(each.queue_index).largest_allocation / m_entry.size);
            }
        }
        layout pieces;
        for (const piece &each : parts) {
            append_split(pieces, each, limit(each.queue_index));
        }
        return pieces;
    }

    void cut_blocks()
    {
        const layout pieces = in_buffers(m_matrix.shares);
        std::vector<index> numbers;
        for (const piece &each : pieces) {
            numbers.push_back(each.end());
        }
        const std::vector<index> ends = offsets_at(m_work, m_rows, numbers);
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::size_t queue_index = pieces[i].queue_index;
            for (index row = pieces[i].begin; row != pieces[i].end();) {
                const index begin = m_entries.empty() ? 0 : m_entries.back().end();
                index last = pieces[i].end();
                index end = ends[i];
                if (end - begin > limit(queue_index)) {
                    last = offsets_below(m_work, m_rows, {begin + limit(queue_index) + 1})[0] - 1;
                    end = offsets_at(m_work, m_rows, {last})[0];
                }
                if (last == row) {
                    refuse<std::length_error>(m_work.name(),
                                              "row " + std::to_string(row) + " has more than " +
                                                  std::to_string(limit(queue_index)) +
                                                  " entries, the most for device \"" +
                                                  m_work.device(queue_index).name + "\"");
                }
                add_block({row, last - row, queue_index});
                append_piece(m_entries, end - begin, queue_index);
                row = last;
            }
        }
    }

    /// A block reads in place the source of its device queue that is nearest to the diagonal. On a
    /// GPU it also reads its siblings' sources around that one, which saves packing them.
    void add_block(const piece &rows)
    {
        matrix_block &block = m_matrix.blocks.emplace_back();
        block.rows = rows;
        const std::vector<segment> &sources = m_matrix.sources;
        const index diagonal = scale(m_matrix.columns, rows.begin, m_matrix.rows);
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (sources[i].queue_index == rows.queue_index &&
                (block.own_sources == 0 || sources[i].begin <= diagonal)) {
                block.first_source = i;
                block.own_sources = 1;
            }
        }
        if (block.own_sources == 0 || !m_work.wants_gpu_kernels(rows.queue_index)) {
            return;
        }
        // The block's own columns and its halo are numbered together in 32 bits.
        const auto may_add = [&](std::size_t i) {
            return i < sources.size() && block.own_sources < joined_buffers &&
                   m_matrix.own_columns(block).size + sources[i].size <= index(1) << 31 &&
                   m_work.at(sources[i].queue_index).is_sibling_of(m_work.at(rows.queue_index));
        };
        for (std::size_t step = 1; step < joined_buffers; ++step) {
            if (may_add(block.first_source + block.own_sources)) {
                ++block.own_sources;
            }
            if (may_add(block.first_source - 1)) {
                --block.first_source;
                ++block.own_sources;
            }
        }
    }

    /// Reads a piece that is on this rank, and tells no other.
    std::vector<index> read(const operand &numbers, const piece &part) const
    {
        std::vector<index> copy(part.size);
        if (part.size != 0) {
            m_work.commands().read(part.queue_index, numbers.data->find(part.begin).buffer.get(), 0,
                                   part.size * sizeof(index), copy.data());
            m_work.commands().wait(part.queue_index);
        }
        return copy;
    }

    /// The sizes of a plan's tables, and for each source how many of its columns are in the halo,
    /// the first of them, and whether they are consecutive.
    std::vector<index> summary_of(const block_plan &plan) const
    {
        std::vector<index> words{plan.tiles.size(), plan.inner_tiles, plan.long_rows.size(),
                                 plan.partials};
        for (const segment &each : m_matrix.sources) {
            const index at = plan.halo_below(each.begin);
            const index count = plan.halo_below(each.end()) - at;
            const index first = count != 0 ? plan.halo[at] : 0;
            words.insert(words.end(),
                         {count, first - each.begin,
                          count == 0 || plan.halo[at + count - 1] - first == count - 1});
        }
        return words;
    }

    /// A table of `size` elements on a device queue. Only its own rank has the `contents`.
    operand table(std::size_t queue_index, const type &element, index size, const void *contents,
                  lifetime how_long = lifetime::vector) const
    {
        operand made = allocated(m_work, element, {{0, size, queue_index}}, how_long);
        if (size != 0 && contents != nullptr) {
            m_work.commands().write(queue_index, contents, made.data->segments[0].buffer.get(), 0,
                                    size * element.size);
            m_work.commands().wait(queue_index);
        }
        return made;
    }

    /// `plan` is null for another rank's block.
    void store(std::size_t number, const std::vector<index> &summary, const block_plan *plan) const
    {
        matrix_block &block = m_matrix.blocks[number];
        const std::size_t home = block.rows.queue_index;
        const type &word = type_of<cl_uint>();
        const bool own = plan != nullptr;
        block.columns = table(home, word, block.entries.size, own ? plan->columns.data() : nullptr);
        block.ends =
            table(home, type_of<cl_ushort>(), block.rows.size, own ? plan->ends.data() : nullptr);
        block.tiles = table(home, word, 4 * summary[0], own ? plan->tiles.data() : nullptr);
        block.inner_tiles = summary[1];
        block.long_rows = table(home, word, 4 * summary[2], own ? plan->long_rows.data() : nullptr);
        block.partials = summary[3];

        for (std::size_t i = 0; i < m_matrix.sources.size(); ++i) {
            const segment &source = m_matrix.sources[i];
            const index *const words = &summary[summary_words + 3 * i];
            halo_part part{number, i, block.halo, words[0], {}, words[1]};
            if (words[2] == 0) {
                std::vector<cl_uint> wanted;
                for (index k = 0; own && k < part.count; ++k) {
                    wanted.push_back(cl_uint(plan->halo[part.at + k] - source.begin));
                }
                part.wanted = table(source.queue_index, word, part.count, nullptr);
                start_transfer(m_work, table(home, word, part.count, wanted.data(), lifetime::call),
                               part.wanted);
            }
            block.halo += part.count;
            if (part.count != 0) {
                m_matrix.halos.push_back(std::move(part));
            }
        }
    }

    call &m_work;
    sparse_matrix &m_matrix;
    const segmentation &m_rows;
    const type &m_entry;
    /// The entries of each block.
    layout m_entries;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
sparse_matrix divide_matrix(call &work, index rows, index columns, const operand &offsets,
                            const operand &indices, const operand &entries)
{
    work.forbid_recording("it makes a new matrix");
    work.ranks().note({rows, columns, offsets.size, indices.size, entries.size});
    check_range_size(work.name(), columns);
    const segmentation checked = checked_rows(work, rows, offsets, indices.size, entries.size);
    const operand steady = without_effects(work, indices);
    check_columns(work, checked, steady, columns);

    sparse_matrix matrix{rows, columns, entries.size, false, {}, {}, {}, {}};
    matrix_divider divider(work, matrix, checked, *entries.element);
    divider.divide_rows();
    divider.fill_blocks(steady, entries);
    return matrix;
}

} // namespace boost::compute::distributed::detail

#endif
