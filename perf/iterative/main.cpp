// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// What one step of an iterative solver costs, beside six bare launches in the same run.

#include "../harness/parts_on.hpp"
#include "problem.hpp"

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <iostream>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>

namespace iterative {
namespace {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

std::vector<double> solve_on_host()
{
    std::vector<double> x(rows, 0), r(rows, 1), p(rows, 1), y(rows);
    auto rr = double(rows);
    for (int step = 0; step < steps; ++step) {
        for (std::size_t i = 0; i < rows; ++i) {
            y[i] = 2 * p[i] - (i != 0 ? p[i - 1] : 0) - (i + 1 != rows ? p[i + 1] : 0);
        }
        const double alpha = rr / std::inner_product(p.begin(), p.end(), y.begin(), 0.0);
        for (std::size_t i = 0; i < rows; ++i) {
            x[i] += alpha * p[i];
            r[i] -= alpha * y[i];
        }
        const double next = std::inner_product(r.begin(), r.end(), r.begin(), 0.0);
        for (std::size_t i = 0; i < rows; ++i) {
            p[i] = r[i] + next / rr * p[i];
        }
        rr = next;
    }
    return x;
}

/// Each launch adds to as many doubles as a step's kernels have.
solver bare_launches(const bc::device &device, bool waits)
{
    const bc::context context(device);
    bc::command_queue queue(context, device);
    const bc::buffer buffer(context, rows * sizeof(double));
    bc::kernel kernel(
        bc::program::build_with_source(
            "kernel void add(global double *x) { x[get_global_id(0)] += 1; }", context),
        "add");
    kernel.set_arg(0, buffer);
    return {[queue, buffer]() mutable {
                queue.enqueue_write_buffer(buffer, 0, buffer.size(),
                                           std::vector<double>(rows).data());
            },
            [queue, kernel, waits] {
                const std::size_t group = 256;
                for (int i = 0; i < 6 * steps; ++i) {
                    if (clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &rows, &group, 0, nullptr,
                                               nullptr) != CL_SUCCESS ||
                        ((waits || i + 1 == 6 * steps) && clFinish(queue) != CL_SUCCESS)) {
                        throw std::runtime_error("a bare launch failed");
                    }
                }
            },
            nullptr};
}

class conjugate_gradients
{
public:
    explicit conjugate_gradients(const dc::command_queue &queue)
        : q(queue), x(rows, q), r(rows, q), p(rows, q), y(rows, q), rr(0, q), py(0, q), next(0, q)
    {}

    void reset()
    {
        dc::fill(x, 0.0, q);
        dc::fill(r, 1.0, q);
        dc::fill(p, 1.0, q);
        rr.assign(rows, q);
    }

    void with_host_values()
    {
        auto old = double(rows);
        for (int i = 0; i < steps; ++i) {
            dc::stencil(p, y, 1, 2.0 * _1[0] - _1[-1] - _1[1], dc::constant_edges(0.0), q);
            const double alpha = old / dc::inner_product(p, y, 0.0, q);
            dc::transform(x, p, x, _1 + alpha * _2, q);
            dc::transform(r, y, r, _1 - alpha * _2, q);
            const double now = dc::inner_product(r, r, 0.0, q);
            dc::transform(r, p, p, _1 + now / std::exchange(old, now) * _2, q);
        }
    }

    void asynchronously()
    {
        for (int i = 0; i < steps; ++i) {
            dc::stencil_async(p, y, 1, 2.0 * _1[0] - _1[-1] - _1[1], dc::constant_edges(0.0), q);
            dc::inner_product_async(p, y, 0.0, dc::into(py), q);
            dc::transform_async(x, p, x, _1 + rr / py * _2, q);
            dc::transform_async(r, y, r, _1 - rr / py * _2, q);
            dc::inner_product_async(r, r, 0.0, dc::into(next), q);
            dc::transform_async(r, p, p, _1 + next / rr * _2, q);
            rr.assign_async(next, q);
        }
        q.finish();
    }

    void replayed()
    {
        if (!one_step) {
            one_step = dc::record(q, [&](const dc::execution_policy &policy) {
                step(rr, next, policy);
                rr.assign(next, policy);
            });
        }
        one_step->run(steps, q);
    }

