// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_ARGUMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_ARGUMENTS_HPP

#include <charconv>
#include <cstddef>
#include <cstring>
#include <optional>
#include <stdexcept>
#include <string>

/// The number that `text` is, if it is nothing but decimal digits and fits.
inline std::optional<std::size_t> parse_count(const char *text)
{
    std::size_t count = 0;
    const char *const end = text + std::strlen(text);
    const std::from_chars_result parsed = std::from_chars(text, end, count);
    return parsed.ec == std::errc() && parsed.ptr == end ? std::optional(count) : std::nullopt;
}

/// The program's only argument, a positive count, or `otherwise` if there is none.
inline std::size_t count_argument(int argc, char **argv, const std::string &meaning,
                                  std::size_t otherwise)
{
    const std::size_t count = argc == 1 ? otherwise : parse_count(argv[1]).value_or(0);
    if (argc > 2 || count == 0) {
        throw std::invalid_argument("takes one optional argument, a positive number of " + meaning);
    }
    return count;
}

#endif
