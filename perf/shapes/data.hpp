// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_DATA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_DATA_HPP

#include "library.hpp"

#include <algorithm>
#include <cstdint>
#include <random>

namespace shapes {

/// Seeded integers from `low` up to `low + count`.
template<class T>
std::vector<T> random_integers(std::size_t size, std::int64_t low, std::uint64_t count)
{
    std::mt19937_64 engine(count);
    std::vector<T> values(size);
    std::generate(values.begin(), values.end(),
                  [&] { return T(low + std::int64_t(engine() % count)); });
    return values;
}

/// Lengths from 0 to twice `mean`. With a `mean` of 0 they follow a power law, with an exponent of
/// -2 and up to 2^20.
inline positions random_offsets(std::size_t size, std::size_t mean)
{
    std::mt19937_64 engine(mean);
    positions offsets{0};
    for (std::size_t end = 0; end < size; offsets.push_back(int(end))) {
        end += mean != 0 ? engine() % (2 * mean + 1) : (1 << 20) / (1 + engine() % (1 << 20));
        end = std::min(end, size);
    }
    return offsets;
}

/// The Laplacian of a square grid.
inline matrix five_point(int side)
{
    matrix a{{0}, {}, {}, random_integers<double>(std::size_t(side) * side, 1, 9)};
    for (int row = 0; row < a.rows(); ++row) {
        for (const int column : {row - side, row - 1, row, row + 1, row + side}) {
            if (column >= 0 && column < a.rows() &&
                (column / side == row / side || column % side == row % side)) {
                a.columns.push_back(column);
                a.values.push_back(column == row ? 4 : -1);
            }
        }
        a.offsets.push_back(int(a.columns.size()));
    }
    return a;
}

/// Rows whose lengths follow the power law, with random columns.
inline matrix power_law(std::size_t nonzeros)
{
    matrix a{random_offsets(nonzeros, 0), {}, random_integers<double>(nonzeros, 1, 7), {}};
    a.x = random_integers<double>(a.offsets.size() - 1, 1, 9);
    a.columns = random_integers<int>(nonzeros, 0, a.x.size());
    for (int row = 0; row < a.rows(); ++row) {
        std::sort(a.columns.begin() + a.offsets[row], a.columns.begin() + a.offsets[row + 1]);
    }
    return a;
}

} // namespace shapes

#endif
