// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_IPP

#include <boost/compute/distributed/detail/primitives/route/route.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.cl.hpp>
#include <boost/compute/distributed/detail/primitives/visit/visit.hpp>

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
layout routed_pieces(const call &work, const operand_list &inputs, index widest)
{
    layout pieces;
    for (const piece &each : align(work, inputs, inputs[0]->size)) {
        const index fitting =
            work.device(each.queue_index).largest_allocation / std::max<index>(widest, 4);
        append_split(pieces, each, std::min(fitting, largest_whole_piece));
    }
    return pieces;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<layout> routed_batches(const call &work, const operand_list &inputs, index widest)
{
    const layout pieces = routed_pieces(work, inputs, widest);
    std::vector<index> shares(work.queue_count());
    for (const piece &each : pieces) {
        shares[each.queue_index] += each.size;
    }
    std::vector<layout> batches;
    std::vector<index> taken(shares.size());
    for (piece rest : pieces) {
        const device_info &device = work.device(rest.queue_index);
        // The pool keeps a sixteenth of the memory, and a router has up to five arrays.
        const index whole = std::min(64 * device.tuned.staging_bytes, device.memory / 16 / 5);
        const index length =
            std::max(divide_up(shares[rest.queue_index], 3), divide_up(whole, widest));
        for (index &done = taken[rest.queue_index]; rest.size != 0;) {
            const index count = std::min(rest.size, length - done % length);
            batches.resize(std::max<index>(batches.size(), done / length + 1));
            batches[done / length].push_back({rest.begin, count, rest.queue_index});
            rest = {rest.begin + count, rest.size - count, rest.queue_index};
            done += count;
        }
    }
    return batches;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
router::router(call &work, layout pieces, const operand *keys, const operand *values,
               const operand &owners, const std::vector<std::size_t> &homes, const operand *mask)
    : m_work(work), m_pieces(std::move(pieces))
{
    for (const piece &each : m_pieces) {
        append_piece(m_packed, each.size, each.queue_index);
    }
    operand masked = owners;
    if (mask != nullptr) {
        callable or_none;
        or_none.expression = "$1 ? $0 : " + or_none.add_value(cl_uint(homes.size()));
        masked = applied(*owners.element, std::move(or_none), {owners, *mask});
    }
    kernel_bindings bindings;
    bindings.input("owner", masked);
    operand sorted_keys;
    if (keys != nullptr) {
        sorted_keys = allocated(work, *keys->element, m_packed);
        bindings.input("key", *keys).output("keys", sorted_keys, *keys->element);
    }
    if (values != nullptr) {
        bindings.input("value", *values);
    }
    const operand beside =
        allocated(work, values != nullptr ? *values->element : type_of<cl_uint>(), m_packed);
    bindings.output(values != nullptr ? "values" : "places", beside, *beside.element);
    partition(bindings,
              defines({{"DC_KEYS", keys != nullptr},
                       {"DC_PAYLOAD", values != nullptr},
                       {"DC_MASKED", mask != nullptr}}),
              homes, homes.size() + (mask != nullptr ? 1 : 0));
    if (keys != nullptr) {
        m_keys = start_to_send(sorted_keys);
    }
    m_beside = values != nullptr ? start_to_send(beside) : beside;
    work.wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void router::answer(const operand &answers, const operand &result) const
{
    cut_table cuts(m_pieces.size() + 1, std::vector<index>(m_shares.size()));
    std::vector<task> tasks;
    for (std::size_t p = 0; p < m_pieces.size(); ++p) {
        for (std::size_t owner = 0; owner < m_shares.size(); ++owner) {
            cuts[p + 1][owner] = cuts[p][owner] + m_cuts[owner + 1][p] - m_cuts[owner][p];
        }
        tasks.push_back({m_packed[p], m_pieces[p]});
    }
    const operand back = allocated(m_work, *answers.element, m_packed);
    start_all_to_all(m_work, runs(answers, m_shares), cuts, runs(back, m_packed));
    m_work.wait();
    kernel_bindings bindings;
    bindings.input("answer", back).input("place", m_beside).output("result", result, *back.element);
    run_tiled(m_work, bindings, tasks, "route_back", {kernels::route_back}, "dc_route_back");
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<placed_run> router::runs(const operand &data, const layout &pieces)
{
    std::vector<placed_run> all;
    for (const piece &each : pieces) {
        all.push_back({data.slice(each.begin, each.size), each.queue_index});
    }
    return all;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void router::partition(const kernel_bindings &bindings, const std::string &settings,
                       const std::vector<std::size_t> &homes, index owners)
{
    const auto built = build_kernels(m_work, m_pieces, bindings, [&](const device_info &device) {
        // Few different bounds make few programs.
        const index bound = std::max<index>(floor_power_of_two(2 * owners - 1), 4);
        primitive wanted{"route",
                         {kernels::route, kernels::route_cpu},
                         {kernels::route, kernels::route_gpu},
                         settings + define("DC_OWNERS", bound)};
        wanted.group = std::min<index>(device.tuned.map_group, 128);
        wanted.items = 16;
        wanted.local_per_element = sizeof(cl_uint);
        wanted.local_per_work_item = (bound + 1) * sizeof(cl_uint);
        return wanted;
    });
    const type &count = type_of<cl_uint>();
    const operand counts = host_temporary(m_work, count, m_pieces.size() * owners);
    const operand zeros = host_temporary(m_work, count, owners);
    std::vector<task> tasks;
    std::vector<index> chunks;
    std::vector<operand> tables;
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        const piece &part = m_pieces[i];
        const built_kernel &kernel = built[part.queue_index];
        // Enough chunks to fill the device. Each reads the counts of those before it, so there are
        // no more.
        const index wanted =
            kernel.device->cores * (kernel.gpu ? 16 : kernel.device->tuned.chunks_per_core);
        tasks.push_back({part, m_packed[i]});
        chunks.push_back(
            round_up(std::max(divide_up(part.size, wanted), 16 * owners),
                     kernel.gpu ? kernel.tile(part.size) : kernel.device->tuned.smallest_chunk));
        tables.push_back(on_queue(m_work, part.queue_index, count,
                                  (divide_up(part.size, chunks[i]) + 1) * owners));
    }
    run_tasks(m_work, bindings, tasks, [&](std::size_t i, const arguments &bound) {
        const piece &part = m_pieces[i];
        const arguments fixed =
            make_arguments(cl_uint(part.size), cl_uint(chunks[i]), cl_uint(owners),
                           locate_in_place(tables[i], 0).buffer);
        enqueue_transfer(m_work, zeros, tables[i]);
        for (const char *name : {"dc_route_count", "dc_route_move"}) {
            built[part.queue_index].launch(m_work, name, divide_up(part.size, chunks[i]), fixed,
                                           bound);
        }
        m_work.read_small(part.queue_index, locate_in_place(tables[i], 0).buffer,
                          owners * count.size, counts.data->host + i * owners * count.size);
    });

    m_cuts.assign(homes.size() + 1, std::vector<index>(m_pieces.size()));
    for (std::size_t owner = 0; owner < homes.size(); ++owner) {
        index share = 0;
        for (std::size_t p = 0; p < m_pieces.size(); ++p) {
            cl_uint sent = 0;
            std::memcpy(&sent, counts.data->host + (p * owners + owner) * count.size, count.size);
            m_cuts[owner + 1][p] = m_cuts[owner][p] + sent;
            share += sent;
        }
        append_piece(m_shares, share, homes[owner]);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand router::start_to_send(const operand &sorted) const
{
    operand arrived = allocated(m_work, *sorted.element, m_shares);
    start_all_to_all(m_work, runs(sorted, m_packed), m_cuts, runs(arrived, m_shares));
    return arrived;
}

} // namespace boost::compute::distributed::detail

#endif
