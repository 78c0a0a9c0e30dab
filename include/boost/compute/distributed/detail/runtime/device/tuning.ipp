// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_IPP

#include <boost/compute/distributed/detail/runtime/device/tuning.hpp>
#include <vector>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/errors.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>

namespace boost::compute::distributed::detail {

struct setting
{
    std::string_view name;
    index tuning::*field;
    /// The range within which users may set this to a power of two or to 0. Internal settings have
    /// no range.
    index least = 0;
    index most = 0;

    bool allows(index value) const
    {
        return value >= least && value <= most && (value & (value - 1)) == 0;
    }
};

inline constexpr setting all_settings[] = {
    {"map_group", &tuning::map_group, 32, 1024},
    {"map_bytes", &tuning::map_bytes, 16, 256},
    {"fold_group", &tuning::fold_group, 32, 1024},
    {"fold_bytes", &tuning::fold_bytes, 16, 1024},
    {"ordered_fold_bytes", &tuning::ordered_fold_bytes, 16, 1024},
    {"carry_group", &tuning::scan_group, 32, 1024},
    {"carry_bytes", &tuning::scan_bytes, 16, 512},
    {"keyed_carry_group", &tuning::keyed_scan_group, 32, 1024},
    {"keyed_carry_bytes", &tuning::keyed_scan_bytes, 16, 512},
    {"byte_map_group", &tuning::byte_map_group, 32, 1024},
    {"narrow_carry_group", &tuning::narrow_scan_group, 32, 1024},
    {"carry_prefetch", &tuning::scan_prefetch, 0, 1 << 26},
    {"smallest_chunk", &tuning::smallest_chunk, 64, 1 << 20},
    {"largest_chunk", &tuning::largest_chunk, 64, 1 << 20},
    {"chunks_per_core", &tuning::chunks_per_core, 1, 1024},
    {"radix_group", &tuning::radix_group, 32, 256},
    {"radix_bytes", &tuning::radix_bytes, 16, 256},
    {"radix_pair_bytes", &tuning::radix_pair_bytes, 16, 256},
    {"radix_window", &tuning::radix_window, 1, 16},
    {"radix_prefetch_width", &tuning::radix_prefetch_width, 0, 8},
    {"radix_chunks", &tuning::radix_chunks, 1, 64},
    {"merge_group", &tuning::merge_group, 32, 1024},
    {"merge_bytes", &tuning::merge_bytes, 16, 256},
    {"set_group", &tuning::set_group, 32, 1024},
    {"set_bytes", &tuning::set_bytes, 16, 256},
    {"vector_width", &tuning::vector_width, 0, 64},
    {"prefetch", &tuning::prefetch, 0, 1 << 20},
    {"stream_from", &tuning::nontemporal_from, 0, 1 << 30},
    {"huge_pages_from", &tuning::huge_pages_from, 0, 1 << 30},
    {"ordered_start", &tuning::ordered_start, 0, 1},
    {"exact_group", &tuning::exact_group, 32, 1024},
    {"exact_bytes", &tuning::exact_bytes, 16, 256},
    {"exact_groups", &tuning::exact_groups},
    {"segment_group", &tuning::segment_group},
    {"segment_bytes", &tuning::segment_bytes},
    {"segment_groups", &tuning::segment_groups},
    {"prefetch_pages", &tuning::prefetch_pages},
    {"fold_stretches", &tuning::fold_stretches},
    {"histogram_groups", &tuning::histogram_groups},
    {"long_segment", &tuning::long_segment},
    {"radix_from", &tuning::radix_from},
    {"polling", &tuning::polling},
    {"backoff", &tuning::backoff},
    {"staging_bytes", &tuning::staging_bytes},
    {"pinned_block", &tuning::pinned_block},
    {"pinned_threads", &tuning::pinned_threads},
    {"pageable_threads", &tuning::pageable_threads},
};

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<named_value> parse_settings(const std::string &list)
{
    std::vector<named_value> items;
    std::istringstream rest(list);
    for (std::string text; std::getline(rest >> std::ws, text, ',');) {
        text.erase(text.find_last_not_of(" \t\r") + 1);
        const std::size_t sign = std::min(text.find('='), text.size());
        const std::string digits = text.substr(std::min(sign + 1, text.size()));
        items.push_back({text, text.substr(0, sign), boost::none});
        if (!digits.empty() && digits.size() <= 18 &&
            digits.find_first_not_of("0123456789") == std::string::npos) {
            items.back().value = std::stoull(digits);
        }
    }
    return items;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void apply_setting(tuning &values, const named_value &item, const char *users_row)
{
    const std::string where = users_row != nullptr ? std::string(users_row) + ": " : "";
    const setting *const found =
        std::find_if(std::begin(all_settings), std::end(all_settings),
                     [&](const setting &each) { return each.name == item.name; });
    if (found == std::end(all_settings) || (users_row != nullptr && found->most == 0) ||
        !item.value) {
        refuse("tuning", where + "\"" + item.text + "\" is not a known name, '=' and a number");
    }
    if (users_row != nullptr && !found->allows(*item.value)) {
        refuse("tuning", where + item.name + " takes powers of two from " +
                             std::to_string(found->least) + " to " + std::to_string(found->most) +
                             ", not " + std::to_string(*item.value));
    }
    values.*found->field = *item.value;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void apply_settings(tuning &values, const std::string &list, const char *users_row)
{
    for (const named_value &each : parse_settings(list)) {
        apply_setting(values, each, users_row);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
const char *tuned_settings(const std::string &platform, bool cpu)
{
    // Measured with perf_algorithms --tune on an H100, but those of segments by trials on an H200.
    if (platform == "NVIDIA CUDA") {
        return "backoff=100,segment_group=128,segment_bytes=128,segment_groups=7,"
               "keyed_carry_bytes=256,fold_bytes=128,"
               "radix_bytes=128,radix_pair_bytes=128,merge_bytes=128,set_bytes=128";
    }
    // Measured with perf_algorithms --tune on 16 Xeon cores with PoCL 5.0, which hands a thread
    // hundreds of work-groups at a time: small chunks keep the threads' loads even. Waking the
    // host's thread costs a quarter of a small call.
    if (platform == "Portable Computing Language" && cpu) {
        return "largest_chunk=4096,vector_width=16,prefetch=8192,"
               "stream_from=33554432,huge_pages_from=8388608,polling=128";
    }
    // Measured with perf_algorithms --tune on two EPYC cores with the runtime 2026.2.
    if (platform == "Intel(R) OpenCL" && cpu) {
        return "vector_width=16,prefetch=8192,stream_from=33554432";
    }
    return "";
}

} // namespace boost::compute::distributed::detail

#endif
