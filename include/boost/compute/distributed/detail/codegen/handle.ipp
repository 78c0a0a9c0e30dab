// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HANDLE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HANDLE_IPP

#include <boost/compute/distributed/detail/codegen/handle.hpp>

#include <boost/compute/distributed/detail/codegen/declarations.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/include_guard.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
handle make_handle(const std::string &kind, const char *common, const std::string &settings,
                   const std::vector<const char *> &texts, std::vector<const type *> types)
{
    std::string body = settings;
    for (const char *text : texts) {
        body += text;
    }
    std::istringstream lines(body);
    for (std::string line; std::getline(lines, line);) {
        if (line.rfind("#define DC_", 0) == 0 && !is_guard(line.substr(8))) {
            body += "#undef " + line.substr(8, line.find_first_of(" (", 8) - 8) + "\n";
        }
    }
    const std::string name = "dc_" + kind + "_" + std::to_string(std::hash<std::string>()(body));
    return {name,
            common + guarded(name, "typedef struct { __global uint *words; } " + name +
                                       ";\n#define DC_SELF " + name + "\n#define DC_OWN(word) " +
                                       name + "_##word\n" + body + "#undef DC_OWN\n#undef DC_SELF"),
            std::move(types)};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string add_handle(callable &target, const handle &form, std::shared_ptr<sharded> shards,
                       bool writable)
{
    target.types.insert(target.types.end(), form.types.begin(), form.types.end());
    const std::string name = target.add_definition(form.name, form.source);
    const std::string words =
        target.add({&type_of<cl_uint>(), {}, {placed_buffer()}, writable, {}, std::move(shards)});
    return "((" + name + "){(__global uint *)" + words + "})";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string standalone_source(const handle &form, const std::string &alias)
{
    return "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n" +
           guarded_definitions(form.types) + form.source + "typedef " + form.name + " " + alias +
           ";\n";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string embedded_functions::add(const char *operation, const callable &function)
{
    m_types.insert(m_types.end(), function.types.begin(), function.types.end());
    std::vector<std::string> captures;
    for (const callable::capture &each : function.captures) {
        if (!each.copies.empty()) {
            refuse(operation, "a hash or an equality may capture values, but no container");
        }
        m_types.push_back(each.element);
        m_constants.resize(round_up(m_constants.size(), floor_power_of_two(each.value.size())));
        captures.push_back("(*(__global const " + each.element->alias() +
                           " *)((__global const char *)self.words + " +
                           std::to_string(m_first + m_constants.size()) + "))");
        m_constants += each.value;
    }
    std::vector<std::string> names;
    for (const callable::definition &each : function.definitions) {
        names.push_back(add_definition(each));
    }
    return expand(function.expression, [&](char sign, std::size_t n) {
        return sign == '$' ? "x" + std::to_string(n) : (sign == '@' ? captures : names).at(n);
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string embedded_functions::source() const
{
    // A macro with small letters could change the text that follows.
    std::set<std::string> names;
    for (const std::string &name : macros_in(m_source)) {
        if (name.find_first_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos &&
            !is_guard(name)) {
            names.insert(name);
        }
    }
    return macro_pragmas("push", names) + without_inline(m_source) + macro_pragmas("pop", names);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string embedded_functions::add_definition(const callable::definition &function)
{
    declarations known;
    for (const type *each : m_types) {
        known.add(*each);
    }
    std::string name = "DC_OWN(function_" + std::to_string(m_functions++) + ")";
    m_source += "#define " + function.name + " " + name + "\n" +
                known.without_known_types(function.source) + "\n#undef " + function.name + "\n";
    return name;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string hash_by_parts(const type *of, const std::string &name, const std::string &value,
                          const char *mix)
{
    std::string text;
    if (of != nullptr && of->form == type::kind::tuple) {
        for (std::size_t i = 0; i < of->parts.size(); ++i) {
            text +=
                hash_by_parts(of->parts[i], of->parts[i]->name, value + "." + of->members[i], mix);
        }
    } else if (of != nullptr && of->form == type::kind::other && !of->definition.empty()) {
        for (const struct_field &field : fields_of(*of)) {
            const type *nested = nullptr;
            for (const type *part : of->parts) {
                nested = part->name == field.type_name ? part : nested;
            }
            text += hash_by_parts(nested, field.type_name, value + "." + field.name, mix);
        }
    } else if (const std::size_t digits = name.find_first_of("1248"); digits != std::string::npos) {
        for (std::size_t i = 0; i < std::stoul(name.substr(digits)); ++i) {
            text += hash_by_parts(nullptr, name.substr(0, digits),
                                  value + ".s" + "0123456789abcdef"[i], mix);
        }
    } else {
        const std::string bits = name == "float"    ? "as_uint(" + value + " + 0.0f)"
                                 : name == "double" ? "as_ulong(" + value + " + 0.0)"
                                                    : "(ulong)" + value;
        text = std::string("    h = ") + mix + "(h) + " + bits + ";\n";
    }
    return text;
}

} // namespace boost::compute::distributed::detail

#endif
