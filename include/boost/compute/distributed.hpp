// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_HPP

/// \file
/// Includes the whole library, with the functions, lambdas and types of Boost.Compute that it takes.

#include <boost/compute/distributed/all_devices.hpp>
#include <boost/compute/distributed/command_queue.hpp>
#include <boost/compute/distributed/context.hpp>
#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/copy_if.hpp>
#include <boost/compute/distributed/error.hpp>
#include <boost/compute/distributed/execution_policy.hpp>
#include <boost/compute/distributed/fill.hpp>
#include <boost/compute/distributed/inclusive_scan.hpp>
#include <boost/compute/distributed/into.hpp>
#include <boost/compute/distributed/iota.hpp>
#include <boost/compute/distributed/iterator.hpp>
#include <boost/compute/distributed/lower_bound.hpp>
#include <boost/compute/distributed/merge.hpp>
#include <boost/compute/distributed/reduce.hpp>
#include <boost/compute/distributed/reduce_by_key.hpp>
#include <boost/compute/distributed/sort.hpp>
#include <boost/compute/distributed/sort_by_key.hpp>
#include <boost/compute/distributed/stable_sort.hpp>
#include <boost/compute/distributed/stable_sort_by_key.hpp>
#include <boost/compute/distributed/transform.hpp>
#include <boost/compute/distributed/upper_bound.hpp>
#include <boost/compute/distributed/vector.hpp>
#include <boost/compute/distributed/weights.hpp>

#endif
