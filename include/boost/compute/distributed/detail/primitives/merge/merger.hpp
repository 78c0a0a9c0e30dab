// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_MERGER_HPP

#include <boost/compute/distributed/detail/primitives/merge/merge_kernels.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Merges and sorts on one device queue, stably, by any comparator. Whatever the comparator
/// answers, the output is a permutation of the input.
class merger
{
public:
    /// Builds for records of these shapes, and allocates for outputs up to the size of `to`.
    merger(call &work, std::size_t queue_index, const callable &before, const records &left,
           const records &right, const records &to)
        : m_work(work), m_queue_index(queue_index), m_before(before)
    {
        const device_info &device = work.device(queue_index);
        m_kernel = build_kernel(work, queue_index, merge_bindings(before, left, right, to),
                                describe_merge(device, left));
        m_tile = merge_tile(m_kernel, left);
        m_splits = work.memory().scratch(queue_index,
                                         (divide_up(to.size(), m_tile) + 1) * sizeof(cl_uint));
    }

    /// Builds for several device queues at once, so that their mergers find the kernels ready.
    static void build_ahead(call &work, const layout &pieces, const callable &before,
                            const records &like)
    {
        build_kernels(work, pieces, merge_bindings(before, like, like, like),
                      [&](const device_info &device) { return describe_merge(device, like); });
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
        m_kernel.launch(
            m_work, "dc_sort_tiles", divide_up(size, m_tile), make_arguments(cl_uint(size)),
            bind_staged(m_work, m_queue_index, merge_bindings(m_before, data, data, *from)));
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
    /// merge.cl.hpp says what `width` and `span` mean.
    void start_pairs(const records &left, const records &right, const records &to, index width,
                     index span) const
    {
        const index size = to.size();
        // A CPU takes larger tiles here, since each costs a search. They still divide the span.
        const index chunk = floor_power_of_two(m_kernel.tile(size));
        const index tile = m_kernel.gpu ? m_tile : std::max(m_tile, std::min(chunk, span));
        const index tiles = divide_up(size, tile);
        const arguments fixed = make_arguments(cl_uint(size), cl_uint(width), cl_uint(span),
                                               cl_uint(tile), m_splits->get());
        const arguments bound = bind_staged(
            m_work, m_queue_index, merge_bindings(m_before, left, right, to), m_splits->get());
        launch_merge(m_work, m_kernel, tiles, tile < span, fixed, bound);
    }

    call &m_work;
    std::size_t m_queue_index;
    const callable &m_before;
    built_kernel m_kernel;
    index m_tile = 0;
    std::shared_ptr<const bc::buffer> m_splits;
};

} // namespace boost::compute::distributed::detail

#endif
