// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_OURS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_SHAPES_OURS_HPP

#include "library.hpp"

#include <boost/compute/distributed/command_queue.hpp>

namespace shapes {

using queue = boost::compute::distributed::command_queue;

std::unique_ptr<library> on_queue(const queue &q);

// Our flat algorithms, as yardsticks. They have no `result`.
contender flat_copy(const queue &q, std::size_t size);
contender flat_reduce(const queue &q, std::size_t size);
contender flat_sort(const queue &q, const words &values);

} // namespace shapes

#endif
