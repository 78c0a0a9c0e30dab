// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// A FASTA reader for the examples.

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP

#include "text_file.hpp"

#include <cctype>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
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
    file result;
    result.bases.reserve(text.size());
    for (std::size_t number = 1; !text.empty(); ++number) {
        const auto error = [&](const std::string &cause) {
            return std::runtime_error(source + ", line " + std::to_string(number) + ": " + cause);
        };

        // Files joined with cat keep their marks, so one can start any line.
        std::string_view line = text_file::take_line(text);
        if (text_file::starts_with(line, text_file::byte_order_mark)) {
            line.remove_prefix(text_file::byte_order_mark.size());
        }
        line = text_file::skip_blanks(line);

        if (line.empty() || line.front() == ';') {
            continue;
        }
        if (line.front() == '>') {
            line = text_file::skip_blanks(line.substr(1));
            const std::string name(line.substr(0, line.find_first_of(text_file::blanks)));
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
    return parse(text_file::read(path), text_file::name_of(path));
}

} // namespace fasta

#endif // BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_FASTA_HPP
