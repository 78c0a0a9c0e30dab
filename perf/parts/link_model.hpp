// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_LINK_MODEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_LINK_MODEL_HPP

#include <string>

/// The controls of an OpenCL layer in which each context stands for a GPU with a link of its own.
/// Commands really run on the device below. The layer works out when they would have begun and
/// ended, and keeps a clock for a host that drives them from one thread.
namespace link_model {

/// Rates are in bytes per second, and times in seconds. The defaults are those of an H100.
struct machine
{
    /// Each direction of a link has this rate.
    double link_rate = 50e9;
    /// A kernel passes over its buffers at this rate, but over at most 256 bytes per work-item.
    double kernel_rate = 2.8e12;
    /// What it costs the host to enqueue a command or to wake from a wait, and a device to run one.
    double latency = 4e-6;
    /// How many bytes each real one stands for.
    double scale = 1;

    /// The settings with which the library treats a device as such a GPU.
    std::string tuning() const
    {
        const auto scaled = [this](double bytes) { return std::to_string(long(bytes / scale)); };
        return "host_memory=0,polling=0,pinned_block=" + scaled(2 << 20) +
               ",staging_bytes=" + scaled(16 << 20);
    }
};

/// Whether OpenCL's loader has put the layer in. It has to be in `OPENCL_LAYERS`.
bool is_loaded();

/// Sets the clock to 0. No command may be in flight.
void start(const machine &rates);

double now();

/// The time from the first to the end of the last transfer that stands for a MiB or more.
double exchange_time();

} // namespace link_model

#endif
