// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SPLITTERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SPLITTERS_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/all_to_all.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/sort/splitters.cl.hpp>

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Finds where to cut sorted runs so that each piece of their merge gets exactly its size. Equal
/// keys count in the order of their runs, so they divide like any others, and stay stable.
///
/// For each boundary between pieces, every run has a window that holds its cut. A round samples
/// pivots from the windows, has every run rank them, and narrows the windows to the two pivots
/// around the boundary. Only pivots and ranks travel, and only devices compare.
class splitter_search
{
public:
    /// Builds and allocates. The runs need not be sorted yet; `pieces` has as many positions.
    splitter_search(call &work, const callable &before, std::vector<placed_run> runs, layout pieces)
        : m_work(work), m_runs(std::move(runs)), m_pieces(std::move(pieces)),
          m_queues(work.queue_count())
    {
        if (m_runs.size() == 1 || m_pieces.size() == 1) {
            return;
        }
        const type &key = *m_runs[0].data.element;
        const index width = std::max(key.size, sizeof(cl_uint));
        m_capacity = std::max(fewest_pivots * (m_pieces.size() - 1),
                              std::min(m_pieces.back().end() >> 16, pivots_per_round));
        for (const placed_run &run : m_runs) {
            const device_info &device = work.device(run.queue_index);
            m_capacity =
                std::min({m_capacity, device.largest_allocation / width,
                          device.tuned.staging_bytes / (width + sizeof(cl_uint) * m_runs.size())});
        }
        m_capacity = std::max<index>(m_capacity, 1);

        for (const placed_run &run : m_runs) {
            const kernel_bindings bindings = bindings_for(before, run.data);
            m_kernels.push_back(build_kernel(work, run.queue_index, bindings,
                                             describe(work.device(run.queue_index))));
            m_bound.push_back(bind_staged(work, run.queue_index, bindings));
            queue_memory &nearby = m_queues[run.queue_index];
            if (nearby.runs.empty()) {
                nearby.pivots = on_queue(work, run.queue_index, key, m_capacity);
                nearby.numbers = on_queue(work, run.queue_index, type_of<cl_uint>(), m_capacity);
            }
            nearby.runs.push_back(m_bound.size() - 1);
        }
        m_pivots = host_temporary(work, key, m_capacity);
        m_numbers = host_temporary(work, type_of<cl_uint>(), m_capacity * m_runs.size());
    }

    /// Builds for several device queues at once, so that a search in runs like `keys` finds its
    /// kernels ready.
    static void build_ahead(call &work, const layout &pieces, const callable &before,
                            const operand &keys)
    {
        build_kernels(work, pieces, bindings_for(before, keys), describe);
    }

    /// Call this after the commands that sort the runs have been enqueued.
    cut_table run()
    {
        std::vector<index> sizes;
        sizes.reserve(m_runs.size());
        for (const placed_run &each : m_runs) {
            sizes.push_back(each.data.size);
        }
        std::vector<window> windows;
        for (std::size_t i = 1; i < m_pieces.size(); ++i) {
            windows.push_back({m_pieces[i].begin, std::vector<index>(sizes.size()), sizes});
            if (sizes.size() == 1) {
                windows.back().low[0] = m_pieces[i].begin;
            }
        }
        for (std::vector<pivot> pivots; !(pivots = sample(windows)).empty();) {
            rank(pivots);
            for (std::size_t i = 0; i < pivots.size(); ++i) {
                narrow(pivots[i], i);
            }
        }

        cut_table cuts{std::vector<index>(sizes.size())};
        for (const window &each : windows) {
            cuts.push_back(cuts_after(cuts.back(), each));
        }
        cuts.push_back(sizes);
        return cuts;
    }

private:
    /// A round costs two waits however many pivots it has, so a long sort takes many.
    static constexpr index pivots_per_round = 4096;
    /// The least for each boundary.
    static constexpr index fewest_pivots = 64;

    /// Always `sum(low) <= target <= sum(high)`.
    struct window
    {
        index target;
        std::vector<index> low;
        std::vector<index> high;

        bool is_open() const { return sum(low) != target && sum(high) != target; }
    };

    struct pivot
    {
        std::size_t run;
        index position;
        window *of;
    };

    struct queue_memory
    {
        operand pivots;
        /// Positions on the way in, and ranks on the way out.
        operand numbers;
        std::vector<std::size_t> runs;
    };

    static kernel_bindings bindings_for(const callable &before, const operand &keys)
    {
        kernel_bindings bindings;
        bindings.input("key", keys)
            .function("before", before, type_of<cl_uint>(), {keys.element, keys.element});
        return bindings;
    }

    static primitive describe(const device_info &)
    {
        primitive wanted{"splitters", {kernels::splitters}, {kernels::splitters}, ""};
        wanted.group = 32;
        return wanted;
    }

    static index sum(const std::vector<index> &all)
    {
        return std::accumulate(all.begin(), all.end(), index(0));
    }

    /// Returns the next pseudo-random number. The sequence is the same in every call.
    index draw()
    {
        m_seed = m_seed * 6364136223846793005 + 1442695040888963407;
        return m_seed >> 16;
    }

