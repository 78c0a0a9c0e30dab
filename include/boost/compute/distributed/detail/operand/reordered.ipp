// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_REORDERED_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_REORDERED_IPP

#include <boost/compute/distributed/detail/operand/reordered.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <memory>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
operand progression(index first, index step)
{
    callable function;
    function.expression = function.add_value(first);
    // A compiler vectorises only the steps that it knows.
    function.expression += step == index(-1) ? " - $0" : " + $0 * " + function.add_value(step);
    return applied(type_of<index>(), std::move(function), {positions()});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand strided(operand data, index first, std::int64_t step, index count)
{
    if (step == 1 || count <= 1) {
        return data.slice(first, count);
    }
    if (data.form == operand::kind::position) {
        return progression(data.offset + first, index(step)).slice(0, count);
    }
    if (data.is_stored()) {
        operand node{operand::kind::strided, data.element, data.size, 0, {}, {}, {}};
        node.source = std::make_shared<const operand>(std::move(data));
        data = std::move(node);
    }
    if (data.form == operand::kind::strided) {
        data.offset += first * data.step;
        data.step *= index(step);
    }
    for (operand &each : data.inputs) {
        each = strided(std::move(each), first, step, count);
    }
    data.size = count;
    return data.form == operand::kind::strided && data.step == 1
               ? data.source->slice(data.offset, count)
               : data;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand reversed(const operand &data)
{
    return strided(data, data.size - std::min<index>(data.size, 1), -1, data.size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand permuted(operand source, operand indices)
{
    operand node = zipped(*source.element, {std::move(indices)});
    node.form = operand::kind::permuted;
    node.source = std::make_shared<const operand>(std::move(source));
    return node;
}

} // namespace boost::compute::distributed::detail

#endif
