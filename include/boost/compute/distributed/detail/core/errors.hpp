// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_ERRORS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_ERRORS_HPP

#include <stdexcept>
#include <string>

namespace boost::compute::distributed::detail {

/// The form of every message: who complains, then why.
inline std::string message(const char *operation, const std::string &cause)
{
    return std::string("boost::compute::distributed::") + operation + ": " + cause;
}

template<class Error = std::invalid_argument>
[[noreturn]] void refuse(const char *operation, const std::string &cause)
{
    throw Error(message(operation, cause));
}

template<class Index>
void check_index(const char *operation, Index index, Index size)
{
    if (index >= size) {
        refuse<std::out_of_range>(operation, "index " + std::to_string(index) + " is not below " +
                                                 std::to_string(size));
    }
}

} // namespace boost::compute::distributed::detail

#endif
