// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_LIBRARY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_LIBRARY_HPP

#include <cstddef>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

namespace shapes {

using words = std::vector<unsigned>;
using positions = std::vector<int>;

/// A square matrix in the compressed sparse row format, and a vector to multiply it by.
struct matrix
{
    int rows() const { return int(x.size()); }

    positions offsets;
    positions columns;
    std::vector<double> values;
    std::vector<double> x;
};

/// The cells of a grid are small integers, so that sums of them are exact in any order.
struct grid
{
    std::size_t planes;
    std::size_t rows;
    std::size_t columns;
    const std::vector<float> &cells;
};

/// The conjugate-gradient steps of one run. The right side is `matrix::x`.
constexpr int steps = 20;

using results = std::variant<words, std::vector<float>, std::vector<double>>;

/// One way to do one job, with its data in place. It is empty if a library lacks the job.
struct contender
{
    /// Does the job, and waits.
    std::function<void()> run;
    std::function<results()> result;
    /// Restores what `run` changes, and waits. It is not timed.
    std::function<void()> reset = [] {};
};

/// The arguments outlive the contenders.
class library
{
public:
    virtual ~library() = default;

    virtual contender segmented_reduce(const words &values, const positions &offsets) const = 0;
    virtual contender segmented_scan(const words &, const positions &) const { return {}; }
    virtual contender segmented_sort(const words &values, const positions &offsets) const = 0;
    virtual contender reduce_by_index(const words &values, const positions &indices,
                                      int bins) const = 0;
    virtual contender multiply(const matrix &a) const = 0;
    virtual contender solve(const matrix &a) const = 0;

    /// The sum of a cell and its nearest neighbours, with clamped edges.
    virtual contender stencil(const grid &) const { return {}; }
    virtual contender transpose(const grid &) const { return {}; }
    virtual contender reduce_rows(const grid &) const { return {}; }
    virtual contender reduce_columns(const grid &) const { return {}; }
};

/// TBB, and Eigen with OpenMP. It has every job, and its results count as right.
std::unique_ptr<library> on_host();

/// CUB, cuSPARSE and cuBLAS on the first CUDA device.
std::unique_ptr<library> with_cuda();

} // namespace shapes

#endif
