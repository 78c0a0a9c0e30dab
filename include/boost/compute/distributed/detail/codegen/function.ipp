// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_FUNCTION_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_FUNCTION_IPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <cctype>
#include <vector>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <cstddef>
#include <map>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string add_source(callable &target, const std::string &name, const std::string &source,
                       const std::map<std::string, std::string> &macros)
{
    if (source.empty()) {
        return name;
    }
    std::string before;
    std::string after;
    for (const auto &[macro, value] : macros) {
        before.append("#define ").append(macro).append(" ").append(value).append("\n");
        after.append("\n#undef ").append(macro.substr(0, macro.find('(')));
    }
    return target.add_definition(name, before + source + after);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_one_result(const callable &function)
{
    if (function.receives != 0) {
        refuse("function", "only transform and for_each write what a function such as modf gives "
                           "through its last argument");
    }
}

/// Whether the parameter that is declared from `position` on is used, and only as the table of a
/// look-up.
inline bool is_only_searched(const std::string &source, std::size_t position)
{
    std::vector<std::string> words(1);
    for (const char sign : source.substr(position)) {
        if (std::isalnum(static_cast<unsigned char>(sign)) != 0 || sign == '_') {
            words.back() += sign;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    bool searched = false;
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (words[i] == words[0]) {
            const std::string &function = words[i - 1];
            searched = function == "concurrent_find" || function == "concurrent_contains" ||
                       function == "concurrent_owns";
            if (!searched) {
                return false;
            }
        }
    }
    return searched;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void name_handles(callable &target, std::size_t own, std::size_t first_capture)
{
    std::size_t handle = own;
    for (std::size_t i = first_capture; i < target.captures.size(); ++i) {
        callable::capture &each = target.captures[i];
        if (each.shards) {
            std::string &source = target.definitions[own].source;
            const std::size_t position = source.find(unnamed_handle);
            each.writable =
                each.writable && !is_only_searched(source, position + unnamed_handle.size());
            source.replace(position, unnamed_handle.size(), target.definitions[++handle].name);
        }
    }
}

} // namespace boost::compute::distributed::detail

#endif
