// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SOURCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_SOURCE_HPP

#include <cstddef>
#include <string>

namespace boost::compute::distributed::detail {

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
