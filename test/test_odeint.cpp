// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <boost/compute/distributed/odeint.hpp>
#include <boost/numeric/odeint/integrate/integrate_adaptive.hpp>
#include <boost/numeric/odeint/integrate/integrate_const.hpp>
#include <boost/numeric/odeint/stepper/adams_bashforth_moulton.hpp>
#include <boost/numeric/odeint/stepper/bulirsch_stoer.hpp>
#include <boost/numeric/odeint/stepper/generation.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_dopri5.hpp>
#include <boost/numeric/odeint/stepper/runge_kutta_fehlberg78.hpp>

BOOST_AUTO_TEST_SUITE(test_odeint, *boost::unit_test::precondition(device_has_doubles))

namespace odeint = boost::numeric::odeint;

/// Integrates x' = t - x^2 on the host and on a rig, with the steppers that `make(state)` gives.
template<class Make>
void check_like_the_host(const rig &q, const Make &make)
{
    std::vector<double> host = random_values<double>(37, 0, 3);
    dc::vector<double> state(host, q);
    const auto on_host = [](const std::vector<double> &x, std::vector<double> &slope, double t) {
        std::transform(x.begin(), x.end(), slope.begin(),
                       [t](double each) { return t - each * each; });
    };
    const auto on_devices = [&](const dc::vector<double> &x, dc::vector<double> &slope, double t) {
        dc::transform(x, slope, t - _1 * _1, q);
    };
    BOOST_TEST(odeint::integrate_adaptive(make(state), on_devices, state, 0.0, 0.5, 0.05) ==
               odeint::integrate_adaptive(make(host), on_host, host, 0.0, 0.5, 0.05));
    const std::vector<double> result = to_host(state, q);
    for (std::size_t i = 0; i < host.size(); ++i) {
        BOOST_TEST(std::abs(result[i] - host[i]) < 1e-12);
    }
}

template<class State>
using plain = std::decay_t<State>;

BOOST_AUTO_TEST_CASE(steppers_give_what_they_give_on_the_host)
{
    on_both_families([](const rig &q) {
        check_like_the_host(q, [](auto &x) { return odeint::runge_kutta4<plain<decltype(x)>>(); });
        check_like_the_host(q, [](auto &x) {
            return odeint::make_dense_output(1e-6, 1e-6,
                                             odeint::runge_kutta_dopri5<plain<decltype(x)>>());
        });
    });
}

BOOST_AUTO_TEST_CASE(so_do_those_with_many_stages_or_steps,
                     *boost::unit_test::precondition(on_real_device))
{
    const rig q = new_rig(dc::kernel_kind::cpu);
    check_like_the_host(q, [](auto &x) {
        return odeint::make_controlled(1e-9, 1e-9,
                                       odeint::runge_kutta_fehlberg78<plain<decltype(x)>>());
    });
    check_like_the_host(q, [](auto &x) { return odeint::bulirsch_stoer<plain<decltype(x)>>(); });
    check_like_the_host(
        q, [](auto &x) { return odeint::adams_bashforth_moulton<3, plain<decltype(x)>>(); });
}

BOOST_AUTO_TEST_CASE(takes_complex_numbers, *boost::unit_test::precondition(on_real_device))
{
    using state = dc::vector<std::complex<double>>;
    const rig q = new_rig(dc::kernel_kind::cpu);
    state z(9, {1, 0}, q);
    const auto turn = [&](const state &x, state &slope, double) {
        dc::transform(x, slope, _1 * std::complex<double>(0, 1), q);
    };
    odeint::integrate_adaptive(
        odeint::make_controlled(1e-9, 1e-9, odeint::runge_kutta_dopri5<state>()), turn, z, 0.0, 1.0,
        0.1);
    BOOST_TEST(std::abs(to_host(z, q).back() - std::polar(1.0, 1.0)) < 1e-7);
}

BOOST_AUTO_TEST_CASE(a_stage_is_one_kernel_and_moves_nothing,
                     *boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue q = linked_queue(2);
    dc::vector<double> state(100, 1.0, q, dc::fixed_weights({1, 3}));
    odeint::runge_kutta4<dc::vector<double>> stepper;
    const auto decay = [&](const dc::vector<double> &x, dc::vector<double> &slope, double) {
        dc::transform(x, slope, -_1, q);
    };
    stepper.do_step(decay, state, 0.0, 0.1);
    const spy::watch spy;
    stepper.do_step(decay, state, 0.1, 0.1);
    // On each of two parts, there are four stages and four calls of the system.
    BOOST_TEST(spy.seen.launches.size() == 2 * (4 + 4U));
    BOOST_TEST(spy.seen.transfers + spy.seen.allocations == 0);
}

BOOST_AUTO_TEST_SUITE_END()
