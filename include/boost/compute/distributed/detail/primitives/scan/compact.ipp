// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_COMPACT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_COMPACT_IPP

#include <boost/compute/distributed/detail/primitives/scan/compact.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/reducer.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

class compactor
{
public:
    /// `values_out` is null if the job has no values.
    compactor(call &work, scan_job job, destination &keys_out, destination *values_out)
        : m_work(work), m_job(std::move(job)), m_outputs{&keys_out}
    {
        if (values_out != nullptr) {
            m_outputs.push_back(values_out);
        }
    }

    void run()
    {
        const index size = m_job.size();
        if (m_outputs.size() == 2 && m_outputs[0]->begins_like(*m_outputs[1], size)) {
            refuse(m_work.name(), "the two outputs are the same");
        }
        if (size == 0) {
            open_outputs({});
            return;
        }
        m_job.run_effects(m_work);
        const bool aliased = separate_from_outputs();
        join_on_one_gpu();
        const layout pieces = align(m_work, m_job.inputs(), size);
        if (aliased && overwrite_in_one_pass(pieces)) {
            return;
        }
        const layout many = cut(pieces, aliased, slices::thin);
        if (const layout few = cut(pieces, aliased, slices::thick); few.size() < many.size()) {
            try {
                write(few, aliased, true);
                return;
            } catch (const scratch_is_short &) {
                m_work.wait();
            }
        }
        write(many, aliased, false);
    }

private:
    /// The folds of the runs that cross pieces, in the form of the values' output.
    struct joined_runs
    {
        std::vector<index> positions;
        operand folds;
    };

    /// How much of a device queue's input one launch takes, if its output has to be staged.
    enum class slices
    {
        /// A fifth, which leaves the scratch memory within a quarter of the input.
        thick,
        /// A 64th, for when memory is short.
        thin
    };

    /// One pass then does it all, with no count beforehand.
    void join_on_one_gpu()
    {
        if (!all_outputs(destination::kind::given)) {
            return;
        }
        std::vector<operand *> all{m_job.keys.get_ptr()};
        if (m_job.values) {
            all.push_back(m_job.values.get_ptr());
        }
        for (destination *out : m_outputs) {
            out->data = out->data.slice(0, std::min(out->data.size, m_job.size()));
            all.push_back(&out->data);
        }
        join_on_gpu(m_work, all);
    }

    /// In a single pass, a tile writes only once all earlier tiles have read their input, so it may
    /// write over that.
    bool may_overwrite_own_input(const scanner &kernels) const
    {
        for (std::size_t i = 0; i < kernels.pieces().size(); ++i) {
            if (!kernels.is_single_pass(i) ||
                m_work.device(kernels.pieces()[i].queue_index).reports_races) {
                return false;
            }
        }
        // A tile also reads the key before it, which an earlier tile may then be writing. That
        // happens only if all keys so far are kept, and is harmless if they stay as they are.
        return !m_job.values &&
               (!m_job.neighbours || is_same_memory(*m_job.keys, m_outputs[0]->data));
    }

    /// Returns false, with nothing written, where one pass over one piece does not do it all.
    bool overwrite_in_one_pass(const layout &pieces)
    {
        if (pieces.size() != 1 || m_job.values || !has_room_in_place(pieces[0].queue_index) ||
            !scanner::expects_single_pass(m_work, pieces)) {
            return false;
        }
        scanner kernels(m_work, m_job, pieces, &m_outputs[0]->data, nullptr);
        if (!may_overwrite_own_input(kernels)) {
            return false;
        }
        write_at_once(kernels);
        return true;
    }

    static bool is_same_memory(const operand &in, const operand &out)
    {
        return in.form == out.form && in.element == out.element && in.data == out.data &&
               in.offset == out.offset && !in.function &&
               std::equal(in.inputs.begin(), in.inputs.end(), out.inputs.begin(), out.inputs.end(),
                          is_same_memory);
    }

    void write(const layout &pieces, bool aliased, bool may_retry)
    {
        scanner kernels(m_work, m_job, pieces, &m_outputs[0]->data,
                        m_job.values ? &m_outputs[1]->data : nullptr);
        if (may_retry) {
            kernels.allow_retry();
        }
        if (!aliased && is_on_one_queue(pieces) && has_room_in_place(pieces[0].queue_index)) {
            write_at_once(kernels);
            return;
        }

        // Otherwise the first pass counts, and writes where it can in case the results fit there.
        std::vector<scanner::report> reports;
        // Rows are cheap to count, and in place most of them tend to stay.
        const bool counts_first = aliased && m_job.has_rows();
        const layout old_parts = aliased ? layout() : lend_old_buffers(pieces);
        if (!old_parts.empty()) {
            reports = kernels.run_in_turn(old_parts);
            if (keep_old_buffers(old_parts, windows_of(pieces, reports))) {
                write_runs(join_runs(windows_of(pieces, reports), reports));
                return;
            }
        } else if (may_retry && !counts_first && scanner::expects_single_pass(m_work, pieces)) {
            if (write_through_scratch(kernels, reports)) {
                return;
            }
        } else if (!aliased || !m_job.values) {
            reports = kernels.summarise(pieces.size());
        }
        if (aliased) {
            overwrite_inputs(kernels, std::move(reports));
            return;
        }
        const layout windows = windows_of(pieces, reports);
        open_outputs(windows);
        write_runs(join_runs(windows, kernels.run(windows, scanner::goal::write_and_report)));
    }

