// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_BLOCK_PLAN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SPARSE_BLOCK_PLAN_HPP

#include <boost/compute/distributed/detail/core/layout.hpp>
#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <algorithm>
#include <array>
#include <bitset>
#include <iterator>
#include <vector>

namespace boost::compute::distributed::detail {

/// What the host works out for one block of a sparse matrix. product.cl.hpp describes the tables.
struct block_plan
{
    /// The most rows, and the most entries, of a tile. A product's bits depend on it.
    static constexpr index tile = 1024;

    using entry = std::array<cl_uint, 4>;

    /// `row_ends` count from the block's first entry. `own` are the columns that it reads in place.
    block_plan(const std::vector<index> &row_ends, const std::vector<index> &given,
               const piece &own, bool for_gpu)
    {
        number_columns(given, own);
        halo.shrink_to_fit();
        cut_tiles(row_ends);
        if (for_gpu) {
            order_tiles();
        }
        const auto is_inner = [&](const entry &each) {
            const auto first = columns.begin() + each[2];
            return std::all_of(first, first + each[3], [&](cl_uint at) { return at < own.size; });
        };
        inner_tiles = std::stable_partition(tiles.begin(), tiles.end(), is_inner) - tiles.begin();
    }

    index halo_below(index column) const
    {
        return std::lower_bound(halo.begin(), halo.end(), column) - halo.begin();
    }

    /// Whether a sample of the tiles reads few elements from each stretch of `x` that it touches.
    bool is_scattered() const
    {
        index entries = 0;
        index stretches = 0;
        for (std::size_t i = 0; i < tiles.size(); i += tiles.size() / 32 + 1) {
            const auto first = columns.begin() + tiles[i][2];
            std::vector<cl_uint> touched(tiles[i][3]);
            std::transform(first, first + tiles[i][3], touched.begin(),
                           [](cl_uint at) { return at / 16; });
            std::sort(touched.begin(), touched.end());
            entries += touched.size();
            stretches += std::unique(touched.begin(), touched.end()) - touched.begin();
        }
        return 4 * stretches > entries;
    }

    /// The other columns that it has entries in, ascending.
    std::vector<index> halo;
    std::vector<cl_uint> columns;
    std::vector<cl_ushort> ends;
    /// Those that need no halo come first.
    std::vector<entry> tiles;
    index inner_tiles = 0;
    std::vector<entry> long_rows;
    index partials = 0;

private:
    void number_columns(const std::vector<index> &given, const piece &own)
    {
        const auto is_other = [&](index column) { return column - own.begin >= own.size; };
        const auto number = [&](const auto &place_in_halo) {
            columns.reserve(given.size());
            for (const index each : given) {
                columns.push_back(
                    cl_uint(is_other(each) ? own.size + place_in_halo(each) : each - own.begin));
            }
        };
        const index words =
            given.empty() ? 0 : *std::max_element(given.begin(), given.end()) / 64 + 1;
        if (words > given.size()) {
            std::copy_if(given.begin(), given.end(), std::back_inserter(halo), is_other);
            std::sort(halo.begin(), halo.end());
            halo.erase(std::unique(halo.begin(), halo.end()), halo.end());
            number([&](index column) { return halo_below(column); });
            return;
        }

        // With a bit for each column, the time is linear.
        std::vector<std::bitset<64>> used(words);
        for (const index each : given) {
            if (is_other(each)) {
                used[each / 64][each % 64] = true;
            }
        }
        std::vector<cl_uint> before(words);
        for (index word = 0; word < words; ++word) {
            before[word] = cl_uint(halo.size());
            for (index bit = 0; bit < 64 && used[word].any(); ++bit) {
                if (used[word][bit]) {
                    halo.push_back(64 * word + bit);
                }
            }
        }
        number([&](index column) {
            return before[column / 64] + (used[column / 64] << (64 - column % 64)).count();
        });
    }

    /// The parts of long rows go last, by their columns. Those that run at the same time then read
    /// the same stretch of `x`, which stays in a GPU's cache. A CPU gains more by reading the
    /// entries in their order.
    void order_tiles()
    {
        const auto parts = std::stable_partition(tiles.begin(), tiles.end(),
                                                 [](const entry &each) { return each[1] != 0; });
        std::stable_sort(parts, tiles.end(), [&](const entry &a, const entry &b) {
            return columns[a[2] + a[3] / 2] < columns[b[2] + b[3] / 2];
        });
    }

    void cut_tiles(const std::vector<index> &row_ends)
    {
        ends.resize(row_ends.size());
        index begin = 0;
        for (index row = 0; row < row_ends.size(); begin = row_ends[row++]) {
            const index length = row_ends[row] - begin;
            if (length > tile) {
                long_rows.push_back(
                    {cl_uint(row), cl_uint(partials), cl_uint(divide_up(length, tile)), 0});
                for (index done = 0; done < length; done += tile) {
                    tiles.push_back({cl_uint(partials++), 0, cl_uint(begin + done),
                                     cl_uint(std::min(tile, length - done))});
                }
                continue;
            }
            if (tiles.empty() || tiles.back()[1] % tile == 0 || tiles.back()[3] + length > tile) {
                tiles.push_back({cl_uint(row), 0, cl_uint(begin), 0});
            }
            ++tiles.back()[1];
            ends[row] = cl_ushort(tiles.back()[3] += cl_uint(length));
        }
    }
};

} // namespace boost::compute::distributed::detail

#endif
