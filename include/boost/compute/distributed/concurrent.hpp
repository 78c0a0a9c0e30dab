// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_CONCURRENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_CONCURRENT_HPP

/// \file
/// Includes the containers that kernels can fill.

#include <boost/compute/distributed/concurrent/atomic.hpp>
#include <boost/compute/distributed/concurrent/bitset.hpp>
#include <boost/compute/distributed/concurrent/deque.hpp>
#include <boost/compute/distributed/concurrent/memory.hpp>
#include <boost/compute/distributed/concurrent/mutex_array.hpp>
#include <boost/compute/distributed/concurrent/queue.hpp>
#include <boost/compute/distributed/concurrent/stack.hpp>
#include <boost/compute/distributed/concurrent/unordered_map.hpp>
#include <boost/compute/distributed/concurrent/unordered_set.hpp>
#include <boost/compute/distributed/concurrent/vector.hpp>

#endif
