// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_MERGER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_DRIVER_MERGER_HPP

#include <boost/compute/distributed/detail/driver/records.hpp>
#include <boost/compute/distributed/detail/kernels/merge.hpp>
#include <boost/compute/distributed/detail/kernels/merge_cpu.hpp>
#include <boost/compute/distributed/detail/kernels/merge_gpu.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Merges and sorts on one lane, stably, by any comparator. Whatever that answers, the output is a
/// permutation of the input.
class merger
{
public:
    /// Builds for records of these shapes, and allocates for outputs up to the size of `to`.
    merger(call &work, std::size_t lane, const callable &before, const records &left,
           const records &right, const records &to)
        : m_work(work), m_lane(lane), m_before(before)
    {
        const profile &device = work.at(lane).traits;
        const tuning &tuned = device.tuned;
        const hooks open = hooks_for(left, right, to);
        const index origin_size = left.has_values() ? sizeof(cl_ushort) : 0;
        // A CPU's tile has each key twice, with an origin that may be padded to the key's size.
        const index entry_size = left.key_size() + round_up(origin_size, left.key_size());
        const index private_size = 2 * entry_size + left.value_size();
        const index chunk = floor_power_of_two(
            std::min({tuned.private_memory / private_size, tuned.smallest_chunk, index(1) << 16}));

        primitive wanted{"merge",
                         {kernels::merge, kernels::merge_cpu},
                         {kernels::merge, kernels::merge_gpu},
                         left.settings(device) + define("DC_CHUNK", chunk)};
        wanted.group = tuned.merge_group;
        wanted.items = std::clamp<index>(
            tuned.merge_bytes / std::max({left.key_size(), left.value_size(), index(4)}), 1, 32);
        wanted.local_per_element = left.key_size() + origin_size;
        wanted.local_per_work_item = sizeof(cl_uint);
        wanted.gpu_only = device.constant_loop_bounds;
        m_kernel = build_kernel(work, lane, open, wanted);
        m_tile = m_kernel.gpu ? m_kernel.group * ((m_kernel.items - 1) | 1) : chunk;
        m_splits = work.scratch(lane, (divide_up(to.size(), m_tile) + 1) * sizeof(cl_uint));
    }

    /// The most elements that one launch sorts, with no spare memory.
    index tile() const { return m_tile; }

    /// Starts to merge two sorted runs, of which one may be empty.
    void start_merge(const records &left, const records &right, const records &to) const
    {
        start_pairs(left, right, to, left.size(), to.size());
    }

    /// Starts to sort `data` into itself or into `spare`. Both are overwritten.
    void start_sort(const records &data, const records &spare, bool into_spare) const
    {
        const index size = data.size();
        const records *from = into_spare ? &spare : &data;
        const records *to = into_spare ? &data : &spare;
        // The tiles go where the passes that follow will end up in the right place.
        for (index width = m_tile; width < size; width *= 2) {
            std::swap(from, to);
        }
        launch("dc_sort_tiles", divide_up(size, m_tile), make_arguments(cl_uint(size)),
               bind_staged(m_work, m_lane, hooks_for(data, data, *from)));
        for (index width = m_tile; width < size; width *= 2, std::swap(from, to)) {
            start_pairs(*from, from->slice(width, size - width), *to, width, 2 * width);
        }
    }

    /// Starts to merge the sorted runs of `data` into `result`. Both are overwritten. Run i is from
    /// `bounds[i]` to `bounds[i + 1]`, and none is empty.
    void start_merge_runs(const records &data, std::vector<index> bounds,
                          const records &result) const
    {
        const records *from = &data;
        const records *to = &result;
        for (; bounds.size() > 2 || from != &result; std::swap(from, to)) {
            std::vector<index> merged{0};
            for (std::size_t i = 0; i + 1 < bounds.size(); i += 2) {
                const index begin = bounds[i];
                const index middle = bounds[i + 1];
                const index end = bounds[std::min(i + 2, bounds.size() - 1)];
                start_merge(from->slice(begin, middle - begin), from->slice(middle, end - middle),
                            to->slice(begin, end - begin));
                merged.push_back(end);
            }
            bounds = std::move(merged);
        }
    }

private:
    hooks hooks_for(const records &left, const records &right, const records &to) const
    {
        const type *key = left.keys().element;
        hooks open = left.moved_to(to);
        open.input("right_key", right.keys())
            .function("before", m_before, type_of<cl_uint>(), {key, key});
        if (right.has_values()) {
            open.input("right_value", right.values());
        }
        return open;
    }

    void launch(const char *name, index groups, const arguments &fixed,
                const arguments &bound) const
    {
        m_work.launch(m_lane, *m_kernel.code, name, groups, m_kernel.group, fixed, bound);
    }

    /// kernels/merge.hpp says what `width` and `span` mean.
    void start_pairs(const records &left, const records &right, const records &to, index width,
                     index span) const
    {
        const index size = to.size();
        // A CPU takes larger tiles here, since each costs a search. They still divide the span.
        const index chunk = floor_power_of_two(m_kernel.tile(m_work.at(m_lane).traits, size));
        const index tile = m_kernel.gpu ? m_tile : std::max(m_tile, std::min(chunk, span));
        const index tiles = divide_up(size, tile);
        const arguments fixed = make_arguments(cl_uint(size), cl_uint(width), cl_uint(span),
                                               cl_uint(tile), m_splits->get());
        const arguments bound =
            bind_staged(m_work, m_lane, hooks_for(left, right, to), m_splits->get());
        if (tile < span) {
            launch("dc_merge_split", divide_up(tiles, m_kernel.group), fixed, bound);
            launch("dc_merge_check", divide_up(tiles, m_kernel.group), fixed, bound);
        }
        launch("dc_merge", tiles, fixed, bound);
    }

    call &m_work;
    std::size_t m_lane;
    const callable &m_before;
    built_kernel m_kernel;
    index m_tile = 0;
    std::shared_ptr<const bc::buffer> m_splits;
};

} // namespace boost::compute::distributed::detail

#endif
