// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCANNER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCANNER_HPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/common/chunk.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/large.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/mask.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan.cl.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan_arguments.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan_job.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scan_large.cl.hpp>

#include <boost/optional.hpp>

#include <array>
#include <memory>
#include <numeric>
#include <utility>
#include <vector>

// Scans and compactions, where the output for a position depends on all earlier positions.

namespace boost::compute::distributed::detail {

/// Runs the scan kernels on each piece of a job. The caller may run them several times.
class scanner
{
public:
    struct report
    {
        index heads = 0;
        bool begins_with_head = false;
        bytes tail;
        bytes lead;
    };

    enum class goal
    {
        summarise,
        write,
        write_and_report
    };

    /// The outputs may change between runs, but their types may not. `keys_out` is null for a scan.
    /// `others_out` takes the keys that are not heads, but only in a single pass.
    scanner(call &work, const scan_job &job, layout pieces, const operand *keys_out,
            const operand *values_out, const operand *others_out = nullptr)
        : m_work(work), m_job(job), m_pieces(std::move(pieces)), m_compact(keys_out != nullptr),
          m_splits(others_out != nullptr),
          m_key_size(job.keys ? job.keys->element->size : sizeof(cl_uint)),
          m_value_size(job.values ? job.values->element->size : sizeof(cl_uint)),
          m_states(m_pieces.size())
    {
        if (job.keys) {
            const type *key = job.keys->element;
            m_bindings.input("key", *job.keys)
                .function("test", job.test, type_of<cl_uint>(),
                          {key, job.neighbours ? key : &type_of<index>()});
        }
        if (m_compact) {
            const type &written = job.written != nullptr ? *job.written : *job.keys->element;
            m_bindings.output("keys", *keys_out, written);
            if (m_splits) {
                m_bindings.output("others", *others_out, written);
            }
            if (job.written != nullptr) {
                m_bindings.function("convert", job.convert, written, {job.keys->element});
            }
        }
        if (job.values) {
            const type &value = *job.values->element;
            m_bindings.input("value", *job.values)
                .function("op", job.op, value, {&value, &value})
                .output("values", *values_out, value);
        }
        m_built = build_kernels(work, m_pieces, m_bindings,
                                [&](const device_info &device) { return describe(device); });

        // All scratch memory is taken now, before any piece can overwrite its input.
        for (std::size_t i = 0; i < m_pieces.size(); ++i) {
            const std::size_t queue_index = m_pieces[i].queue_index;
            const index tiles = divide_up(m_pieces[i].size, tile_size(i));
            m_states[i].report = work.memory().scratch(queue_index, report_edge() + m_key_size);
            m_states[i].tree.emplace(work, m_built[queue_index], tiles, state_size());
        }

        if (job.neighbours && m_pieces.size() > 1) {
            bring_edges();
        }
    }

    /// Whether the pieces' kernels will make a single pass, unless the elements are too large.
    static bool expects_single_pass(const call &work, const layout &pieces)
    {
        return std::all_of(pieces.begin(), pieces.end(), [&](const piece &each) {
            return work.wants_gpu_kernels(each.queue_index) &&
                   work.device(each.queue_index).single_pass;
        });
    }

    const layout &pieces() const { return m_pieces; }

    bool is_single_pass(std::size_t i) const
    {
        return tile_tree::is_single_pass(m_built[m_pieces[i].queue_index]);
    }

    /// Has the next run's tiles wait for each other again, where they make a single pass.
    void forget_trees()
    {
        for (piece_state &each : m_states) {
            each.filled = false;
        }
    }

    /// Has `run` throw `scratch_is_short` if it cannot stage these pieces.
    void allow_retry() { m_may_be_short = true; }

    /// Puts the job's seed before the first piece.
    void start_from_seed() { m_states[0].carry = scan_input::argument; }

    /// Returns the place for the fold of what precedes a piece, which the caller must fill.
    operand carry_of(std::size_t i)
    {
        m_states[i].carry = scan_input::report;
        return in_report(i, *m_job.values->element, report_values + 2 * m_value_size);
    }

