// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_REDUCER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_REDUCER_HPP

#include <boost/compute/distributed/detail/exchange/passage.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/segments/offsets.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_kernels.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// One segmented fold or scan over segments that have values. The constructor builds and allocates.
class segment_reducer
{
public:
    /// The job's values and a scan's `out` begin at the first offset. Offsets that have yet to be
    /// checked make one piece, and come with a place for their `verdict`, which the next wait
    /// fills.
    segment_reducer(call &work, const segment_job &job, const segmentation &segments,
                    const operand &out, bool scans, cl_uint *verdict = nullptr)
        : m_work(work), m_job(job), m_out(out), m_verdict(verdict), m_base(segments.begin),
          m_marks(segments.offsets.slice(scans ? 0 : 1, segments.count())),
          m_pieces(cut_segments(
              work, segments,
              align(work, scans ? operand_list{&out, &job.values} : operand_list{&job.values},
                    job.values.size),
              scans ? 0 : 1, scans ? operand_list{&m_marks} : operand_list{&m_marks, &out})),
          m_kernels(work, job, out, scans, m_pieces.values),
          m_near_values(work, job.values, m_pieces.values),
          m_near_marks(work, m_marks, m_pieces.marks),
          m_near_out(work, out, scans ? m_pieces.values : m_pieces.marks)
    {
        for (std::size_t i = 0; i < count(); ++i) {
            const std::size_t queue_index = m_pieces.values[i].queue_index;
            const built_kernel &kernel = m_kernels.on(queue_index);
            m_shares.push_back(share_of(kernel, steps(i), scans));
            m_checks = verdict != nullptr ? count_checks(kernel) : 0;
            const index groups = divide_up(steps(i), m_shares[i]);
            if (m_kernels.joins(queue_index)) {
                m_tree.emplace(work, kernel, groups + m_checks, m_kernels.record_size());
            } else {
                m_records.push_back(new_records(queue_index, groups));
            }
        }
        if (count() > 1) {
            const std::size_t home = m_pieces.values[0].queue_index;
            m_summaries = new_records(home, count());
            m_closed = with_room_on(work, home, out.slice(0, count()), staged_leaves::all);
        }
        for (const passage *each : {&m_near_values, &m_near_marks, &m_near_out}) {
            each->reserve();
        }
        work.agree();
        if (m_checks != 0 && !m_tree) {
            start_check();
        }
    }

    void fold()
    {
        passage::run({&m_near_values, &m_near_marks}, {&m_near_out}, [&](std::size_t i) {
            if (m_tree) {
                start_whole_fold();
                return;
            }
            start_shares(i, stores::plain);
            start_carries(i, count() == 1 ? segment_start::seed : segment_start::cold);
        });
        if (count() > 1) {
            join_pieces();
            for (std::size_t i = 0; i < count(); ++i) {
                if (m_pieces.marks[i].size != 0) {
                    start_leaf_transfers(m_work, m_closed.slice(i, 1),
                                         m_out.slice(m_pieces.marks[i].begin, 1));
                }
            }
        }
        m_work.wait();
    }

    void scan() const
    {
        if (count() > 1) {
            passage::run({&m_near_values, &m_near_marks}, {}, [&](std::size_t i) {
                start_shares(i, stores::none);
                start_carries(i, segment_start::cold);
            });
            join_pieces();
            for (std::size_t i = 0; i < count(); ++i) {
                start_transfer(m_work, record(m_summaries, i), summary(i));
            }
            m_work.wait();
        }
        passage::run({&m_near_values, &m_near_marks}, {&m_near_out}, [&](std::size_t i) {
            if (count() == 1) {
                start_shares(i, stores::none);
            }
            start_carries(i, count() == 1 ? segment_start::seed : segment_start::lead);
            start_shares(i, stores_of_scan(i));
        });
        m_work.wait();
    }

private:
    /// What comes before the records that a launch joins.
    enum class segment_start : cl_uint
    {
        cold,
        seed,
        lead
    };

    enum class stores : cl_uint
    {
        none,
        plain,
        past_caches
    };

    std::size_t count() const { return m_pieces.values.size(); }
    index steps(std::size_t i) const { return m_pieces.values[i].size + m_pieces.marks[i].size; }

    /// A work-group takes several tiles or chunks, which leaves few records to join. A scan reads
    /// the last segment of each share twice, so on a CPU its shares are longer still.
    static index share_of(const built_kernel &kernel, index steps, bool scans)
    {
        if (!kernel.gpu) {
            return kernel.tile(steps, scans ? 128 : 16);
        }
        const index groups =
            (scans ? 2 : 1) * kernel.device->tuned.segment_groups * kernel.device->cores;
        return std::max(divide_up(steps, groups), 2 * kernel.tile(steps));
    }

    index count_checks(const built_kernel &kernel) const
    {
        const device_info &device = *kernel.device;
        const index least = kernel.gpu ? 16 * kernel.group : 4 * device.tuned.smallest_chunk;
        return std::min(divide_up(m_marks.size, least), device.tuned.segment_groups * device.cores);
    }

    /// So many records, and one more for all of them.
    operand new_records(std::size_t queue_index, index size) const
    {
        return on_queue(m_work, queue_index, type_of<cl_uchar>(),
                        (size + 1) * m_kernels.record_size());
    }

    index length_of(const operand &records) const
    {
        return records.size / m_kernels.record_size() - 1;
    }

    operand record(const operand &records, index n) const
    {
        return records.slice(n * m_kernels.record_size(), m_kernels.record_size());
    }

