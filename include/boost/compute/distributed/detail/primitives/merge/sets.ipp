// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_MERGE_SETS_IPP

#include <boost/compute/distributed/detail/primitives/merge/sets.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.hpp>
#include <boost/compute/distributed/detail/primitives/merge/set_cuts.hpp>
#include <boost/compute/distributed/detail/primitives/merge/sets.cl.hpp>
#include <boost/compute/distributed/detail/primitives/scan/scanner.hpp>
#include <boost/compute/distributed/detail/primitives/search/sorted_input.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

enum class set_pass : cl_uint
{
    /// Each tile's entry of `ends` becomes the number of its results.
    counts,
    /// That entry is now where they end among the piece's results.
    writes,
    /// Tiles learn that from the tile tree, and the first entry becomes the total.
    counts_and_writes
};

/// One pass counts each tile's results, and a second writes them.
class set_combiner
{
public:
    /// `like` has the shape of the output.
    set_combiner(call &work, const std::array<operand, 2> &inputs, const callable &before,
                 set_operation wanted, const operand &like)
        : m_work(work), m_before(before), m_wanted(wanted), m_like(like.slice(0, 0))
    {
        for (const set_slice &each : cut_sets(work, inputs, before, m_like.widest())) {
            step next;
            for (const std::size_t side : {0, 1}) {
                next.inputs[side] = bring(work, each.queue_index, each.inputs[side]);
            }
            next.kernel = build(next, each.queue_index);
            m_steps.push_back(std::move(next));
        }
        plan_tiles();
        m_ends = allocated(work, type_of<index>(), m_tiles);
        work.wait();
    }

    /// Writes in a single pass if one GPU has `room`, which any result fits. Returns their number.
    boost::optional<index> write_at_once(const operand &room)
    {
        const step &only = m_steps[0];
        if (m_steps.size() != 1 || !tile_tree::is_single_pass(only.kernel) || room.size == 0 ||
            staged_element_size(m_work, {&room}, {0, room.size, only.tiles.queue_index}) != 0) {
            return boost::none;
        }
        m_work.forbid_recording(needs_the_host);
        tile_tree tree(m_work, only.kernel, only.tiles.size, sizeof(cl_uint));
        tree.restamp();
        m_work.agree();
        start(only, set_pass::counts_and_writes, room, &tree);
        return from_bytes<index>(read_elements(m_work, m_ends, {0}));
    }

    /// Returns where each piece's results belong.
    layout count()
    {
        std::vector<index> lasts;
        for (const step &each : m_steps) {
            start(each, set_pass::counts, m_like);
            lasts.push_back(each.tiles.end() - 1);
        }
        scan_job job;
        job.values = m_ends;
        job.op = erase<index, index>(bc::plus<index>());
        // Each piece counts from its own beginning, so no carry passes between them.
        scanner(m_work, job, m_tiles, nullptr, &m_ends).run(m_tiles, scanner::goal::write);
        const bytes counts = read_elements(m_work, m_ends, lasts);
        layout windows;
        for (const piece &each : m_tiles) {
            const bytes count = counts.substr(windows.size() * sizeof(index), sizeof(index));
            append_piece(windows, from_bytes<index>(count), each.queue_index);
        }
        return windows;
    }

    void write(const layout &windows, const operand &to)
    {
        std::vector<operand> nearby;
        for (const piece &each : windows) {
            const operand place = to.slice(each.begin, each.size);
            nearby.push_back(with_room_on(m_work, each.queue_index, place, staged_leaves::distant));
            reserve_leaf_transfers(m_work, nearby.back(), place);
        }
        m_work.agree();
        // Of contexts that share a GPU, the one that counted last still has it.
        for (std::size_t i = windows.size(); i-- != 0;) {
            if (windows[i].size != 0) {
                start(m_steps[i], set_pass::writes, nearby[i]);
                start_leaf_transfers(m_work, nearby[i],
                                     to.slice(windows[i].begin, windows[i].size));
            }
        }
        m_work.wait();
    }

private:
    /// The tiles of a CPU's work-group.
    static constexpr index cpu_streams = 3;

    struct step
    {
        std::array<operand, 2> inputs;
        built_kernel kernel;
        index tile_size = 0;
        /// Its entries of `m_ends`.
        piece tiles;
        std::shared_ptr<const bc::buffer> splits;
    };

    kernel_bindings bindings_for(const step &job, const operand &to) const
    {
        const type &key = *job.inputs[0].element;
        kernel_bindings bindings;
        bindings.input("left", job.inputs[0])
            .input("right", job.inputs[1])
            .function("before", m_before, type_of<cl_uint>(), {&key, &key})
            .output("result", to, key);
        return bindings;
    }

