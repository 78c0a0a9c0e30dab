// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_FUNCTION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_FUNCTION_HPP

#include <boost/compute/distributed/detail/codegen/function_traits.hpp>
#include <boost/compute/distributed/detail/codegen/host_function.hpp>
#include <boost/compute/distributed/detail/codegen/lambda.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/operand/callable.hpp>
#include <boost/compute/distributed/detail/types/pointer_types.hpp>

#include <boost/compute/closure.hpp>
#include <boost/compute/function.hpp>
#include <boost/compute/functional.hpp>
#include <boost/compute/functional/bind.hpp>
#include <boost/compute/types/struct.hpp>

#include <limits>

#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

// Turns each kind of function that Boost.Compute takes into a callable.

namespace boost::compute::distributed::detail {

/// OpenCL C text that has the type `T`.
template<class T>
using term = bc_detail::meta_kernel_variable<T>;

template<class Function, class... Inputs>
std::string print(callable &target, const Function &function, const term<Inputs> &...inputs);

/// The type of each concurrent container in a closure's own text.
inline constexpr std::string_view unnamed_handle = "dc_unnamed_handle";

/// Completes the closure `target.definitions[own]`, whose captures begin at `first_capture`. Each
/// captured container has added the definition of its handle, and this puts that handle's name into
/// the closure's text. A container in which the closure only looks keys up counts as `const`.
void name_handles(callable &target, std::size_t own, std::size_t first_capture);

/// Says how a closure's capture reaches the kernel. Containers specialise it.
template<class T, class = void>
struct capturer
{
    static std::string add(callable &target, const T &value) { return target.add_value(value); }
};

/// Captures Boost.Compute's `vector` and `array`.
template<class T>
struct capturer<T, std::enable_if_t<std::is_same_v<decltype(std::declval<const T &>().get_buffer()),
                                                   const bc::buffer &>>>
{
    static std::string add(callable &target, const T &container)
    {
        const bc::buffer &buffer = container.get_buffer();
        cl_context context = buffer.get() != nullptr ? buffer.get_context().get() : nullptr;
        return target.add(
            {&type_of<typename T::value_type>(), {}, {{buffer, context, nullptr}}, true});
    }
};

template<class Function>
inline constexpr bool is_bound = false;
template<class Function, class Bound>
inline constexpr bool is_bound<bc_detail::bound_function<Function, Bound>> = true;

template<class Function>
inline constexpr bool is_negation = false;
template<class Predicate>
inline constexpr bool is_negation<bc::unary_negate<Predicate>> = true;
template<class Predicate>
inline constexpr bool is_negation<bc::binary_negate<Predicate>> = true;

/// The signature that a function declares, as a pointer type; `void *` if it declares none.
template<class Signature>
Signature *signature_of(const bc::function<Signature> *);
template<class Signature, class Captures>
Signature *signature_of(const bc::closure<Signature, Captures> *);
void *signature_of(const void *);

template<class Function>
using signature_t = decltype(signature_of(std::declval<const std::decay_t<Function> *>()));

/// Whether a type is certainly a function for a device. Others may be one too.
template<class Function>
inline constexpr bool is_device_function =
    is_lambda<Function> || is_bound<Function> || is_negation<Function> ||
    is_marked_commutative<Function> || !std::is_same_v<signature_t<Function>, void *>;

template<class Result, class... Parameters>
void add_signature(callable &target, Result (*)(Parameters...))
{
    if constexpr (!std::is_void_v<Result>) {
        target.add_type<Result>();
    }
    (target.add_type<Parameters>(), ...);
}

/// Converts an input for a function such as `plus<long>`, whose text has no types.
template<class Parameter, class Input>
auto widen(const term<Input> &input)
{
    static_assert(std::is_same_v<Parameter, Input> ||
                      !(is_neighbourhood<Parameter> || is_neighbourhood<Input>),
                  "a stencil's function takes a neighbourhood of the input's element type "
                  "and dimensions");
    if constexpr (std::is_arithmetic_v<Parameter> && std::is_arithmetic_v<Input>) {
        using common = std::common_type_t<Parameter, Input>;
        return term<common>(convert(input.name(), type_of<Input>(), type_of<common>()));
    } else if constexpr (is_complex<Parameter> ||
                         (std::is_class_v<Parameter> && std::is_class_v<Input>)) {
        return term<Parameter>(convert(input.name(), type_of<Input>(), type_of<Parameter>()));
    } else {
        return input;
    }
}

template<class Tuple, class Visitor, std::size_t... I>
std::string join(const Tuple &items, const Visitor &text_of, std::index_sequence<I...>)
{
    std::string list;
    ((list += (I == 0 ? "" : ", ") + text_of(boost::get<I>(items))), ...);
    return list;
}

/// The comma-separated `text_of` each item of a `boost::tuple`.
template<class Tuple, class Visitor>
std::string join(const Tuple &items, const Visitor &text_of)
{
    return join(items, text_of, std::make_index_sequence<boost::tuples::length<Tuple>::value>());
}

std::string add_source(callable &target, const std::string &name, const std::string &source,
                       const std::map<std::string, std::string> &macros);

template<class Invoked>
std::string print_call(callable &target, const Invoked &invoked)
{
    return add_source(target, invoked.name(), invoked.source(), invoked.definitions()) + "(" +
           join(invoked.args(), [](const auto &input) { return input.name(); });
}

template<class Result, class Inputs>
std::string print_invoked(callable &target,
                          const bc_detail::invoked_function<Result, Inputs> &invoked)
{
    if (invoked.source().empty() && is_complex<Result>) {
        refuse_complex(invoked.name());
    }
    return print_call(target, invoked) + ")";
}

template<class Result, class Inputs, class Captures>
std::string print_invoked(callable &target,
                          const bc_detail::invoked_closure<Result, Inputs, Captures> &invoked)
{
    const std::size_t own = target.definitions.size();
    const std::size_t first_capture = target.captures.size();
    std::string call = print_call(target, invoked);
    call += boost::tuples::length<Inputs>::value != 0 ? ", " : "";
    call += join(invoked.capture(), [&](auto &item) {
        return capturer<std::decay_t<decltype(item)>>::add(target, item);
    });
    name_handles(target, own, first_capture);
    return call + ")";
}

template<class A, class B, class Result>
std::string print_invoked(callable &target,
                          const bc_detail::invoked_binary_operator<A, B, Result> &invoked)
{
    return binary_operator(
        target,
        {concatenated({"(", invoked.arg1().name(), ")"}), &type_of<typename A::result_type>()},
        invoked.op(),
        {concatenated({"(", invoked.arg2().name(), ")"}), &type_of<typename B::result_type>()});
}

template<std::size_t I, class Input, class T>
std::string print_invoked(callable &, const bc_detail::invoked_get<I, Input, T> &invoked)
{
    return "(" + invoked.m_arg.name() + ")" + part_suffix(type_of<T>(), I);
}

/// `field`, `as`, `convert`, `identity` and the complex functions hold nothing but text.
template<class Invoked>
std::string print_invoked(callable &, const Invoked &invoked)
{
    return "(" + bc_detail::meta_kernel::expr_to_string(invoked) + ")";
}

template<class Function, class Result, class... Parameters, class... Inputs>
std::string print_declared(callable &target, const Function &function,
                           Result (*signature)(Parameters...), const term<Inputs> &...inputs)
{
    static_assert(sizeof...(Parameters) == sizeof...(Inputs),
                  "the function takes another number of inputs than this algorithm gives it");
    add_signature(target, signature);
    return print_invoked(target, function(widen<std::decay_t<Parameters>>(inputs)...));
}

template<class Bound, class Inputs>
auto bound_input(callable &target, const Bound &bound, const Inputs &inputs)
{
    if constexpr (bc::is_placeholder<Bound>::value) {
        return std::get<Bound::value>(inputs);
    } else {
        return term<Bound>(target.add_constant(bound));
    }
}

template<class Function, class Inputs, std::size_t... I>
std::string print_bound(callable &target, const Function &bound, const Inputs &inputs,
                        std::index_sequence<I...>)
{
    return print(target, bound.m_function,
                 bound_input(target, boost::get<I>(bound.m_args), inputs)...);
}

template<class Lambda, class... Inputs>
typed_text print_lambda(callable &target, const Lambda &lambda, const term<Inputs> &...inputs)
{
    return lambda_printer<Inputs...>{target, {concatenated({"(", inputs.name(), ")"})...}}.print(
        lambda);
}

template<class Predicate, class... Inputs>
std::string print_test(callable &target, const Predicate &predicate, const term<Inputs> &...inputs);

/// Adds what `function` needs to `target`, and returns the text of its call on `inputs`.
template<class Function, class... Inputs>
std::string print(callable &target, const Function &function, const term<Inputs> &...inputs)
{
    if constexpr (is_marked_commutative<Function>) {
        return print(target, function.function, inputs...);
    } else if constexpr (is_lambda<Function>) {
        typed_text whole = print_lambda(target, function, inputs...);
        target.truth = std::move(whole.truth);
        return std::move(whole.text);
    } else if constexpr (is_bound<Function>) {
        constexpr std::size_t count = boost::tuples::length<decltype(function.m_args)>::value;
        return print_bound(target, function, std::tie(inputs...),
                           std::make_index_sequence<count>());
    } else if constexpr (is_negation<Function>) {
        return "(!" + print_test(target, function(inputs...).pred(), inputs...) + ")";
    } else if constexpr (!std::is_same_v<signature_t<Function>, void *>) {
        return print_declared(target, function, signature_t<Function>(), inputs...);
    } else if constexpr (is_host_function<Function>) {
        static_assert(
            !is_host_function<Function>,
            "a device cannot run a C++ function: use a boost::compute::lambda expression, "
            "BOOST_COMPUTE_FUNCTION or BOOST_COMPUTE_CLOSURE");
        return "";
    } else {
        return print_invoked(target, function(inputs...));
    }
}

/// The text of a predicate's call, as 0 or 1. Vector types are equal if all their parts are.
template<class Predicate, class... Inputs>
std::string print_test(callable &target, const Predicate &predicate, const term<Inputs> &...inputs)
{
    if constexpr (is_marked_commutative<Predicate>) {
        return print_test(target, predicate.function, inputs...);
    } else if constexpr (is_lambda<Predicate>) {
        return "(" + condition(print_lambda(target, predicate, inputs...)) + " ? 1 : 0)";
    } else if constexpr (is_equality<Predicate>) {
        return equal_by_parts(type_of<declared_result_t<Predicate, void>>(), inputs.name()...);
    } else {
        return "((" + print(target, predicate, inputs...) + ") != 0 ? 1 : 0)";
    }
}

template<class T>
term<T> input_term(std::size_t i)
{
    return reference_to('$', i);
}

template<class... Inputs, class Printer, std::size_t... I>
callable erase_with(const Printer &printer, std::index_sequence<I...>)
{
    callable result;
    result.expression = printer(result, input_term<Inputs>(I)...);
    return result;
}

/// Erases a function that will be called on values of the types `Inputs`. Captures and constants
/// are read now.
template<class... Inputs, class Function>
callable erase_changing(const Function &function)
{
    const auto printed = [&] {
        callable result = erase_with<Inputs...>(
            [&](callable &target, const auto &...inputs) {
                return print(target, function, inputs...);
            },
            std::index_sequence_for<Inputs...>());
        result.commutative = is_commutative<Function>;
        result.adds = is_addition<Function>;
        return result;
    };
    if constexpr (is_modular<Function>) {
        // Its type tells all about it. This is never destroyed, as the types that it names are not.
        static const callable *const known = new callable(printed());
        return *known;
    } else {
        return printed();
    }
}

/// Throws if the function has a second result, for which the algorithm has no place.
void check_one_result(const callable &function);

/// As `erase_changing`, for a function that gets copies of its inputs.
template<class... Inputs, class Function>
callable erase(const Function &function)
{
    callable result = erase_changing<Inputs...>(function);
    check_one_result(result);
    return result;
}

/// Erases a predicate; the result is 0 or 1.
template<class... Inputs, class Predicate>
callable erase_test(const Predicate &predicate)
{
    callable result = erase_with<Inputs...>(
        [&](callable &target, const auto &...inputs) {
            return print_test(target, predicate, inputs...);
        },
        std::index_sequence_for<Inputs...>());
    check_one_result(result);
    return result;
}

/// The test whether a `T` equals `value`. Scalars compare as in C++, in their common type.
template<class T, class Value>
callable equals(const Value &value)
{
    callable test;
    if constexpr (std::is_arithmetic_v<T> && sizeof(T) <= 4 && std::is_same_v<Value, double>) {
        // Only one value of type `T` can equal it, so the device needs no doubles.
        const bool in_range =
            std::is_same_v<T, float> ||
            (value >= std::numeric_limits<T>::lowest() && value <= std::numeric_limits<T>::max());
        const T nearest = in_range ? static_cast<T>(value) : T();
        test.expression = "($0 == " + test.add_value(nearest);
        test.expression += " && " + test.add_value(nearest == value) + ")";
    } else if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<Value>) {
        test.expression = "($0 == " + test.add_value(value) + ")";
    } else {
        test.expression = equal_by_parts(type_of<T>(), "$0", test.add_value(T(value)));
    }
    return test;
}

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/function.ipp>
#endif

#endif
