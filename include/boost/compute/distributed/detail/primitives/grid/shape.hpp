// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_SHAPE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_GRID_SHAPE_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>

#include <cstddef>

namespace boost::compute::distributed::detail {

/// A row-major shape. With two dimensions, it has one plane.
struct grid_shape
{
    std::size_t dimensions = 2;
    index planes = 1;
    index rows = 0;
    index columns = 0;
};

} // namespace boost::compute::distributed::detail

#endif
