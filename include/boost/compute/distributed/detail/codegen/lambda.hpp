// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_LAMBDA_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_LAMBDA_HPP

#include <boost/compute/distributed/detail/codegen/builtins.hpp>
#include <boost/compute/distributed/detail/codegen/division.hpp>
#include <boost/compute/distributed/detail/operand/scalar_state.hpp>
#include <boost/compute/distributed/detail/types/pointer_types.hpp>

#include <boost/compute/lambda.hpp>

#include <array>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

// Prints Boost.Compute's lambda expressions. Its own printer would write constants into the source,
// with six digits and a new build for each value; here they become arguments.

namespace boost::compute::distributed::detail {

namespace proto = ::boost::proto;

template<class T>
inline constexpr bool is_lambda = false;
template<class Tree>
inline constexpr bool is_lambda<bc::lambda::expression<Tree>> = true;

template<class T>
inline constexpr int lambda_placeholder = -1;
template<int I>
inline constexpr int lambda_placeholder<bc::lambda::placeholder<I>> = I;

template<class T>
inline constexpr int lambda_getter = -1;
template<std::size_t I>
inline constexpr int lambda_getter<bc::lambda::detail::get_func<I>> = int(I);

template<class Tag>
inline constexpr const char *lambda_symbol = nullptr;
template<class Tag>
inline constexpr bool lambda_tests = false;

#define BOOST_COMPUTE_DISTRIBUTED_OPERATOR(name, symbol, tests)                                    \
    template<>                                                                                     \
    inline constexpr const char *lambda_symbol<proto::tag::name> = #symbol;                        \
    template<>                                                                                     \
    inline constexpr bool lambda_tests<proto::tag::name> = tests;
// clang-format off
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(unary_plus, +, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(negate, -, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(complement, ~, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(plus, +, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(minus, -, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(multiplies, *, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(divides, /, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(modulus, %, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(shift_left, <<, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(shift_right, >>, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(bitwise_and, &, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(bitwise_or, |, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(bitwise_xor, ^, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(assign, =, false)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(logical_not, !, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(logical_and, &&, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(logical_or, ||, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(less, <, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(greater, >, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(less_equal, <=, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(greater_equal, >=, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(equal_to, ==, true)
BOOST_COMPUTE_DISTRIBUTED_OPERATOR(not_equal_to, !=, true)
// clang-format on
#undef BOOST_COMPUTE_DISTRIBUTED_OPERATOR

/// The text that selects part `i` of a pair, a tuple or a vector type.
inline std::string part_suffix(const type &of, std::size_t i)
{
    return of.form == type::kind::tuple ? "." + of.members[i]
                                        : std::string(".s") + "0123456789abcdef"[i];
}

template<class Tree, long I>
using child_t = std::decay_t<typename proto::result_of::child_c<Tree, I>::type>;

template<class Tree>
using terminal_t = std::decay_t<typename proto::result_of::value<Tree>::type>;

template<class T>
auto number_type()
{
    if constexpr (std::is_enum_v<T>) {
        return tag<std::underlying_type_t<T>>();
    } else {
        return tag<T>();
    }
}

/// The type of a lambda's result for the inputs in the `boost::tuple` `Inputs`.
template<class Tree, class Inputs>
struct lambda_result
{
    template<long I>
    using child = typename lambda_result<child_t<Tree, I>, Inputs>::type;

    template<long I>
    using number = typename decltype(number_type<child<I>>())::type;

    template<builtin_rule Rule, long Count = proto::arity_of<Tree>::value - 1>
    static auto working_tag()
    {
        return working_type<Rule, number<std::min(1L, Count)>, number<std::min(2L, Count)>,
                            number<Count>, Count>();
    }

    /// The type in which a built-in function works.
    template<builtin_rule Rule>
    using working = typename decltype(working_tag<Rule>())::type;

    template<class A, class B>
    static auto arithmetic()
    {
        if constexpr (std::is_arithmetic_v<A> && std::is_arithmetic_v<B>) {
            return tag<decltype(A() + B())>();
        } else if constexpr (is_complex<A> && is_complex<B>) {
            return tag<std::conditional_t<sizeof(A) < sizeof(B), B, A>>();
        } else {
            return tag<std::conditional_t<std::is_arithmetic_v<A>, B, A>>();
        }
    }

    template<std::size_t... I>
    static auto of_function(std::index_sequence<I...>)
    {
        using function = terminal_t<child_t<Tree, 0>>;
        if constexpr (lambda_getter<function> >= 0) {
            return tag<typename boost::compute::detail::get_result_type<lambda_getter<function>,
                                                                        child<1>>::type>();
        } else if constexpr (std::is_same_v<function, bc::lambda::detail::make_pair_func>) {
            return tag<std::pair<child<I + 1>...>>();
        } else if constexpr (std::is_same_v<function, bc::lambda::detail::make_tuple_func>) {
            return tag<boost::tuple<child<I + 1>...>>();
        } else if constexpr (rule_of<function> != builtin_rule::unchanged) {
            return builtin_result<rule_of<function>, working<rule_of<function>>>();
        } else {
            // Boost.Compute knows its functions, but not every operator that may be below them.
            using flat = proto::expr<
                proto::tag::function,
                std::conditional_t<sizeof...(I) == 1, proto::list2<leaf<function>, arm<1>>,
                                   proto::list4<leaf<function>, arm<1>, arm<2>, arm<3>>>>;
            return tag<
                std::decay_t<typename function::template lambda_result<flat, Inputs>::type>>();
        }
    }

    template<class T>
    using leaf = typename proto::terminal<T>::type;
    template<long I>
    using arm = leaf<child<std::min<long>(I, proto::arity_of<Tree>::value - 1)>>;

    static auto deduce()
    {
        using op = typename proto::tag_of<Tree>::type;
        constexpr long arity = proto::arity_of<Tree>::value;
        if constexpr (arity == 0) {
            if constexpr (lambda_placeholder<terminal_t<Tree>> >= 0) {
                return tag<typename boost::tuples::element<lambda_placeholder<terminal_t<Tree>>,
                                                           Inputs>::type>();
            } else {
                return tag<typename terminal_value<terminal_t<Tree>>::type>();
            }
        } else if constexpr (std::is_same_v<op, proto::tag::function>) {
            return of_function(std::make_index_sequence<arity - 1>());
        } else if constexpr (lambda_tests<op>) {
            return tag<bool>();
        } else if constexpr (std::is_same_v<op, proto::tag::subscript>) {
            return tag<typename subscripted<child<0>>::type>();
        } else if constexpr (std::is_same_v<op, proto::tag::assign>) {
            return tag<child<0>>();
        } else if constexpr (arity == 1 || std::is_same_v<op, proto::tag::shift_left> ||
                             std::is_same_v<op, proto::tag::shift_right>) {
            return arithmetic<number<0>, number<0>>();
        } else {
            return arithmetic<number<arity - 2>, number<arity - 1>>();
        }
    }

    using type = typename decltype(deduce())::type;
};

/// 1 if a function is the lambda `_1 op _2`, -1 if it is `_2 op _1`, and else 0.
template<class Function, class Op>
constexpr int operand_order()
{
    if constexpr (is_lambda<Function>) {
        if constexpr (std::is_same_v<typename proto::tag_of<Function>::type, Op>) {
            using left = child_t<Function, 0>;
            using right = child_t<Function, 1>;
            if constexpr (proto::arity_of<left>::value == 0 && proto::arity_of<right>::value == 0) {
                constexpr int a = lambda_placeholder<terminal_t<left>>;
                constexpr int b = lambda_placeholder<terminal_t<right>>;
                return a >= 0 && b >= 0 && a + b == 1 ? b - a : 0;
            }
        }
    }
    return 0;
}

/// A Proto context in which one of Boost.Compute's function wrappers prints itself without its
/// arguments, and so tells its name.
struct name_reader
{

    struct text_stream
    {
        std::string text;

        text_stream &operator<<(std::string_view more)
        {
            text += more;
            return *this;
        }
    };

    template<class Tree>
    struct eval
    {
        using result_type = void;
        void operator()(const Tree &, name_reader &) const {}
    };

    std::string name() const { return stream.text.substr(0, stream.text.find('(')); }

    text_stream stream;
};

template<class... Inputs>
struct lambda_printer
{
    template<class Tree>
    using result = lambda_result<Tree, boost::tuple<Inputs...>>;

    callable &target;
    std::array<std::string, sizeof...(Inputs)> inputs;

    template<class Tree>
    typed_text print(const Tree &tree)
    {
        constexpr long arity = proto::arity_of<Tree>::value;
        if constexpr (arity == 0) {
            constexpr int input = lambda_placeholder<terminal_t<Tree>>;
            static_assert(input < int(sizeof...(Inputs)),
                          "the lambda names more inputs than this algorithm gives it");
            const type &of = type_of<typename result<Tree>::type>();
            if constexpr (input >= 0) {
                return {inputs[input], &of};
            } else if constexpr (!std::is_same_v<typename result<Tree>::type, terminal_t<Tree>>) {
                return {proto::value(tree).get().add_to(target), &of};
            } else {
                return {target.add_constant(proto::value(tree)), &of, true};
            }
        } else if constexpr (std::is_same_v<typename proto::tag_of<Tree>::type,
                                            proto::tag::function>) {
            return print_function(tree, std::make_index_sequence<arity - 1>());
        } else {
            return print_operator(tree, std::make_index_sequence<arity>());
        }
    }

    /// Whether a binary operator divides an integer by a constant one.
    template<class Tree, class Op = typename proto::tag_of<Tree>::type>
    static constexpr bool divides_by_integer()
    {
        constexpr bool divides =
            std::is_same_v<Op, proto::tag::divides> || std::is_same_v<Op, proto::tag::modulus>;
        if constexpr (divides && proto::arity_of<child_t<Tree, 1>>::value == 0) {
            return std::is_integral_v<terminal_t<child_t<Tree, 1>>> &&
                   std::is_integral_v<typename result<Tree>::type>;
        }
        return false;
    }

    template<class Tree, std::size_t... I>
    typed_text print_operator(const Tree &tree, std::index_sequence<I...>)
    {
        using op = typename proto::tag_of<Tree>::type;
        const type &of = type_of<typename result<Tree>::type>();
        const typed_text x[] = {print(proto::child_c<I>(tree))...};
        if constexpr (std::is_same_v<op, proto::tag::subscript>) {
            const bool in_grid = of.form == type::kind::pointer ||
                                 std::is_same_v<typename proto::tag_of<child_t<Tree, 0>>::type, op>;
            const std::string at = x[0].is(type::kind::pointer)
                                       ? note_subscript(proto::child_c<1>(tree), x[1], in_grid)
                                       : x[1].text;
            return {concatenated({x[0].text, "[", at, "]"}), &of};
        } else if constexpr (std::is_same_v<op, proto::tag::if_else_>) {
            return {choice(target, x[0], x[1], x[2], of), &of};
        } else if constexpr (std::is_same_v<op, proto::tag::assign>) {
            target.changes |= input_bit(x[0]);
            const bool by_cast = !x[0].is(type::kind::vector) && !x[0].is(type::kind::other);
            return {"(" + x[0].text + "=" +
                        (by_cast ? convert(x[1].text, *x[1].of, of) : x[1].text) + ")",
                    &of};
        } else {
            static_assert(lambda_symbol<op> != nullptr, "lambdas do not support this operator");
            if constexpr (sizeof...(I) == 1) {
                return unary_operator(lambda_symbol<op>, x[0], of);
            } else if constexpr (divides_by_integer<Tree>()) {
                using common = typename result<Tree>::type;
                return {divided(target, x[0].text, x[1].text,
                                static_cast<common>(proto::value(proto::child_c<1>(tree))),
                                std::is_same_v<op, proto::tag::modulus>),
                        &of};
            } else {
                typed_text made{binary_operator(target, x[0], lambda_symbol<op>, x[1]), &of};
                if constexpr (lambda_tests<op>) {
                    made.truth = truth_of(made.text, x[0], lambda_symbol<op>, x[1]);
                }
                return made;
            }
        }
    }

    /// Notes how far a subscript of a neighbourhood reaches, and returns its text. In a grid, a
    /// constant becomes text, so that the compiler sees which loads neighbouring cells share. The
    /// radius bounds it, and so the number of programs.
    template<class Tree>
    std::string note_subscript(const Tree &tree, const typed_text &subscript, bool in_grid)
    {
        if constexpr (proto::arity_of<Tree>::value == 0) {
            if constexpr (std::is_scalar_v<terminal_t<Tree>>) {
                const auto offset = static_cast<index>(proto::value(tree));
                target.reach = std::max(target.reach, std::min(offset, index(0) - offset));
                if (!in_grid) {
                    return subscript.text;
                }
                target.captures.pop_back();
                return std::to_string(static_cast<std::int64_t>(offset));
            }
        }
        target.subscripts.push_back(subscript.text);
        return subscript.text;
    }

    template<class Tree, std::size_t... I>
    typed_text print_function(const Tree &tree, std::index_sequence<I...>)
    {
        using function = terminal_t<child_t<Tree, 0>>;
        using made = typename result<Tree>::type;
        const type &of = type_of<made>();
        const std::vector<typed_text> x = {print(proto::child_c<I + 1>(tree))...};
        if constexpr (lambda_getter<function> >= 0) {
            return {x[0].text + part_suffix(*x[0].of, lambda_getter<function>), &of};
        } else if constexpr (std::is_same_v<function, bc::lambda::detail::make_pair_func> ||
                             std::is_same_v<function, bc::lambda::detail::make_tuple_func>) {
            const auto part = [](const typed_text &each) {
                return (each.truth.empty() ? each.text : each.truth) + ", ";
            };
            return {"((" + target.add_type<made>() + "){" + (part(x[I]) + ...) + "})", &of};
        } else {
            constexpr builtin_rule rule = rule_of<function>;
            name_reader reader;
            function::apply(reader, proto::child_c<I + 1>(tree)...);
            const type &working = type_of<typename result<Tree>::template working<rule>>();
            return {builtin_call(target, rule, reader.name(), x, working), &of};
        }
    }
};

} // namespace boost::compute::distributed::detail

#endif
