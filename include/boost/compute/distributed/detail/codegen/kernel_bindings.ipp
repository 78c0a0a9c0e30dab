// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_BINDINGS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_KERNEL_BINDINGS_IPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
kernel_bindings &kernel_bindings::function(const char *name, const callable &body,
                                           const type &result, const type_list &parameters)
{
    return add({binding::kind::function, name, nullptr, &body, &result, parameters});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
arguments kernel_bindings::bind(const call &work, std::size_t target, index begin,
                                const locator &locate) const
{
    arguments list;
    if (!work.at(target).is_local()) {
        // Nothing is launched here, but all ranks must stage the same data.
        for (const binding &each : m_bindings) {
            if (each.data != nullptr) {
                each.data->for_each_leaf(
                    [&](const operand &leaf) { locate(leaf, each.form == binding::kind::output); });
            }
        }
        return list;
    }
    binder state{*this, work, work.at(target), target, locate, list};
    state.add_word(begin);
    for (const binding &each : m_bindings) {
        if (each.function != nullptr) {
            state.bind(*each.function);
        } else {
            state.bind(*each.data, each.form == binding::kind::output);
        }
    }
    list.add(state.words);
    return list;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<sharded *> kernel_bindings::contested(index elements) const
{
    std::vector<sharded *> found;
    for (const callable::capture *each : m_containers) {
        if (each->writable && each->shards->needs_turns(elements)) {
            found.push_back(each->shards.get());
        }
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool kernel_bindings::captures(const operand &leaf) const
{
    const void *const buffer = leaf.data->find(leaf.offset).identity();
    return std::any_of(m_buffers.begin(), m_buffers.end(), [&](const callable::capture *each) {
        return std::any_of(each->copies.begin(), each->copies.end(),
                           [&](const placed_buffer &copy) { return copy.identity() == buffer; });
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::check_captures(call &work, std::size_t target) const
{
    if (!m_containers.empty() && !std::exchange(m_refreshed, true)) {
        for (const callable::capture *each : m_containers) {
            each->shards->refresh(work, changes(*each->shards));
        }
    }
    for (const callable::capture *each : m_containers) {
        each->shards->open(work, target, changes(*each->shards));
    }
    if (work.recorded() != nullptr) {
        for (const callable::capture *each : m_buffers) {
            for (const placed_buffer &copy : each->copies) {
                work.recorded()->keep(copy.buffer, copy.replaced);
            }
        }
    }
    if (!m_buffers.empty()) {
        bind(work, target, 0, [](const operand &, bool) { return location(); });
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::binder::add_word(cl_ulong word)
{
    if (word_count < words.size()) {
        words[word_count++] = word;
    } else {
        list.add(word);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::binder::bind(const operand &node, bool output)
{
    if (node.joined) {
        bind_joined(locate(node, output));
    } else if (node.data) {
        const location found = locate(node, output);
        list.add(found.buffer);
        add_word(found.offset);
    } else if (node.form == operand::kind::position) {
        add_word(node.offset);
    } else if (node.function) {
        bind(*node.function);
    }
    for (const operand &each : node.inputs) {
        bind(each, output);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::binder::bind_joined(const location &found)
{
    // No launch reaches position 2^31.
    constexpr index never = index(1) << 31;
    const segment *at = found.first;
    location next = found;
    for (std::size_t slot = 0; slot < joined_buffers; ++slot) {
        // Each buffer's offset is that of position 0, so it wraps around for all but the first.
        list.add(next.buffer);
        add_word(next.offset);
        const index end = at == found.last ? never : at->skip + at->size - next.offset;
        if (slot + 1 != joined_buffers) {
            list.add(cl_uint(std::min(end, never)));
        }
        if (at != found.last) {
            at = std::find_if(at + 1, found.last,
                              [](const segment &each) { return each.size != 0; });
            next = {at->buffer.get(), at->skip - end};
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::binder::bind(const callable &function)
{
    for (const callable::capture &each : function.captures) {
        if (each.narrows && !target.info.doubles) {
            add_word(
                from_bytes<cl_uint>(to_bytes(static_cast<float>(from_bytes<double>(each.value)))));
        } else if (each.shards) {
            list.add(each.shards->buffer(number, owner.changes(*each.shards)));
        } else if (!each.copies.empty()) {
            list.add(nearest(each.copies));
        } else if (travels_in_word(*each.element)) {
            add_word(each.element->size == 4 ? from_bytes<cl_uint>(each.value)
                                             : from_bytes<cl_ulong>(each.value));
        } else {
            list.add(each.value);
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
cl_mem kernel_bindings::binder::nearest(const std::vector<placed_buffer> &copies) const
{
    for (const bool exact : {true, false}) {
        for (const placed_buffer &copy : copies) {
            if (copy.identity() == nullptr ||
                (exact ? copy.is_on(target) : copy.is_in_context_of(target))) {
                return copy.buffer.get();
            }
        }
    }
    refuse(work.name(),
           "the function captures a container or a scalar that is not in the context of "
           "device \"" +
               target.info.name + "\"; capture a replicated table or a scalar of this queue");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool kernel_bindings::changes(const sharded &container) const
{
    return std::any_of(m_containers.begin(), m_containers.end(),
                       [&](const callable::capture *each) {
                           return each->writable && each->shards.get() == &container;
                       });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool kernel_bindings::needs_doubles() const
{
    return std::any_of(m_bindings.begin(), m_bindings.end(), [](const binding &each) {
        return each.value->has_doubles ||
               (each.data != nullptr ? each.data->needs_doubles() : each.function->needs_doubles());
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
kernel_bindings &kernel_bindings::add(const binding &item)
{
    note(item.form, item.value);
    note_text(item.name);
    for (const type *parameter : item.parameters) {
        note(parameter);
    }
    if (item.function != nullptr) {
        note_function(*item.function);
    } else {
        m_widest = std::max<index>(m_widest, item.value->size);
        note_operand(*item.data);
    }
    m_bindings.reserve(6);
    m_bindings.push_back(item);
    return *this;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::note_text(std::string_view text)
{
    note(text.size());
    m_key.append(text.data(), text.size());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::note_operand(const operand &node)
{
    note(node.form, node.joined, node.element, node.inputs.size());
    if (node.data) {
        m_narrowest = std::min<index>(m_narrowest, node.element->size);
        m_widest = std::max<index>(m_widest, node.element->size);
        m_widest_in_memory = std::max<index>(m_widest_in_memory, node.element->size);
    }
    if (node.function) {
        note_function(*node.function);
    }
    for (const operand &each : node.inputs) {
        note_operand(each);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void kernel_bindings::note_function(const callable &function)
{
    note_text(function.expression);
    note(function.definitions.size(), function.captures.size(), function.types.size());
    for (const callable::definition &each : function.definitions) {
        note_text(each.name);
        note_text(each.source);
    }
    for (const callable::capture &each : function.captures) {
        note(each.element, each.copies.empty(), each.writable);
        if (!each.copies.empty()) {
            m_buffers.push_back(&each);
        }
        if (each.shards) {
            m_containers.push_back(&each);
        }
    }
    for (const type *each : function.types) {
        note(each);
    }
}

} // namespace boost::compute::distributed::detail

#endif
