// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SORT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SORT_IPP

#include <boost/compute/distributed/detail/primitives/sort/sort.hpp>

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/all_to_all.hpp>
#include <boost/compute/distributed/detail/primitives/merge/merger.hpp>
#include <boost/compute/distributed/detail/primitives/sort/radix_sorter.hpp>
#include <boost/compute/distributed/detail/primitives/sort/splitters.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// One piece of a sort. The constructor builds and allocates all that it will need.
class piece_sorter
{
public:
    /// `numbers` is null unless the keys can be sorted by radix.
    piece_sorter(call &work, std::size_t queue_index, records home, const callable &before,
                 const numeric_order *numbers, bool alone)
        : m_work(work), m_queue_index(queue_index), m_home(std::move(home)),
          m_nearby(m_home.with_room_on(work, queue_index, staged_leaves::distant)),
          m_spare(m_nearby)
    {
        if (numbers != nullptr && m_home.size() >= work.tuned(queue_index).radix_from) {
            m_radix.emplace(work, queue_index, *numbers, m_nearby);
        }
        if (!m_radix || !alone) {
            m_merger.emplace(work, queue_index, before, m_nearby, m_nearby, m_nearby);
        }
        if (m_radix || !alone || m_home.size() > m_merger->tile()) {
            m_spare = m_home.with_room_on(work, queue_index, staged_leaves::all);
        }
        reserve_leaf_transfers(work, m_nearby.all(), m_home.all());
    }

    placed_run keys() const { return {m_nearby.keys(), m_queue_index}; }
    placed_run send_buffer() const { return {m_nearby.all(), m_queue_index}; }
    placed_run receive_buffer() const { return {m_spare.all(), m_queue_index}; }

    void start_fetch() const { start_leaf_transfers(m_work, m_home.all(), m_nearby.all()); }

    void start_sort() const { start_sort(m_nearby, m_spare, false); }

    /// Orders the receive buffer, which holds the part from `begins` to `ends` of each piece.
    void start_merge(const std::vector<index> &begins, const std::vector<index> &ends) const
    {
        std::vector<index> bounds{0};
        for (std::size_t i = 0; i < begins.size(); ++i) {
            if (begins[i] != ends[i]) {
                bounds.push_back(bounds.back() + ends[i] - begins[i]);
            }
        }
        // Sorting again is also stable, and is faster than many small merges or many merge passes.
        const index runs = bounds.size() - 1;
        if (runs > divide_up(m_nearby.size(), m_merger->tile()) || (m_radix && runs > 16)) {
            start_sort(m_spare, m_nearby, true);
        } else {
            m_merger->start_merge_runs(m_spare, std::move(bounds), m_nearby);
        }
    }

    void start_delivery() const { start_leaf_transfers(m_work, m_nearby.all(), m_home.all()); }

private:
    void start_sort(const records &data, const records &spare, bool into_spare) const
    {
        if (m_radix) {
            m_radix->start(data, spare, into_spare);
        } else {
            m_merger->start_sort(data, spare, into_spare);
        }
    }

    call &m_work;
    std::size_t m_queue_index;
    /// `m_home` is the user's memory. `m_nearby` is the same, or a copy if that is on another
    /// device. `m_spare` is scratch memory of the same size.
    records m_home;
    records m_nearby;
    records m_spare;
    boost::optional<radix_sorter> m_radix;
    boost::optional<merger> m_merger;
};

/// Makes one piece of columns that are all on one GPU, if a piece can be that long.
inline void join_for_sort(const call &work, std::vector<operand> &columns, index longest)
{
    std::vector<operand *> all;
    index widest = 1;
    for (operand &each : columns) {
        all.push_back(&each);
        widest = std::max(widest, each.widest());
    }
    const auto device = sole_device(work, {all.begin(), all.end()});
    if (device && work.wants_gpu_kernels(*device) &&
        columns[0].size <= std::min(longest, work.device(*device).largest_allocation / widest)) {
        // A merge binds each leaf three times.
        join_buffers(work, all, 3);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void sort_columns(call &work, std::vector<operand> columns, const callable &compare)
{
    if (columns[0].size == 0) {
        return;
    }
    const auto numbers = find_numeric_order(*columns[0].element, compare);
    const callable &before = numbers ? numbers->before : compare;
    move_as_bits(columns, numbers.has_value());
    const index longest = numbers ? radix_sorter::largest_size : largest_whole_piece;
    join_for_sort(work, columns, longest);
    const records data(std::move(columns));
    check_columns_apart(work, data.all());

    // Only a piece that needs no merge may be longer than usual.
    layout pieces = whole_pieces(work, data.all(), longest);
    const device_info &device = work.device(pieces[0].queue_index);
    if (pieces.size() > 1 || data.size() < device.tuned.radix_from) {
        pieces = whole_pieces(work, data.all());
    }
    // Gathering a few elements on one device is quicker than a search for splitters.
    if (data.size() < device.tuned.radix_from &&
        data.size() * (data.key_size() + data.value_size()) <= device.largest_allocation) {
        pieces = {{0, data.size(), pieces[0].queue_index}};
    }

    if (pieces.size() > 1) {
        merger::build_ahead(work, pieces, before, data);
        splitter_search::build_ahead(work, pieces, before, data.keys());
        layout large;
        std::copy_if(pieces.begin(), pieces.end(), std::back_inserter(large),
                     [&](const piece &each) {
                         return each.size >= work.tuned(each.queue_index).radix_from;
                     });
        if (numbers) {
            radix_sorter::build_ahead(work, large, *numbers, data);
        }
    }

    std::vector<piece_sorter> sorters;
    std::vector<placed_run> keys;
    std::vector<placed_run> send_buffers;
    std::vector<placed_run> receive_buffers;
    for (const piece &each : pieces) {
        sorters.emplace_back(work, each.queue_index, data.slice(each.begin, each.size), before,
                             numbers.get_ptr(), pieces.size() == 1);
        keys.push_back(sorters.back().keys());
        send_buffers.push_back(sorters.back().send_buffer());
        receive_buffers.push_back(sorters.back().receive_buffer());
    }
    reserve_all_to_all(work, send_buffers);
    splitter_search splitters(work, before, std::move(keys), pieces);

    const auto on_all_pieces = [&](void (piece_sorter::*start)() const) {
        for (const piece_sorter &each : sorters) {
            (each.*start)();
        }
        work.wait();
    };
    on_all_pieces(&piece_sorter::start_fetch);
    on_all_pieces(&piece_sorter::start_sort);
    if (pieces.size() > 1) {
        const cut_table cuts = splitters.run();
        start_all_to_all(work, send_buffers, cuts, receive_buffers);
        work.wait();
        for (std::size_t i = 0; i < sorters.size(); ++i) {
            sorters[i].start_merge(cuts[i], cuts[i + 1]);
        }
        work.wait();
    }
    on_all_pieces(&piece_sorter::start_delivery);
}

} // namespace boost::compute::distributed::detail

#endif
