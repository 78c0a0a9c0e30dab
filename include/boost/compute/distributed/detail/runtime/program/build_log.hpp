// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_BUILD_LOG_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_BUILD_LOG_HPP

#include <algorithm>
#include <cstddef>
#include <sstream>
#include <string>

namespace boost::compute::distributed::detail {

// A program's source tells the compiler which function each line belongs to, so that its log names
// that function and counts lines from its start.

inline std::string source_marker(const std::string &function)
{
    return "\n#line 1 \"function " + function + "\"\n";
}

inline constexpr const char *library_marker = "#line 1 \"generated code\"\n";

/// Line `number` after `marker` in `source`, around `column`, with a second line that points there.
inline std::string excerpt(const std::string &source, const std::string &marker, std::size_t number,
                           std::size_t column)
{
    // Of several functions with one name, it is unknown which is meant.
    const std::size_t begin = source.find(marker);
    if (begin == std::string::npos || begin != source.rfind(marker) || column == 0) {
        return {};
    }
    std::istringstream lines(source.substr(begin + marker.size()));
    std::string line;
    for (std::size_t i = 0; i < number; ++i) {
        std::getline(lines, line);
    }
    // BOOST_COMPUTE_FUNCTION puts a whole body on one line.
    const std::size_t skipped = std::min(column - std::min<std::size_t>(column, 70), line.size());
    const std::string open = skipped != 0 ? "    ... " : "    ";
    return open + line.substr(skipped, 120) + (line.size() > skipped + 120 ? " ...\n" : "\n") +
           std::string(open.size() + std::min<std::size_t>(column - 1 - skipped, 120), ' ') + "^\n";
}

/// `log` with the offending line after each message about a user's function, if the compiler does
/// not show such lines itself.
inline std::string with_source_lines(const std::string &log, const std::string &source)
{
    if (log.find("^\n") != std::string::npos || log.find("^~") != std::string::npos) {
        return log;
    }
    std::string result;
    std::istringstream lines(log);
    for (std::string line; std::getline(lines, line);) {
        result += line + "\n";
        std::istringstream place(line.substr(std::min(line.find("function "), line.size())));
        std::string name;
        std::size_t number = 0;
        std::size_t column = 0;
        if (std::getline(place.ignore(9), name, ':') >> number && place.ignore() >> column) {
            result += excerpt(source, source_marker(name), number, column);
        }
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
