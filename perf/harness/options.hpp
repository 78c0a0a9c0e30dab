// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_OPTIONS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_OPTIONS_HPP

#include "harness/contender.hpp"

#include <string>
#include <vector>

namespace perf {

/// The flags that this program adds to Google Benchmark's.
class options
{
public:
    /// Throws `std::invalid_argument` for an unknown flag or a bad value.
    explicit options(const std::vector<std::string> &arguments);

    static const char *usage();

    /// The sizes at which to time a workload, in rising order unless the user chose them.
    std::vector<unsigned> log2_sizes(const std::string &workload_name, device_kind kind) const;

    /// The size at which the tuner works.
    unsigned tuner_log2_size() const;

    bool runs_tuner() const { return runs_tuner_; }
    bool times_bystanders() const { return times_bystanders_; }

    /// The variants to time; the empty string is the default tuning.
    const std::vector<std::string> &tunings() const { return tunings_; }

    /// The number of queues among which the library divides each device.
    unsigned parts() const { return parts_; }

private:
    bool runs_tuner_ = false;
    bool times_bystanders_ = true;
    unsigned parts_ = 1;
    std::vector<unsigned> log2_sizes_;
    std::vector<std::string> tunings_;
};

} // namespace perf

#endif
