// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_DEVICES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_DEVICES_HPP

#include "harness/contender.hpp"

#include <vector>

namespace perf {

/// The OpenCL devices of all platforms. Whatever is not a GPU counts as a CPU.
std::vector<device> find_devices();

} // namespace perf

#endif
