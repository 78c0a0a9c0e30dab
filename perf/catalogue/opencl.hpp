// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_CATALOGUE_OPENCL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_CATALOGUE_OPENCL_HPP

#include "contender.hpp"

#include <boost/compute/distributed/command_queue.hpp>

namespace catalogue {

/// Appends the buffer of each array's first part to `buffers`.
contender on_library(const host_arrays &inputs, const boost::compute::distributed::command_queue &q,
                     std::vector<boost::compute::buffer> &buffers);

/// The algorithms that Thrust lacks, on the arrays of `ours`.
contender on_boost_compute(contender ours, const std::vector<boost::compute::buffer> &buffers,
                           boost::compute::command_queue q);

} // namespace catalogue

#endif
