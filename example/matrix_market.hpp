// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// A reader for Matrix Market coordinate files.

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_MATRIX_MARKET_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_MATRIX_MARKET_HPP

#include "text_file.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace matrix_market {

struct entry
{
    /// These two count from 0.
    std::size_t row;
    std::size_t column;
    double value;
};

struct file
{
    std::size_t rows = 0;
    std::size_t columns = 0;
    /// Row by row, with both triangles of a symmetric matrix. Entries that repeat have been added
    /// up.
    std::vector<entry> entries;
};

/// Throws `std::runtime_error` with the source and the line for whatever it cannot read.
class parser
{
public:
    parser(std::string_view text, std::string source) : m_text(text), m_source(std::move(source)) {}

    file parse()
    {
        read_banner();
        if (!next_data()) {
            fail("the file ends before the line with the rows, columns and entries");
        }
        expect_words(3, "the rows, the columns and the number of entries");
        file matrix{count(m_words[0]), count(m_words[1]), {}};
        const std::size_t promised = count(m_words[2]);
        if (m_symmetric && matrix.rows != matrix.columns) {
            fail("a symmetric matrix must be square");
        }
        std::size_t found = 0;
        for (; next_data(); ++found) {
            if (found == promised) {
                fail("there are more than the " + std::to_string(promised) + " entries announced");
            }
            read_entry(matrix);
        }
        if (found != promised) {
            fail("the file ends after " + std::to_string(found) + " of " +
                 std::to_string(promised) + " entries");
        }
        add_up_repeats(matrix.entries);
        return matrix;
    }

private:
    [[noreturn]] void fail(const std::string &cause) const
    {
        throw std::runtime_error(m_source + ", line " +
                                 std::to_string(std::max<std::size_t>(m_line, 1)) + ": " + cause);
    }

    static std::string quoted(const std::string &word) { return "\"" + word.substr(0, 40) + "\""; }

    /// Takes the words of the next line that has any, in lower case.
    bool next_line()
    {
        for (m_words.clear(); m_words.empty() && !m_text.empty(); ++m_line) {
            std::string_view line = text_file::take_line(m_text);
            while (!(line = text_file::skip_blanks(line)).empty()) {
                std::string &word =
                    m_words.emplace_back(line.substr(0, line.find_first_of(text_file::blanks)));
                line.remove_prefix(word.size());
                std::transform(word.begin(), word.end(), word.begin(),
                               [](unsigned char c) { return char(std::tolower(c)); });
            }
        }
        return !m_words.empty();
    }

    /// The same without comments.
    bool next_data()
    {
        while (next_line()) {
            m_words.erase(std::find_if(m_words.begin(), m_words.end(),
                                       [](const std::string &word) { return word[0] == '%'; }),
                          m_words.end());
            if (!m_words.empty()) {
                return true;
            }
        }
        return false;
    }

    void expect_words(std::size_t wanted, const std::string &meaning) const
    {
        if (m_words.size() != wanted) {
            fail("expected " + meaning + ", separated by blanks, but found " +
                 std::to_string(m_words.size()) + " fields");
        }
    }

    void read_banner()
    {
        if (text_file::starts_with(m_text, text_file::byte_order_mark)) {
            m_text.remove_prefix(text_file::byte_order_mark.size());
        }
        if (!next_line() || (m_words[0] != "%%matrixmarket" && m_words[0] != "%matrixmarket")) {
            fail("a Matrix Market file begins with %%MatrixMarket");
        }
        expect_words(5, "%%MatrixMarket matrix coordinate, a type and a symmetry");
        const auto expect = [&](std::size_t i, bool is_known, const char *known) {
            if (!is_known) {
                fail("cannot read " + quoted(m_words[i]) + " files, only " + known);
            }
        };
        m_pattern = m_words[3] == "pattern";
        m_symmetric = m_words[4] == "symmetric";
        expect(1, m_words[1] == "matrix", "matrix");
        expect(2, m_words[2] == "coordinate", "coordinate");
        expect(3,
               m_pattern || m_words[3] == "real" || m_words[3] == "double" ||
                   m_words[3] == "integer",
               "real, integer or pattern");
        expect(4, m_symmetric || m_words[4] == "general", "general or symmetric");
    }

