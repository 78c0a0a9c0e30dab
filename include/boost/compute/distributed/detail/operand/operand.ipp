// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_OPERAND_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_OPERAND_IPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool operand::is_writable() const
{
    if (stands_in || form == kind::position || (function && !function->is_lvalue)) {
        return false;
    }
    return source ? source->is_writable()
                  : std::all_of(inputs.begin(), inputs.end(),
                                [](const operand &each) { return each.is_writable(); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool operand::has_effects() const
{
    return (function && function->has_effects()) ||
           std::any_of(inputs.begin(), inputs.end(),
                       [](const operand &each) { return each.has_effects(); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool operand::needs_doubles() const
{
    return (data && element->has_doubles) || (function && function->needs_doubles()) ||
           std::any_of(inputs.begin(), inputs.end(),
                       [](const operand &each) { return each.needs_doubles(); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
index operand::widest() const
{
    index size_in_bytes = data ? element->size : 1;
    for (const operand &each : inputs) {
        size_in_bytes = std::max(size_in_bytes, each.widest());
    }
    return size_in_bytes;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand operand::slice(index begin, index count) const &
{
    operand result = *this;
    result.narrow(begin, count);
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand operand::slice(index begin, index count) &&
{
    narrow(begin, count);
    return std::move(*this);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void operand::narrow(index begin, index count)
{
    offset += begin * step;
    size = count;
    for (operand &each : inputs) {
        each.narrow(begin, count);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand positions()
{
    return {operand::kind::position, &type_of<index>(), unbounded, 0, nullptr, nullptr, {}};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<operand> two_inputs(operand first, operand second)
{
    std::vector<operand> list;
    list.reserve(2);
    list.push_back(std::move(first));
    list.push_back(std::move(second));
    return list;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand zipped(const type &tuple, std::vector<operand> inputs)
{
    index size = unbounded;
    for (const operand &each : inputs) {
        size = std::min(size, each.size);
    }
    return {operand::kind::zipped, &tuple, size, 0, nullptr, nullptr, std::move(inputs)};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand applied(const type &result, callable function, std::vector<operand> inputs)
{
    operand node = zipped(result, std::move(inputs));
    node.form = operand::kind::applied;
    node.function = std::make_shared<const callable>(std::move(function));
    return node;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand discarded(const type &element)
{
    return zipped(element, {});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand converted(const type &to, operand input)
{
    if (input.element->name == to.name) {
        return input;
    }
    callable conversion = from_expression(convert("$0", *input.element, to));
    return applied(to, std::move(conversion), {std::move(input)});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand constant(const type &element, bytes value)
{
    callable function;
    function.expression = function.add({&element, std::move(value), {}, false});
    return applied(element, std::move(function), {});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand as_bytes(const operand &elements)
{
    const index width = elements.element->size;
    const auto memory = std::make_shared<storage>();
    memory->owners = elements.data->owners;
    if (elements.is_on_host()) {
        memory->host = elements.data->host + elements.offset * width;
    } else {
        segment &part = memory->segments.emplace_back(elements.data->find(elements.offset));
        part.skip = part.in_buffer(elements.offset) * width;
        part.begin = 0;
        part.size = elements.size * width;
    }
    return stored(type_of<cl_uchar>(), memory, elements.size * width);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand on_host(const type &element, const void *first, index size,
                std::shared_ptr<const void> owner)
{
    const auto memory = std::make_shared<storage>();
    // Only outputs are written, and the front end lets no constant range become one.
    memory->host = static_cast<char *>(const_cast<void *>(first));
    if (owner) {
        memory->owners.push_back(std::move(owner));
    }
    return stored(element, memory, size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand host_copy(call &work, const type &element, bytes elements)
{
    const auto block = work.memory().hold(std::make_shared<bytes>(std::move(elements)));
    return on_host(element, block->data(), block->size() / element.size, block);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand host_temporary(call &work, const type &element, index size)
{
    return host_copy(work, element, bytes(size * element.size, '\0'));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand on_queue(call &work, std::size_t target, const type &element, index size)
{
    return in_scratch(work, target, element, size,
                      work.memory().scratch(target, size * element.size));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand in_scratch(call &work, std::size_t target, const type &element, index size,
                   const std::shared_ptr<const bc::buffer> &loan)
{
    const auto memory = std::make_shared<storage>();
    memory->segments.push_back(
        {{0, size, target}, placed_on(work, target, *loan, size * element.size)});
    memory->owners.push_back(loan);
    return stored(element, memory, size);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand allocated(call &work, const type &element, const layout &shares, lifetime how_long)
{
    std::shared_ptr<const storage> memory = allocate(work, shares, element.size, how_long);
    const index size = memory->size();
    return stored(element, std::move(memory), size);
}

} // namespace boost::compute::distributed::detail

#endif
