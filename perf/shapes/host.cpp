// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "library.hpp"

// GCC 12 warns about its own AVX-512 header wherever Eigen uses it.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <Eigen/Sparse>
#include <tbb/blocked_range2d.h>
#include <tbb/combinable.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <execution>
#include <numeric>

namespace shapes {
namespace {

using range = tbb::blocked_range<std::size_t>;
using sparse = Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>>;

/// A segment of this length gets a parallel algorithm of its own.
constexpr int long_segment = 1 << 20;

template<class Body>
void for_each_index(std::size_t size, const Body &body)
{
    tbb::parallel_for(range(0, size), [&](const range &some) {
        for (std::size_t i = some.begin(); i != some.end(); ++i) {
            body(i);
        }
    });
}

/// `write(output)` does the job.
template<class T, class Writer>
contender writing(
    std::size_t size, Writer write, std::function<void(T *)> reset = [](T *) {})
{
    const auto out = std::make_shared<std::vector<T>>(size);
    return {[=] { write(out->data()); }, [=] { return *out; }, [=] { reset(out->data()); }};
}

/// Each thread adds to a table of its own. `add(table, i)` is called for each `i` below `count`.
template<class T, class Adder>
void add_in_tables(T *out, std::size_t size, std::size_t count, const Adder &add)
{
    tbb::combinable<std::vector<T>> tables([&] { return std::vector<T>(size); });
    tbb::parallel_for(range(0, count), [&](const range &some) {
        T *const own = tables.local().data();
        for (std::size_t i = some.begin(); i != some.end(); ++i) {
            add(own, i);
        }
    });
    std::fill_n(out, size, 0);
    tables.combine_each([&](const std::vector<T> &each) {
        for_each_index(size, [&](std::size_t i) { out[i] += each[i]; });
    });
}

sparse mapped(const matrix &a)
{
    return {a.rows(),         a.rows(),         a.offsets.back(),
            a.offsets.data(), a.columns.data(), a.values.data()};
}

class host_library : public library
{
public:
    contender segmented_reduce(const words &values, const positions &offsets) const override
    {
        return writing<unsigned>(offsets.size() - 1, [&](unsigned *out) {
            for_each_index(offsets.size() - 1, [&](std::size_t i) {
                const auto first = values.begin() + offsets[i];
                const auto last = values.begin() + offsets[i + 1];
                out[i] = last - first < long_segment
                             ? std::accumulate(first, last, 0u)
                             : std::reduce(std::execution::par_unseq, first, last);
            });
        });
    }

    contender segmented_scan(const words &values, const positions &offsets) const override
    {
        return writing<unsigned>(values.size(), [&](unsigned *out) {
            for_each_index(offsets.size() - 1, [&](std::size_t i) {
                const auto first = values.begin() + offsets[i];
                const auto last = values.begin() + offsets[i + 1];
                if (last - first < long_segment) {
                    std::partial_sum(first, last, out + offsets[i]);
                } else {
                    std::inclusive_scan(std::execution::par_unseq, first, last, out + offsets[i]);
                }
            });
        });
    }

    contender segmented_sort(const words &values, const positions &offsets) const override
    {
        const auto sort = [&](unsigned *out) {
            for_each_index(offsets.size() - 1, [&](std::size_t i) {
                if (offsets[i + 1] - offsets[i] < long_segment) {
                    std::sort(out + offsets[i], out + offsets[i + 1]);
                } else {
                    std::sort(std::execution::par_unseq, out + offsets[i], out + offsets[i + 1]);
                }
            });
        };
        return writing<unsigned>(values.size(), sort, [&](unsigned *out) {
            std::copy(values.begin(), values.end(), out);
        });
    }

    contender reduce_by_index(const words &values, const positions &indices,
                              int bins) const override
    {
        return writing<unsigned>(bins, [&, bins](unsigned *out) {
            add_in_tables(out, bins, values.size(),
                          [&](unsigned *table, std::size_t i) { table[indices[i]] += values[i]; });
        });
    }

    contender multiply(const matrix &a) const override
    {
        return writing<double>(a.rows(), [&](double *y) {
            Eigen::VectorXd::Map(y, a.rows()).noalias() =
                mapped(a) * Eigen::VectorXd::Map(a.x.data(), a.rows());
        });
    }

