// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDIRECT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_INDIRECT_IPP

#include <boost/compute/distributed/detail/primitives/map/indirect.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/indexed_access.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <algorithm>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Whether a leaf is a user's buffer in a context that none of the first `count` device queues has.
inline bool is_foreign(const call &work, const operand &leaf, std::size_t count)
{
    if (!leaf.data || leaf.data->segments.empty() || leaf.data->segments[0].device != nullptr ||
        leaf.size == 0 || work.ranks().group() != 0) {
        return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (leaf.data->segments[0].is_in_context_of(work.at(i))) {
            return false;
        }
    }
    return true;
}

/// Lets the call's transfers reach a leaf.
inline void reach(call &work, const operand &leaf)
{
    if (is_foreign(work, leaf, work.queue_count())) {
        work.add_queues_of(command_queue(bc::context(leaf.data->segments[0].context)));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool is_direct(const call &work, const operand &data)
{
    return data.form != operand::kind::strided && data.form != operand::kind::permuted &&
           !(data.function && data.function->is_lvalue) &&
           !is_foreign(work, data, work.queue().size()) &&
           std::all_of(data.inputs.begin(), data.inputs.end(),
                       [&](const operand &each) { return is_direct(work, each); });
}

/// The one stretch of a stored operand, if all of the queue's kernels can index it.
inline boost::optional<piece> indexable_everywhere(const call &work, const operand &data)
{
    const layout stretches = indexed_stretches(work, data);
    for (std::size_t i = 0; i < work.queue().size(); ++i) {
        if (stretches.size() != 1 || !work.at(i).is_sibling_of(work.at(stretches[0].queue_index))) {
            return boost::none;
        }
    }
    return stretches[0];
}

/// Reads and writes a strided node, which is not empty. Each element stays on its device.
class strider
{
public:
    strider(call &work, const operand &node)
        : m_work(work), m_size(node.size), m_step(node.step),
          m_distance(std::min(m_step, index(0) - m_step)),
          m_first(m_step == m_distance ? 0 : (m_size - 1) * m_distance),
          m_span(node.source->slice(node.offset - m_first, (m_size - 1) * m_distance + 1))
    {}

    operand read() const
    {
        if (is_sparse_on_host()) {
            m_work.forbid_recording("it would pick from a host range once, and not in each run");
            m_work.end_earlier_calls();
            operand picked = host_temporary(m_work, *m_span.element, m_size);
            for (index i = 0; i < m_size; ++i) {
                std::memcpy(at(picked, i), at(m_span, m_first + i * m_step), m_span.element->size);
            }
            return picked;
        }
        const operand span =
            m_span.is_on_host() ? copy_to_devices(m_work, m_span) : resolved(m_work, m_span);
        if (const auto whole = indexable_everywhere(m_work, span)) {
            return loads(span, *whole, indices({0, m_size}));
        }
        const auto [stretches, shares] = divide_like(span);
        operand copy = allocated(m_work, *span.element, shares);
        std::vector<map_step> steps;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            steps.push_back({loads(span, stretches[i], indices(shares[i])),
                             copy.slice(shares[i].begin, shares[i].size), shares[i].queue_index});
        }
        map_steps(m_work, steps);
        return copy;
    }

    void write(operand values) const
    {
        if (is_sparse_on_host()) {
            const operand results = host_temporary(m_work, *m_span.element, m_size);
            map(m_work, values, results);
            m_work.agree();
            for (index i = 0; i < m_size; ++i) {
                std::memcpy(at(m_span, m_first + i * m_step), at(results, i), m_span.element->size);
            }
            return;
        }
        if (m_distance == 1) {
            write_through(m_work, resolved(m_work, reversed(values)), m_span);
            return;
        }
        reach(m_work, m_span);
        const auto [stretches, shares] = divide_like(m_span);
        if (shares.size() > 1) {
            // All links then work at once.
            operand nearby = allocated(m_work, *m_span.element, shares);
            map(m_work, values, nearby);
            values = std::move(nearby);
        }
        std::vector<map_step> steps;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            steps.push_back(stores(m_span, stretches[i], indices(shares[i]),
                                   values.slice(shares[i].begin, shares[i].size)));
        }
        map_steps(m_work, steps);
    }

private:
    /// The elements in between are then not worth moving.
    bool is_sparse_on_host() const { return m_span.is_on_host() && m_distance != 1; }

    static char *at(const operand &host, index position)
    {
        return host.data->host + (host.offset + position) * host.element->size;
    }

    operand indices(const piece &part) const
    {
        return progression(m_first, m_step).slice(part.begin, part.size);
    }

    /// The stretches of the span that have some of the elements, and the positions of those.
    std::pair<layout, layout> divide_like(const operand &span) const
    {
        layout all = indexed_stretches(m_work, span);
        if (m_step != m_distance) {
            std::reverse(all.begin(), all.end());
        }
        layout stretches;
        layout shares;
        for (const piece &each : all) {
            const index count =
                divide_up(each.end(), m_distance) - divide_up(each.begin, m_distance);
            if (count != 0) {
                stretches.push_back(each);
                append_piece(shares, count, each.queue_index);
            }
        }
        return {stretches, shares};
    }

    call &m_work;
    index m_size;
    index m_step;
    index m_distance;
    /// The first element's position in the span, which is the memory from the lowest to the
    /// highest.
    index m_first;
    operand m_span;
};

