// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/table.hpp"

#include <algorithm>
#include <array>
#include <iomanip>
#include <ostream>
#include <sstream>

namespace perf {
namespace {

struct column
{
    const char *title;
    bool is_number;
};

constexpr std::array<column, 9> columns{{{"workload", false},
                                         {"device", false},
                                         {"size", false},
                                         {"ours ms", true},
                                         {"peer ms", true},
                                         {"ratio", true},
                                         {"scratch %", true},
                                         {"peer", false},
                                         {"", false}}};

using line = std::array<std::string, columns.size()>;

std::string fixed(double value, int decimals)
{
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

std::string milliseconds(const boost::optional<double> &seconds)
{
    return seconds ? fixed(*seconds * 1e3, 4) : "-";
}

std::string peer_of(const measurement &result)
{
    if (!result.peer_name.empty()) {
        return result.peer_name;
    }
    return result.ours_seconds ? "absent" : "-";
}

// Google Benchmark has printed the whole error, which may hold a build log.
std::string note_on(const row &entry)
{
    const std::string &error = entry.result.error;
    if (error.empty()) {
        return entry.tuning;
    }
    return entry.tuning + (entry.tuning.empty() ? "" : "  ") +
           "FAILED: " + error.substr(0, error.find('\n'));
}

line format(const row &entry)
{
    const measurement &result = entry.result;
    const bool both_ran = result.ours_seconds && result.peer_seconds;
    return {entry.workload_name,
            entry.device_label,
            "2^" + std::to_string(entry.log2_size),
            milliseconds(result.ours_seconds),
            milliseconds(result.peer_seconds),
            both_ran ? fixed(*result.ours_seconds / *result.peer_seconds, 3) : "-",
            result.ours_seconds ? fixed(result.scratch_percent, 3) : "-",
            peer_of(result),
            note_on(entry)};
}

} // namespace

void print_table(std::ostream &out, const std::vector<row> &rows)
{
    std::vector<line> lines(1);
    std::transform(columns.begin(), columns.end(), lines.front().begin(),
                   [](const column &each) { return each.title; });
    for (const row &entry : rows) {
        lines.push_back(format(entry));
    }

    std::array<std::size_t, columns.size()> widths{};
    for (const line &cells : lines) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            widths.at(i) = std::max(widths.at(i), cells.at(i).size());
        }
    }

    for (const line &cells : lines) {
        std::string text;
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const std::string padding(widths.at(i) - cells.at(i).size(), ' ');
            text += columns.at(i).is_number ? padding + cells.at(i) : cells.at(i) + padding;
            text += "  ";
        }
        out << text.substr(0, text.find_last_not_of(' ') + 1) << '\n';
    }
}

} // namespace perf
