// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SOURCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SOURCE_HPP

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>

namespace boost::compute::distributed::detail {

/// The parts in one string. Each call prints its functions anew, and a chain of `+` takes several
/// times as long.
inline std::string concatenated(std::initializer_list<std::string_view> parts)
{
    std::size_t size = 0;
    for (const std::string_view part : parts) {
        size += part.size();
    }
    std::string whole(size, ' ');
    char *end = whole.data();
    for (const std::string_view part : parts) {
        // Most parts are too short to be worth a call of `memcpy`.
        for (const char sign : part) {
            *end++ = sign;
        }
    }
    return whole;
}

/// Whether OpenCL C `source` has a directive that includes a file, whose text only the compiler
/// sees.
inline bool includes_a_file(const std::string &source)
{
    for (std::size_t at = source.find('#'); at != std::string::npos;
         at = source.find('#', at + 1)) {
        const std::size_t word = source.find_first_not_of(" \t", at + 1);
        if (word != std::string::npos && source.compare(word, 7, "include") == 0) {
            return true;
        }
    }
    return false;
}

} // namespace boost::compute::distributed::detail

#endif
