// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "ours.hpp"

#include <boost/compute/distributed.hpp>

namespace shapes {
namespace {

namespace dc = boost::compute::distributed;
using boost::compute::lambda::_1;
using boost::compute::lambda::_2;

template<class T>
using shared_vector = std::shared_ptr<dc::vector<T>>;

template<class T>
shared_vector<T> uploaded(const std::vector<T> &host, const queue &q,
                          const dc::weight_function &weights = dc::equal_weights)
{
    return std::make_shared<dc::vector<T>>(host, q, weights);
}

template<class T>
shared_vector<T> room_for(std::size_t size, const queue &q,
                          const dc::weight_function &weights = dc::equal_weights)
{
    return std::make_shared<dc::vector<T>>(size, q, weights);
}

template<class T>
std::function<results()> downloading(const shared_vector<T> &out, const queue &q)
{
    return [=] {
        std::vector<T> host(out->size());
        dc::copy(*out, host, q);
        return host;
    };
}

class our_library : public library
{
public:
    explicit our_library(const queue &devices) : m_queue(devices) {}

    contender segmented_reduce(const words &values, const positions &offsets) const override
    {
        const auto out = room_for<unsigned>(offsets.size() - 1, m_queue);
        return {[q = m_queue, in = uploaded(values, m_queue), cuts = uploaded(offsets, m_queue),
                 out] { dc::segmented_reduce(*in, *cuts, *out, 0u, q); },
                downloading(out, m_queue)};
    }

    contender segmented_scan(const words &values, const positions &offsets) const override
    {
        const auto out = room_for<unsigned>(values.size(), m_queue);
        return {[q = m_queue, in = uploaded(values, m_queue), cuts = uploaded(offsets, m_queue),
                 out] { dc::segmented_inclusive_scan(*in, *cuts, *out, q); },
                downloading(out, m_queue)};
    }

    contender segmented_sort(const words &values, const positions &offsets) const override
    {
        const auto out = room_for<unsigned>(values.size(), m_queue);
        return {[q = m_queue, cuts = uploaded(offsets, m_queue), out] {
                    dc::segmented_sort(*out, *cuts, q);
                },
                downloading(out, m_queue),
                [q = m_queue, in = uploaded(values, m_queue), out] { dc::copy(*in, *out, q); }};
    }

    contender reduce_by_index(const words &values, const positions &indices,
                              int bins) const override
    {
        const auto out = room_for<unsigned>(bins, m_queue);
        return {[q = m_queue, in = uploaded(values, m_queue), at = uploaded(indices, m_queue),
                 out] { dc::reduce_by_index(*in, *at, *out, q); },
                downloading(out, m_queue), [q = m_queue, out] { dc::fill(*out, 0u, q); }};
    }

    contender multiply(const matrix &a) const override
    {
        const dc::csr_matrix<double> own = divided(a);
        const auto y = room_for<double>(a.rows(), m_queue, own.weights());
        return {[q = m_queue, own, x = uploaded(a.x, m_queue, own.weights()), y] {
                    dc::multiply(own, *x, *y, q);
                },
                downloading(y, m_queue)};
    }

    contender solve(const matrix &a) const override
    {
        const queue &q = m_queue;
        const dc::csr_matrix<double> own = divided(a);
        const auto x = room_for<double>(a.rows(), q, own.weights());
        dc::vector<double> b(a.x, q, own.weights()), r(b), p(b), y(b);
        dc::scalar<double> rr(0, q), py(0, q), next(0, q);
        const auto step = [&](const dc::scalar<double> &old, dc::scalar<double> &now,
                              const dc::execution_policy &on) {
            dc::multiply(own, p, y, on);
            dc::inner_product(p, y, 0.0, dc::into(py), on);
            dc::transform(*x, p, *x, _1 + old / py * _2, on);
            dc::transform(r, y, r, _1 - old / py * _2, on);
            dc::inner_product(r, r, 0.0, dc::into(now), on);
            dc::transform(r, p, p, _1 + now / old * _2, on);
        };
        const dc::graph two_steps = dc::record(q, [&](const dc::execution_policy &on) {
            step(rr, next, on);
            step(next, rr, on);
        });
        const dc::graph restart = dc::record(q, [&](const dc::execution_policy &on) {
            dc::fill(*x, 0.0, on);
            dc::copy(b, r, on);
            dc::copy(b, p, on);
            dc::inner_product(b, b, 0.0, dc::into(rr), on);
        });
        return {[=] { two_steps.run(steps / 2, q); }, downloading(x, q), [=] { restart.run(q); }};
    }

    contender stencil(const grid &g) const override
    {
        return over(g, g.cells.size(), [g](const auto &flat, auto &out, const queue &q) {
            if (g.planes == 1) {
                dc::stencil(flat, out, 1, _1[0][-1] + _1[0][0] + _1[0][1] + _1[-1][0] + _1[1][0],
                            q);
            } else {
                dc::stencil(dc::views::grid(flat, g.planes, g.rows, g.columns), out, 1,
                            _1[0][0][-1] + _1[0][0][0] + _1[0][0][1] + _1[0][-1][0] + _1[0][1][0] +
                                _1[-1][0][0] + _1[1][0][0],
                            q);
            }
        });
    }

    contender transpose(const grid &g) const override
    {
        return over(g, g.cells.size(),
                    [](const auto &in, auto &out, const queue &q) { dc::transpose(in, out, q); });
    }

    contender reduce_rows(const grid &g) const override
    {
        return over(g, g.rows, [](const auto &in, auto &out, const queue &q) {
            dc::reduce_rows(in, out, 0.0f, q);
        });
    }

    contender reduce_columns(const grid &g) const override
    {
        return over(g, g.columns, [](const auto &in, auto &out, const queue &q) {
            dc::reduce_columns(in, out, 0.0f, q);
        });
    }

private:
    dc::csr_matrix<double> divided(const matrix &a) const
    {
        return {a.x.size(), a.x.size(), a.offsets, a.columns, a.values, m_queue};
    }

    template<class Job>
    contender over(const grid &g, std::size_t results, Job job) const
    {
        const auto in = dc::views::grid(*uploaded(g.cells, m_queue), g.planes * g.rows, g.columns);
        const auto out = room_for<float>(results, m_queue);
        return {[q = m_queue, in, out, job] { job(in, *out, q); }, downloading(out, m_queue)};
    }

    queue m_queue;
};

} // namespace

std::unique_ptr<library> on_queue(const queue &q)
{
    return std::make_unique<our_library>(q);
}

contender flat_copy(const queue &q, std::size_t size)
{
    // Memory that was never written may all be one page.
    const auto in = uploaded(words(size, 1), q);
    return {[=, out = room_for<unsigned>(size, q)] { dc::copy(*in, *out, q); }, nullptr};
}

contender flat_reduce(const queue &q, std::size_t size)
{
    return {[=, in = uploaded(std::vector<float>(size, 1), q)] { dc::reduce(*in, 0.0f, q); },
            nullptr};
}

contender flat_sort(const queue &q, const words &values)
{
    const auto out = room_for<unsigned>(values.size(), q);
    return {[=] { dc::sort(*out, q); }, nullptr,
            [=, in = uploaded(values, q)] { dc::copy(*in, *out, q); }};
}

} // namespace shapes