    /// The two scalars take turns, so a step has just its six calls.
    void replayed_in_pairs()
    {
        if (!two_steps) {
            two_steps = dc::record(q, [&](const dc::execution_policy &policy) {
                step(rr, next, policy);
                step(next, rr, policy);
            });
        }
        two_steps->run(steps / 2, q);
    }

    std::vector<double> solution() const
    {
        std::vector<double> host(rows);
        dc::copy(x, host, q);
        return host;
    }

private:
    void step(const dc::scalar<double> &old, dc::scalar<double> &now,
              const dc::execution_policy &policy)
    {
        dc::stencil(p, y, 1, 2.0 * _1[0] - _1[-1] - _1[1], dc::constant_edges(0.0), policy);
        dc::inner_product(p, y, 0.0, dc::into(py), policy);
        dc::transform(x, p, x, _1 + old / py * _2, policy);
        dc::transform(r, y, r, _1 - old / py * _2, policy);
        dc::inner_product(r, r, 0.0, dc::into(now), policy);
        dc::transform(r, p, p, _1 + now / old * _2, policy);
    }

    dc::command_queue q;
    dc::vector<double> x, r, p, y;
    dc::scalar<double> rr, py, next;
    boost::optional<dc::graph> one_step, two_steps;
};

solver with_library(const dc::command_queue &queue, void (conjugate_gradients::*form)())
{
    const auto own = std::make_shared<conjugate_gradients>(queue);
    return {[own] { own->reset(); }, [own, form] { ((*own).*form)(); },
            [own] { return own->solution(); }};
}

struct row
{
    std::string name;
    solver way;
    /// The row that it is compared with.
    std::size_t yardstick;
    std::vector<double> times = {};
};

void time_device(const bc::device &device, const std::vector<double> &right)
{
    const dc::command_queue one = perf::parts_on(device, 1, 1), four = perf::parts_on(device, 1, 4);
    std::vector<row> all{
        {"six bare launches in a chain", bare_launches(device, false), 0},
        {"replayed", with_library(one, &conjugate_gradients::replayed_in_pairs), 0},
        {"replayed, with a seventh to assign", with_library(one, &conjugate_gradients::replayed),
         0},
        {"replayed, four queues", with_library(four, &conjugate_gradients::replayed_in_pairs), 0},
        {"asynchronous calls with scalars", with_library(one, &conjugate_gradients::asynchronously),
         0},
        {"six bare launches with a wait each", bare_launches(device, true), 5},
        {"plain calls", with_library(one, &conjugate_gradients::with_host_values), 5},
        {"plain calls, four queues", with_library(four, &conjugate_gradients::with_host_values),
         5}};
#ifdef BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA
    if (device.platform().name() == "NVIDIA CUDA") {
        all.push_back({"CUDA graph, over the chain", in_cuda_graph(), 0});
    }
#endif
    // They take turns, so that noise hits all alike. The first round is not counted.
    for (int round = 0; round <= 7; ++round) {
        for (row &each : all) {
            each.way.reset();
            const auto start = std::chrono::steady_clock::now();
            each.way.run();
            const std::chrono::duration<double, std::micro> time =
                std::chrono::steady_clock::now() - start;
            each.times.push_back(time.count() / steps);
        }
    }
    std::printf("%s: us per step on %zu doubles, and the ratio to bare launches\n",
                device.name().c_str(), rows);
    for (row &each : all) {
        const std::vector<double> x = each.way.solution ? each.way.solution() : right;
        if (!std::equal(x.begin(), x.end(), right.begin(),
                        [](double a, double b) { return std::abs(a - b) <= 1e-9 * b; })) {
            throw std::runtime_error("wrong result: " + each.name);
        }
        std::sort(each.times.begin() + 1, each.times.end());
        std::printf("  %-36s %8.1f %6.2f\n", each.name.c_str(), each.times[4],
                    each.times[4] / all[each.yardstick].times[4]);
    }
}

} // namespace
} // namespace iterative

int main()
try {
    const std::vector<double> right = iterative::solve_on_host();
    for (const boost::compute::device &each : boost::compute::system::devices()) {
        if (each.supports_extension("cl_khr_fp64")) {
            iterative::time_device(each, right);
        }
    }
} catch (const std::exception &error) {
    std::cerr << "perf_iterative: " << error.what() << '\n';
    return 1;
}