    std::size_t count(const std::string &word) const
    {
        std::size_t number = 0;
        const char *const end = word.data() + word.size();
        const auto parsed = std::from_chars(word.data() + (word[0] == '+' ? 1 : 0), end, number);
        if (parsed.ec != std::errc() || parsed.ptr != end) {
            fail(quoted(word) + " is not a whole number from 0 to 2^64 - 1");
        }
        return number;
    }

    std::size_t position(const std::string &word, std::size_t size, const char *what) const
    {
        const std::size_t number = count(word);
        if (number == 0 || number > size) {
            fail(what + (" " + word) + " is outside 1 to " + std::to_string(size));
        }
        return number - 1;
    }

    double value(const std::string &word) const
    {
        // Fortran writes an exponent with a D.
        std::string text = word;
        std::replace(text.begin(), text.end(), 'd', 'e');
        char *end = nullptr;
        const double number = std::strtod(text.c_str(), &end);
        if (end != text.c_str() + text.size() || text.find('x') != std::string::npos ||
            !std::isfinite(number)) {
            fail(quoted(word) + " is not a finite number with a decimal point");
        }
        return number;
    }

    void read_entry(file &matrix)
    {
        expect_words(m_pattern ? 2 : 3,
                     m_pattern ? "a row and a column" : "a row, a column and a value");
        const entry next{position(m_words[0], matrix.rows, "row"),
                         position(m_words[1], matrix.columns, "column"),
                         m_pattern ? 1 : value(m_words[2])};
        matrix.entries.push_back(next);
        if (m_symmetric && next.row != next.column) {
            matrix.entries.push_back({next.column, next.row, next.value});
            (next.row > next.column ? m_lower : m_upper)
                .emplace_back(std::max(next.row, next.column), std::min(next.row, next.column),
                              m_line);
        }
    }

    void add_up_repeats(std::vector<entry> &entries)
    {
        // A symmetric file with both of a pair could mean their sum, or either one.
        std::sort(m_lower.begin(), m_lower.end());
        for (const auto &[row, column, line] : m_upper) {
            const auto twin =
                std::lower_bound(m_lower.begin(), m_lower.end(), place(row, column, 0));
            if (twin != m_lower.end() && std::get<0>(*twin) == row &&
                std::get<1>(*twin) == column) {
                m_line = line;
                fail("this entry mirrors that of line " + std::to_string(std::get<2>(*twin)) +
                     "; a symmetric file has one triangle, and a file with both is general");
            }
        }

        const auto before = [](const entry &a, const entry &b) {
            return std::tie(a.row, a.column) < std::tie(b.row, b.column);
        };
        std::stable_sort(entries.begin(), entries.end(), before);
        std::size_t kept = 0;
        for (const entry &each : entries) {
            if (kept == 0 || before(entries[kept - 1], each)) {
                entries[kept++] = each;
            } else if (!m_pattern) {
                entries[kept - 1].value += each.value;
            }
        }
        entries.resize(kept);
    }

    /// A row and a column in the lower triangle, and a line.
    using place = std::tuple<std::size_t, std::size_t, std::size_t>;

    std::string_view m_text;
    std::string m_source;
    std::size_t m_line = 0;
    std::vector<std::string> m_words;
    bool m_pattern = false;
    bool m_symmetric = false;
    /// The entries that a symmetric file has below its diagonal, and above.
    std::vector<place> m_lower;
    std::vector<place> m_upper;
};

/// Reads and parses the file at `path`, or standard input if that is `-`.
inline file read(const std::string &path)
{
    return parser(text_file::read(path), text_file::name_of(path)).parse();
}

} // namespace matrix_market

#endif