    /// For outputs with room in place: writes at once, and counts on the way.
    void write_at_once(scanner &kernels)
    {
        const std::vector<scanner::report> reports =
            kernels.run_in_turn({{0, m_job.size(), kernels.pieces()[0].queue_index}});
        const layout windows = windows_of(kernels.pieces(), reports);
        open_outputs(windows);
        write_runs(join_runs(windows, reports));
    }

    static bool is_on_one_queue(const layout &pieces)
    {
        return std::all_of(pieces.begin(), pieces.end(), [&](const piece &each) {
            return each.queue_index == pieces[0].queue_index;
        });
    }

    /// Gives each piece room for a fifth of its elements in scratch memory. If all results fit,
    /// delivers them and returns true. A single pass takes as long to count as to write a few
    /// results, so a wrong guess costs little.
    bool write_through_scratch(scanner &kernels, std::vector<scanner::report> &reports)
    {
        // A device queue's rooms share a buffer that is a little longer than a slice, so a second
        // pass finds it in the pool.
        layout rooms;
        layout buffers;
        for (const piece &each : kernels.pieces()) {
            const piece room =
                append_piece(rooms, std::min(round_up(fifth_of(each.size) + 256, 64), each.size),
                             each.queue_index);
            if (buffers.empty() || buffers.back().queue_index != each.queue_index) {
                buffers.push_back({room.begin, 0, each.queue_index});
            }
            buffers.back().size += room.size;
        }
        std::vector<operand> scratch;
        allocate_optional(m_work, [&] {
            for (const destination *out : m_outputs) {
                scratch.push_back(with_room_in(m_work, buffers, out->data));
            }
        });
        const auto swap_outputs = [&] {
            for (std::size_t k = 0; k < scratch.size(); ++k) {
                std::swap(scratch[k], m_outputs[k]->data);
            }
        };
        swap_outputs();
        reports = kernels.run(rooms, scanner::goal::write_and_report);
        swap_outputs();
        const layout windows = windows_of(kernels.pieces(), reports);
        if (!all_fit(windows, rooms)) {
            scratch.clear();
            m_work.wait();
            return false;
        }
        open_outputs(windows);
        const joined_runs joined = join_runs(windows, reports);
        for (const auto step : {reserve_leaf_transfers, start_leaf_transfers}) {
            m_work.agree();
            for (std::size_t k = 0; k < scratch.size(); ++k) {
                for (std::size_t i = 0; i < rooms.size(); ++i) {
                    step(m_work, scratch[k].slice(rooms[i].begin, windows[i].size),
                         m_outputs[k]->data.slice(windows[i].begin, windows[i].size));
                }
            }
        }
        m_work.wait();
        write_runs(joined);
        return true;
    }

    /// Joining builds and allocates, so here it comes before anything is written. It needs reports
    /// from a pass that wrote.
    void overwrite_inputs(scanner &kernels, std::vector<scanner::report> reports)
    {
        if (m_job.values) {
            reports =
                kernels.run(kernels.pieces(), scanner::goal::write_and_report, schedule::dry_run);
        }
        const layout windows = windows_of(kernels.pieces(), reports);
        open_outputs(windows);
        const joined_runs joined = join_runs(windows, reports);
        const bool in_place = may_overwrite_own_input(kernels);
        if (in_place) {
            kernels.forget_trees();
        }
        kernels.run(windows, scanner::goal::write,
                    in_place ? schedule::in_order_in_place : schedule::in_order);
        write_runs(joined);
    }

    bool all_outputs(destination::kind form) const
    {
        return std::all_of(m_outputs.begin(), m_outputs.end(),
                           [&](const destination *each) { return each->form == form; });
    }

