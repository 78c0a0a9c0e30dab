// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_PRELUDE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_PRELUDE_HPP

#include <boost/compute/distributed/detail/codegen/declarations.hpp>
#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>
#include <boost/compute/distributed/detail/codegen/prelude.cl.hpp>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// Writes the OpenCL C behind a kernel's bindings. The kernel ends its parameters with
/// `DC_PARAMETERS` and begins with `DC_BEGIN`, which gathers them behind the pointer `e` that each
/// binding takes. `DC_ALIGNED` tells whether the run bindings may be used at multiples of `DC_RUN`,
/// `DC_OUTPUTS_ALIGNED(i)` whether those of the outputs may at such distances from `i`, and
/// `DC_ALIGNED_NAME(i)` the same for one input.
class prelude
{
public:
    prelude(const kernel_bindings &bindings, index run, bool gpu, const device_info &device)
        : m_run(run), m_word_bytes(device.word_bytes), m_doubles(device.doubles),
          m_varying(device.unmasked_uniform_loads), m_user(device.never_unrolls && !gpu)
    {
        add_field("ulong", add_word());
        for (const kernel_bindings::binding &each : bindings.all()) {
            const std::string name = each.name;
            switch (each.form) {
            case kernel_bindings::binding::kind::input:
                add_input(name, *each.data);
                break;
            case kernel_bindings::binding::kind::output:
                add_output(name, *each.data, *each.value);
                break;
            case kernel_bindings::binding::kind::function:
                add_function("dc_" + name, *each.function, *each.value,
                             {each.parameters.begin(), each.parameters.end()});
                break;
            }
        }
    }

    /// `settings` are the `#define` lines that the kernel and the prelude's macros read.
    std::string source(const std::string &settings) const
    {
        return "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n" +
               m_user.source() + settings + kernels::prelude_macros +
               (m_varying ? kernels::varying_macros : "") + "typedef struct {\n" + m_fields +
               "} dc_env;\n#define DC_PARAMETERS " + m_parameters +
               "ulong8 dc_words\n#define DC_BEGIN DC_BRANCH_IN_KERNEL; const dc_env dc_all = {" +
               m_values + "}; const dc_env *const e = &dc_all\n#define DC_ALIGNED (1" + m_aligned +
               ")\n" + "#define DC_OUTPUTS_ALIGNED(dc_i) (1" + m_outputs_aligned + ")\n" +
               m_functions + m_user.end_of_macros() + m_code;
    }

    /// The types that the bindings need a definition of.
    const std::vector<const type *> &types() const { return m_user.types(); }

private:
    /// The text that reads an element alone, the text that reads it out of its run, and the
    /// statements that the latter needs first.
    struct reading
    {
        std::string alone;
        std::string in_run;
        std::string read_runs;
        std::string prefetch;
        std::string aligned;
    };

    struct writing
    {
        std::string alone;
        std::string in_run;
        std::string declare_runs;
        std::string write_runs;
    };

    struct address
    {
        /// The buffer's parameter.
        std::string name;
        /// The first element's address, as the kernel and as a binding write it.
        std::string in_kernel;
        std::string in_binding;
    };

    struct leaf
    {
        std::string pointer;
        std::string run;
        /// The first three arguments of the run macros.
        std::string shape;
        /// Conditions for a run at `dc_i`, each with `&&` in front.
        std::string aligned;
    };

    /// On a device without doubles, a double that only passes between functions becomes a float.
    std::string declare(const type &item)
    {
        return item.is_double() && !m_doubles ? "float" : m_user.add(item);
    }

    std::string fresh(const char *stem) { return stem + std::to_string(m_names++); }

    /// Returns the new parameter's name.
    std::string add_parameter(const std::string &of)
    {
        std::string name = fresh("dc_p");
        m_parameters += of + " " + name + ", ";
        return name;
    }

    /// Returns the text of the next `ulong`; see `shared_words`.
    std::string add_word()
    {
        return m_words < shared_words().size() ? "dc_words.s" + std::to_string(m_words++)
                                               : add_parameter("ulong");
    }

    /// Returns the text by which a binding reads `value`, which is made of parameters.
    std::string add_field(const std::string &of, const std::string &value)
    {
        const std::string name = fresh("dc_m");
        m_fields += "    " + of + " " + name + ";\n";
        m_values += value + ", ";
        return "dc_e->" + name;
    }

    std::string add_address(const std::string &of, const std::string &value)
    {
        return add_field(of, m_varying ? value + " + get_local_id(1)" : value);
    }

