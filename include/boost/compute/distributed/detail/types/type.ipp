// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_TYPE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_TYPES_TYPE_IPP

#include <boost/compute/distributed/detail/types/type.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/integers.hpp>
#include <boost/compute/distributed/detail/core/source.hpp>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <complex>
#include <cstddef>
#include <map>
#include <mutex>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool type::may_have_padded_union() const
{
    const auto is_in_name = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    const std::string numbers =
        " signed unsigned char uchar short ushort int uint long ulong half float double ";
    bool in_union = false;
    bool begins_member = false;
    for (auto at = definition.begin(); at != definition.end();) {
        const auto end =
            is_in_name(*at) ? std::find_if_not(at, definition.end(), is_in_name) : at + 1;
        const std::string token(at, end);
        if (in_union && begins_member && is_in_name(*at)) {
            // Vectors count as numbers, but not those of three, which have room for four.
            const std::string number = token.substr(0, token.find_first_of("1248"));
            if (numbers.find(' ' + number + ' ') == std::string::npos) {
                return true;
            }
        }
        in_union = token == "union" || (in_union && token != "}");
        begins_member = token == "{" || token == ";" || (begins_member && !is_in_name(*at));
        at = end;
    }
    return includes_a_file(definition);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
type scalar_type(type::kind form, std::size_t size, bool is_signed)
{
    type result{form, "", size, is_signed, "", {}, {}};
    if (form == type::kind::boolean) {
        // OpenCL C keeps its own bool out of buffers and arguments.
        result.name = "dc_bool";
        result.definition = "typedef uchar dc_bool;\n";
    } else if (form == type::kind::floating) {
        result.name = size == 4 ? "float" : "double";
    } else {
        result.name = is_signed ? "" : "u";
        result.name += size == 1 ? "char" : size == 2 ? "short" : size == 4 ? "int" : "long";
    }
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL type tuple_type(const std::string &prefix, std::size_t size,
                                               const std::vector<const type *> &parts,
                                               const std::vector<std::size_t> &alignments)
{
    const bool pair = prefix == "_pair_";
    type result{type::kind::tuple, prefix, size, false, "", parts, {}};
    result.definition = "typedef struct __attribute__((packed)) {\n";
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const std::size_t alignment = *std::max_element(
            alignments.begin() + static_cast<std::ptrdiff_t>(i), alignments.end());
        result.offsets.push_back(
            i == 0 ? 0 : round_up(result.offsets.back() + parts[i - 1]->size, alignment));
        result.name += parts[i]->name + "_";
        result.members.push_back(!pair ? "v" + std::to_string(i) : i == 0 ? "first" : "second");
        result.definition += "    " + parts[i]->name + " " + result.members[i] +
                             " __attribute__((aligned(" + std::to_string(alignment) + ")));\n";
    }
    result.name += "t";
    result.definition += "} " + result.name + ";\n";
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
type kernel_tuple_type(const std::vector<const type *> &parts)
{
    // One alignment for all members keeps the size simple to work out.
    std::size_t alignment = 1;
    for (const type *each : parts) {
        alignment = std::max(alignment, std::gcd(each->size, std::size_t(16)));
    }
    std::size_t size = 0;
    for (const type *each : parts) {
        size += round_up(each->size, alignment);
    }
    return tuple_type("dc_tuple_", size, parts, std::vector<std::size_t>(parts.size(), alignment));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string with_alignment(std::string definition, std::size_t alignment)
{
    const std::size_t at = definition.find("((packed))");
    if (at != std::string::npos) {
        definition.replace(at, 10, "((packed, aligned(" + std::to_string(alignment) + ")))");
    }
    return definition;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string convert(const std::string &value, const type &from, const type &to)
{
    if (from.name == to.name) {
        return value;
    }
    if (to.form == type::kind::boolean) {
        return "((" + value + ") != 0)";
    }
    if (from.is_scalar() && to.form == type::kind::complex) {
        const std::string part = "(" + to.parts[0]->name + ")";
        return "((" + to.name + ")(" + part + "(" + value + "), " + part + "0))";
    }
    const auto has_components = [](const type &of) {
        return of.form == type::kind::vector || of.form == type::kind::complex;
    };
    if (has_components(from) && has_components(to)) {
        return "convert_" + to.name + "(" + value + ")";
    }
    if (from.is_scalar() && to.form == type::kind::vector) {
        return "((" + to.name + ")((" + to.parts[0]->name + ")(" + value + ")))";
    }
    if (to.form == type::kind::tuple && from.members.size() == to.members.size()) {
        std::string list;
        for (std::size_t i = 0; i < to.parts.size(); ++i) {
            list +=
                convert("(" + value + ")." + from.members[i], *from.parts[i], *to.parts[i]) + ", ";
        }
        return "((" + to.name + "){" + list + "})";
    }
    return "((" + to.name + ")(" + value + "))";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<struct_field> fields_of(const type &record)
{
    std::vector<struct_field> fields;
    std::istringstream body(record.definition.substr(record.definition.find('{') + 1));
    for (std::string of, name; body >> of >> name && of != "}";) {
        const std::size_t end = name.find_first_of("[;");
        const bool array = end != std::string::npos && name[end] == '[';
        for (std::size_t i = 0; i < (array ? std::stoul(name.substr(end + 1)) : 1); ++i) {
            fields.push_back({of, array ? name.substr(0, end + 1) + std::to_string(i) + "]"
                                        : name.substr(0, end)});
        }
    }
    return fields;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
const type *completed(type described)
{
    const auto is_double = [](const std::string &name) {
        return name.substr(0, name.find_last_not_of("0123456789") + 1) == "double";
    };
    bool &doubles = described.has_doubles;
    doubles = is_double(described.name);
    for (const type *part : described.parts) {
        doubles = doubles || part->has_doubles;
    }
    if (described.alias() != described.name) {
        for (const struct_field &field : fields_of(described)) {
            doubles = doubles || is_double(field.type_name);
        }
        described.definition += "typedef " + described.name + " " + described.alias() + ";\n";
    }
    return new type(std::move(described));
}

} // namespace boost::compute::distributed::detail

#endif