    /// Copies inputs that an output would overtake. Returns whether one is still written over,
    /// which is safe piece by piece, since no output passes its input.
    bool separate_from_outputs()
    {
        bool aliased = false;
        for (auto *input : {&m_job.keys, &m_job.values}) {
            for (const destination *out : m_outputs) {
                if (!*input || out->form == destination::kind::buffered) {
                    continue;
                }
                const bool given = out->form == destination::kind::given;
                const overlap shared =
                    find_overlap(**input, out->data, given ? m_job.size() : out->data.size);
                if (given && shared == overlap::shifted) {
                    *input = materialise(m_work, **input);
                }
                aliased = aliased || (given && shared == overlap::in_step);
                m_reads_old_buffers = m_reads_old_buffers || (!given && shared != overlap::none);
            }
        }
        return aliased;
    }

    /// Whether the first `size` positions of the outputs, or all they have, are on a device
    /// queue.
    bool outputs_in_place(std::size_t queue_index) const
    {
        return std::all_of(m_outputs.begin(), m_outputs.end(), [&](const destination *each) {
            const piece window{0, std::min(m_job.size(), each->data.size), queue_index};
            return each->form == destination::kind::given &&
                   (window.size == 0 || staged_element_size(m_work, {&each->data}, window) == 0);
        });
    }

    bool has_room_in_place(std::size_t queue_index) const
    {
        return outputs_in_place(queue_index) &&
               std::all_of(m_outputs.begin(), m_outputs.end(), [&](const destination *each) {
                   return each->data.size >= m_job.size();
               });
    }

    /// The number of results that take a fifth of the bytes of `count` inputs.
    index fifth_of(index count) const
    {
        index read = 0;
        index written = 0;
        for (const operand *each : m_job.inputs()) {
            read += each->element->size;
        }
        for (const destination *each : m_outputs) {
            each->data.for_each_leaf([&](const operand &leaf) { written += leaf.element->size; });
        }
        return scale(count, read, 5 * std::max(read, written));
    }

    /// Outputs that have to travel wait in scratch memory, which slices keep small.
    layout cut(const layout &pieces, bool aliased, slices length) const
    {
        if (!aliased && ((is_on_one_queue(pieces) && outputs_in_place(pieces[0].queue_index)) ||
                         outputs_stay(pieces))) {
            return pieces;
        }
        index widest = 1;
        for (const destination *each : m_outputs) {
            widest = std::max(widest, each->data.widest());
        }
        std::vector<index> shares(m_work.queue_count());
        for (const piece &each : pieces) {
            shares[each.queue_index] += each.size;
        }
        layout result;
        for (const piece &each : pieces) {
            const device_info &device = m_work.device(each.queue_index);
            const index most = device.largest_allocation / widest;
            const index block = std::min(device.tuned.staging_bytes / widest, most);
            index limit = std::clamp(each.size / 64, block / 64, block);
            if (length == slices::thick) {
                // The 1,024 make up for `append_split`, which rounds down.
                const index fifth = fifth_of(shares[each.queue_index]);
                limit =
                    std::clamp(fifth + (fifth >= 16384 ? 1024 : 0), limit, std::max(limit, most));
            }
            append_split(result, each, limit);
        }
        return result;
    }