    std::string add_capture(const callable::capture &captured)
    {
        const std::string element = declare(*captured.element);
        if (!captured.copies.empty()) {
            const std::string of =
                (captured.writable ? "__global " : "__global const ") + element + " *";
            return add_address(of, add_parameter(of));
        }
        if (!travels_in_word(*captured.element)) {
            return add_field(element, add_parameter(element));
        }
        const bool is_short = captured.element->size == 4 || element == "float";
        return add_field(element,
                         "as_" + element + (is_short ? "((uint)" : "(") + add_word() + ")");
    }

    /// A buffer and an offset into it.
    address add_pointer(const type &element)
    {
        const std::string of = "__global " + m_user.add(element) + " *";
        const std::string name = add_parameter(of);
        const std::string first = name + " + " + add_word();
        return {name, first, add_address(of, first)};
    }

    leaf add_leaf(const operand &node)
    {
        const index size = std::gcd(m_run * node.element->size, m_word_bytes);
        const std::string word = size % 16 == 0  ? "uint4"
                                 : size % 8 == 0 ? "uint2"
                                 : size % 4 == 0 ? "uint"
                                 : size % 2 == 0 ? "ushort"
                                                 : "uchar";
        std::string name;
        std::string aligned;
        const auto add_buffer = [&] {
            const address first = add_pointer(*node.element);
            name = first.name;
            m_aligned += " && (size_t)(" + first.in_kernel + ") % sizeof(" + word + ") == 0";
            aligned += " && (size_t)(" + first.in_kernel + " + (dc_i)) % sizeof(" + word + ") == 0";
            return first.in_binding;
        };
        // A joined leaf chooses its buffer by the position. Runs must not straddle two.
        std::string chosen = "(";
        for (std::size_t slot = 1; node.joined && slot < joined_buffers; ++slot) {
            const std::string buffer = add_buffer();
            const std::string end = add_parameter("uint");
            m_aligned += " && " + end + " % DC_RUN == 0";
            aligned += " && (" + end + " - (dc_i)) % DC_RUN == 0";
            chosen += "(uint)dc_i < " + add_field("uint", end) + " ? " + buffer + " : ";
        }
        chosen += add_buffer() + ")";
        return {chosen, name + "_run", name + "_run, " + node.element->name + ", " + word, aligned};
    }

