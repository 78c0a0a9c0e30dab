// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Integrates an ensemble of Lorenz systems with Boost.Odeint's adaptive Dormand-Prince stepper,
// once on the devices and once on the host. Prints the steps of both, and their largest difference.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>
#include <boost/compute/distributed/odeint.hpp>
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>

#include <algorithm>
#include <cmath>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
namespace odeint = boost::numeric::odeint;

template<class State, class System>
std::size_t integrate_lorenz(const System &system, State &state)
{
    return odeint::integrate_adaptive(
        odeint::make_controlled(1e-9, 1e-9, odeint::runge_kutta_dopri5<State>()), system, state,
        0.0, 1.0, 0.01);
}

int main(int argc, char **argv)
try {
    const std::size_t systems = count_argument(argc, argv, "systems", 10'000);
    const dc::command_queue q = dc::all_devices();

    // A system is x, y, z and its own parameter rho, which does not change.
    std::vector<double> host;
    std::vector<bc::double4_> points;
    for (std::size_t i = 0; i < systems; ++i) {
        const double rho = 10 + 40 * double(i) / double(systems);
        points.emplace_back(10, 10, 10, rho);
        host.insert(host.end(), {10, 10, 10, rho});
    }

    using ensemble = dc::vector<bc::double4_>;
    BOOST_COMPUTE_FUNCTION(bc::double4_, lorenz, (bc::double4_ p), {
        return (double4)(10 * (p.y - p.x), p.x * (p.w - p.z) - p.y, p.x * p.y - 8.0 / 3 * p.z, 0);
    });
    ensemble state(points, q);
    const std::size_t steps = integrate_lorenz(
        [&](const ensemble &now, ensemble &slope, double) { dc::transform(now, slope, lorenz, q); },
        state);
    dc::copy(state, points, q);

    const std::size_t host_steps = integrate_lorenz(
        [](const std::vector<double> &now, std::vector<double> &slope, double) {
            for (std::size_t i = 0; i < now.size(); i += 4) {
                const double x = now[i], y = now[i + 1], z = now[i + 2], rho = now[i + 3];
                slope[i] = 10 * (y - x);
                slope[i + 1] = x * (rho - z) - y;
                slope[i + 2] = x * y - 8.0 / 3 * z;
                slope[i + 3] = 0;
            }
        },
        host);

    double difference = 0;
    for (std::size_t i = 0; i < host.size(); ++i) {
        const double own = std::abs(points[i / 4][i % 4] - host[i]);
        difference = own <= difference || std::isnan(difference) ? difference : own;
    }
    std::cout << "steps\t" << steps << "\nhost_steps\t" << host_steps << "\ndifference\t"
              << difference << '\n';
    if (!(difference < 1e-6)) {
        throw std::runtime_error("the devices and the host disagree");
    }
} catch (const std::exception &error) {
    std::cerr << "lorenz: " << error.what() << '\n';
    return 1;
}