    /// Cuts the open windows into equal stretches and samples one pivot from each, in the order of
    /// the runs.
    std::vector<pivot> sample(std::vector<window> &windows)
    {
        const index open = std::count_if(windows.begin(), windows.end(),
                                         [](const window &each) { return each.is_open(); });
        std::vector<pivot> pivots;
        for (window &each : windows) {
            if (!each.is_open() || pivots.size() == m_capacity) {
                continue;
            }
            const index width = sum(each.high) - sum(each.low);
            const index count = std::min(width, std::max<index>(m_capacity / open, 1));
            std::size_t run = 0;
            for (index i = 0, passed = 0; i < count; ++i) {
                // If the positions were fixed, similar runs would all give the same pivot.
                const index begin = width * i / count;
                const index at = begin + draw() % (width * (i + 1) / count - begin);
                for (; at - passed >= each.high[run] - each.low[run]; ++run) {
                    passed += each.high[run] - each.low[run];
                }
                pivots.push_back({run, each.low[run] + at - passed, &each});
            }
        }
        std::stable_sort(pivots.begin(), pivots.end(),
                         [](const pivot &a, const pivot &b) { return a.run < b.run; });
        return pivots;
    }

    /// Row `run` of the numbers on the host.
    cl_uint *row(std::size_t run) const
    {
        return reinterpret_cast<cl_uint *>(m_numbers.data->host) + run * m_capacity;
    }

    /// Leaves in each run's row how many of its keys come before each pivot.
    void rank(const std::vector<pivot> &pivots)
    {
        const index count = pivots.size();
        std::vector<cl_uint> firsts(m_runs.size() + 1);
        for (std::size_t i = 0; i < count; ++i) {
            row(0)[i] = cl_uint(pivots[i].position);
            ++firsts[pivots[i].run + 1];
        }
        std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());

        on_each_run(m_numbers.slice(0, count), &queue_memory::numbers,
                    [&](std::size_t run, const queue_memory &nearby) {
                        if (const index own = firsts[run + 1] - firsts[run]; own != 0) {
                            m_kernels[run].launch(m_work, "dc_pick", m_kernels[run].groups_for(own),
                                                  make_arguments(firsts[run], firsts[run + 1],
                                                                 buffer_of(nearby.numbers),
                                                                 buffer_of(nearby.pivots)),
                                                  m_bound[run]);
                            enqueue_transfer(m_work, nearby.pivots.slice(firsts[run], own),
                                             m_pivots.slice(firsts[run], own));
                        }
                    });
        on_each_run(m_pivots.slice(0, count), &queue_memory::pivots,
                    [&](std::size_t run, const queue_memory &nearby) {
                        m_kernels[run].launch(m_work, "dc_rank", m_kernels[run].groups_for(count),
                                              make_arguments(cl_uint(m_runs[run].data.size),
                                                             cl_uint(count), firsts[run + 1],
                                                             buffer_of(nearby.pivots),
                                                             buffer_of(nearby.numbers)),
                                              m_bound[run]);
                        enqueue_transfer(m_work, nearby.numbers.slice(0, count),
                                         m_numbers.slice(run * m_capacity, count));
                    });
    }

    /// Uploads `from` to each device queue, has `start` enqueue the commands of its runs, and
    /// waits. It goes queue by queue, so that contexts that share a GPU each need it once.
    template<class Start>
    void on_each_run(const operand &from, operand queue_memory::*to, const Start &start)
    {
        for (const queue_memory &nearby : m_queues) {
            if (!nearby.runs.empty()) {
                enqueue_transfer(m_work, from, nearby.*to);
            }
            for (const std::size_t run : nearby.runs) {
                start(run, nearby);
            }
        }
        m_work.wait();
    }

    static cl_mem buffer_of(const operand &data) { return locate_in_place(data, 0).buffer; }

    /// Windows only shrink, and lose at least the pivot, so the search ends for any comparator.
    void narrow(const pivot &by, std::size_t column)
    {
        window &around = *by.of;
        if (by.position < around.low[by.run] || by.position >= around.high[by.run]) {
            return;
        }
        std::vector<index> cuts(m_runs.size());
        for (std::size_t run = 0; run < cuts.size(); ++run) {
            cuts[run] = std::clamp<index>(row(run)[column], around.low[run], around.high[run]);
        }
        cuts[by.run] = by.position;
        if (sum(cuts) < around.target) {
            ++cuts[by.run];
            around.low = std::move(cuts);
        } else {
            around.high = std::move(cuts);
        }
    }

    /// The window's cuts. If the comparator is not a valid ordering, they may cross `earlier`, and
    /// are then moved.
    static std::vector<index> cuts_after(const std::vector<index> &earlier, const window &closed)
    {
        std::vector<index> cuts = sum(closed.low) == closed.target ? closed.low : closed.high;
        for (std::size_t run = 0; run < cuts.size(); ++run) {
            cuts[run] = std::max(cuts[run], earlier[run]);
        }
        index excess = sum(cuts) - closed.target;
        for (std::size_t run = 0; run < cuts.size(); ++run) {
            const index back = std::min(excess, cuts[run] - earlier[run]);
            cuts[run] -= back;
            excess -= back;
        }
        return cuts;
    }

    call &m_work;
    std::vector<placed_run> m_runs;
    layout m_pieces;
    std::vector<queue_memory> m_queues;
    std::vector<built_kernel> m_kernels;
    std::vector<arguments> m_bound;
    /// The most pivots in a round.
    index m_capacity = 0;
    operand m_pivots;
    operand m_numbers;
    index m_seed = 0;
};

} // namespace boost::compute::distributed::detail

#endif
