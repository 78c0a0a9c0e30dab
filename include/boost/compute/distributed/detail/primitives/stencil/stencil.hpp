// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_HPP

#include <boost/compute/distributed/detail/exchange/halo.hpp>

namespace boost::compute::distributed::detail {

/// A function of each element's neighbourhood.
struct stencil_job
{
    /// The types of a neighbourhood and of the function's result.
    const type &centre;
    const type &made;
    callable body;
    index radius;
    boundary_condition outside;
};

/// Writes the job's results for `values`, which are not empty, to `to`.
void apply_stencil(call &work, const stencil_job &job, const operand &values, const operand &to);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/stencil/stencil.ipp>
#endif

#endif
