// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_OPERATORS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_OPERATORS_IPP

#include <boost/compute/distributed/detail/codegen/operators.hpp>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string equal_by_parts(const type &of, const std::string &a, const std::string &b)
{
    if (of.is_scalar() || of.definition.empty()) {
        // The names of vector types end in their length.
        return (std::isdigit(of.name.back()) != 0 ? "all(" : "(") + a + " == " + b + ")";
    }
    std::string all = "(1";
    if (of.form == type::kind::other) {
        for (const struct_field &field : fields_of(of)) {
            type built_in;
            built_in.name = field.type_name;
            const auto nested =
                std::find_if(of.parts.begin(), of.parts.end(),
                             [&](const type *part) { return part->name == field.type_name; });
            all += " && " + equal_by_parts(nested != of.parts.end() ? **nested : built_in,
                                           a + "." + field.name, b + "." + field.name);
        }
    }
    for (std::size_t i = 0; i < of.members.size(); ++i) {
        all +=
            " && " + equal_by_parts(*of.parts[i], a + "." + of.members[i], b + "." + of.members[i]);
    }
    return all + ")";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string less_by_parts(const type &of, const std::string &a, const std::string &b)
{
    if (of.form != type::kind::tuple) {
        return "(" + a + " < " + b + ")";
    }
    // A sort's comparisons cannot be predicted, so this has no branches.
    std::string chain;
    for (std::size_t i = 0; i < of.parts.size(); ++i) {
        const std::string left = a + "." + of.members[i];
        const std::string right = b + "." + of.members[i];
        chain += "(" + less_by_parts(*of.parts[i], left, right) + " | !";
        chain += less_by_parts(*of.parts[i], right, left) + " & ";
    }
    return chain + "0" + std::string(of.parts.size(), ')');
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string condition(const typed_text &value)
{
    return !value.truth.empty()             ? value.truth
           : value.is(type::kind::floating) ? "(" + value.text + " != 0)"
                                            : value.text;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void note_double(callable &target, const typed_text &value)
{
    if (value.is(type::kind::integer) && value.of->size > 2 && !value.constant) {
        target.widens_integers = true;
    }
}

/// The text of `value` as an operand beside one of type `other`. OpenCL C refuses a scalar that is
/// wider than the parts of the vector beside it, as most literals are.
inline std::string beside(const typed_text &value, const type &other)
{
    const bool fits =
        value.constant && value.of->is_scalar() && other.form == type::kind::vector &&
        (other.parts[0]->form == type::kind::floating || !value.is(type::kind::floating));
    return fits ? convert(value.text, *value.of, *other.parts[0]) : value.text;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void refuse_complex(const std::string &what)
{
    refuse("function", what + " is not defined for complex numbers, which have +, -, *, /, ==, != "
                              "and a lambda's abs");
}

/// The product and the quotient of two complex numbers. The quotient is scaled, by Smith's method,
/// so that it overflows only if its result does.
inline constexpr const char *complex_arithmetic = R"CL(
#define DC_COMPLEX(T)                                                         \
    static __attribute__((overloadable)) T##2 dc_complex(T##2 a, T##2 b, int divides) \
    {                                                                         \
        _Pragma("OPENCL FP_CONTRACT OFF")                                     \
        if (!divides)                                                         \
            return (T##2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);      \
        if (b.y == 0)                                                         \
            return a / b.x;                                                   \
        if (fabs(b.x) < fabs(b.y)) {                                          \
            a = (T##2)(a.y, -a.x);                                            \
            b = (T##2)(b.y, -b.x);                                            \
        }                                                                     \
        const T ratio = b.y / b.x;                                            \
        return (T##2)(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio); \
    }
DC_COMPLEX(float)
#ifdef cl_khr_fp64
DC_COMPLEX(double)
#endif
)CL";

/// `a op b`, of which one or both are complex.
inline std::string complex_operator(callable &target, const typed_text &a, const std::string &op,
                                    const typed_text &b)
{
    const bool both = a.is(type::kind::complex) && b.is(type::kind::complex);
    const type &wider =
        (both ? a.of->size >= b.of->size : a.is(type::kind::complex)) ? *a.of : *b.of;
    const std::string x = convert(a.text, *a.of, wider);
    const std::string y = convert(b.text, *b.of, wider);
    if (op == "==" || op == "!=") {
        return (op == "==" ? "all(" : "any(") + x + op + y + ")";
    }
    if (op == "+" || op == "-") {
        return "(" + x + op + y + ")";
    }
    if (op != "*" && op != "/") {
        refuse_complex("operator " + op);
    }
    if (b.of->is_scalar()) {
        return "(" + x + op + convert(b.text, *b.of, *wider.parts[0]) + ")";
    }
    if (a.of->is_scalar() && op == "*") {
        return "(" + convert(a.text, *a.of, *wider.parts[0]) + op + y + ")";
    }
    return target.require("dc_complex_arithmetic", complex_arithmetic) + "dc_complex(" + x + ", " +
           y + (op == "/" ? ", 1)" : ", 0)");
}

/// `a op b` for pairs, tuples and structs. They compare as in C++, and pairs and tuples also
/// compute part by part.
inline std::string record_operator(callable &target, const typed_text &a, const std::string &op,
                                   const typed_text &b)
{
    const type &of = *a.of;
    if (op == "==" || op == "!=") {
        return (op == "==" ? "(" : "(!") + equal_by_parts(of, a.text, b.text) + ")";
    }
    if (of.form != type::kind::tuple || b.of->members.size() != of.members.size()) {
        return "(" + a.text + op + b.text + ")";
    }
    if (op == "<" || op == ">" || op == "<=" || op == ">=") {
        const bool turned = op == ">" || op == "<=";
        return (op.size() == 1 ? "(" : "(!") +
               less_by_parts(of, (turned ? b : a).text, (turned ? a : b).text) + ")";
    }
    std::string list;
    for (std::size_t i = 0; i < of.parts.size(); ++i) {
        list += binary_operator(target, {a.text + "." + of.members[i], of.parts[i]}, op,
                                {b.text + "." + b.of->members[i], b.of->parts[i]}) +
                ", ";
    }
    return "((" + of.name + "){" + list + "})";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string binary_operator(callable &target, const typed_text &a, std::string_view op,
                            const typed_text &b)
{
    if (a.is(type::kind::complex) || b.is(type::kind::complex)) {
        return complex_operator(target, a, std::string(op), b);
    }
    if (!a.of->is_scalar() && !a.of->definition.empty()) {
        return record_operator(target, a, std::string(op), b);
    }
    if (op == "&&" || op == "||") {
        return concatenated({"(", a.truth.empty() ? condition(a) : a.text, op,
                             b.truth.empty() ? condition(b) : b.text, ")"});
    }
    if (a.of->is_double() || b.of->is_double()) {
        note_double(target, a);
        note_double(target, b);
    }
    if (a.is(type::kind::vector) || b.is(type::kind::vector)) {
        return concatenated({"(", beside(a, *b.of), op, beside(b, *a.of), ")"});
    }
    return concatenated({"(", a.text, op, b.text, ")"});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string truth_of(const std::string &mask, const typed_text &a, std::string_view op,
                     const typed_text &b)
{
    if ((a.is(type::kind::vector) || b.is(type::kind::vector)) && (op == "==" || op == "!=")) {
        return (op == "==" ? "all" : "any") + mask;
    }
    if (!(a.truth.empty() && b.truth.empty()) && (op == "&&" || op == "||")) {
        return concatenated({"(", condition(a), op, condition(b), ")"});
    }
    return {};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
typed_text unary_operator(const std::string &op, const typed_text &a, const type &result)
{
    if (op != "!") {
        return {"(" + op + a.text + ")", &result};
    }
    if (a.truth.empty()) {
        return {"(!" + condition(a) + ")", &result};
    }
    return {"(!" + a.text + ")", &result, false, "(!" + a.truth + ")"};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string choice(callable &target, const typed_text &test, const typed_text &a,
                   const typed_text &b, const type &result)
{
    const auto branch = [&](const typed_text &value) {
        if (result.is_double()) {
            note_double(target, value);
        }
        return result.is_scalar() ? value.text : convert(value.text, *value.of, result);
    };
    const bool by_part = !test.truth.empty() && result.form == type::kind::vector;
    const std::string first = branch(a);
    return "(" + (by_part ? test.text : condition(test)) + " ? " + first + " : " + branch(b) + ")";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
unsigned input_bit(const typed_text &place)
{
    const std::size_t at = place.text.find('$');
    return at != std::string::npos ? 1U << (place.text[at + 1] - '0') : 0;
}

} // namespace boost::compute::distributed::detail

#endif
