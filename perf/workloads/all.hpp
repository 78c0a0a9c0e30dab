// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_ALL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_ALL_HPP

#include "workloads/copy.hpp"
#include "workloads/exact.hpp"
#include "workloads/filters.hpp"
#include "workloads/histogram.hpp"
#include "workloads/rearranging.hpp"
#include "workloads/reduce.hpp"
#include "workloads/reduce_by_key.hpp"
#include "workloads/saxpy.hpp"
#include "workloads/scan.hpp"
#include "workloads/searches.hpp"
#include "workloads/sort.hpp"
#include "workloads/sorted_ranges.hpp"

#endif