    built_kernel build(const step &job, std::size_t queue_index) const
    {
        const device_info &device = m_work.device(queue_index);
        const index key_size = job.inputs[0].element->size;
        primitive wanted{
            "sets",
            {kernels::sets, kernels::sets_cpu},
            {kernels::sets, kernels::state, kernels::group, kernels::tile_tree, kernels::sets_gpu},
            defines({{"DC_KEYED", 1}, {"DC_VALUED", 0}, {"DC_STREAMS", cpu_streams}}) +
                (device.cpu ? "#define DC_EACH\n" : "#define DC_EACH DC_UNROLL\n")};
        wanted.group = device.tuned.set_group;
        wanted.items =
            std::clamp<index>(device.tuned.set_bytes / std::max<index>(key_size, 4), 4, 32);
        // The items do not shrink to fit local memory, as a work-item needs several.
        wanted.local_per_work_item = wanted.items * key_size + 2 * sizeof(cl_uint);
        wanted.gpu_only = device.constant_loop_bounds;
        return build_kernel(m_work, queue_index, bindings_for(job, m_like), wanted);
    }

    void plan_tiles()
    {
        std::vector<built_kernel *> built(m_steps.size());
        std::transform(m_steps.begin(), m_steps.end(), built.begin(),
                       [](step &job) { return &job.kernel; });
        share_shapes(m_work, built);
        for (step &job : m_steps) {
            const built_kernel &kernel = job.kernel;
            const index size = job.inputs[0].size + job.inputs[1].size;
            job.tile_size =
                kernel.gpu ? kernel.group * (kernel.items - 1) - 1 : kernel.tile(size, 4);
            job.tiles = append_piece(m_tiles, divide_up(size, job.tile_size), kernel.queue_index);
            job.splits = m_work.memory().scratch(kernel.queue_index,
                                                 (job.tiles.size + 1) * sizeof(cl_uint2));
        }
    }

    void start(const step &job, set_pass pass, const operand &to,
               const tile_tree *tree = nullptr) const
    {
        const arguments fixed = make_arguments(
            cl_uint(job.inputs[0].size), cl_uint(job.inputs[1].size), cl_uint(job.tile_size),
            job.splits->get(), locate_in_place(m_ends, job.tiles.begin).buffer, cl_uint(to.size),
            m_wanted, pass, tree != nullptr ? tree->buffer() : nullptr,
            tree != nullptr ? tree->stamp() : 0);
        const arguments bound =
            bind_staged(m_work, job.tiles.queue_index, bindings_for(job, to), job.splits->get());
        if (pass != set_pass::writes) {
            job.kernel.launch(m_work, "dc_set_split", job.kernel.groups_for(job.tiles.size + 1),
                              fixed, bound);
        }
        job.kernel.launch(m_work, "dc_set",
                          divide_up(job.tiles.size, job.kernel.gpu ? 1 : cpu_streams), fixed,
                          bound);
    }

    call &m_work;
    const callable &m_before;
    set_operation m_wanted;
    operand m_like;
    std::vector<step> m_steps;
    layout m_tiles;
    operand m_ends;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
index combine_sets(call &work, operand left, operand right, const callable &before,
                   set_operation wanted, destination *to)
{
    const bool is_given = to != nullptr && to->form == destination::kind::given;
    operand like = to != nullptr ? to->data : discarded(*left.element);
    like = like.slice(0, is_given ? std::min(like.size, left.size + right.size) : 0);
    left = safe_to_search(work, left, like);
    right = safe_to_search(work, right, like);
    if (const auto device = sole_device(work, {&left, &right});
        device && work.wants_gpu_kernels(*device)) {
        join_buffers(work, {&left, &right, &like});
        // The inputs are worth joining even if the output is elsewhere.
        join_buffers(work, {&left, &right});
    }
    if (is_given) {
        to->data = like;
    }
    boost::optional<set_combiner> kernels;
    layout windows;
    if (left.size + right.size != 0) {
        kernels.emplace(work, std::array{left, right}, before, wanted, like);
        const index most = wanted == set_operation::both        ? std::min(left.size, right.size)
                           : wanted == set_operation::left_only ? left.size
                                                                : left.size + right.size;
        if (const auto size =
                like.size >= most ? kernels->write_at_once(like.slice(0, most)) : boost::none) {
            to->data = like.slice(0, *size);
            return *size;
        }
        windows = kernels->count();
    }
    const index size = windows.empty() ? 0 : windows.back().end();
    if (to != nullptr) {
        to->recycle_unless_in({&left, &right});
        to->open(work, size, [&] { return windows; });
        if (size != 0) {
            kernels->write(windows, to->data);
        }
    }
    return size;
}

} // namespace boost::compute::distributed::detail

#endif
