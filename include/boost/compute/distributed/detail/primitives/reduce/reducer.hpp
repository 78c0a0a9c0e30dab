// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_REDUCER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_REDUCER_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/host_pipeline.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/common/chunk.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/large.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.cl.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold_arguments.hpp>
#include <boost/compute/distributed/detail/range/overlap.hpp>

#include <boost/optional.hpp>

#include <algorithm>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Runs the fold kernels on each piece, and then on their results.
class reducer
{
public:
    reducer(call &work, const type &value, const callable &op)
        : m_work(work), m_value(value), m_op(op)
    {
        if (!op.takes_second.empty()) {
            m_takes_second = op;
            m_takes_second->expression = op.takes_second;
        }
    }

    /// The folds of consecutive stretches, on the host, for a caller that can finish the fold
    /// there. That is quicker than a CPU's second launch. There is at least one value.
    operand in_stretches(const operand &values)
    {
        return folded_to_host(values, boost::none, true).folds;
    }

    /// Folds `seed`, if any, and `values`, of which there is at least one.
    bytes to_host(const operand &values, const boost::optional<bytes> &seed)
    {
        return joined(folded_to_host(values, seed, false), seed);
    }

    /// The same with the same bits, but without the host if the values are on the devices. Returns
    /// the result, which is `wanted` if a kernel could write it there.
    operand to_device(const operand &values, const boost::optional<bytes> &seed,
                      const operand &wanted)
    {
        const kernel_bindings bindings = bindings_for(values);
        if (const auto plan = plan_partitions(bindings, values.size)) {
            return host_copy(m_work, m_value, joined(run_partitioned(*plan, seed), seed));
        }
        const layout pieces = align(m_work, {&values}, values.size);
        const std::size_t home = pieces[0].queue_index;
        // Other work-groups may still be reading what a function captures, or the values.
        const bool direct = wanted.is_stored() && wanted.element->name == m_value.name &&
                            is_in_place(m_work, wanted, {0, 1, home}) &&
                            !bindings.captures(wanted) &&
                            find_overlap(values, wanted, 1) == overlap::none;
        operand result = direct ? wanted.slice(0, 1) : on_queue(m_work, home, m_value, 1);
        const std::vector<built_kernel> built = build(pieces, bindings);
        if (pieces.size() == 1) {
            run_pieces(bindings, built, values, pieces, seed, [&](std::size_t) { return result; });
            return result;
        }
        const operand partials = on_queue(m_work, home, m_value, pieces.size());
        std::vector<operand> own;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            own.push_back(with_room_on(m_work, pieces[i].queue_index, partials.slice(i, 1),
                                       staged_leaves::distant));
        }
        run_pieces(bindings, built, values, pieces, seed, [&](std::size_t i) { return own[i]; });
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            start_leaf_transfers(m_work, own[i], partials.slice(i, 1));
        }
        m_work.wait();
        start_in_place(home, partials, seed.get_ptr(), result);
        m_work.wait();
        return result;
    }

    /// One result for each stretch of a few values on the host, all at the same time. Only a device
    /// can run the operator.
    bytes run_each(const layout &stretches, const operand &values, const bytes *seed = nullptr)
    {
        const operand results = host_temporary(m_work, m_value, stretches.size());
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            const piece &each = stretches[i];
            const operand nearby = on_queue(m_work, each.queue_index, m_value, each.size);
            enqueue_transfer(m_work, values.slice(each.begin, each.size), nearby);
            start_in_place(each.queue_index, nearby, seed, results.slice(i, 1));
        }
        m_work.wait();
        return {results.data->host, stretches.size() * m_value.size};
    }

    /// For rows of `length` values, the folds of each row's tiles, on the devices. Each piece has
    /// whole rows. There are none unless all pieces get GPU kernels with one size of tile, and have
    /// room for them in one buffer each.
    boost::optional<operand> by_tiles_of_rows(const operand &values, const layout &pieces,
                                              index length)
    {
        const kernel_bindings bindings = bindings_for(values);
        const auto built = build(pieces, bindings, true);
        const index tile = built[pieces[0].queue_index].tile(length);
        layout shares;
        for (const piece &each : pieces) {
            const built_kernel &kernel = built[each.queue_index];
            const index tiles = each.size / length * divide_up(length, tile);
            if (!kernel.gpu || kernel.tile(length) != tile ||
                tiles > kernel.device->largest_allocation / m_value.size) {
                return boost::none;
            }
            append_piece(shares, tiles, each.queue_index);
        }
        const operand partials = allocated(m_work, m_value, shares);
        run_tasks(m_work, bindings, in_step(pieces), [&](std::size_t i, const arguments &bound) {
            const fold_arguments given{pieces[i].size, length,
                                       locate_in_place(partials, shares[i].begin),
                                       bytes(m_value.size, '\0')};
            built[pieces[i].queue_index].launch(m_work, "dc_fold", shares[i].size, values_of(given),
                                                bound);
        });
        return partials;
    }

