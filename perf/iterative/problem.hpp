// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_ITERATIVE_PROBLEM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_ITERATIVE_PROBLEM_HPP

#include <cstddef>
#include <functional>
#include <vector>

/// Conjugate gradients for the three-point Laplacian, with a right side of ones. A step is a
/// stencil, two dot products and three updates.
namespace iterative {

constexpr std::size_t rows = std::size_t(1) << 14;
constexpr int steps = 200;

/// One way to take the steps.
struct solver
{
    /// Goes back to the start, and waits. It is not timed.
    std::function<void()> reset;
    /// Takes all steps, and waits.
    std::function<void()> run;
    /// Null for bare launches.
    std::function<std::vector<double>()> solution;
};

/// The same kernels in a CUDA graph, on the first CUDA device.
solver in_cuda_graph();

} // namespace iterative

#endif
