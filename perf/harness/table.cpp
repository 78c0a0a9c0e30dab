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
                                         {"rival ms", true},
                                         {"ratio", true},
                                         {"scratch %", true},
                                         {"rival", false},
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

std::string first_line(const std::string &error)
{
    return error.substr(0, error.find('\n'));
}

// Google Benchmark has printed our whole error, which may hold a build log.
std::string note_on(const row &entry)
{
    std::string note = entry.tuning.empty() ? "" : entry.tuning + "  ";
    if (const std::string error = entry.result.error(); !error.empty()) {
        note += "FAILED: " + first_line(error) + "  ";
    }
    for (const timing &peer : entry.result.peers) {
        if (&peer != entry.result.rival()) {
            note += peer.library + ": " +
                    (peer.seconds ? milliseconds(peer.seconds) : first_line(peer.error)) + "  ";
        }
    }
    return note;
}

line format(const row &entry)
{
    const measurement &result = entry.result;
    const timing *const rival = result.rival();
    return {entry.workload_name,
            entry.device_label,
            "2^" + std::to_string(entry.log2_size),
            milliseconds(result.ours.seconds),
            rival != nullptr ? milliseconds(rival->seconds) : "-",
            result.ratio() ? fixed(*result.ratio(), 3) : "-",
            result.ours.seconds ? fixed(result.scratch_percent, 3) : "-",
            rival != nullptr ? rival->library : "absent",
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
