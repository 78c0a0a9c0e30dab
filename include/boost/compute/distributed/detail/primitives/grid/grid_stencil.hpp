// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_GRID_STENCIL_HPP

#include <boost/compute/distributed/detail/primitives/grid/shape.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil.hpp>

namespace boost::compute::distributed::detail {

/// Writes the job's results for the cells of a grid, which is not empty, to `to`. The job's
/// function takes a neighbourhood, and then the cell's position.
void apply_grid_stencil(call &work, const stencil_job &job, const grid_shape &shape,
                        const operand &values, const operand &to);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/grid/grid_stencil.ipp>
#endif

#endif
