// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/devices.hpp"

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <boost/compute/system.hpp>

#include <map>
#include <string>

namespace perf {

std::vector<device> find_devices()
{
    namespace bc = boost::compute;

    std::vector<device> found;
    std::map<device_kind, int> seen;
    for (const bc::device &each : bc::system::devices()) {
        const bool is_gpu = (each.type() & bc::device::gpu) != 0;
        const device_kind kind = is_gpu ? device_kind::gpu : device_kind::cpu;
        std::string label = is_gpu ? "gpu" : "cpu";
        if (const int earlier = seen[kind]++; earlier > 0) {
            label += std::to_string(earlier);
        }
        found.push_back({found.size(), kind, label, each.name(), each.vendor()});
    }
    return found;
}

} // namespace perf
