// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_REACH_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_REACH_IPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.hpp>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <sstream>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_reach(const call &work, index reach, index radius)
{
    if (reach > radius) {
        refuse<std::out_of_range>(work.name(), "the function reads a neighbour at a distance of " +
                                                   std::to_string(reach) +
                                                   ", beyond the radius of " +
                                                   std::to_string(radius));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_computed_subscripts(call &work, const callable &body, const operand &centres,
                               index radius)
{
    for (const std::string &subscript : body.subscripts) {
        callable distance = body;
        distance.expression = "abs((long)" + subscript + ")";
        const operand distances = applied(type_of<index>(), std::move(distance), {centres});
        check_reach(work, *fold<index>(work, distances, erase<index, index>(bc::max<index>())),
                    radius);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index largest_literal_subscript(const callable &body)
{
    if (body.definitions.empty()) {
        return 0;
    }
    const std::string &source = body.definitions[0].source;
    std::string name;
    std::istringstream parameter(
        source.substr(std::min(source.find("dc_pointer_to_"), source.size())));
    parameter >> name >> name;
    name = name.substr(0, name.find_first_of(",)"));

    index largest = 0;
    for (std::size_t at = 1;
         !name.empty() && (at = source.find(name + "[", at)) != std::string::npos; ++at) {
        if (std::isalnum(source[at - 1]) != 0 || source[at - 1] == '_') {
            continue;
        }
        // A grid's neighbourhood takes several subscripts in a row.
        for (std::size_t open = at + name.size(); source[open] == '[';) {
            char *end = nullptr;
            const long long offset = std::strtoll(&source[open + 1], &end, 10);
            largest = std::max<index>(largest, *end == ']' ? std::abs(offset) : 0);
            open = std::min(source.find(']', open), source.size() - 1) + 1;
        }
    }
    return largest;
}

} // namespace boost::compute::distributed::detail

#endif
