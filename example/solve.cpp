// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Solves A x = A 1 by conjugate gradients, for a matrix from a Matrix Market file. The products and
// the exact dot products give the same bits on any number of devices, so the whole solve does.

#include "job.hpp"
#include "matrix_market.hpp"

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <numeric>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

namespace {

dc::csr_matrix<double> read_matrix(const std::string &path, const job &ranks,
                                   const dc::command_queue &q)
{
    std::vector<cl_ulong> offsets;
    std::vector<cl_ulong> columns;
    std::vector<double> values;
    if (ranks.is_first_rank()) {
        const matrix_market::file given = matrix_market::read(path);
        if (given.rows != given.columns || given.rows == 0) {
            throw std::runtime_error("the matrix is " + std::to_string(given.rows) + " x " +
                                     std::to_string(given.columns) +
                                     ", but must be square and not empty");
        }
        if (given.entries.size() < given.rows) {
            throw std::runtime_error("the matrix has fewer entries than rows, so it is singular");
        }
        // A power of two changes no digit, and keeps the squares of any entries in range.
        double largest = 0;
        for (const matrix_market::entry &each : given.entries) {
            largest = std::max(largest, std::abs(each.value));
        }
        int exponent = 0;
        std::frexp(largest, &exponent);

        offsets.resize(given.rows + 1);
        for (const matrix_market::entry &each : given.entries) {
            ++offsets[each.row + 1];
            columns.push_back(each.column);
            values.push_back(std::ldexp(each.value, -exponent));
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    }
    const dc::vector<cl_ulong> all_offsets = ranks.spread(offsets, q);
    const dc::vector<cl_ulong> all_columns = ranks.spread(columns, q);
    const std::size_t rows = all_offsets.size() - 1;
    return {rows, rows, all_offsets, all_columns, ranks.spread(values, q), q};
}

struct solve_outcome
{
    std::size_t iterations = 0;
    /// |b - A x| / |b|.
    double residual = 1;
};

[[noreturn]] void give_up(const std::string &how, const solve_outcome &so_far)
{
    std::ostringstream text;
    text << "conjugate gradients " << how << " after " << so_far.iterations
         << " iterations, at a residual of " << so_far.residual
         << "; they need a symmetric, positive definite matrix";
    throw std::runtime_error(text.str());
}

solve_outcome solve_for_ones(const dc::csr_matrix<double> &a, const dc::command_queue &q)
{
    dc::vector<double> x(a.rows(), 0.0, q, a.weights());
    dc::vector<double> b(x);
    dc::multiply(a, dc::views::constant(1.0, a.rows()), b, q);
    const double bb = dc::exact_dot(b, b, q);
    if (bb == 0) {
        throw std::runtime_error("each row sums to zero, so the matrix is singular");
    }

    dc::vector<double> r(b), p(b), y(b);
    dc::scalar<double> rr(bb, q), py(0.0, q), next(0.0, q);
    const dc::graph step = dc::record(q, [&](const dc::execution_policy &on) {
        dc::multiply(a, p, y, on);
        dc::exact_dot(p, y, dc::into(py), on);
        dc::transform(x, p, x, _1 + rr / py * _2, on);
        dc::transform(r, y, r, _1 - rr / py * _2, on);
        dc::exact_dot(r, r, dc::into(next), on);
        dc::transform(r, p, p, _1 + next / rr * _2, on);
        rr.assign(next, on);
    });

    const double tolerance = 1e-10;
    solve_outcome now;
    while (now.residual > tolerance) {
        // Rounding takes a stiff matrix far past the one iteration per row of exact arithmetic.
        if (now.iterations == 1000 + 20 * a.rows()) {
            give_up("did not converge", now);
        }
        step.run(q);
        ++now.iterations;
        double residual = std::sqrt(rr.get(q) / bb);
        if (residual <= tolerance) {
            // The updated residual drifts from the true one. If that is still too large, the method
            // begins anew from it.
            dc::multiply(a, x, y, q);
            dc::transform(b, y, r, _1 - _2, q);
            dc::copy(r, p, q);
            dc::exact_dot(r, r, dc::into(rr), q);
            residual = std::sqrt(rr.get(q) / bb);
        }
        if (!std::isfinite(residual)) {
            give_up("broke down", now);
        }
        now.residual = residual;
    }
    return now;
}

} // namespace

int main(int argc, char **argv)
try {
    if (argc != 2) {
        throw std::invalid_argument("takes one argument, a Matrix Market file");
    }
    const job ranks;
    const dc::command_queue q = ranks.devices();
    const dc::csr_matrix<double> a = read_matrix(argv[1], ranks, q);
    const solve_outcome solved = solve_for_ones(a, q);
    std::cout << "rows " << a.rows() << "\nnonzeros " << a.nonzeros() << "\niterations "
              << solved.iterations << "\nresidual " << solved.residual << '\n';
} catch (const std::exception &error) {
    std::cerr << "solve: " << error.what() << '\n';
    return 1;
}
