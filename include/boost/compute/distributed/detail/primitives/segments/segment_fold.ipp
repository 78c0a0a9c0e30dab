// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_FOLD_IPP

#include <boost/compute/distributed/detail/primitives/segments/segment_fold.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/reducer.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_reducer.hpp>
#include <boost/compute/distributed/detail/primitives/segments/short_rows.hpp>

#include <memory>
#include <utility>

namespace boost::compute::distributed::detail {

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
    const auto verdict = work.memory().hold(std::make_shared<cl_uint>());
    work.with_one_wait([&] {
        segment_reducer kernels(work, job, {job.offsets, 0, size}, out, scans, verdict.get());
        scans ? kernels.scan() : kernels.fold();
    });
    return *verdict;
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
