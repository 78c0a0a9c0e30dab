// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_BUILD_LOG_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_PROGRAM_BUILD_LOG_HPP

#include <algorithm>
#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace boost::compute::distributed::detail {

// Comments in a program's source tell where each of the user's functions begins and ends, so that
// an error can name its function.

inline constexpr std::string_view marker_start = "// dc: function ";

/// An empty name ends a function.
inline std::string source_marker(const std::string &function)
{
    return "\n" + std::string(marker_start) + function + "\n";
}

/// `line` around `column`, with a second line that points there.
inline std::string excerpt(const std::string &line, std::size_t column)
{
    // BOOST_COMPUTE_FUNCTION puts a whole body on one line.
    const std::size_t skipped = std::min(column - std::min<std::size_t>(column, 70), line.size());
    const std::string open = skipped != 0 ? "    ... " : "    ";
    return open + line.substr(skipped, 120) + (line.size() > skipped + 120 ? " ...\n" : "\n") +
           std::string(open.size() + std::min<std::size_t>(column - 1 - skipped, 120), ' ') + "^\n";
}

/// A line of a compiler's log. An error at "FILE:LINE:COLUMN" gets the function and its own line in
/// the place of those, and with `shows_line` the text of that line.
inline std::string placed_message(const std::string &message,
                                  const std::vector<std::string> &source, bool shows_line)
{
    for (std::size_t at = message.find(':'); at != std::string::npos;
         at = message.find(':', at + 1)) {
        std::istringstream place(message.substr(at + 1));
        std::size_t number = 0;
        std::size_t column = 0;
        if (!(place >> std::noskipws >> number && place.get() == ':' && place >> column) ||
            column == 0 || number - 1 >= source.size() ||
            message.find("error") == std::string::npos) {
            continue;
        }
        std::size_t first = number - 1;
        while (first != 0 && source[first - 1].rfind(marker_start, 0) != 0) {
            --first;
        }
        const std::string name = first != 0 ? source[first - 1].substr(marker_start.size()) : "";
        return message.substr(0, message.rfind(' ', at) + 1) +
               (name.empty() ? "generated code:" + std::to_string(number)
                             : "function " + name + ":" + std::to_string(number - first)) +
               message.substr(message.find(':', at + 1)) + "\n" +
               (shows_line ? excerpt(source[number - 1], column) : "");
    }
    return message + "\n";
}

inline std::string with_source_lines(const std::string &log, const std::string &source)
{
    const auto lines_of = [](const std::string &text) {
        std::vector<std::string> lines;
        std::istringstream stream(text);
        for (std::string line; std::getline(stream, line);) {
            lines.push_back(line);
        }
        return lines;
    };
    const std::vector<std::string> code = lines_of(source);
    const bool has_lines =
        log.find("^\n") != std::string::npos || log.find("^~") != std::string::npos;
    std::string result;
    for (const std::string &message : lines_of(log)) {
        result += placed_message(message, code, !has_lines);
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
