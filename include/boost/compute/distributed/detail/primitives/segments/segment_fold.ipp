// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_IPP

#include <boost/compute/distributed/detail/primitives/segments/segment_fold.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/passage.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/common/chunk.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/reducer.hpp>
#include <boost/compute/distributed/detail/primitives/segments/offsets.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/short_rows.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// The kernels of one segmented fold or scan; segment_fold.cl.hpp says how they work.
class segment_kernels
{
public:
    /// Only the shapes of the job's operands and of `out` matter.
    segment_kernels(call &work, const segment_job &job, const operand &out, bool scans,
                    const layout &pieces)
        : m_op(job.op), m_value(*job.values.element)
    {
        m_seed.expression =
            add_element(work, m_seed, m_value, job.seed.value_or(bytes(m_value.size, '\0')));
        const std::string settings = defines({{"DC_KEYED", 1},
                                              {"DC_VALUED", 1},
                                              {"DC_COMMUTATIVE", m_op.commutative},
                                              {"DC_INTEGER", m_value.form == type::kind::integer},
                                              {"DC_SCAN", scans},
                                              {"DC_SEEDED", job.seed.has_value()},
                                              {"DC_RECORD_BYTES", record_size()}});
        m_built = build_kernels(
            work, pieces, bindings(job.values, job.offsets, out), [&](const device_info &device) {
                primitive wanted{"segment_fold",
                                 {kernels::state, kernels::chunk, kernels::segment_fold,
                                  kernels::segment_fold_cpu},
                                 {kernels::state, kernels::group, kernels::segment_fold,
                                  kernels::segment_fold_gpu},
                                 settings};
                wanted.group = device.tuned.segment_group;
                wanted.items = std::clamp<index>(device.tuned.segment_bytes / m_value.size, 1, 32);
                wanted.local_per_element = m_value.size;
                wanted.local_per_work_item = 3 * m_value.size + 2 * sizeof(cl_uint);
                wanted.gpu_only = device.constant_loop_bounds;
                return wanted;
            });
    }

    /// Room for two values and two words, with any alignment that OpenCL has.
    index record_size() const { return round_up(2 * m_value.size + 12, 128); }

    const built_kernel &on(std::size_t queue_index) const { return m_built[queue_index]; }

    kernel_bindings bindings(const operand &values, const operand &marks, const operand &out) const
    {
        kernel_bindings all;
        all.input("value", values)
            .input("mark", marks)
            .output("result", out, m_value)
            .function("op", m_op, m_value, {&m_value, &m_value})
            .function("seed", m_seed, m_value, {});
        return all;
    }

private:
    const callable &m_op;
    const type &m_value;
    callable m_seed;
    std::vector<built_kernel> m_built;
};