private:
    /// The folds of consecutive stretches, on the host. The seed counts only if there is one.
    struct partial_folds
    {
        operand folds;
        /// The device queue of the first.
        std::size_t home;
    };

    std::vector<built_kernel> build(const layout &pieces, const kernel_bindings &bindings,
                                    bool by_rows = false) const
    {
        return build_kernels(m_work, pieces, bindings, [&](const device_info &device) {
            return describe(device, bindings, by_rows);
        });
    }

    boost::optional<partition_plan> plan_partitions(const kernel_bindings &bindings,
                                                    index size) const
    {
        return partition_plan::make(m_work, bindings, size,
                                    m_value.form == type::kind::integer
                                        ? partition_plan::scheduling::single
                                        : partition_plan::scheduling::repeatable);
    }

    /// One fold for each piece or partition, or with `by_tiles` for each tile of a CPU's piece.
    partial_folds folded_to_host(const operand &values, const boost::optional<bytes> &seed,
                                 bool by_tiles)
    {
        const kernel_bindings bindings = bindings_for(values);
        if (const auto plan = plan_partitions(bindings, values.size)) {
            return run_partitioned(*plan, seed);
        }
        const layout pieces = align(m_work, {&values}, values.size);
        const std::vector<built_kernel> built = build(pieces, bindings);
        layout shares;
        for (const piece &each : pieces) {
            const built_kernel &kernel = built[each.queue_index];
            const index stretch =
                by_tiles && !kernel.gpu ? tile_of(kernel, each.size, is_cheap(values)) : each.size;
            append_piece(shares, divide_up(each.size, stretch), each.queue_index);
        }
        operand results = host_temporary(m_work, m_value, shares.back().end());
        run_pieces(bindings, built, values, pieces, seed,
                   [&](std::size_t i) { return results.slice(shares[i].begin, shares[i].size); });
        return {std::move(results), pieces[0].queue_index};
    }

    /// Folds piece i to `result(i)`. The seed counts only if there is one piece.
    template<class Result>
    void run_pieces(const kernel_bindings &bindings, const std::vector<built_kernel> &built,
                    const operand &values, const layout &pieces, const boost::optional<bytes> &seed,
                    const Result &result)
    {
        run_tasks(m_work, bindings, in_step(pieces), [&](std::size_t i, const arguments &bound) {
            start(pieces[i].queue_index, built[pieces[i].queue_index], pieces[i].size,
                  is_cheap(values), bound, pieces.size() == 1 ? seed.get_ptr() : nullptr,
                  result(i));
        });
    }

    /// Whether the values are stored, or made from stored ones by built-in operators such as those
    /// of a dot product.
    static bool is_cheap(const operand &values)
    {
        return values.is_stored() ||
               (values.function && values.function->commutative &&
                values.function->definitions.empty() &&
                std::all_of(values.inputs.begin(), values.inputs.end(), is_cheap));
    }

    bytes joined(const partial_folds &parts, const boost::optional<bytes> &seed)
    {
        const auto &[folds, home] = parts;
        return folds.size == 1 ? bytes(folds.data->host, m_value.size)
                               : run_each({{0, folds.size, home}}, folds, seed.get_ptr());
    }

    partial_folds run_partitioned(const partition_plan &plan, const boost::optional<bytes> &seed)
    {
        const auto built = build(plan.queues(), plan.bindings());
        const bool whole = plan.partitions() == 1;
        const operand results = host_temporary(m_work, m_value, plan.partitions());
        host_pipeline(m_work, plan)
            .run([&](call &branch, const piece &part, const arguments &bound) {
                reducer(branch, m_value, m_op)
                    .start(part.queue_index, built[part.queue_index], part.size, false, bound,
                           whole ? seed.get_ptr() : nullptr,
                           results.slice(plan.partition_at(part.begin), 1));
            });
        return {results, plan.queues()[0].queue_index};
    }

    kernel_bindings bindings_for(const operand &values) const
    {
        kernel_bindings bindings;
        bindings.input("value", values).function("op", m_op, m_value, {&m_value, &m_value});
        // The kernel that asks this first reads some values twice.
        if (m_takes_second && !values.has_effects()) {
            bindings.function("takes_second", *m_takes_second, type_of<cl_uint>(),
                              {&m_value, &m_value});
        }
        return bindings;
    }

    /// Whether a GPU's tiles join their results in the same launch.
    bool may_join(const device_info &device) const
    {
        return device.single_pass && m_value.size <= tile_tree::widest_folded;
    }

    primitive describe(const device_info &device, const kernel_bindings &bindings,
                       bool by_rows = false) const
    {
        const char *const parameters = declarations_of<fold_arguments>();
        primitive wanted{
            "fold",
            {parameters, kernels::fold, kernels::state, kernels::chunk, kernels::fold_cpu},
            {parameters, kernels::fold, kernels::state, kernels::group, kernels::tile_tree,
             kernels::fold_gpu},
            defines({{"DC_KEYED", 0},
                     {"DC_VALUED", 1},
                     {"DC_COMMUTATIVE", m_op.commutative},
                     {"DC_INTEGER", m_value.form == type::kind::integer},
                     {"DC_BY_ROWS", by_rows},
                     {"DC_JOINS", !by_rows && may_join(device)}})};
        if (m_takes_second && bindings.all().back().function == &*m_takes_second) {
            wanted.settings += define("DC_PICKS", 1);
        }
        wanted.large = m_value.size > large_element_bytes;
        if (wanted.large) {
            wanted.cpu_sources = {parameters, kernels::fold, kernels::state, kernels::large,
                                  kernels::fold_large};
        }
        const tuning &tuned = device.tuned;
        wanted.group = by_rows ? tuned.segment_group : tuned.fold_group;
        wanted.consumes_values = true;
        wanted.items =
            std::clamp<index>((m_op.commutative ? tuned.fold_bytes : tuned.ordered_fold_bytes) /
                                  wanted.element_size(bindings),
                              2, 128);
        wanted.local_per_work_item = m_value.size;
        return wanted;
    }

    index tile_of(const built_kernel &kernel, index size, bool cheap) const
    {
        if (kernel.gpu && m_op.commutative && may_join(*kernel.device)) {
            // Whole tiles of a short range would leave most of a GPU idle.
            return std::min(kernel.tile(size),
                            std::max(8 * kernel.group, floor_power_of_two(size / 256)));
        }
        // Where the order is free, a core reads several stretches at once, which should be pages
        // apart.
        return cheap && kernel.suits_one_core(size, 16)
                   ? size
                   : kernel.tile(size, m_op.commutative || m_takes_second ? 4 : 1);
    }

    /// Starts one launch, then more on its partial results until as many are left as `result`
    /// takes. That is one, or else one for each of a CPU's tiles. It is on the host or the device.
    void start(std::size_t queue_index, const built_kernel &kernel, index size, bool cheap,
               const arguments &bound, const bytes *seed, const operand &result)
    {
        const index tile = tile_of(kernel, size, cheap);
        const index tiles = divide_up(size, tile);
        const bool joins = tiles > 1 && kernel.gpu && may_join(*kernel.device);
        const bool ends = tiles == result.size || joins;
        const auto launch = [&](const location &partials) {
            fold_arguments given{size, tile, partials,
                                 seed != nullptr ? *seed : bytes(m_value.size, '\0'),
                                 ends && seed != nullptr};
            if (!joins) {
                kernel.launch(m_work, "dc_fold", tiles, values_of(given), bound);
                return;
            }
            tile_tree tree(m_work, kernel, tiles, round_up(m_value.size, 4));
            tree.restamp();
            given.tree = tree.buffer();
            given.stamp = tree.stamp();
            tree.launch("dc_fold", tiles, values_of(given), bound);
        };
        if (!ends) {
            const operand partials = on_queue(m_work, queue_index, m_value, tiles);
            launch(locate_in_place(partials, 0));
            start_in_place(queue_index, partials, seed, result);
        } else if (result.is_on_host()) {
            m_work.launch_for_result(queue_index, result.size * m_value.size,
                                     result.data->host + result.offset * m_value.size,
                                     [&](cl_mem buffer) { launch({buffer}); });
        } else {
            launch(locate_in_place(result, 0));
        }
    }

    void start_in_place(std::size_t queue_index, const operand &values, const bytes *seed,
                        const operand &result)
    {
        const kernel_bindings bindings = bindings_for(values);
        const auto locate = [](const operand &leaf, bool) { return locate_in_place(leaf, 0); };
        start(queue_index,
              build_kernel(m_work, queue_index, bindings,
                           describe(m_work.device(queue_index), bindings)),
              values.size, true, bindings.bind(m_work, queue_index, 0, locate), seed, result);
    }

    call &m_work;
    const type &m_value;
    const callable &m_op;
    boost::optional<callable> m_takes_second;
};

} // namespace boost::compute::distributed::detail

#endif
