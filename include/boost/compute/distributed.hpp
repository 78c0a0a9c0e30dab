// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_HPP
#define BOOST_COMPUTE_DISTRIBUTED_HPP

/// \file
/// Includes the whole library, with the functions, lambdas and types of Boost.Compute that it
/// takes.

#include <boost/compute/distributed/accumulate.hpp>
#include <boost/compute/distributed/adjacent_difference.hpp>
#include <boost/compute/distributed/all_devices.hpp>
#include <boost/compute/distributed/all_of.hpp>
#include <boost/compute/distributed/any_of.hpp>
#include <boost/compute/distributed/command_queue.hpp>
#include <boost/compute/distributed/commutative.hpp>
#include <boost/compute/distributed/concurrent.hpp>
#include <boost/compute/distributed/context.hpp>
#include <boost/compute/distributed/copy.hpp>
#include <boost/compute/distributed/copy_if.hpp>
#include <boost/compute/distributed/copy_n.hpp>
#include <boost/compute/distributed/count.hpp>
#include <boost/compute/distributed/count_if.hpp>
#include <boost/compute/distributed/describe_devices.hpp>
#include <boost/compute/distributed/equal.hpp>
#include <boost/compute/distributed/error.hpp>
#include <boost/compute/distributed/exact_dot.hpp>
#include <boost/compute/distributed/exact_sum.hpp>
#include <boost/compute/distributed/exclusive_scan.hpp>
#include <boost/compute/distributed/exclusive_scan_by_key.hpp>
#include <boost/compute/distributed/execution_policy.hpp>
#include <boost/compute/distributed/fill.hpp>
#include <boost/compute/distributed/fill_n.hpp>
#include <boost/compute/distributed/find.hpp>
#include <boost/compute/distributed/find_if.hpp>
#include <boost/compute/distributed/find_if_not.hpp>
#include <boost/compute/distributed/for_each.hpp>
#include <boost/compute/distributed/for_each_part.hpp>
#include <boost/compute/distributed/future.hpp>
#include <boost/compute/distributed/gather.hpp>
#include <boost/compute/distributed/generate.hpp>
#include <boost/compute/distributed/graph.hpp>
#include <boost/compute/distributed/histogram.hpp>
#include <boost/compute/distributed/inclusive_scan.hpp>
#include <boost/compute/distributed/inclusive_scan_by_key.hpp>
#include <boost/compute/distributed/inner_product.hpp>
#include <boost/compute/distributed/into.hpp>
#include <boost/compute/distributed/iota.hpp>
#include <boost/compute/distributed/is_sorted.hpp>
#include <boost/compute/distributed/iterator.hpp>
#include <boost/compute/distributed/lower_bound.hpp>
#include <boost/compute/distributed/max_element.hpp>
#include <boost/compute/distributed/merge.hpp>
#include <boost/compute/distributed/min_element.hpp>
#include <boost/compute/distributed/minmax_element.hpp>
#include <boost/compute/distributed/mismatch.hpp>
#include <boost/compute/distributed/none_of.hpp>
#include <boost/compute/distributed/partition.hpp>
#include <boost/compute/distributed/pinned_allocator.hpp>
#include <boost/compute/distributed/reduce.hpp>
#include <boost/compute/distributed/reduce_by_key.hpp>
#include <boost/compute/distributed/remove.hpp>
#include <boost/compute/distributed/remove_if.hpp>
#include <boost/compute/distributed/replace.hpp>
#include <boost/compute/distributed/replicated.hpp>
#include <boost/compute/distributed/reverse.hpp>
#include <boost/compute/distributed/scalar.hpp>
#include <boost/compute/distributed/scatter.hpp>
#include <boost/compute/distributed/sort.hpp>
#include <boost/compute/distributed/sort_by_key.hpp>
#include <boost/compute/distributed/stable_partition.hpp>
#include <boost/compute/distributed/stable_sort.hpp>
#include <boost/compute/distributed/stable_sort_by_key.hpp>
#include <boost/compute/distributed/stencil.hpp>
#include <boost/compute/distributed/transform.hpp>
#include <boost/compute/distributed/transform_reduce.hpp>
#include <boost/compute/distributed/unique.hpp>
#include <boost/compute/distributed/unique_copy.hpp>
#include <boost/compute/distributed/upper_bound.hpp>
#include <boost/compute/distributed/vector.hpp>
#include <boost/compute/distributed/view.hpp>
#include <boost/compute/distributed/views.hpp>
#include <boost/compute/distributed/wait_list.hpp>
#include <boost/compute/distributed/weights.hpp>

#endif
