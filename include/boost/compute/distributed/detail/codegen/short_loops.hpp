// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_SHORT_LOOPS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_SHORT_LOOPS_HPP

#include <cctype>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace boost::compute::distributed::detail {

/// If `text` begins like `for (int i = -1; i <= 1;`, the most rounds that the loop should have.
/// Otherwise 0.
inline std::size_t rounds_of_loop(const char *text)
{
    int first = 0;
    int last = 0;
    int length = 0;
    // NOLINTNEXTLINE(cert-err34-c): four digits cannot overflow
    std::sscanf(text, "for ( %*[A-Za-z0-9_ ]= %4d ; %*[A-Za-z0-9_] %*[<>=!] %4d ;%n", &first, &last,
                &length);
    return length == 0 ? 0 : static_cast<std::size_t>(std::abs(last - first)) + 1;
}

/// A user's function with a hint to unroll before each short loop between two literals; see
/// `never_unrolls` in the device info. A source stays as it is if it would grow very long, or has
/// such hints of its own.
inline std::string with_short_loops_unrolled(const std::string &source)
{
    if (source.find("unroll") != std::string::npos) {
        return source;
    }
    std::string hinted;
    // This takes the loops to be nested.
    std::size_t unrolled_size = source.size();
    bool may_be_in_string = false;
    char previous = ' ';
    for (const char &letter : source) {
        const bool begins_word =
            std::isalnum(static_cast<unsigned char>(previous)) == 0 && previous != '_';
        const std::size_t rounds =
            letter == 'f' && begins_word && !may_be_in_string ? rounds_of_loop(&letter) : 0;
        if (rounds != 0 && rounds <= 33) {
            unrolled_size *= rounds;
            if (unrolled_size > 100000) {
                return source;
            }
            hinted += "_Pragma(\"unroll\") ";
        }
        hinted += letter;
        may_be_in_string =
            letter == '"' || (may_be_in_string && (letter != '\n' || previous == '\\'));
        previous = letter == '\r' ? previous : letter;
    }
    return hinted;
}

} // namespace boost::compute::distributed::detail

#endif