    // These are on a piece's device, once it has run or been summarised.
    operand heads_of(std::size_t i) const { return in_report(i, type_of<cl_uint>(), 0); }
    operand tail_of(std::size_t i) const
    {
        return in_report(i, *m_job.values->element, report_values);
    }

    /// Computes only the `heads` and `tail` of the first `count` pieces. A scan's stay on the
    /// devices.
    std::vector<report> summarise(std::size_t count)
    {
        layout nowhere(m_pieces.begin(), m_pieces.begin() + static_cast<std::ptrdiff_t>(count));
        for (piece &each : nowhere) {
            each.size = 0;
        }
        return run(nowhere, goal::summarise);
    }

    /// Runs each piece with its window of the outputs. What does not fit is counted, not written.
    std::vector<report> run(const layout &windows, goal wanted, schedule order = schedule::together,
                            overlap shared = overlap::none)
    {
        std::vector<std::size_t> all(windows.size());
        std::iota(all.begin(), all.end(), 0);
        return run_some(all, windows, wanted, order, shared);
    }

    /// Has each piece of a scan hand its fold to the next as it runs, so that none needs a summary.
    /// They must all be in place on one device.
    void run_chained(overlap shared)
    {
        run_tasks(m_work, m_bindings, in_step(m_pieces),
                  [&](std::size_t i, const arguments &bound) {
                      start(i, m_pieces[i].size, false, shared, bound);
                      if (i + 1 != m_pieces.size() &&
                          !start_transfer(m_work, tail_of(i), carry_of(i + 1))) {
                          m_work.wait();
                      }
                  });
    }

    /// Runs each device queue's pieces of a compaction one after the other, so that their results
    /// can follow each other in its one of `rooms` without a count beforehand.
    std::vector<report> run_in_turn(const layout &rooms)
    {
        std::vector<std::vector<std::size_t>> turns;
        std::vector<std::size_t> taken(m_work.queue_count());
        for (std::size_t i = 0; i < m_pieces.size(); ++i) {
            const std::size_t turn = taken[m_pieces[i].queue_index]++;
            turns.resize(std::max(turns.size(), turn + 1));
            turns[turn].push_back(i);
        }
        layout left(m_work.queue_count());
        for (const piece &each : rooms) {
            left[each.queue_index] = each;
        }
        std::vector<report> reports(m_pieces.size());
        for (const std::vector<std::size_t> &turn : turns) {
            layout windows;
            for (const std::size_t i : turn) {
                piece &window = windows.emplace_back(left[m_pieces[i].queue_index]);
                window.size = std::min(window.size, m_pieces[i].size);
            }
            std::vector<report> found =
                run_some(turn, windows, goal::write_and_report, schedule::together, overlap::none);
            for (std::size_t k = 0; k < turn.size(); ++k) {
                piece &room = left[windows[k].queue_index];
                const index used = std::min(found[k].heads, room.size);
                room = {room.begin + used, room.size - used, room.queue_index};
                reports[turn[k]] = std::move(found[k]);
            }
        }
        return reports;
    }

private:
    /// The byte of a report at which its two values begin.
    static constexpr index report_values = 128;

    struct piece_state
    {
        std::shared_ptr<const bc::buffer> report;
        boost::optional<tile_tree> tree;
        /// Later runs only read the tree.
        bool filled = false;
        scan_input carry = scan_input::none;
    };

