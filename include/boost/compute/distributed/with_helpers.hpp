// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_WITH_HELPERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_WITH_HELPERS_HPP

#include <boost/compute/distributed/detail/codegen/helpers.hpp>

#include <string>
#include <utility>

namespace boost::compute::distributed {

/// A copy of a `BOOST_COMPUTE_FUNCTION` or a `BOOST_COMPUTE_CLOSURE` whose body can call `helpers`
/// by their names. A helper is a `compute::function`. It can call those before it, and may have
/// helpers of its own.
template<class Function, class... Signatures>
Function with_helpers(const Function &function, const compute::function<Signatures> &...helpers)
{
    std::string source;
    std::string restore;
    for (const auto &[name, text] :
         {std::pair(helpers.name(), detail::helper_source(helpers))...}) {
        source += text;
        restore.insert(0, text.empty() ? "" : detail::macro_pragmas("pop", {name}));
    }
    return detail::with_source(function, source + detail::source_marker(function.name()) +
                                             function.source() + "\n" + restore);
}

} // namespace boost::compute::distributed

#endif
