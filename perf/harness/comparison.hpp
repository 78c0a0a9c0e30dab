// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_COMPARISON_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_COMPARISON_HPP

#include "harness/buffer_meter.hpp"
#include "harness/contender.hpp"
#include "harness/registry.hpp"

#include <boost/optional/optional.hpp>

#include <memory>
#include <string>

namespace perf {

struct measurement
{
    boost::optional<double> ours_seconds; ///< Absent if the library failed.
    boost::optional<double> peer_seconds; ///< Absent if the peer is, or if it failed.
    std::string peer_name;                ///< Empty if the peer is absent.
    double scratch_percent = 0;           ///< The library's peak, over the size of the input.
    std::string error;                    ///< Empty if every result was right.
};

/// The library and its peer on one workload, device and size.
///
/// The first measurement times the peer too. Later ones reuse that time, and the library's data.
class comparison
{
public:
    comparison(workload contenders, job what);

    /// Reports a failure of either side in the result, and stays usable after it.
    measurement measure(const std::string &tuning);

private:
    void start_peer();
    void start_ours(const std::string &tuning);
    double time_interleaved();
    void finish_peer();
    double scratch_percent() const;

    template<class Step>
    void with_peer(Step step);

    workload contenders_;
    job job_;
    std::unique_ptr<contender> ours_;
    buffer_meter meter_;
    std::unique_ptr<contender> peer_;
    bool peer_started_ = false;
    measurement peer_result_;
};

} // namespace perf

#endif