    /// `run` for the pieces with these `numbers`.
    std::vector<report> run_some(const std::vector<std::size_t> &numbers, const layout &windows,
                                 goal wanted, schedule order, overlap shared)
    {
        const bool wants_reports = wanted != goal::write && m_compact;
        const auto answers =
            m_work.memory().hold(std::make_shared<bytes>(windows.size() * report_size(), '\0'));
        std::vector<task> tasks;
        for (std::size_t k = 0; k < windows.size(); ++k) {
            tasks.push_back({m_pieces[numbers[k]], windows[k], m_states[numbers[k]].report->get()});
        }
        const auto start_one = [&](std::size_t k, const arguments &bound) {
            const std::size_t i = numbers[k];
            start(i, windows[k].size, wanted == goal::summarise, shared, bound);
            if (wants_reports) {
                m_work.read_small(m_pieces[i].queue_index, m_states[i].report->get(), report_size(),
                                  answers->data() + k * report_size());
            }
        };
        task_runner(m_work, m_bindings, tasks, order)
            .run(start_one, m_may_be_short && wanted != goal::summarise);

        std::vector<report> reports;
        for (index at = 0; wants_reports && at < answers->size(); at += report_size()) {
            const auto counts = from_bytes<std::array<cl_uint, 2>>(answers->substr(at, 8));
            reports.push_back({m_job.keys ? counts[0] : 0, m_job.keys && counts[1] != 0,
                               answers->substr(at + report_values, m_value_size),
                               answers->substr(at + report_values + m_value_size, m_value_size)});
        }
        return reports;
    }

    /// An upper bound on the size of `dc_state` on the device, whatever the value's alignment.
    index state_size() const
    {
        const index value = m_job.values ? m_value_size : 0;
        const index alignment = value == 0 ? 4 : std::clamp<index>(value & (~value + 1), 4, 128);
        return (m_job.keys ? alignment : 0) + round_up(value, 4);
    }

    index report_size() const { return report_values + 2 * m_value_size; }

    /// The byte at which the edge follows the report and the carry.
    index report_edge() const { return round_up(report_size() + m_value_size, 128); }

    /// The bytes of one element in a piece's report.
    operand in_report(std::size_t i, const type &element, index offset) const
    {
        const auto memory = std::make_shared<storage>();
        const std::size_t queue_index = m_pieces[i].queue_index;
        memory->segments.push_back(
            {{0, element.size, queue_index},
             placed_on(m_work, queue_index, *m_states[i].report, report_edge() + m_key_size),
             offset});
        return stored(type_of<cl_uchar>(), memory, element.size);
    }

    /// Gives each piece but the first the key before it. A compaction waits for the host anyway,
    /// and has many pieces, so there the keys become arguments.
    void bring_edges()
    {
        std::vector<index> edges;
        for (std::size_t i = 1; i < m_pieces.size(); ++i) {
            edges.push_back(m_pieces[i].begin - 1);
        }
        if (m_compact) {
            m_edges = read_elements(m_work, *m_job.keys, edges);
            return;
        }
        for (std::size_t i = 0; i < edges.size(); ++i) {
            const operand key = m_job.keys->slice(edges[i], 1);
            start_transfer(m_work, as_bytes(key.is_stored() ? key : copy_to_devices(m_work, key)),
                           in_report(i + 1, *key.element, report_edge()));
        }
        m_work.wait();
    }

    index tile_size(std::size_t i) const
    {
        const piece &part = m_pieces[i];
        const built_kernel &kernel = m_built[part.queue_index];
        return kernel.suits_one_core(part.size, 4) ? round_up(part.size, kernel.run)
                                                   : kernel.tile(part.size);
    }

