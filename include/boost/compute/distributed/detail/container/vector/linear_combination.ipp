// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_LINEAR_COMBINATION_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_LINEAR_COMBINATION_IPP

#include <boost/compute/distributed/detail/container/vector/linear_combination.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>

#include <algorithm>
#include <cstddef>
#include <utility>

namespace boost::compute::distributed::detail {

inline const type &real_type_of(const type &element)
{
    return element.is_scalar() ? element : *element.parts[0];
}

/// Runs `body(call)` on the queue that made the states, unless they are empty.
template<class Body>
void with_states(const std::vector<operand> &states, const Body &body)
{
    for (const operand &each : states) {
        if (each.size != states[0].size) {
            refuse("odeint", "the states have " + std::to_string(states[0].size) + " and " +
                                 std::to_string(each.size) + " elements");
        }
    }
    if (states[0].size != 0) {
        call::perform("odeint", states[0].data->home->get(), body);
    }
}

/// The text of the magnitudes of `value`'s numbers. A complex number has one.
inline std::string magnitudes(const type &of, const std::string &value)
{
    return of.form == type::kind::complex ? "hypot(" + value + ".x, " + value + ".y)"
                                          : "fabs(" + value + ")";
}

/// The sum of the inputs, each times its factor.
inline callable weighted_sum(const type &element, const std::vector<bytes> &factors)
{
    callable sum;
    for (std::size_t i = 0; i < factors.size(); ++i) {
        sum.expression += i != 0 ? " + " : "";
        sum.expression +=
            sum.add({&real_type_of(element), factors[i], {}, false}) + " * $" + std::to_string(i);
    }
    return sum;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void combine_states(const std::vector<operand> &states, const std::vector<bytes> &factors)
{
    with_states(states, [&](call &work) {
        const type &element = *states[0].element;
        map(work,
            applied(element, weighted_sum(element, factors), {states.begin() + 1, states.end()}),
            states[0]);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void combine_and_shift_states(const std::vector<operand> &states, const std::vector<bytes> &factors)
{
    with_states(states, [&](call &work) {
        const type &element = *states[0].element;
        const type &both = kernel_tuple_of({&element, &element});
        callable step = weighted_sum(element, factors);
        step.expression = "(" + both.name + "){" + step.expression + ", $2}";
        map(work, applied(both, std::move(step), {states[1], states[2], states[0]}),
            zipped(both, {states[0], states[1]}));
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void copy_state(const operand &from, const operand &to)
{
    with_states({to, from}, [&](call &work) { map(work, from, to); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool are_laid_out_alike(const operand &a, const operand &b)
{
    const std::vector<segment> &own = a.data->segments;
    const std::vector<segment> &other = b.data->segments;
    return std::equal(own.begin(), own.end(), other.begin(), other.end(),
                      [](const segment &x, const segment &y) {
                          return x.size == y.size && x.rank == y.rank && x.context == y.context &&
                                 x.device == y.device;
                      });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void relate_error(const std::vector<operand> &states, const std::vector<bytes> &factors)
{
    with_states(states, [&](call &work) {
        const type &element = *states[0].element;
        callable ratio;
        for (const bytes &each : factors) {
            ratio.add({&real_type_of(element), each, {}, false});
        }
        ratio.expression = magnitudes(element, "$0") + " / (@0 + @1 * (@2 * " +
                           magnitudes(element, "$1") + " + @3 * " + magnitudes(element, "$2") +
                           "))";
        if (element.form == type::kind::complex) {
            ratio.expression = "(" + element.name + ")(" + ratio.expression + ", 0)";
        }
        map(work, applied(element, std::move(ratio), states), states[0]);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bytes largest_magnitude(const operand &state)
{
    const type &element = *state.element;
    const type &real = real_type_of(element);
    bytes largest(real.size, '\0');
    with_states({state}, [&](call &work) {
        std::string text = magnitudes(element, "$0");
        if (element.form == type::kind::vector) {
            text = "(" + real.name + ")0";
            for (std::size_t i = 0; i < element.size / real.size; ++i) {
                text.insert(0, "fmax(")
                    .append(", fabs($0.s")
                    .append(1, "0123456789abcdef"[i])
                    .append("))");
            }
        }
        callable greater = from_expression("fmax($0, $1)");
        greater.commutative = true;
        largest = fold_to_host(
            work, {&real, greater, applied(real, from_expression(text), {state}), largest});
    });
    return largest;
}

} // namespace boost::compute::distributed::detail

#endif