/// One segmented fold or scan over segments that have values. The constructor builds and allocates.
class segment_reducer
{
public:
    /// The job's values and a scan's `out` begin at the first offset. Offsets that have yet to be
    /// checked come with the buffer of their `verdict`, and make one piece.
    segment_reducer(call &work, const segment_job &job, const segmentation &segments,
                    const operand &out, bool scans, cl_mem verdict = nullptr)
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
            // A group takes several tiles or chunks, which leaves few records to join.
            const index groups =
                (scans ? 2 : 1) * kernel.device->tuned.segment_groups * kernel.device->cores;
            const index share =
                kernel.gpu ? std::max(divide_up(steps(i), groups), 2 * kernel.tile(steps(i)))
                           : kernel.tile(steps(i), 16);
            m_shares.push_back(share);
            m_records.push_back(new_records(queue_index, divide_up(steps(i), share)));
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
    }

    void fold() const
    {
        passage::run({&m_near_values, &m_near_marks}, {&m_near_out}, [&](std::size_t i) {
            start_shares(i, true);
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
                start_shares(i, false);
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
                start_shares(i, false);
            }
            start_carries(i, count() == 1 ? segment_start::seed : segment_start::lead);
            start_shares(i, true);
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

    std::size_t count() const { return m_pieces.values.size(); }
    index steps(std::size_t i) const { return m_pieces.values[i].size + m_pieces.marks[i].size; }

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

    void start_shares(std::size_t i, bool writes) const
    {
        const piece &values = m_pieces.values[i];
        const operand given[] = {m_near_values.nearby(i), m_near_marks.nearby(i),
                                 m_near_out.nearby(i)};
        m_kernels.on(values.queue_index)
            .launch(m_work, "dc_segment_fold", length_of(m_records[i]),
                    make_arguments(cl_uint(values.size), cl_uint(m_pieces.marks[i].size),
                                   m_base + values.begin, cl_uint(m_shares[i]), writes,
                                   buffer_of(m_records[i]), m_verdict != nullptr,
                                   verdict_or(m_records[i])),
                    bind_staged(m_work, values.queue_index,
                                m_kernels.bindings(given[0], given[1], given[2]),
                                buffer_of(m_records[i])));
        if (writes) {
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
        m_kernels.on(queue_index)
            .launch(m_work, "dc_segment_carries", 1,
                    make_arguments(cl_uint(length_of(records)), start, cl_uint(number),
                                   buffer_of(records), m_verdict != nullptr, verdict_or(records)),
                    bind_staged(m_work, queue_index, m_kernels.bindings(none[0], none[1], to),
                                buffer_of(records)));
    }

    cl_mem verdict_or(const operand &other) const
    {
        return m_verdict != nullptr ? m_verdict : buffer_of(other);
    }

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
    cl_mem m_verdict;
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
};

/// Readies the operands for `segment_reducer`. The parts of one GPU become one piece, since each
/// further piece costs two launches and two copies.
inline void prepare_operands(call &work, segment_job &job, segmentation &segments, operand &out)
{
    segments.offsets = apart_from(work, segments.offsets, out);
    join_on_gpu(work, {&job.values, &segments.offsets, &out});
    job.offsets = segments.offsets;
}

inline void fold_checked(call &work, segment_job job, segmentation segments, operand out)
{
    if (out.size == 0) {
        return;
    }
    if (segments.begin == segments.end) {
        callable seed;
        seed.expression = add_element(work, seed, *job.values.element, *job.seed);
        map(work, applied(*job.values.element, std::move(seed), {}).slice(0, out.size), out);
        return;
    }
    job.values = job.values.slice(segments.begin, segments.end - segments.begin);
    job.values = apart_from(work, without_effects(work, job.values), out);
    prepare_operands(work, job, segments, out);
    segment_reducer(work, job, segments, out, false).fold();
}

inline void scan_checked(call &work, segment_job job, segmentation segments, operand out)
{
    const index size = segments.end - segments.begin;
    if (size == 0) {
        return;
    }
    out = out.slice(segments.begin, size);
    job.values = without_effects(work, job.values.slice(segments.begin, size));
    if (find_overlap(job.values, out, size) == overlap::shifted) {
        job.values = materialise(work, job.values);
    }
    prepare_operands(work, job, segments, out);
    segment_reducer(work, job, segments, out, true).scan();
}

/// Where one piece has all the operands, the kernels can start before the host knows whether the
/// offsets are right. Returns their verdict then. Unless that is zero, nothing has been written.
inline boost::optional<cl_uint> run_unchecked(call &work, segment_job job, operand out, bool scans)
{
    const index size = job.values.size;
    if (!work.can_defer_waits() || size == 0 || job.offsets.size < 2 ||
        size + job.offsets.size > largest_whole_piece || job.values.has_effects() ||
        job.offsets.has_effects() || find_overlap(job.offsets, out, out.size) != overlap::none ||
        find_overlap(job.values, out, out.size) > (scans ? overlap::in_step : overlap::none)) {
        return boost::none;
    }
    join_on_gpu(work, {&job.values, &job.offsets, &out});
    const layout pieces = ownership(work, {&job.values}, size);
    const std::size_t home = pieces[0].queue_index;
    for (const operand *each : {&job.values, &job.offsets, &out}) {
        if (pieces.size() != 1 || staged_element_size(work, {each}, {0, each->size, home}) != 0) {
            return boost::none;
        }
    }
    const operand verdict = on_queue(work, home, type_of<cl_uint>(), 1);
    cl_mem buffer = locate_in_place(verdict, 0).buffer;
    const operand copy = host_temporary(work, *verdict.element, 1);
    work.with_one_wait([&] {
        check_on_device(work, job.offsets, size, verdict);
        const segment_reducer kernels(work, job, {job.offsets, 0, size}, out, scans, buffer);
        scans ? kernels.scan() : kernels.fold();
        start_transfer(work, verdict, copy);
    });
    return from_bytes<cl_uint>({copy.data->host, sizeof(cl_uint)});
}

/// Rows with the same folds as those of `length` values. A GPU takes long ones as quickly as it
/// takes one plain fold, if each tile is within a row.
inline operand shortened_rows(call &work, const operand &values, index length, const callable &op)
{
    if (length == 0) {
        return values;
    }
    operand joined = values;
    if (values.size <= largest_whole_piece) {
        join_on_gpu(work, {&joined});
    }
    const layout pieces = align(work, {&joined}, values.size);
    for (const piece &each : pieces) {
        // In a shorter row, joining the work-items' folds would take most of the time.
        if (length < 8 * work.tuned(each.queue_index).segment_group || each.size % length != 0 ||
            !work.wants_gpu_kernels(each.queue_index)) {
            return values;
        }
    }
    reducer kernels(work, *values.element, op);
    return kernels.by_tiles_of_rows(joined, pieces, length).value_or(values);
}

/// Calls `body(work)`, or has a graph do so in each run.
template<class Body>
void run_or_record(call &work, const segment_job &job, const operand &out, bool scans, Body body)
{
    if (work.recorded() == nullptr) {
        body(work);
        return;
    }
    if (out.is_on_host() && !out.data->owners.empty()) {
        work.forbid_recording(needs_the_host);
    }
    // The graph thereby watches the operands, and a function that does not build is found now.
    for (const operand *each : {&job.values, &job.offsets, &out}) {
        check_reachable(work, *each, each->size);
    }
    const segment_kernels built(work, job, out, scans,
                                ownership(work, {&job.values}, job.values.size));
    work.recorded()->add_call(std::move(body));
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_segments(call &work, const segment_job &job, destination &out)
{
    out.recycle_unless_in({&job.values, &job.offsets});
    out.open_like(work, {&job.offsets}, count_segments(work, job.offsets));
    run_or_record(work, job, out.data, false, [job, to = out.data](call &running) {
        if (const auto verdict = run_unchecked(running, job, to, false); verdict != 0U) {
            fold_checked(running, job,
                         checked_segments(running, job.offsets, job.values.size, verdict), to);
        }
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_rows(call &work, const operand &values, index rows, const callable &op, const bytes &seed,
               destination &out)
{
    const index length = rows != 0 ? values.size / rows : 0;
    out.recycle_unless_in({&values});
    // A row's result goes where the row ends.
    out.open(work, rows, [&] {
        layout shares = ownership(work, {&values}, length != 0 ? values.size : rows);
        for (std::size_t i = 0; length != 0 && i < shares.size(); ++i) {
            piece &each = shares[i];
            each = {each.begin / length, each.end() / length - each.begin / length,
                    each.queue_index};
        }
        return shares;
    });
    work.with_one_wait([&] {
        const operand rest = shortened_rows(work, values, length, op);
        const index left = rows != 0 ? rest.size / rows : 0;
        if (!fold_short_rows(work, rest, left, op, seed, out.data)) {
            fold_checked(work, {rest, {}, op, seed}, even_segments(rows, left), out.data);
        }
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void scan_segments(call &work, const segment_job &job, destination &out,
                   const boost::optional<operand> &kept)
{
    count_segments(work, job.offsets);
    out.recycle_unless_in({&job.values, &job.offsets});
    out.open_like(work, {&job.values}, job.values.size);
    run_or_record(work, job, out.data, true, [job, kept, to = out.data](call &running) {
        const auto verdict = run_unchecked(running, job, to, true);
        if (verdict == 0U) {
            return;
        }
        const segmentation segments = checked_segments(running, job.offsets, to.size, verdict);
        if (kept) {
            map(running, kept->slice(0, segments.begin), to);
            map(running, kept->from(segments.end), to.from(segments.end));
        }
        scan_checked(running, job, segments, to);
    });
}

} // namespace boost::compute::distributed::detail

#endif
