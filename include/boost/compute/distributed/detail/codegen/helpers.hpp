// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HELPERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HELPERS_HPP

#include <boost/compute/distributed/detail/codegen/declarations.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>
#include <boost/compute/distributed/detail/core/include_guard.hpp>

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
    const auto &[name, source] = helper.definitions[0];
    const std::string own = "dc_" + name + "_" + std::to_string(std::hash<std::string>()(source));
    return guarded_definitions(helper.types) + macro_pragmas("push", {name}) + "#undef " + name +
           "\n#define " + name + " " + own + "\n" + guarded(own, source_marker(name) + source);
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