/// The indices of a permuted node, and its source up to the largest of them.
inline std::pair<operand, operand> checked_permutation(call &work, const operand &node)
{
    operand indices = without_effects(work, resolved(work, node.inputs[0]));
    const index end = checked_reach(work, indices, node.source->size);
    return {std::move(indices), node.source->slice(0, end)};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand gathered(call &work, const operand &indices, const operand &source)
{
    const operand buffers = in_buffers_apart_from(work, source, discarded(*source.element));
    if (const auto whole = indexable_everywhere(work, buffers)) {
        return loads(buffers, *whole, indices);
    }
    destination copy(allocated(work, *source.element, ownership(work, {&indices}, indices.size)));
    gather_elements(work, indices, buffers, copy);
    return copy.data;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand resolved(call &work, operand data)
{
    if (is_direct(work, data)) {
        return data;
    }
    if (data.form == operand::kind::applied || data.form == operand::kind::zipped) {
        for (operand &each : data.inputs) {
            each = resolved(work, std::move(each));
        }
        data.stands_in = true;
        return data;
    }
    operand result;
    if (data.size == 0) {
        result = stored(*data.element, std::make_shared<storage>(), 0);
    } else if (data.is_stored()) {
        reach(work, data);
        result =
            allocated(work, *data.element, divide(work, data.size, footprint_of(*data.element)));
        map(work, data, result);
    } else if (data.form == operand::kind::strided) {
        result = strider(work, data).read();
    } else {
        const auto [indices, reached] = checked_permutation(work, data);
        result = gathered(work, indices, resolved(work, reached));
    }
    result.stands_in = true;
    return result;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void write_through(call &work, const operand &values, const operand &to)
{
    if (values.size == 0) {
        return;
    }
    const operand place = to.slice(0, values.size);
    if (place.is_stored() || is_direct(work, place)) {
        reach(work, place);
        map(work, values, place);
    } else if (place.form == operand::kind::strided) {
        strider(work, place).write(values);
    } else if (place.form == operand::kind::permuted) {
        const auto [indices, reached] = checked_permutation(work, place);
        const operand old = resolved(work, reached);
        destination out(old.is_writable() ? old : copy_to_devices(work, old));
        scatter_elements(work, values, indices, operand(out.data), out);
        if (!old.is_writable()) {
            write_through(work, out.data, reached);
        }
    } else if (place.function) {
        const operand &whole = place.inputs[0];
        const operand changed = applied(
            *whole.element, from_expression("(" + place.function->expression + " = $1, $0)"),
            {resolved(work, whole), converted(*place.element, values)});
        write_through(work, materialise(work, changed), whole);
    } else {
        const type &tuple = *values.element;
        for (std::size_t i = 0; i < place.inputs.size(); ++i) {
            write_through(
                work, applied(*tuple.parts[i], from_expression("$0." + tuple.members[i]), {values}),
                place.inputs[i]);
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand end_to_end(call &work, const std::vector<operand> &parts)
{
    const auto memory = std::make_shared<storage>();
    for (const operand &given : parts) {
        const operand part = in_buffers_apart_from(work, given, discarded(*given.element));
        memory->owners.push_back(part.data);
        for_each_segment(part, part.size, [&](segment each, index begin, index end) {
            each.skip = each.in_buffer(part.offset + begin);
            each.begin = memory->size();
            each.size = end - begin;
            memory->segments.push_back(std::move(each));
        });
    }
    return stored(*parts[0].element, memory, memory->size());
}

} // namespace boost::compute::distributed::detail

#endif
