// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_SEARCH_IPP

#include <boost/compute/distributed/detail/primitives/search/search.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/route/route.hpp>
#include <boost/compute/distributed/detail/primitives/search/search.cl.hpp>
#include <boost/compute/distributed/detail/primitives/search/sorted_input.hpp>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<index> searcher::find_few(const std::vector<operand> &ranges, const operand &needles)
{
    std::vector<step> steps;
    std::vector<index> firsts;
    for (std::size_t i = 0; i < ranges.size(); ++i) {
        for (const placed_run &each :
             place_runs(m_work, prepared(ranges[i], discarded(type_of<index>())))) {
            steps.push_back(
                {each, 0, needles, host_temporary(m_work, type_of<index>(), needles.size), true});
            firsts.push_back(i * needles.size);
        }
    }
    run(steps);
    // Each piece counts its own keys left of a needle, and the counts add up to the position.
    std::vector<index> found(ranges.size() * needles.size);
    for (std::size_t i = 0; i < steps.size(); ++i) {
        for (index k = 0; k < needles.size; ++k) {
            found[firsts[i] + k] +=
                from_bytes<index>(bytes(steps[i].to.data->host + k * sizeof(index), sizeof(index)));
        }
    }
    return found;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::find_all(operand keys, operand needles, destination &to)
{
    check_positions_fit(keys.size, *to.data.element);
    to.recycle_unless_in({&keys, &needles});
    to.open_like(m_work, {&needles}, needles.size);
    if (needles.size == 0) {
        return;
    }
    needles = safe_to_search(m_work, needles, to.data);
    keys = prepared(keys, to.data);
    if (keys.size == 0) {
        map(m_work, constant(index(0)).slice(0, needles.size), to.data);
    } else if (keys.size <= largest_whole_piece && is_worth_replicating(m_work, keys, needles)) {
        search_copies(keys, needles, to.data);
    } else if (const std::vector<placed_run> runs = place_runs(m_work, keys); runs.size() == 1) {
        run({{runs[0], 0, needles, to.data}});
    } else {
        search_by_routing(keys, runs, needles, to.data);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::check_positions_fit(index keys, const type &position) const
{
    const index bits = 8 * position.size - (position.is_signed ? 1 : 0);
    if (position.form == type::kind::integer && bits < 64 && keys >> bits != 0) {
        refuse<std::length_error>(m_work.name(), "the output's type, " + position.name +
                                                     ", cannot hold positions up to " +
                                                     std::to_string(keys));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand searcher::prepared(const operand &keys, const operand &output) const
{
    operand safe = safe_to_search(m_work, keys, output);
    join_buffers(m_work, {&safe});
    return safe;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::search_copies(const operand &keys, const operand &needles, const operand &to)
{
    std::vector<operand> copies(m_work.queue_count());
    std::vector<step> steps;
    for (const piece &each : ownership(m_work, {&to, &needles}, needles.size)) {
        if (each.size != 0 && copies[each.queue_index].size == 0) {
            copies[each.queue_index] = bring(m_work, each.queue_index, keys);
        }
        steps.push_back({{copies[each.queue_index], each.queue_index},
                         0,
                         needles.slice(each.begin, each.size),
                         to.slice(each.begin, each.size)});
    }
    m_work.wait();
    run(steps);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::search_by_routing(const operand &keys, const std::vector<placed_run> &runs,
                                 const operand &needles, const operand &to)
{
    std::vector<index> bases{0};
    std::vector<index> lasts;
    std::vector<std::size_t> homes;
    for (const placed_run &each : runs) {
        bases.push_back(bases.back() + each.data.size);
        lasts.push_back(bases.back() - 1);
        homes.push_back(each.queue_index);
    }
    // A needle's owner is its position among the last keys of all runs but the last.
    lasts.pop_back();
    const operand owners =
        allocated(m_work, type_of<cl_uint>(), ownership(m_work, {&needles, &to}, needles.size));
    search_copies(host_copy(m_work, *keys.element, read_elements(m_work, keys, lasts)), needles,
                  owners);

    const type &position = keys.size >> 32 == 0 ? type_of<cl_uint>() : type_of<index>();
    for (layout &batch : routed_batches(m_work, {&owners, &needles},
                                        std::max(needles.element->size, position.size))) {
        // It frees the memory of the batch before.
        m_work.wait();
        const router sent(m_work, std::move(batch), &needles, nullptr, owners, homes);
        const operand found = allocated(m_work, position, sent.shares());
        std::vector<step> steps;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            const piece &share = sent.shares()[i];
            steps.push_back({runs[i], bases[i], sent.keys().slice(share.begin, share.size),
                             found.slice(share.begin, share.size)});
        }
        run(steps);
        sent.answer(found, to);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::run(const std::vector<step> &steps)
{
    // Round n has the n-th piece of each step that needs scratch memory, and the first has all that
    // need none.
    std::vector<std::vector<step>> rounds(1);
    for (const step &whole : steps) {
        const operand_list both{&whole.to, &whole.needles};
        std::size_t staged = 0;
        for (const piece &each :
             align(m_work, both, {{0, whole.needles.size, whole.keys.queue_index}})) {
            const std::size_t round = staged_element_size(m_work, both, each) != 0 ? staged++ : 0;
            rounds.resize(std::max(rounds.size(), round + 1));
            rounds[round].push_back({whole.keys, whole.base,
                                     whole.needles.slice(each.begin, each.size),
                                     whole.to.slice(each.begin, each.size), whole.few});
        }
        if (whole.needles.size != 0) {
            start(whole, false);
        }
    }
    for (std::vector<step> &round : rounds) {
        // Contexts that share a GPU then each need it once.
        std::stable_sort(round.begin(), round.end(), [](const step &a, const step &b) {
            return a.keys.queue_index < b.keys.queue_index;
        });
        std::vector<step> nearby = round;
        for (step &each : nearby) {
            // A few needles go with their launch, so that a shared GPU need not change context for
            // them.
            each.needles = each.few ? with_room_on(m_work, each.keys.queue_index, each.needles,
                                                   staged_leaves::all)
                                    : bring(m_work, each.keys.queue_index, each.needles);
            each.to = with_room_on(m_work, each.keys.queue_index, each.to, staged_leaves::distant);
        }
        m_work.wait();
        for (std::size_t i = 0; i < round.size(); ++i) {
            if (round[i].few) {
                for_each_leaf_pair(round[i].needles, nearby[i].needles,
                                   [&](const operand &from, const operand &to) {
                                       enqueue_transfer(m_work, from, to);
                                   });
            }
            start(nearby[i], true);
            start_leaf_transfers(m_work, nearby[i].to, round[i].to);
        }
    }
    m_work.wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void searcher::start(const step &job, bool launches)
{
    const std::size_t queue_index = job.keys.queue_index;
    std::array<const type *, 2> compared{job.keys.data.element, job.needles.element};
    if (m_side == bound::upper) {
        std::swap(compared[0], compared[1]);
    }
    kernel_bindings bindings;
    bindings.input("key", job.keys.data)
        .input("needle", job.needles)
        .function("before", m_before, type_of<cl_uint>(), {compared[0], compared[1]})
        .output("result", job.to, type_of<index>());
    const index batch = job.few || m_work.wants_gpu_kernels(queue_index) ? 1 : 32;
    bool joined = false;
    job.keys.data.for_each_leaf([&](const operand &leaf) { joined = joined || leaf.joined; });
    primitive wanted{"search",
                     {kernels::search},
                     {kernels::search},
                     defines({{"DC_UPPER", m_side == bound::upper},
                              {"DC_BATCH", batch},
                              {"DC_FEW", job.few},
                              {"DC_JOINED", joined}})};
    wanted.group = m_work.tuned(queue_index).map_group;
    const built_kernel kernel = build_kernel(m_work, queue_index, bindings, wanted);
    if (launches) {
        kernel.launch(
            m_work, "dc_search", divide_up(job.needles.size, kernel.group * batch),
            make_arguments(cl_uint(job.keys.data.size), cl_uint(job.needles.size), job.base),
            bind_staged(m_work, queue_index, bindings));
    }
}

} // namespace boost::compute::distributed::detail

#endif