    operand summary(std::size_t i) const { return record(m_records[i], length_of(m_records[i])); }

    static cl_mem buffer_of(const operand &records) { return locate_in_place(records, 0).buffer; }

    /// The generated arguments for piece `i`. `spare` stands for empty operands.
    arguments bound(std::size_t i, cl_mem spare) const
    {
        const operand given[] = {m_near_values.nearby(i), m_near_marks.nearby(i),
                                 m_near_out.nearby(i)};
        return bind_staged(m_work, m_pieces.values[i].queue_index,
                           m_kernels.bindings(given[0], given[1], given[2],
                                              m_checks != 0 ? m_job.offsets : given[1]),
                           spare);
    }

    /// The other arguments of `dc_segment_fold`.
    arguments fixed(std::size_t i, stores writes, cl_mem records, cl_uint stamp,
                    cl_mem verdicts) const
    {
        const piece &values = m_pieces.values[i];
        return make_arguments(cl_uint(values.size), cl_uint(m_pieces.marks[i].size),
                              m_base + values.begin, cl_uint(m_shares[i]), writes, records, stamp,
                              cl_uint(m_checks), verdicts);
    }

    /// `launch` takes the buffer for the verdict, which is `spare` if there is none.
    template<class Launch>
    void launch_for_verdict(std::size_t queue_index, cl_mem spare, const Launch &launch) const
    {
        if (m_verdict != nullptr) {
            m_work.launch_for_result(queue_index, sizeof(cl_uint), m_verdict, launch);
        } else {
            launch(spare);
        }
    }

    void start_whole_fold()
    {
        m_tree->restamp();
        launch_for_verdict(m_pieces.values[0].queue_index, m_tree->buffer(), [&](cl_mem told) {
            m_tree->launch("dc_segment_fold", divide_up(steps(0), m_shares[0]),
                           fixed(0, stores::plain, m_tree->buffer(), m_tree->stamp(), told),
                           bound(0, m_tree->buffer()));
        });
        m_work.timing().count_elements(m_pieces.values[0]);
    }

    void start_check()
    {
        const std::size_t home = m_pieces.values[0].queue_index;
        m_verdicts = on_queue(m_work, home, type_of<cl_uint>(), m_checks);
        m_kernels.on(home).launch(m_work, "dc_check_offsets", m_checks,
                                  make_arguments(cl_uint(m_job.values.size), cl_uint(m_marks.size),
                                                 buffer_of(m_verdicts)),
                                  bound(0, nullptr));
    }

    /// How a scan stores the results of piece `i`.
    stores stores_of_scan(std::size_t i) const
    {
        const operand to = m_near_out.nearby(i);
        const bool nontemporal = wants_nontemporal_stores(
            m_work.tuned(m_pieces.values[i].queue_index), to.size * to.element->size,
            find_overlap(m_near_values.nearby(i), to, to.size));
        return nontemporal ? stores::past_caches : stores::plain;
    }

    void start_shares(std::size_t i, stores writes) const
    {
        const piece &values = m_pieces.values[i];
        cl_mem records = buffer_of(m_records[i]);
        m_kernels.on(values.queue_index)
            .launch(m_work, "dc_segment_fold", length_of(m_records[i]),
                    fixed(i, writes, records, 0, verdicts_or(records)), bound(i, records));
        if (writes != stores::none) {
            m_work.timing().count_elements(values);
        }
    }

    void start_carries(std::size_t i, segment_start start) const
    {
        start_carries(m_pieces.values[i].queue_index, m_records[i], start, i, m_near_out.nearby(i));
    }

    void start_carries(std::size_t queue_index, const operand &records, segment_start start,
                       std::size_t number, const operand &to) const
    {
        const operand none[] = {m_job.values.slice(0, 0), m_marks.slice(0, 0)};
        cl_mem own = buffer_of(records);
        launch_for_verdict(queue_index, own, [&](cl_mem told) {
            m_kernels.on(queue_index)
                .launch(m_work, "dc_segment_carries", 1,
                        make_arguments(cl_uint(length_of(records)), start, cl_uint(number), own,
                                       cl_uint(m_checks), verdicts_or(own), told),
                        bind_staged(m_work, queue_index,
                                    m_kernels.bindings(none[0], none[1], to, none[1]), own));
        });
    }

    cl_mem verdicts_or(cl_mem spare) const { return m_checks != 0 ? buffer_of(m_verdicts) : spare; }

    /// Joins the pieces' summaries as a piece joins its shares' records.
    void join_pieces() const
    {
        for (std::size_t i = 0; i < count(); ++i) {
            start_transfer(m_work, summary(i), record(m_summaries, i));
        }
        m_work.wait();
        start_carries(m_pieces.values[0].queue_index, m_summaries, segment_start::seed, 0,
                      m_closed);
    }

    call &m_work;
    const segment_job &m_job;
    const operand &m_out;
    cl_uint *m_verdict;
    index m_base;
    operand m_marks;
    segment_pieces m_pieces;
    segment_kernels m_kernels;
    passage m_near_values;
    passage m_near_marks;
    passage m_near_out;
    /// For each piece, the steps of one work-group, and the groups' records.
    std::vector<index> m_shares;
    std::vector<operand> m_records;
    /// One record per piece, and the fold of the first segment that each piece closes.
    operand m_summaries;
    operand m_closed;
    /// The shares in which the offsets are checked, and a word for each unless there is a tree.
    index m_checks = 0;
    operand m_verdicts;
    /// It replaces the records if one launch does all.
    boost::optional<tile_tree> m_tree;
};

} // namespace boost::compute::distributed::detail

#endif