    primitive describe(const device_info &device) const
    {
        const index element = (m_job.keys ? m_key_size : 0) + (m_job.values ? m_value_size : 0);
        const index row = std::clamp<index>(floor_power_of_two(128 / m_bindings.widest()), 8, 32);
        const char *const parameters = declarations_of<scan_arguments>();
        primitive wanted{
            "scan",
            {kernels::state, kernels::chunk, kernels::tile_tree, parameters, kernels::scan,
             kernels::mask, kernels::scan_cpu},
            {kernels::state, kernels::group, kernels::tile_tree, parameters, kernels::scan,
             kernels::scan_gpu},
            defines(
                {{"DC_KEYED", m_job.keys.has_value()},
                 {"DC_NEIGHBOURS", m_job.neighbours},
                 {"DC_VALUED", m_job.values.has_value()},
                 {"DC_COMPACT", m_compact},
                 {"DC_SPLITS", m_splits},
                 {"DC_FILTERS_ROWS", m_compact && !m_splits && m_job.has_rows()},
                 {"DC_CONVERTS", m_job.written != nullptr},
                 {"DC_EXCLUSIVE", m_job.seed.has_value()},
                 {"DC_COMMUTATIVE", m_job.op.commutative},
                 {"DC_INTEGER", m_job.values && m_job.values->element->form == type::kind::integer},
                 {"DC_REPORT_VALUES", report_values},
                 {"DC_REPORT_EDGE", report_edge()},
                 {"DC_ROW", row},
                 {"DC_AHEAD", device.tuned.scan_prefetch / floor_power_of_two(element)}})};
        wanted.large = std::max(m_key_size, m_value_size) > large_element_bytes;
        if (wanted.large) {
            wanted.cpu_sources = {kernels::state, kernels::large, parameters, kernels::scan,
                                  kernels::scan_large};
        }
        const bool both = m_job.keys && m_job.values;
        wanted.group = both ? device.tuned.keyed_scan_group : device.tuned.scan_group;
        if (both && (m_value_size == 1 || (m_compact && m_bindings.widest() <= 4))) {
            wanted.group = std::min(wanted.group, device.tuned.narrow_scan_group);
        }
        // A work-item keeps its heads in one 32-bit word.
        const index budget = both ? device.tuned.keyed_scan_bytes : device.tuned.scan_bytes;
        wanted.items = std::min<index>(budget / element, 32);
        // Beside a value, local memory holds only its key's flag, or its position.
        wanted.local_per_element = both ? m_value_size + (m_compact ? 2 : 1) : element;
        wanted.local_per_work_item = both && device.ptx ? state_size() / 4 : state_size();
        return wanted;
    }

    void start(std::size_t i, index room, bool summarises, overlap shared, const arguments &bound)
    {
        const piece &part = m_pieces[i];
        piece_state &state = m_states[i];
        const built_kernel &kernel = m_built[part.queue_index];
        const index tiles = divide_up(part.size, tile_size(i));
        const bytes no_value(m_value_size, '\0');

        scan_arguments given;
        given.nontemporal =
            wants_nontemporal_stores(kernel.device->tuned, part.size * m_value_size, shared);
        given.size = cl_uint(part.size);
        given.tile_size = cl_uint(tile_size(i));
        given.room = cl_uint(std::min(room, part.size));
        given.tree = state.tree->buffer();
        given.report = state.report->get();
        given.edge = bytes(m_key_size, '\0');
        if (m_job.neighbours && i != 0) {
            given.has_edge = m_compact ? scan_input::argument : scan_input::report;
            given.edge = m_compact ? m_edges.substr((i - 1) * m_key_size, m_key_size) : given.edge;
        }
        given.has_carry = state.carry;
        given.carry = state.carry == scan_input::argument ? *m_job.seed : no_value;
        given.seed = m_job.seed.value_or(no_value);
        const auto run_phase = [&](scan_phase phase, index first_tile) {
            given.phase = phase;
            given.first_tile = cl_uint(first_tile);
            given.stamp = state.tree->stamp();
            state.tree->launch("dc_scan", tiles - first_tile, values_of(given), bound);
        };

        if (tiles > 1 && !std::exchange(state.filled, true)) {
            if (tile_tree::is_single_pass(kernel)) {
                state.tree->restamp();
                run_phase(scan_phase::fills_and_reads_tree, 0);
                return;
            }
            run_phase(scan_phase::fills_tree, 0);
            state.tree->fill_upwards(bound);
        }
        // A summary does not need the `lead`, so only the last tile has work left.
        run_phase(scan_phase::reads_tree, summarises ? tiles - 1 : 0);
    }

    call &m_work;
    const scan_job &m_job;
    layout m_pieces;
    bool m_compact;
    bool m_splits;
    bool m_may_be_short = false;
    index m_key_size;
    index m_value_size;
    std::vector<piece_state> m_states;
    kernel_bindings m_bindings;
    std::vector<built_kernel> m_built;
    /// For a compaction, the key before each piece but the first.
    bytes m_edges;
};

} // namespace boost::compute::distributed::detail

#endif
