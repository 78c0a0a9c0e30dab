// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MAP_MAP_IPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/host_pipeline.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map_pair.hpp>

#include <algorithm>
#include <cstddef>
#include <list>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Whether a copy of stored elements is on the devices, and large enough to be worth a kernel.
inline bool may_copy_with_kernel(const operand &from, const operand &to)
{
    return !from.is_on_host() && !to.is_on_host() &&
           from.size * from.element->size >= index(1) << 20;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool wants_nontemporal_stores(const tuning &tuned, index bytes, overlap with_input)
{
    return with_input == overlap::none && tuned.nontemporal_from != 0 &&
           bytes >= tuned.nontemporal_from;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool is_plain_transfer(const call &work, const operand &from, const operand &to)
{
    if (!from.is_stored() || !to.is_stored() || from.element->name != to.element->name) {
        return false;
    }
    if (!may_copy_with_kernel(from, to)) {
        return true;
    }
    const layout pieces = ownership(work, {&to}, from.size);
    return !std::all_of(pieces.begin(), pieces.end(), [&](const piece &each) {
        return work.device(each.queue_index).cpu && is_in_place(work, from, each);
    });
}

/// The map kernels for one pair of operands.
class mapper
{
public:
    mapper(call &work, const operand &from, const operand &to, overlap shared)
        : m_work(work), m_from(from), m_to(to), m_shared(shared)
    {
        m_bindings.input("value", from).output("result", to, *from.element);
    }

    /// Runs on the device queues that hold the data.
    void run()
    {
        const auto plan = partition_plan::make(m_work, m_bindings, m_from.size,
                                               partition_plan::scheduling::joined);
        if (!plan) {
            const layout pieces = align(m_work, {&m_to, &m_from}, m_from.size);
            run(pieces, in_step(pieces));
            return;
        }
        build(plan->queues());
        host_pipeline(m_work, *plan)
            .run([&](call &branch, const piece &part, const arguments &bound) {
                start(branch, part, bound);
            });
    }

    /// Works on each of `shares` on its device queue.
    void run(const layout &shares)
    {
        const layout pieces = align(m_work, {&m_to, &m_from}, shares);
        run(pieces, in_step(pieces));
    }

    /// The tasks read `pieces`.
    void run(const layout &pieces, const std::vector<task> &tasks)
    {
        build(pieces);
        run_tasks(m_work, m_bindings, tasks,
                  [&](std::size_t i, const arguments &bound) { start(m_work, pieces[i], bound); });
    }

    /// Builds for the device queues of `pieces`.
    void build(const layout &pieces)
    {
        for (const piece &each : pieces) {
            const bool here =
                m_work.device(each.queue_index).cpu && m_work.at(each.queue_index).is_local();
            m_on_cpu += here ? each.size : 0;
        }
        m_built = build_kernels(m_work, pieces, m_bindings, [&](const device_info &device) {
            // Choosing a buffer delays each load. Other inputs gain nothing from a prefetch.
            const index ahead = m_from.joined ? device.tuned.scan_prefetch : 0;
            primitive wanted{"map",
                             {kernels::map_cpu},
                             {kernels::map_gpu},
                             defines({{"DC_ONE_BY_ONE", m_bindings.captures_containers()},
                                      {"DC_AHEAD", ahead / m_from.element->size}})};
            wanted.group = device.tuned.map_group;
            if (m_bindings.widest() == 1) {
                wanted.group = std::min(wanted.group, device.tuned.byte_map_group);
            }
            wanted.items = device.tuned.map_bytes / m_bindings.widest();
            wanted.gpu_only = device.constant_loop_bounds;
            return wanted;
        });
    }

    void start_in_place(const piece &part) const
    {
        start(m_work, part,
              m_bindings.bind(m_work, part.queue_index, part.begin, [&](const operand &leaf, bool) {
                  return locate_in_place(leaf, part.begin);
              }));
        m_work.timing().count_elements(part);
    }

private:
    void start(call &work, const piece &part, const arguments &bound) const
    {
        const built_kernel &kernel = m_built[part.queue_index];
        const device_info &device = work.device(part.queue_index);
        const index tile = kernel.tile(part.size);
        // Pieces, and partitions that are written in place, push each other out of the caches.
        const index written = work.is_branch() ? m_from.size : m_on_cpu;
        const bool nontemporal =
            wants_nontemporal_stores(device.tuned, written * m_to.element->size, m_shared);
        work.commands().launch(
            part.queue_index, *kernel.code, "dc_map", divide_up(part.size, tile), kernel.group,
            kernel.gpu ? make_arguments(part.size) : make_arguments(part.size, tile, nontemporal),
            bound);
    }

    call &m_work;
    const operand &m_from;
    const operand &m_to;
    overlap m_shared;
    kernel_bindings m_bindings;
    std::vector<built_kernel> m_built;

    /// The elements that this process's CPU devices write.
    index m_on_cpu = 0;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void map_shares(call &work, const operand &from, const operand &to, const layout &shares,
                overlap shared)
{
    mapper(work, from, to, shared).run(shares);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void map_steps(call &work, const std::vector<map_step> &steps)
{
    std::list<std::pair<mapper, layout>> in_place;
    for (const auto &[from, to, queue_index] : steps) {
        const operand_list both{&to, &from};
        const layout pieces = align(work, both, {{0, from.size, queue_index}});
        mapper kernels(work, from, to, overlap::none);
        if (std::any_of(pieces.begin(), pieces.end(), [&](const piece &each) {
                return staged_element_size(work, both, each) != 0;
            })) {
            kernels.run(pieces);
        } else {
            kernels.build(pieces);
            in_place.emplace_back(std::move(kernels), pieces);
        }
    }
    work.agree();
    for (const auto &[kernels, pieces] : in_place) {
        for (const piece &each : pieces) {
            kernels.start_in_place(each);
        }
    }
    work.wait();
}

/// `from`, with its buffers joined if they are on the same GPU as the one buffer of `to`. One
/// launch is then quicker than the driver's copies, if the kernel can prefetch.
inline operand joined_for_copy(call &work, operand from, const operand &to)
{
    const auto home = sole_device(work, {&from, &to});
    if (home && work.wants_gpu_kernels(*home) && work.tuned(*home).scan_prefetch != 0 &&
        ownership(work, {&to}, from.size).size() == 1) {
        join_buffers(work, {&from});
    }
    return from;
}

/// Writes `from` to `to`, which has its size and does not overlap it at another position.
inline void map_apart(call &work, const operand &from, const operand &to,
                      overlap shared = overlap::none)
{
    if (shared != overlap::none || !is_plain_transfer(work, from, to)) {
        mapper(work, from, to, shared).run();
        return;
    }
    if (may_copy_with_kernel(from, to)) {
        if (const operand source = joined_for_copy(work, from, to); source.joined) {
            mapper(work, source, to, overlap::none).run();
            return;
        }
    }
    check_reachable(work, from, from.size);
    check_reachable(work, to, from.size);
    work.ranks().note({from.offset, to.offset});
    reserve_transfer(work, from, to);
    work.agree();
    start_transfer(work, from, to);
    work.wait();
}

/// The same while a graph is recorded.
inline void record_map(call &work, const operand &from, const operand &to, overlap shared)
{
    recording &steps = *work.recorded();
    const auto own = pairable_map::make(work, from, to.slice(0, from.size));
    const auto *const before = steps.offered<pairable_map>();
    if (own && before != nullptr && before->pairs_with(*own)) {
        const type &row = kernel_tuple_of({before->from.element, from.element});
        map_shares(work, zipped(row, {before->from, from}), zipped(row, {before->to, own->to}),
                   own->pieces, overlap::in_step);
        steps.take_offer();
        return;
    }
    const std::size_t first = steps.size();
    map_apart(work, from, to, shared);
    if (own) {
        steps.offer(first, *own);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand copy_to_devices(call &work, const operand &from)
{
    operand copy = allocated(work, *from.element,
                             ownership(work, {&from}, from.size, footprint_of(*from.element)));
    if (from.size != 0) {
        map_apart(work, from, copy);
    }
    return copy;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand materialise(call &work, const operand &from)
{
    if (!from.is_on_host()) {
        return copy_to_devices(work, from);
    }
    operand copy = host_temporary(work, *from.element, from.size);
    start_transfer(work, from, copy);
    return copy;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand without_effects(call &work, const operand &from)
{
    return from.has_effects() ? materialise(work, from) : from;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand apart_from(call &work, const operand &from, const operand &to)
{
    return find_overlap(from, to, to.size) != overlap::none ? materialise(work, from) : from;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand in_buffers_apart_from(call &work, const operand &from, const operand &to)
{
    const bool fine =
        from.is_stored() && !from.is_on_host() && find_overlap(from, to, to.size) == overlap::none;
    return fine ? from : copy_to_devices(work, from);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void map(call &work, const operand &from, destination &to)
{
    to.recycle_unless_in({&from});
    to.open_like(work, {&from}, from.size);
    if (from.size == 0) {
        return;
    }
    const overlap shared = find_overlap(from, to.data, from.size);
    if (shared == overlap::shifted) {
        map_apart(work, materialise(work, from), to.data);
    } else if (work.recorded() != nullptr) {
        record_map(work, from, to.data, shared);
    } else {
        map_apart(work, from, to.data, shared);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void map(call &work, const operand &from, const operand &to)
{
    destination target(to);
    map(work, from, target);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void map_both(call &work, std::vector<operand> columns, destination &first, destination &second)
{
    const index size = columns[0].size;
    if (first.begins_like(second, size)) {
        refuse(work.name(), "the two outputs are the same");
    }
    first.recycle_unless_in({&columns.front(), &columns.back()});
    second.recycle_unless_in({&columns.front(), &columns.back()});
    first.open_like(work, {&columns.front()}, size);
    second.open_like(work, {&columns.back()}, size);
    const type &row = kernel_tuple_of({columns[0].element, columns[1].element});
    map(work, zipped(row, std::move(columns)), zipped(row, {first.data, second.data}));
}

/// Whether the elements are stored, or are tuples whose parts are.
inline bool needs_no_kernel(const operand &from)
{
    const std::vector<const type *> &parts = from.element->parts;
    return from.is_stored() ||
           (from.form == operand::kind::zipped && from.element->form == type::kind::tuple &&
            std::equal(parts.begin(), parts.end(), from.inputs.begin(), from.inputs.end(),
                       [](const type *part, const operand &column) {
                           return column.element == part && needs_no_kernel(column);
                       }));
}

/// Starts to bring the element of an operand that `needs_no_kernel` to the bytes `to`.
inline void start_reading(call &work, const operand &one, const operand &to)
{
    if (one.is_stored()) {
        start_transfer(work, as_bytes(one), to.slice(0, one.element->size));
    }
    for (std::size_t k = 0; k < one.inputs.size(); ++k) {
        start_reading(work, one.inputs[k], to.from(one.element->offsets[k]));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bytes read_elements(call &work, const operand &from, const std::vector<index> &positions)
{
    const index width = from.element->size;
    const operand results = host_temporary(work, *from.element, positions.size());
    layout pieces;
    std::vector<task> tasks;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        const operand one = from.slice(positions[i], 1);
        if (needs_no_kernel(from)) {
            start_reading(work, one, as_bytes(results.slice(i, 1)));
        } else {
            const std::size_t home = align(work, {&one}, 1)[0].queue_index;
            tasks.push_back({pieces.emplace_back(piece{positions[i], 1, home}), {i, 1, home}});
        }
    }
    if (tasks.empty()) {
        work.wait();
    } else {
        mapper(work, from, results, overlap::none).run(pieces, tasks);
    }
    return {results.data->host, positions.size() * width};
}

} // namespace boost::compute::distributed::detail

#endif
