// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_PRODUCT_IPP

#include <boost/compute/distributed/detail/primitives/sparse/product.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/sparse/block_plan.hpp>
#include <boost/compute/distributed/detail/primitives/sparse/product.cl.hpp>

#include <algorithm>
#include <array>
#include <vector>

namespace boost::compute::distributed::detail {

/// One product. The constructor builds and allocates.
class sparse_product
{
public:
    sparse_product(call &work, const sparse_matrix &matrix, const operand &x, const operand &y)
        : m_work(work), m_matrix(matrix), m_entry(*x.element),
          m_has_further(std::any_of(matrix.blocks.begin(), matrix.blocks.end(),
                                    [](const matrix_block &each) { return each.own_sources > 1; }))
    {
        // The matrix may have been made with another queue over the same devices.
        for (const segment &each : matrix.sources) {
            m_sources.push_back({each.begin, each.size, queue_index_of(work, each)});
        }
        for (const matrix_block &each : matrix.blocks) {
            for (const operand *table :
                 {&each.entries, &each.columns, &each.ends, &each.long_rows}) {
                check_reachable(work, *table, table->size);
            }
            m_rows.push_back({each.rows.begin, each.rows.size,
                              queue_index_of(work, each.tiles.data->segments[0])});
        }
        build();

        m_y = lines_up(y, m_rows) ? y : allocated(work, m_entry, m_rows);
        m_x = x;
        if (!lines_up(x, m_sources) || find_overlap(x, m_y, m_y.size) != overlap::none) {
            m_x = allocated(work, m_entry, m_sources);
            map(work, x, m_x);
        }
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            m_halos.push_back(room(m_rows[i].queue_index, matrix.blocks[i].halo));
            m_partials.push_back(room(m_rows[i].queue_index, matrix.blocks[i].partials));
        }
        for (const halo_part &each : matrix.halos) {
            m_sent.push_back(outgoing(each));
            reserve_leaf_transfers(work, m_sent.back(), incoming(each));
        }
        work.agree();
    }

    /// Returns the product, which is `y` itself if that lines up with the rows.
    const operand &run() const
    {
        // On one OpenCL queue, each block runs while the host starts the next one's halo.
        const bool in_turn = m_work.commands().has_one_queue();
        bool arrived = true;
        std::size_t started = 0;
        for (std::size_t i = 0, part = 0; i < m_rows.size(); ++i) {
            for (; part < m_sent.size() && m_matrix.halos[part].block == i; ++part) {
                arrived = start_halo(m_matrix.halos[part], m_sent[part]) && arrived;
            }
            if (in_turn && arrived) {
                finish_block(started++, 0);
            }
        }

        const bool overlaps = !arrived && gains_by_overlap();
        if (overlaps) {
            m_work.wait_beside([&](call &aside) {
                for (std::size_t i = started; i < m_rows.size(); ++i) {
                    start_tiles(aside, i, 0, m_matrix.blocks[i].inner_tiles);
                }
            });
        } else if (!arrived) {
            m_work.wait();
        }
        for (std::size_t i = started; i < m_rows.size(); ++i) {
            finish_block(i, overlaps ? m_matrix.blocks[i].inner_tiles : 0);
        }
        m_work.wait();
        return m_y;
    }

private:
    void build()
    {
        layout all = m_rows;
        all.insert(all.end(), m_sources.begin(), m_sources.end());
        // The kernels take only the type from this.
        kernel_bindings bindings;
        bindings.input("entry", m_matrix.blocks[0].entries);
        m_built = build_kernels(m_work, all, bindings, [&](const device_info &device) {
            primitive wanted{"product",
                             {kernels::product, kernels::product_cpu},
                             {kernels::product, kernels::product_gpu},
                             defines({{"DC_TILE", block_plan::tile},
                                      {"DC_FURTHER", m_has_further},
                                      {"DC_COMPLEX", m_entry.form == type::kind::complex}})};
            // Fewer, larger groups take less local memory, which leaves a GPU more cache for `x`.
            wanted.group = std::max(device.tuned.segment_group,
                                    m_matrix.scattered ? device.tuned.map_group : 1);
            wanted.gpu_only = device.constant_loop_bounds;
            return wanted;
        });
    }

    bool lines_up(const operand &vector, const layout &pieces) const
    {
        return vector.is_stored() && vector.element->name == m_entry.name &&
               std::all_of(pieces.begin(), pieces.end(),
                           [&](const piece &each) { return is_in_place(m_work, vector, each); });
    }

    operand room(std::size_t queue_index, index size) const
    {
        return size != 0 ? on_queue(m_work, queue_index, m_entry, size) : operand();
    }

    static location place_of(const operand &data, index position = 0)
    {
        return data.size != 0 ? locate_in_place(data, position) : location();
    }

    operand incoming(const halo_part &part) const
    {
        return m_halos[part.block].slice(part.at, part.count);
    }

    /// Whether a kernel gathers a part of a halo. Within a GPU, that is also quicker than the
    /// driver's copy.
    bool is_packed(const halo_part &part) const
    {
        return part.wanted.size != 0 ||
               (m_built[m_sources[part.source].queue_index].gpu && stays(part));
    }

    /// Whether a part of a halo is for the device that has its elements.
    bool stays(const halo_part &part) const
    {
        return is_in_place(m_work, incoming(part),
                           {0, part.count, m_sources[part.source].queue_index});
    }

    /// Where a part of a halo is before it moves. On one device it is packed straight into place.
    operand outgoing(const halo_part &part) const
    {
        const piece &source = m_sources[part.source];
        if (!is_packed(part)) {
            return m_x.slice(source.begin + part.first, part.count);
        }
        check_reachable(m_work, part.wanted, part.count);
        return stays(part) ? incoming(part) : room(source.queue_index, part.count);
    }

