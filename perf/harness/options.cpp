// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/options.hpp"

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
    return R"(Times each algorithm beside its fastest peer, on each OpenCL device alone.

  --log2_size=N[,N...]       2^N elements (default: 28 on a GPU, 27 on a CPU)
  --parts=N                  divides the library's vectors among N queues on the device
  --tune=NAME=VALUE[,...]    a tuning variant, timed as its own row; may be repeated,
                             and an empty list stands for the defaults
  --benchmark_filter=REGEX   selects from names like reduce/gpu/log2_size:28

)";
}

std::vector<unsigned> options::log2_sizes(device_kind kind) const
{
    if (!log2_sizes_.empty()) {
        return log2_sizes_;
    }
    return {kind == device_kind::gpu ? default_gpu_log2_size : default_cpu_log2_size};
}

} // namespace perf
