// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Reads a text file for the examples' parsers.

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_TEXT_FILE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_TEXT_FILE_HPP

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

namespace text_file {

inline constexpr std::string_view blanks = " \t\v\f";
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

inline bool starts_with(std::string_view text, std::string_view prefix)
{
    return text.substr(0, prefix.size()) == prefix;
}

inline std::string_view skip_blanks(std::string_view text)
{
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

/// Removes the first line from `text` and returns it. A line ends in LF, CRLF or CR.
inline std::string_view take_line(std::string_view &text)
{
    const auto end =
        std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; });
    const std::string_view line = text.substr(0, end - text.begin());
    text.remove_prefix(line.size());
    text.remove_prefix(starts_with(text, "\r\n") ? 2 : !text.empty());
    return line;
}

inline std::string read_bytes(std::FILE *stream, const std::string &source)
{
    std::string bytes;
    std::array<char, 65536> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
        bytes.append(block.data(), count);
    }
    if (std::ferror(stream)) {
        throw std::system_error(errno, std::generic_category(), source);
    }
    return bytes;
}

/// Names the forms in which files often arrive, and which are not plain text.
inline void reject_other_formats(std::string_view text, const std::string &source)
{
    const std::pair<const char *, const char *> compressors[] = {{"\x1F\x8B", "gzip -dc"},
                                                                 {"\xFD\x37zXZ", "xz -dc"},
                                                                 {"BZh", "bzip2 -dc"},
                                                                 {"\x28\xB5\x2F\xFD", "zstd -dc"},
                                                                 {"PK\x03\x04", "unzip -p"}};
    for (const auto &[magic, command] : compressors) {
        if (starts_with(text, magic)) {
            throw std::runtime_error(source + ": is compressed; unpack it with " + command);
        }
    }
    const auto head = text.substr(0, 2);
    if (head == "\xFF\xFE" || head == "\xFE\xFF" || std::count(head.begin(), head.end(), 0) == 1) {
        throw std::runtime_error(source + ": looks like UTF-16; save it as UTF-8 or ASCII");
    }
}

inline std::string name_of(const std::string &path)
{
    return path == "-" ? "standard input" : path;
}

/// The text of the file at `path`, or of standard input if that is `-`.
inline std::string read(const std::string &path)
{
    const std::unique_ptr<std::FILE, int (*)(std::FILE *)> opened(
        path != "-" ? std::fopen(path.c_str(), "rb") : nullptr, std::fclose);
    if (path != "-" && !opened) {
        throw std::system_error(errno, std::generic_category(), path);
    }
    std::string text = read_bytes(opened ? opened.get() : stdin, name_of(path));
    reject_other_formats(text, name_of(path));
    return text;
}

} // namespace text_file

#endif
