// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_BUILTINS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_BUILTINS_IPP

#include <boost/compute/distributed/detail/codegen/builtins.hpp>

namespace boost::compute::distributed::detail {

/// OpenCL C leaves its own `min`, `max` and `clamp` undefined for infinities and NaN.
inline constexpr const char *real_selection = R"CL(
#define DC_SELECTION(T)                                                                   \
    static __attribute__((overloadable)) T dc_real_min(T a, T b) { return b < a ? b : a; } \
    static __attribute__((overloadable)) T dc_real_max(T a, T b) { return a < b ? b : a; } \
    static __attribute__((overloadable)) T dc_real_clamp(T x, T low, T high)              \
    {                                                                                     \
        return x < low ? low : high < x ? high : x;                                       \
    }
DC_SELECTION(float)
#ifdef cl_khr_fp64
DC_SELECTION(double)
#endif
)CL";

inline std::string magnitude(const std::string &x, const type &of)
{
    if (of.form == type::kind::complex) {
        return "hypot(" + x + ".x, " + x + ".y)";
    }
    const type &scalar = of.form == type::kind::vector ? *of.parts[0] : of;
    return scalar.form == type::kind::floating ? "fabs(" + x + ")"
                                               : "as_" + of.name + "(abs(" + x + "))";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string builtin_call(callable &target, builtin_rule rule, std::string name,
                         const std::vector<typed_text> &arguments, const type &working)
{
    const bool receives =
        rule == builtin_rule::real_to_integer || rule == builtin_rule::real_to_real;
    std::string list;
    for (const typed_text &each : arguments) {
        const bool last = &each == &arguments.back();
        if (each.is(type::kind::complex) && rule != builtin_rule::magnitude) {
            refuse_complex(name);
        }
        if (last && receives) {
            target.changes |= input_bit(each);
            target.receives |= each.text != arguments[0].text ? input_bit(each) : 0;
            list += "&" + each.text;
        } else if (last && rule == builtin_rule::real_and_exponent) {
            list +=
                each.of->is_scalar() ? convert(each.text, *each.of, type_of<cl_int>()) : each.text;
        } else if (rule == builtin_rule::unchanged || !each.of->is_scalar()) {
            list += each.text;
        } else {
            if (working.is_double()) {
                note_double(target, each);
            }
            list += convert(each.text, *each.of, working);
        }
        list += last ? "" : ", ";
    }
    if (rule == builtin_rule::magnitude) {
        return magnitude(list, working);
    }
    if (rule == builtin_rule::selection && working.form == type::kind::tuple &&
        arguments.size() == 2) {
        const std::string &a = arguments[0].text;
        const std::string &b = arguments[1].text;
        return "(" + (name == "min" ? less_by_parts(working, b, a) : less_by_parts(working, a, b)) +
               " ? " + b + " : " + a + ")";
    }
    if (rule == builtin_rule::selection && working.form == type::kind::floating) {
        name = target.require("dc_real_selection", real_selection) + "dc_real_" + name;
    }
    return name + "(" + list + ")";
}

} // namespace boost::compute::distributed::detail

#endif
