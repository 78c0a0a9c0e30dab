// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_TABLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_TABLE_HPP

#include "harness/comparison.hpp"

#include <iosfwd>
#include <string>
#include <vector>

namespace perf {

struct row
{
    std::string workload_name;
    std::string device_label;
    unsigned log2_size = 0;
    std::string tuning;
    measurement result;
};

void print_table(std::ostream &out, const std::vector<row> &rows);

} // namespace perf

#endif