    void add_function(const std::string &name, const callable &body, const type &result,
                      const std::vector<const type *> &parameters)
    {
        for (const type *each : body.types) {
            m_user.add(*each);
        }
        std::vector<std::string> captures;
        captures.reserve(body.captures.size());
        for (const callable::capture &each : body.captures) {
            captures.push_back(add_capture(each));
        }
        std::string text = expand(body.expression, [&](char sign, std::size_t n) {
            return sign == '$'   ? "dc_x" + std::to_string(n)
                   : sign == '@' ? captures.at(n)
                                 : m_user.add(body.definitions.at(n));
        });
        for (std::size_t at = 0;
             !m_doubles && (at = text.find("(double)", at)) != std::string::npos;) {
            text.replace(at, 8, "(float)");
        }
        m_functions += "DC_INLINE " + declare(result) + " " + name + "(const dc_env *dc_e";
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            m_functions += ", " + declare(*parameters[i]) + " dc_x" + std::to_string(i);
        }
        m_functions += ")\n{\n";
        if (!body.definitions.empty()) {
            m_functions += "    DC_BRANCH_IN_FUNCTION(" + declare(result) + ");\n";
        }
        m_functions += "    return (" + text +
                       (result.form == type::kind::boolean ? ") != 0" : ")") + ";\n}\n";
    }

    reading read(const operand &node)
    {
        if (node.data && node.element->form == type::kind::pointer) {
            const std::string at = add_pointer(*node.element->parts[0]).in_binding + " + dc_i";
            return {at, at + " + dc_k", "", "    DC_PREFETCH_RUN(" + at + ");\n", ""};
        }
        if (node.data) {
            const leaf found = add_leaf(node);
            return {found.pointer + "[dc_i]", found.run + ".item[dc_k]",
                    "    DC_DECLARE_RUN(" + found.shape + ");\n    DC_READ_RUN(" + found.shape +
                        ", " + found.pointer + " + dc_i);\n",
                    "    DC_PREFETCH_RUN(" + found.pointer + " + dc_i);\n", found.aligned};
        }
        if (node.form == operand::kind::position) {
            const std::string at = "(dc_e->dc_m0 + " + add_field("ulong", add_word()) + " + dc_i";
            return {at + ")", at + " + dc_k)", "", "", ""};
        }
        std::string open = "((" + m_user.add(*node.element) + "){";
        if (node.function) {
            std::vector<const type *> parameters;
            parameters.reserve(node.inputs.size());
            for (const operand &each : node.inputs) {
                parameters.push_back(each.element);
            }
            const std::string name = fresh("dc_f");
            add_function(name, *node.function, *node.element, parameters);
            open = name + (node.inputs.empty() ? "(dc_e" : "(dc_e, ");
        }
        reading all{open, open, "", "", ""};
        for (const operand &each : node.inputs) {
            const reading one = read(each);
            const char *comma = &each == &node.inputs.back() ? "" : ", ";
            all.alone += one.alone + comma;
            all.in_run += one.in_run + comma;
            all.read_runs += one.read_runs;
            all.prefetch += one.prefetch;
            all.aligned += one.aligned;
        }
        all.alone += node.function ? ")" : "})";
        all.in_run += node.function ? ")" : "})";
        return all;
    }

    void write(const operand &node, const std::string &value, const type &from, writing &all)
    {
        if (node.data) {
            const leaf found = add_leaf(node);
            m_outputs_aligned += found.aligned;
            const std::string result = " = " + convert(value, from, *node.element) + ";\n";
            all.alone += "    " + found.pointer + "[dc_i]" + result;
            all.in_run += "        " + found.run + ".item[dc_k]" + result;
            all.declare_runs += "    DC_DECLARE_RUN(" + found.shape + ");\n";
            all.write_runs +=
                "    DC_WRITE_RUN(" + found.shape + ", " + found.pointer + " + dc_i);\n";
        }
        if (!node.inputs.empty() && from.members.size() != node.inputs.size()) {
            m_code += "#error a " + from.name + " cannot be written to a zip of " +
                      std::to_string(node.inputs.size()) + " ranges\n";
        }
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const bool fits = i < from.members.size();
            write(node.inputs[i], fits ? value + "." + from.members[i] : value,
                  fits ? *from.parts[i] : from, all);
        }
    }

    void add_input(const std::string &name, const operand &data)
    {
        const reading text = read(data);
        const std::string of = "dc_" + name;
        const std::string head = "(const dc_env *dc_e, ulong dc_i";
        const char *const open = "{\n    DC_LOAD_ONCE(dc_i);\n";
        m_code += "#define DC_ALIGNED_" + name + "(dc_i) (1" + text.aligned + ")\n";
        m_code += "typedef " + m_user.add(*data.element) + " " + of + ";\n";
        m_code += "DC_INLINE " + of + " dc_load_" + name + head + ")\n" + open + "    return " +
                  text.alone + ";\n}\n";
        m_code += "DC_INLINE void dc_load_" + name + "_run" + head + ", " + of + " *dc_to)\n" +
                  open + text.read_runs + each_in_run + "\n        dc_to[dc_k] = " + text.in_run +
                  ";\n}\n";
        m_code += "DC_INLINE void dc_prefetch_" + name + head + ")\n{\n" + text.prefetch + "}\n";
    }

    void add_output(const std::string &name, const operand &data, const type &from)
    {
        writing text;
        write(data, "dc_x", from, text);
        const std::string &of = m_user.add(from);
        const std::string head = "(const dc_env *dc_e, ulong dc_i, ";
        m_code +=
            "DC_INLINE void dc_store_" + name + head + of + " dc_x)\n{\n" + text.alone + "}\n";
        m_code += "DC_INLINE void dc_store_" + name + "_run" + head + "const " + of +
                  " *dc_from)\n{\n" + text.declare_runs + each_in_run + " {\n        const " + of +
                  " dc_x = dc_from[dc_k];\n" + text.in_run + "    }\n" + text.write_runs + "}\n";
    }

    static constexpr const char *each_in_run =
        "    DC_UNROLL for (uint dc_k = 0; dc_k < DC_RUN; ++dc_k)";

    index m_run;
    index m_word_bytes;
    bool m_doubles;
    bool m_varying;
    std::size_t m_names = 0;
    std::size_t m_words = 0;
    declarations m_user;
    std::string m_fields;
    std::string m_parameters;
    std::string m_values;
    std::string m_aligned;
    std::string m_outputs_aligned;
    /// The calls of the user's functions, which may need the user's macros.
    std::string m_functions;
    std::string m_code;
};

} // namespace boost::compute::distributed::detail

#endif