    contender solve(const matrix &a) const override
    {
        const auto scratch = std::make_shared<Eigen::MatrixXd>(a.rows(), 3);
        const auto run = [&a, scratch](double *out) {
            auto x = Eigen::VectorXd::Map(out, a.rows());
            auto r = scratch->col(0);
            auto p = scratch->col(1);
            auto y = scratch->col(2);
            double rr = r.squaredNorm();
            for (int step = 0; step < steps; ++step) {
                y.noalias() = mapped(a) * p;
                const double alpha = rr / p.dot(y);
                x += alpha * p;
                r -= alpha * y;
                const double next = r.squaredNorm();
                p = r + next / rr * p;
                rr = next;
            }
        };
        return writing<double>(a.rows(), run, [&a, scratch](double *x) {
            std::fill_n(x, a.rows(), 0);
            scratch->col(0) = scratch->col(1) = Eigen::VectorXd::Map(a.x.data(), a.rows());
        });
    }

    contender stencil(const grid &g) const override
    {
        return writing<float>(g.cells.size(), [g](float *out) {
            for_each_index(g.planes * g.rows, [&](std::size_t line) {
                const std::size_t plane = g.rows * g.columns;
                const float *const own = &g.cells[line * g.columns];
                const float *const up = own - (line % g.rows != 0 ? g.columns : 0);
                const float *const down = own + ((line + 1) % g.rows != 0 ? g.columns : 0);
                const float *const front = own - (line >= g.rows ? plane : 0);
                const float *const back = own + (line / g.rows + 1 != g.planes ? plane : 0);
                float *const to = out + line * g.columns;
                const auto cell = [&](std::size_t left, std::size_t i, std::size_t right) {
                    const float sum = own[left] + own[i] + own[right] + up[i] + down[i];
                    to[i] = g.planes > 1 ? sum + front[i] + back[i] : sum;
                };
                cell(0, 0, 1);
                for (std::size_t i = 1; i + 1 < g.columns; ++i) {
                    cell(i - 1, i, i + 1);
                }
                cell(g.columns - 2, g.columns - 1, g.columns - 1);
            });
        });
    }

    contender transpose(const grid &g) const override
    {
        return writing<float>(g.cells.size(), [g](float *out) {
            using block = tbb::blocked_range2d<std::size_t>;
            const auto turn = [&](const block &cells) {
                for (std::size_t x = cells.cols().begin(); x != cells.cols().end(); ++x) {
                    for (std::size_t y = cells.rows().begin(); y != cells.rows().end(); ++y) {
                        out[x * g.rows + y] = g.cells[y * g.columns + x];
                    }
                }
            };
            tbb::parallel_for(
                block(0, g.rows, g.columns < 64 ? 1024 : 64, 0, g.columns, g.rows < 64 ? 1024 : 64),
                turn, tbb::simple_partitioner());
        });
    }

    contender reduce_rows(const grid &g) const override
    {
        return writing<float>(g.rows, [g](float *out) {
            for_each_index(g.rows, [&](std::size_t row) {
                const float *const first = &g.cells[row * g.columns];
                out[row] = g.columns < 64 ? std::accumulate(first, first + g.columns, 0.0f)
                           : g.columns < long_segment
                               ? std::reduce(std::execution::unseq, first, first + g.columns)
                               : std::reduce(std::execution::par_unseq, first, first + g.columns);
            });
        });
    }

    contender reduce_columns(const grid &g) const override
    {
        return writing<float>(g.columns, [g](float *out) {
            const auto add = [&](float *sums, std::size_t row, std::size_t begin, std::size_t end) {
                for (std::size_t i = begin; i != end; ++i) {
                    sums[i] += g.cells[row * g.columns + i];
                }
            };
            if (g.rows >= 64) {
                add_in_tables(out, g.columns, g.rows,
                              [&](float *sums, std::size_t row) { add(sums, row, 0, g.columns); });
                return;
            }
            const auto add_rows = [&](const range &some) {
                std::fill(out + some.begin(), out + some.end(), 0);
                for (std::size_t row = 0; row < g.rows; ++row) {
                    add(out, row, some.begin(), some.end());
                }
            };
            tbb::parallel_for(range(0, g.columns, 4096), add_rows, tbb::simple_partitioner());
        });
    }
};

} // namespace

std::unique_ptr<library> on_host()
{
    return std::make_unique<host_library>();
}

} // namespace shapes
