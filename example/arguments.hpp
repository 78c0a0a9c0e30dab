// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_ARGUMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_ARGUMENTS_HPP

#include <charconv>
#include <cstddef>
#include <cstring>
#include <stdexcept>
#include <string>

/// The program's only argument, a positive count, or `otherwise` if there is none.
inline std::size_t count_argument(int argc, char **argv, const std::string &meaning,
                                  std::size_t otherwise)
{
    if (argc == 1) {
        return otherwise;
    }
    std::size_t count = 0;
    const char *const end = argv[1] + std::strlen(argv[1]);
    if (argc > 2 || std::from_chars(argv[1], end, count).ptr != end || count == 0) {
        throw std::invalid_argument("takes one optional argument, a positive number of " + meaning);
    }
    return count;
}

#endif
