// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_CALLABLE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_CALLABLE_IPP

#include <boost/compute/distributed/detail/operand/callable.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/include_guard.hpp>

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool callable::has_effects() const
{
    return std::any_of(captures.begin(), captures.end(),
                       [](const capture &each) { return each.writable; });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string callable::on(const std::string &first, const std::string &second) const
{
    const auto text_for = [&](char sign, std::size_t n) {
        return sign == '$' ? "(" + (n == 0 ? first : second) + ")" : reference_to(sign, n);
    };
    return "(" + expand(expression, text_for) + ")";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string callable::add(capture item)
{
    captures.reserve(4);
    captures.push_back(std::move(item));
    return reference_to('@', captures.size() - 1);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string callable::add_definition(std::string name, std::string source)
{
    definitions.push_back({std::move(name), std::move(source)});
    return reference_to('#', definitions.size() - 1);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string callable::require(const char *name, const std::string &source)
{
    return "/* " + add_definition(name, guarded(name, source)) + " */";
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool callable::needs_doubles() const
{
    return widens_integers ||
           std::any_of(types.begin(), types.end(),
                       [](const type *each) { return each->has_doubles; }) ||
           std::any_of(captures.begin(), captures.end(), [](const capture &each) {
               return each.element->has_doubles && !each.narrows;
           });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::string reference_to(char sign, std::size_t n)
{
    char text[24] = {sign};
    return {text, std::to_chars(text + 1, std::end(text), n).ptr};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
callable from_expression(std::string expression)
{
    callable result;
    result.expression = std::move(expression);
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
callable swapped(callable function)
{
    using direction = callable::direction;
    function.expression = function.on("$1", "$0");
    if (function.order != direction::unknown) {
        function.order =
            function.order == direction::ascending ? direction::descending : direction::ascending;
    }
    return function;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
callable negated(callable test)
{
    test.expression = "(!" + test.expression + ")";
    return test;
}

} // namespace boost::compute::distributed::detail

#endif
