// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_TUNER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_TUNER_HPP

#include "harness/comparison.hpp"

#include <string>
#include <vector>

namespace perf {

/// The settings that shape one workload, each with the values worth trying.
struct search_space
{
    struct axis
    {
        const char *setting;
        std::vector<unsigned> values;
    };

    const char *workload_name;
    std::vector<axis> axes;
};

/// No two of a kind's spaces share a setting.
const std::vector<search_space> &search_spaces(device_kind kind);

struct search_result
{
    /// What differs from the device's present tuning, as "name=value,name=value".
    std::string settings;
    measurement before;
    measurement after;
};

/// Improves one setting at a time. A variant that fails or gives a wrong result is passed over.
search_result search(const search_space &space, comparison &contest);

/// Joins two lists of settings, either of which may be empty.
std::string joined(const std::string &first, const std::string &second);

} // namespace perf

#endif
