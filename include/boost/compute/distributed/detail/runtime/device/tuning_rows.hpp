// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_ROWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_TUNING_ROWS_HPP

#include <boost/compute/distributed/detail/core/environment.hpp>
#include <boost/compute/distributed/detail/core/errors.hpp>
#include <boost/compute/distributed/detail/runtime/device/tuning.hpp>

#include <fstream>
#include <sstream>
#include <string>

// Tuning for single models of device, in rows as `perf/run --tuner` prints them.

namespace boost::compute::distributed::detail {

/// Rows that come with the library. Each says where it was measured.
inline constexpr const char *known_devices = R"(
# Driver 580. A device with a smaller cache needs a shorter reach.
NVIDIA H100 80GB HBM3: carry_prefetch=2097152
NVIDIA H200: carry_prefetch=2097152,fold_bytes=256,radix_prefetch_width=8
NVIDIA H200: byte_map_group=128,narrow_carry_group=128
# Work-groups have been seen to start in order on these.
NVIDIA H100 80GB HBM3: ordered_start=1
NVIDIA H200: ordered_start=1
)";

/// Applies each row "DEVICE NAME: name=value,..." that is for `device`, and checks the others.
inline void apply_rows(tuning &values, const std::string &device, std::istream &rows,
                       const std::string &origin)
{
    const auto trimmed = [](std::string text) {
        text.erase(text.find_last_not_of(" \t\r") + 1);
        return text.erase(0, text.find_first_not_of(" \t"));
    };
    std::size_t number = 0;
    for (std::string row; std::getline(rows, row);) {
        const std::string where = origin + ", line " + std::to_string(++number);
        // Some editors begin a file with a byte order mark.
        row = trimmed(row.substr(row.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0));
        if (row.empty() || row[0] == '#') {
            continue;
        }
        const std::size_t colon = row.rfind(':');
        if (colon == std::string::npos) {
            refuse("tuning", where + ": expected \"DEVICE NAME: name=value,...\"");
        }
        tuning unused;
        apply_settings(trimmed(row.substr(0, colon)) == trimmed(device) ? values : unused,
                       row.substr(colon + 1), where.c_str());
    }
}

/// Applies the library's row for a device, and then the user's.
inline void apply_device_rows(tuning &values, const std::string &device)
{
    std::istringstream known(known_devices);
    apply_rows(values, device, known, "the library's table");

    const char *const path = environment("BOOST_COMPUTE_DISTRIBUTED_TUNING");
    if (path == nullptr) {
        return;
    }
    std::ifstream file(path);
    apply_rows(values, device, file, path);
    if (!file.eof()) {
        refuse("tuning", "cannot read \"" + std::string(path) +
                             "\", which BOOST_COMPUTE_DISTRIBUTED_TUNING names");
    }
}

} // namespace boost::compute::distributed::detail

#endif
