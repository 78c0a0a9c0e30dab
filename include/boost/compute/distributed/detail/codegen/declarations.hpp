// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DECLARATIONS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DECLARATIONS_HPP

#include <boost/compute/distributed/detail/codegen/short_loops.hpp>
#include <boost/compute/distributed/detail/core/include_guard.hpp>
#include <boost/compute/distributed/detail/operand/callable.hpp>
#include <boost/compute/distributed/detail/runtime/program/build_log.hpp>

#include <algorithm>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// The names of the macros that OpenCL C `source` defines.
inline std::set<std::string> macros_in(const std::string &source)
{
    std::set<std::string> names;
    for (std::size_t at = source.find('#'); at != std::string::npos;
         at = source.find('#', at + 1)) {
        std::istringstream line(source.substr(at + 1, source.find('\n', at) - at));
        std::string directive;
        std::string name;
        if (line >> directive >> name && directive == "define") {
            names.insert(name.substr(0, name.find_first_of("(\\")));
        }
    }
    return names;
}

/// Lines that save (`"push"`) or restore (`"pop"`) the macros of those names. Undefining them would
/// not do, since a runtime's built-in functions may be macros too.
inline std::string macro_pragmas(const char *action, const std::set<std::string> &names)
{
    std::string lines;
    for (const std::string &name : names) {
        lines += std::string("#pragma ") + action + "_macro(\"" + name + "\")\n";
    }
    return lines;
}

/// A plain `inline` function has no definition, and does not link unless each call is inlined.
inline std::string without_inline(const std::string &source)
{
    return macro_pragmas("push", {"inline"}) + "#undef inline\n#define inline\n" + source + "\n" +
           macro_pragmas("pop", {"inline"});
}

/// The user's part of a program: each type and each function once, in an order that compiles.
class declarations
{
public:
    /// With `unrolls`, the short loops in the user's functions get a hint.
    explicit declarations(bool unrolls = false) : m_unrolls(unrolls) {}

    /// Declares the type and those inside it, and returns its name.
    const std::string &add(const type &item)
    {
        const auto same = [&](const type *other) { return other->definition == item.definition; };
        if (!item.definition.empty() && std::none_of(m_types.begin(), m_types.end(), same)) {
            for (const type *part : item.parts) {
                add(*part);
            }
            m_types.push_back(&item);
        }
        return item.name;
    }

    /// Declares the function and returns the name to call it by.
    std::string add(const callable::definition &item)
    {
        bool taken = false;
        for (const function &other : m_functions) {
            if (other.text.name == item.name && other.text.source == item.source) {
                return other.name;
            }
            taken = taken || other.text.name == item.name;
        }
        const std::string renamed = "dc_" + item.name + "_" + std::to_string(m_functions.size());
        m_functions.push_back({item, taken ? renamed : item.name});
        return m_functions.back().name;
    }

    /// The user's macros hold from here to `end_of_macros`. The library's functions come before
    /// them.
    std::string source() const
    {
        // Users of Boost.Compute may name these in their functions.
        std::string text = "#define boost_pair_type(a, b) _pair_##a##_##b##_t\n"
                           "#define boost_make_pair(a, x, b, y) (boost_pair_type(a, b)){x, y}\n"
                           "#define boost_pair_get(x, n) ((n) == 0 ? (x).first : (x).second)\n"
                           "#define boost_tuple_get(x, n) ((x).v##n)\n";
        for (const type *each : m_types) {
            text += each->definition;
            if (each->form != type::kind::pointer) {
                text += "typedef char dc_size_differs_from_host_" + each->name + "[sizeof(" +
                        each->name + ") == " + std::to_string(each->size) + " ? 1 : -1];\n";
            }
        }
        const std::string users = functions(false);
        return text + functions(true) + macro_pragmas("push", macros_in(users)) +
               without_inline(users);
    }

    std::string end_of_macros() const { return macro_pragmas("pop", macros_in(functions(false))); }

    /// A source may begin with `type_definition<T>()`, and C allows one definition only.
    std::string without_known_types(std::string source) const
    {
        for (const type *each : m_types) {
            const std::size_t end = source.find("} " + each->name + ";\n");
            const std::size_t begin = source.rfind("typedef struct", end);
            if (end != std::string::npos && begin != std::string::npos) {
                source.erase(begin, end + each->name.size() + 3 - begin);
            }
        }
        return source;
    }

    /// The types that need a definition, each after the types of its parts.
    const std::vector<const type *> &types() const { return m_types; }

private:
    struct function
    {
        callable::definition text;
        std::string name;
    };

    std::string functions(bool of_library) const
    {
        std::string text;
        for (const function &each : m_functions) {
            if ((each.text.name.rfind("dc_", 0) == 0) != of_library) {
                continue;
            }
            std::string body = without_known_types(each.text.source) + "\n";
            if (!of_library) {
                body = source_marker(each.text.name) +
                       (m_unrolls ? with_short_loops_unrolled(body) : body) + source_marker("");
            }
            if (each.name == each.text.name) {
                text += body;
            } else {
                text += "#define " + each.text.name + " " + each.name + "\n" + body + "#undef " +
                        each.text.name + "\n";
            }
        }
        return text;
    }

    bool m_unrolls;
    std::vector<const type *> m_types;
    std::vector<function> m_functions;
};

/// The definitions of `types` and of those inside them, for a source that others may join.
inline std::string guarded_definitions(const std::vector<const type *> &types)
{
    declarations all;
    for (const type *each : types) {
        all.add(*each);
    }
    std::string text;
    for (const type *each : all.types()) {
        text += guarded(each->name, each->definition);
    }
    return text;
}

} // namespace boost::compute::distributed::detail

#endif
