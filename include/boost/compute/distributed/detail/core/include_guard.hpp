// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_INCLUDE_GUARD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_INCLUDE_GUARD_HPP

#include <string>

namespace boost::compute::distributed::detail {

inline constexpr const char *guard_prefix = "DC_HAS_";

/// OpenCL C `source`, which a program then compiles once however often it holds the text.
inline std::string guarded(const std::string &name, const std::string &source)
{
    const std::string macro = guard_prefix + name;
    return "#ifndef " + macro + "\n#define " + macro + "\n" + source + "\n#endif\n";
}

/// Such a macro must last as long as the functions that it guards.
inline bool is_guard(const std::string &macro)
{
    return macro.rfind(guard_prefix, 0) == 0;
}

} // namespace boost::compute::distributed::detail

#endif
