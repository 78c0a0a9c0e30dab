// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_LINEAR_COMBINATION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_LINEAR_COMBINATION_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

// What Odeint's steppers do to their states, each in one kernel. The states are vectors of one size
// and one element type, and the factors have the type of that one's real numbers.

/// Sets the first state to the sum of the others, each times its factor.
void combine_states(const std::vector<operand> &states, const std::vector<bytes> &factors);

/// The same, and the second state takes the first one's old value.
void combine_and_shift_states(const std::vector<operand> &states,
                              const std::vector<bytes> &factors);

void copy_state(const operand &from, const operand &to);

/// Whether two states have parts of the same sizes on the same devices.
bool are_laid_out_alike(const operand &a, const operand &b);

/// Divides the magnitudes of an error by their tolerances. The states are the error, the solution
/// and its derivative, and the factors are those of Odeint's `rel_error`.
void relate_error(const std::vector<operand> &states, const std::vector<bytes> &factors);

/// The largest magnitude of a real or complex number in a state.
bytes largest_magnitude(const operand &state);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/container/vector/linear_combination.ipp>
#endif

#endif