    /// Working beside the transfers costs two more waits and a launch.
    bool gains_by_overlap() const
    {
        for (std::size_t i = 0; i < m_rows.size(); ++i) {
            if (m_matrix.blocks[i].inner_tiles * block_plan::tile * m_entry.size >=
                m_work.tuned(m_rows[i].queue_index).staging_bytes) {
                return true;
            }
        }
        return false;
    }

    /// Returns whether its block's next launch will find the part there.
    bool start_halo(const halo_part &part, const operand &sent) const
    {
        if (is_packed(part)) {
            start_packing(part, sent);
        }
        return sent.data == m_halos[part.block].data ||
               start_transfer(m_work, sent, incoming(part));
    }

    void start_packing(const halo_part &part, const operand &to) const
    {
        const piece &source = m_sources[part.source];
        const index share = m_built[source.queue_index].tile(part.count);
        const location from =
            place_of(m_x, source.begin + (part.wanted.size != 0 ? 0 : part.first));
        m_built[source.queue_index].launch(
            m_work, "dc_pack_halo", divide_up(part.count, share),
            make_arguments(cl_uint(part.count), cl_uint(share), place_of(part.wanted).buffer,
                           from.buffer, from.offset, place_of(to).buffer, place_of(to).offset));
    }

    /// The first of a device queue's siblings. Two OpenCL queues may not write one buffer at once.
    std::size_t eldest(std::size_t queue_index) const
    {
        return std::find_if(
                   m_rows.begin(), m_rows.end(),
                   [&](const piece &each) {
                       return m_work.at(each.queue_index).is_sibling_of(m_work.at(queue_index));
                   })
            ->queue_index;
    }

    void start_tiles(call &work, std::size_t i, index first, index last) const
    {
        if (first == last) {
            return;
        }
        const matrix_block &block = m_matrix.blocks[i];
        const std::size_t queue_index =
            work.is_branch() ? eldest(m_rows[i].queue_index) : m_rows[i].queue_index;
        const built_kernel &kernel = m_built[queue_index];
        const index share = kernel.gpu ? 1
                                       : divide_up(kernel.tile((last - first) * block_plan::tile),
                                                   block_plan::tile);
        const piece own = m_matrix.own_columns(block);
        const location x = own.size != 0 ? place_of(m_x, own.begin) : location();
        const location entries = place_of(block.entries);
        const location y = place_of(m_y, m_rows[i].begin);
        kernel.launch(
            work, "dc_multiply", divide_up(last - first, share),
            make_arguments(cl_uint(first), cl_uint(last), cl_uint(share),
                           place_of(block.tiles).buffer, place_of(block.ends).buffer,
                           place_of(block.columns).buffer, entries.buffer, entries.offset, x.buffer,
                           x.offset, cl_uint(own.size),
                           last > block.inner_tiles ? place_of(m_halos[i]).buffer : nullptr,
                           y.buffer, y.offset, place_of(m_partials[i]).buffer),
            m_has_further ? further_sources(block) : arguments());
    }

    /// The arguments for a block's own sources after the first.
    arguments further_sources(const matrix_block &block) const
    {
        std::array<cl_mem, joined_buffers> buffers{};
        std::array<cl_ulong, joined_buffers> shifts{};
        std::array<cl_uint, joined_buffers> begins{};
        const piece own = m_matrix.own_columns(block);
        begins.fill(cl_uint(own.size));
        for (std::size_t k = 1; k < block.own_sources; ++k) {
            const index begin = m_sources[block.first_source + k].begin;
            const location place = place_of(m_x, begin);
            buffers[k] = place.buffer;
            begins[k] = cl_uint(begin - own.begin);
            shifts[k] = place.offset - begins[k];
        }
        return make_arguments(buffers[1], buffers[2], buffers[3], shifts, begins);
    }

    /// Starts the tiles of a block from `first` on, and then its long rows.
    void finish_block(std::size_t i, index first) const
    {
        start_tiles(m_work, i, first, m_matrix.blocks[i].tiles.size / 4);
        m_work.timing().count_elements(m_rows[i]);
        const operand &rows = m_matrix.blocks[i].long_rows;
        const std::size_t queue_index = m_rows[i].queue_index;
        const location y = place_of(m_y, m_rows[i].begin);
        if (rows.size != 0) {
            m_built[queue_index].launch(m_work, "dc_finish_rows", rows.size / 4,
                                        make_arguments(place_of(rows).buffer,
                                                       place_of(m_partials[i]).buffer, y.buffer,
                                                       y.offset));
        }
    }

    call &m_work;
    const sparse_matrix &m_matrix;
    const type &m_entry;
    /// Whether a block reads several sources in place.
    bool m_has_further;
    layout m_sources;
    layout m_rows;
    std::vector<built_kernel> m_built;
    operand m_x;
    operand m_y;
    /// These two have one operand per block, and `m_sent` one per part of a halo.
    std::vector<operand> m_halos;
    std::vector<operand> m_partials;
    std::vector<operand> m_sent;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void multiply_matrix(call &work, const sparse_matrix &matrix, const operand &x, destination &y)
{
    y.recycle_unless_in({&x});
    y.open(work, matrix.rows, [&] {
        return matrix.shares.size() == work.queue().size() ? matrix.shares
                                                           : divide(work, matrix.rows);
    });
    if (matrix.rows == 0) {
        return;
    }
    const sparse_product product(work, matrix, x, y.data);
    if (const operand &result = product.run(); result.data != y.data.data) {
        map(work, result, y.data);
    }
}

} // namespace boost::compute::distributed::detail

#endif