    /// Whether new vectors will take each piece's outputs in one buffer on its own device queue.
    bool outputs_stay(const layout &pieces) const
    {
        index share = 0;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::size_t queue_index = pieces[i].queue_index;
            share =
                pieces[i].size + (i != 0 && pieces[i - 1].queue_index == queue_index ? share : 0);
            const auto too_wide = [&](const destination *each) {
                return share >
                       m_work.device(queue_index).largest_allocation / each->data.element->size;
            };
            if ((i != 0 && pieces[i - 1].queue_index > queue_index) ||
                std::any_of(m_outputs.begin(), m_outputs.end(), too_wide)) {
                return false;
            }
        }
        return all_outputs(destination::kind::replaced);
    }

    static layout windows_of(const layout &pieces, const std::vector<scanner::report> &reports)
    {
        layout windows;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            append_piece(windows, reports[i].heads, pieces[i].queue_index);
        }
        return windows;
    }

    static bool all_fit(const layout &windows, const layout &rooms)
    {
        return std::equal(
            windows.begin(), windows.end(), rooms.begin(),
            [](const piece &window, const piece &room) { return window.size <= room.size; });
    }

    void open_outputs(const layout &windows)
    {
        const index size = windows.empty() ? 0 : windows.back().end();
        for (const destination *each : m_outputs) {
            each->check(m_work, size);
        }

        for (destination *each : m_outputs) {
            each->open(m_work, size, [&] { return windows; });
        }
    }

    /// Lays an output's buffers out anew, with one part per device queue.
    void lay_out(destination &out, const layout &shares) const
    {
        const auto memory = std::make_shared<storage>(*out.data.data);
        for (const piece &share : shares) {
            static_cast<piece &>(memory->segments[share.queue_index]) = share;
        }
        const auto replaced = std::make_shared<std::atomic<bool>>(false);
        for (segment &each : memory->segments) {
            each.replaced = replaced;
        }
        memory->home.emplace(m_work.queue());
        out.data = stored(*out.data.element, memory, memory->size());
    }

    /// Vectors that are being replaced often held a similar result. If their buffers are on the
    /// right device queues, makes all of these the outputs, and returns each device queue's room
    /// there; else nothing.
    layout lend_old_buffers(const layout &pieces)
    {
        if (m_reads_old_buffers || !outputs_stay(pieces) ||
            !std::all_of(m_outputs.begin(), m_outputs.end(),
                         [&](const destination *out) { return is_on_own_queues(out->data); })) {
            return {};
        }
        layout rooms = by_queue(m_work, pieces);
        for (const destination *out : m_outputs) {
            const storage &old = *out->data.data;
            for (piece &room : rooms) {
                // Only its own rank knows how long a buffer from a pool is.
                const segment &part = old.segments[room.queue_index];
                room.size = std::min(room.size, old.owners.empty()
                                                    ? part.capacity() / out->data.element->size
                                                    : part.size);
            }
        }
        rooms = by_queue(m_work, rooms);
        for (destination *out : m_outputs) {
            lay_out(*out, rooms);
        }
        return rooms;
    }

    /// Whether `data` has one part on each of the call's device queues, in their order.
    bool is_on_own_queues(const operand &data) const
    {
        if (!data.is_stored() || data.data->segments.size() != m_work.queue_count()) {
            return false;
        }
        for (std::size_t i = 0; i < m_work.queue_count(); ++i) {
            const segment &part = data.data->segments[i];
            if (!part.is_on(m_work.at(i)) || part.queue_index != i ||
                part.group != m_work.ranks().group()) {
                return false;
            }
        }
        return true;
    }

    bool keep_old_buffers(const layout &rooms, const layout &windows)
    {
        const layout shares = by_queue(m_work, windows);
        if (!all_fit(shares, rooms)) {
            return false;
        }
        for (destination *out : m_outputs) {
            lay_out(*out, shares);
        }
        return true;
    }

    /// Completes each run that goes on past its piece with the leads of the pieces that follow.
    joined_runs join_runs(const layout &windows, const std::vector<scanner::report> &reports)
    {
        if (!m_job.values) {
            return {};
        }
        const type &value = *m_job.values->element;
        bytes all_parts;
        layout runs;
        std::vector<index> positions;
        for (std::size_t first = 0; first < reports.size(); ++first) {
            if (reports[first].heads == 0) {
                continue;
            }
            bytes parts = reports[first].tail;
            for (std::size_t i = first + 1; i < reports.size() && !reports[i].begins_with_head;
                 ++i) {
                parts += reports[i].lead;
                if (reports[i].heads != 0) {
                    break;
                }
            }
            if (parts.size() > value.size) {
                runs.push_back({all_parts.size() / value.size, parts.size() / value.size,
                                windows[first].queue_index});
                positions.push_back(windows[first].end() - 1);
                all_parts += parts;
            }
        }
        if (runs.empty()) {
            return {};
        }
        const operand folds =
            host_copy(m_work, value,
                      reducer(m_work, value, m_job.op)
                          .run_each(runs, host_copy(m_work, value, std::move(all_parts))));
        const operand shape = m_outputs[1]->data.slice(0, runs.size());
        joined_runs joined{std::move(positions), folds};
        if (!is_plain_transfer(m_work, folds, shape)) {
            joined.folds = with_room_on(m_work, runs[0].queue_index, shape, staged_leaves::all);
            map_shares(m_work, folds, joined.folds, {{0, runs.size(), runs[0].queue_index}});
        }
        for (std::size_t i = 0; i < joined.positions.size(); ++i) {
            reserve_leaf_transfers(m_work, joined.folds.slice(i, 1),
                                   m_outputs[1]->data.slice(joined.positions[i], 1));
        }
        return joined;
    }

    void write_runs(const joined_runs &joined) const
    {
        for (std::size_t i = 0; i < joined.positions.size(); ++i) {
            start_leaf_transfers(m_work, joined.folds.slice(i, 1),
                                 m_outputs[1]->data.slice(joined.positions[i], 1));
        }
        if (!joined.positions.empty()) {
            m_work.wait();
        }
    }

    call &m_work;
    scan_job m_job;
    std::vector<destination *> m_outputs;
    bool m_reads_old_buffers = false;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void compact(call &work, scan_job job, destination &keys_out, destination *values_out)
{
    compactor(work, std::move(job), keys_out, values_out).run();
}

} // namespace boost::compute::distributed::detail

#endif
