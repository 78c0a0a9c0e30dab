// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_HPP

#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>

#include <type_traits>
#include <vector>

namespace boost::compute::distributed::detail {

// Sums and dot products that are rounded once.

/// Writes the sum of one operand, or the dot product of two, to the first element of `to`. The
/// operands have one floating-point type and one size.
void sum_exactly(call &work, const std::vector<operand> &factors, const operand &to);

/// What such an algorithm returns. The front end runs it.
template<class T>
struct pending_exact_sum
{
    static_assert(std::is_same_v<T, float> || std::is_same_v<T, double>,
                  "exact_sum and exact_dot take floats or doubles");

    T to_host(call &work) const
    {
        work.forbid_recording(needs_the_host);
        const operand result = host_temporary(work, type_of<T>(), 1);
        sum_exactly(work, factors, result);
        return from_bytes<T>(bytes(result.data->host, sizeof(T)));
    }

    void to_scalar(call &work, const scalar_state &target) const
    {
        if (target.element().form != type::kind::floating || target.element().size < sizeof(T)) {
            refuse(work.name(),
                   "a scalar of type " + target.element().name + " would round the result again");
        }
        write_scalar(work, target, factors[0],
                     [&](const operand &copy) { sum_exactly(work, factors, copy); });
    }

    std::vector<operand> factors;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/exact/exact.ipp>
#endif

#endif
