// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/options.hpp"

#include "harness/registry.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string_view>
#include <system_error>

namespace perf {
namespace {

// CUB gets 32-bit counts, with which it is fastest.
constexpr unsigned max_log2_size = 30;
constexpr unsigned default_gpu_log2_size = 28;
constexpr unsigned default_cpu_log2_size = 27;

constexpr unsigned max_parts = 64;

unsigned parse_number(const std::string &flag, std::string_view text, unsigned least, unsigned most)
{
    unsigned value = 0;
    const char *const end = text.data() + text.size();
    const std::from_chars_result parsed = std::from_chars(text.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
        throw std::invalid_argument(flag + " takes numbers from " + std::to_string(least) + " to " +
                                    std::to_string(most) + ", not '" + std::string(text) + "'");
    }
    return value;
}

bool remove_prefix(std::string_view &text, std::string_view prefix)
{
    if (text.substr(0, prefix.size()) != prefix) {
        return false;
    }
    text.remove_prefix(prefix.size());
    return true;
}

} // namespace

options::options(const std::vector<std::string> &arguments)
{
    for (const std::string &argument : arguments) {
        std::string_view value = argument;
        if (remove_prefix(value, "--tune=")) {
            tunings_.emplace_back(value);
        } else if (value == "--tuner") {
            runs_tuner_ = true;
        } else if (value == "--rivals_only") {
            times_bystanders_ = false;
        } else if (remove_prefix(value, "--parts=")) {
            parts_ = parse_number("--parts", value, 1, max_parts);
        } else if (remove_prefix(value, "--log2_size=")) {
            for (std::size_t first = 0; first <= value.size();) {
                const std::size_t last = std::min(value.find(',', first), value.size());
                log2_sizes_.push_back(parse_number("--log2_size", value.substr(first, last - first),
                                                   0, max_log2_size));
                first = last + 1;
            }
        } else {
            throw std::invalid_argument("unknown argument '" + argument + "'; see --help");
        }
    }
    if (tunings_.empty()) {
        tunings_.emplace_back();
    }
}

const char *options::usage()
{
    return R"(Times each algorithm beside its peers, on each OpenCL device alone.

  --log2_size=N[,N...]       2^N elements (default: a sweep up to 28 on a GPU, 27 on a CPU)
  --parts=N                  divides the library's vectors among N queues on the device
  --rivals_only              leaves out Boost.Compute, the serial STL and the yardsticks
  --tune=NAME=VALUE[,...]    a tuning variant, timed as its own row; may be repeated,
                             and an empty list stands for the defaults
  --tuner                    searches for each device's best tuning, and prints it as a row
                             for the file that BOOST_COMPUTE_DISTRIBUTED_TUNING names
  --benchmark_filter=REGEX   selects from names like reduce:float/gpu/log2_size:24

)";
}

std::vector<unsigned> options::log2_sizes(const std::string &workload_name, device_kind kind) const
{
    if (!log2_sizes_.empty()) {
        return log2_sizes_;
    }
    if (workloads().at(workload_name).variant) {
        return {20, kind == device_kind::gpu ? 25U : 24U};
    }
    // Small calls are judged on these two, at every size.
    const bool every_size = workload_name == "saxpy" || workload_name == "reduce";
    std::vector<unsigned> sizes;
    for (unsigned each = every_size ? 1 : 10; each <= 25; each += every_size ? 1 : 2) {
        sizes.push_back(each);
    }
    if (kind == device_kind::gpu) {
        sizes.push_back(26);
    }
    sizes.push_back(kind == device_kind::gpu ? default_gpu_log2_size : default_cpu_log2_size);
    return sizes;
}

unsigned options::tuner_log2_size() const
{
    return log2_sizes_.empty() ? 26 : log2_sizes_.front();
}

} // namespace perf
