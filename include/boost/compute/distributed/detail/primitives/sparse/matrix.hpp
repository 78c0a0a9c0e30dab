// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_MATRIX_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_MATRIX_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

/// Consecutive rows of a sparse matrix, with their tables in one buffer each. `block_plan` makes
/// the tables.
struct matrix_block
{
    piece rows;
    /// The consecutive sources whose columns it reads in place.
    std::size_t first_source = 0;
    std::size_t own_sources = 0;
    operand entries;
    operand columns;
    operand ends;
    operand tiles;
    operand long_rows;
    index inner_tiles = 0;
    index partials = 0;
    index halo = 0;
};

/// The elements of `x` that a block needs from one source.
struct halo_part
{
    std::size_t block;
    std::size_t source;
    /// Where they go in the block's halo, and how many they are.
    index at;
    index count;
    /// Their positions in the source, on its device. If they are consecutive, this is empty, and
    /// `first` is the first.
    operand wanted;
    index first;
};

/// A sparse matrix that is divided among device queues, with the plan of its products.
struct sparse_matrix
{
    /// The columns that a block reads in place.
    piece own_columns(const matrix_block &block) const
    {
        if (block.own_sources == 0) {
            return {};
        }
        const index begin = sources[block.first_source].begin;
        return {begin, sources[block.first_source + block.own_sources - 1].end() - begin};
    }

    index rows = 0;
    index columns = 0;
    index nonzeros = 0;
    /// Whether one of this rank's blocks `is_scattered`.
    bool scattered = false;
    /// The rows of each device queue.
    layout shares;
    /// The layout in which a product takes `x`. Its segments have no buffers.
    std::vector<segment> sources;
    std::vector<matrix_block> blocks;
    /// They are in the order of their blocks.
    std::vector<halo_part> halos;
};

/// The length of each row, once the offsets have been checked against so many indices and entries.
operand row_lengths(call &work, const operand &offsets, index indices, index entries);

/// Checks the three arrays of the compressed sparse row format, and copies them to the devices.
sparse_matrix divide_matrix(call &work, index rows, index columns, const operand &offsets,
                            const operand &indices, const operand &entries);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/sparse/matrix.ipp>
#endif

#endif
