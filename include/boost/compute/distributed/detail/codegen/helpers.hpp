// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HELPERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HELPERS_HPP

#include <boost/compute/distributed/detail/codegen/declarations.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>

#include <functional>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

/// The source of a function that others call, under a name of its own. Helpers that share a name
/// then do not clash, and one that several functions of a kernel call is defined once.
inline std::string helper_source(const callable &helper)
{
    if (helper.definitions.empty()) {
        return {};
    }
    declarations all;
    for (const type *each : helper.types) {
        all.add(*each);
    }
    std::string text;
    for (const type *each : all.types()) {
        const std::string guard = "DC_HAS_" + each->name;
        text += "#ifndef " + guard + "\n#define " + guard + "\n" + each->definition + "#endif\n";
    }
    const auto &[name, source] = helper.definitions[0];
    const std::string own = "dc_" + name + "_" + std::to_string(std::hash<std::string>()(source));
    return text + macro_pragmas("push", {name}) + "#undef " + name + "\n#define " + name + " " +
           own + "\n#ifndef DC_HAS_" + own + "\n#define DC_HAS_" + own + source_marker(name) +
           source + "\n#endif\n";
}

template<class Result, class... Parameters>
std::string helper_source(const bc::function<Result(Parameters...)> &helper)
{
    return helper_source(erase<std::decay_t<Parameters>...>(helper));
}

template<class Signature>
bc::function<Signature> with_source(bc::function<Signature> function, const std::string &source)
{
    function.set_source(source);
    return function;
}

template<class Result, class... Parameters, class Captures>
auto with_source(const bc::closure<Result(Parameters...), Captures> &closure,
                 const std::string &source)
{
    const auto invoked = closure(term<std::decay_t<Parameters>>("")...);
    bc::closure<Result(Parameters...), Captures> result(invoked.name(), invoked.capture(), source);
    for (const auto &[macro, value] : invoked.definitions()) {
        result.define(macro, value);
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
