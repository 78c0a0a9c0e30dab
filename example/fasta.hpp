// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// A FASTA reader for the examples.

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

namespace fasta {

struct sequence
{
    std::string name;   ///< The first word of the header. It need not be unique.
    std::size_t length; ///< May be zero.
};

struct file
{
    std::vector<sequence> sequences;
    std::vector<unsigned char> bases; ///< All sequences end to end, in the file's letter case.
};

namespace detail {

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

/// Names the forms in which sequences often arrive, and which are not FASTA text.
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

inline std::string describe(unsigned char c)
{
    return std::isprint(c) ? std::string{'\'', static_cast<char>(c), '\''}
                           : "byte " + std::to_string(c);
}

} // namespace detail

/// Parses FASTA text. Blank lines, blanks within lines and `;` comment lines are ignored. A
/// sequence holds letters, `-` and `.` (gaps) and `*` (a stop), all of which count in its length.
///
/// \throws std::runtime_error naming `source` and the line, for anything else.
inline file parse(std::string_view text, const std::string &source)
{
    detail::reject_other_formats(text, source);

    file result;
    result.bases.reserve(text.size());
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto error = [&](const std::string &cause) {
            return std::runtime_error(source + ", line " + std::to_string(number) + ": " + cause);
        };

        // Files joined with cat keep their marks, so one can start any line.
        std::string_view line = detail::take_line(text);
        if (detail::starts_with(line, detail::byte_order_mark)) {
            line.remove_prefix(detail::byte_order_mark.size());
        }
        line = detail::skip_blanks(line);

        if (line.empty() || line.front() == ';') {
            continue;
        }
        if (line.front() == '>') {
            line = detail::skip_blanks(line.substr(1));
            const std::string name(line.substr(0, line.find_first_of(detail::blanks)));
            result.sequences.push_back({name, 0});
            continue;
        }
        if (result.sequences.empty()) {
            throw error(line.front() == '@' ? "looks like FASTQ; convert it to FASTA"
                                            : "data before the first '>' header");
        }
        for (const unsigned char c : line) {
            if (std::isalpha(c) || c == '-' || c == '.' || c == '*') {
                result.bases.push_back(c);
                ++result.sequences.back().length;
            } else if (!std::isspace(c)) {
                throw error("unexpected " + detail::describe(c) + " in a sequence");
            }
        }
    }
    if (result.sequences.empty()) {
        throw std::runtime_error(source + ": no sequences");
    }
    return result;
}

/// Reads and parses the file at `path`, or standard input if that is `-`.
inline file read(const std::string &path)
{
    if (path == "-") {
        return parse(detail::read_bytes(stdin, "standard input"), "standard input");
    }
    const std::unique_ptr<std::FILE, int (*)(std::FILE *)> stream(std::fopen(path.c_str(), "rb"),
                                                                  std::fclose);
    if (!stream) {
        throw std::system_error(errno, std::generic_category(), path);
    }
    return parse(detail::read_bytes(stream.get(), path), path);
}

} // namespace fasta

#endif // BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP
