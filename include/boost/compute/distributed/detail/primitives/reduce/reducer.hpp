// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_REDUCER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_REDUCER_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/host_pipeline.hpp>
#include <boost/compute/distributed/detail/exchange/tasks.hpp>
#include <boost/compute/distributed/detail/primitives/common/chunk.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/large.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.cl.hpp>

#include <boost/optional.hpp>

#include <memory>

namespace boost::compute::distributed::detail {

/// Runs the fold kernels on each piece, and then on their results.
class reducer
{
public:
    reducer(call &work, const type &value, const callable &op)
        : m_work(work), m_value(value), m_op(op)
    {}

    /// Folds `seed`, if any, and `values`, of which there is at least one.
    bytes run(const operand &values, const boost::optional<bytes> &seed)
    {
        const kernel_bindings bindings = bindings_for(values);
        const auto mode = m_value.form == type::kind::integer
                              ? partition_plan::scheduling::single
                              : partition_plan::scheduling::repeatable;
        if (const auto plan = partition_plan::make(m_work, bindings, values.size, mode)) {
            return run_partitioned(*plan, seed);
        }
        const layout pieces = align(m_work, {&values}, values.size);
        const auto built = build_kernels(m_work, pieces, bindings, [&](const device_info &device) {
            return describe(device, bindings);
        });
        const bool whole = pieces.size() == 1;
        const operand results = host_temporary(m_work, m_value, pieces.size());
        run_tasks(m_work, bindings, in_step(pieces), [&](std::size_t i, const arguments &bound) {
            start(pieces[i].queue_index, built[pieces[i].queue_index], pieces[i].size,
                  values.is_stored(), bound, whole ? seed.get_ptr() : nullptr, results.slice(i, 1));
        });
        return whole
                   ? bytes(results.data->host, m_value.size)
                   : run_each({{0, results.size, pieces[0].queue_index}}, results, seed.get_ptr());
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

private:
    bytes run_partitioned(const partition_plan &plan, const boost::optional<bytes> &seed)
    {
        const kernel_bindings &bindings = plan.bindings();
        const auto built =
            build_kernels(m_work, plan.queues(), bindings,
                          [&](const device_info &device) { return describe(device, bindings); });
        const bool whole = plan.partitions() == 1;
        const operand results = host_temporary(m_work, m_value, plan.partitions());
        host_pipeline(m_work, plan)
            .run([&](call &branch, const piece &part, const arguments &bound) {
                reducer(branch, m_value, m_op)
                    .start(part.queue_index, built[part.queue_index], part.size, false, bound,
                           whole ? seed.get_ptr() : nullptr,
                           results.slice(plan.partition_at(part.begin), 1));
            });
        return whole ? bytes(results.data->host, m_value.size)
                     : run_each({{0, results.size, plan.queues()[0].queue_index}}, results,
                                seed.get_ptr());
    }

    kernel_bindings bindings_for(const operand &values) const
    {
        kernel_bindings bindings;
        bindings.input("value", values).function("op", m_op, m_value, {&m_value, &m_value});
        return bindings;
    }

    /// Whether a GPU's tiles join their results in the same launch. Wide values would pass through
    /// the tree too slowly.
    bool may_join(const device_info &device) const
    {
        return device.single_pass && m_value.size <= 64;
    }

    primitive describe(const device_info &device, const kernel_bindings &bindings) const
    {
        primitive wanted{"fold",
                         {kernels::state, kernels::chunk, kernels::fold_cpu},
                         {kernels::state, kernels::group, kernels::tile_tree, kernels::fold_gpu},
                         defines({{"DC_KEYED", 0},
                                  {"DC_VALUED", 1},
                                  {"DC_COMMUTATIVE", m_op.commutative},
                                  {"DC_INTEGER", m_value.form == type::kind::integer},
                                  {"DC_JOINS", may_join(device)}})};
        wanted.large = m_value.size > large_element_bytes;
        if (wanted.large) {
            wanted.cpu_sources = {kernels::state, kernels::large, kernels::fold_large};
        }
        const tuning &tuned = device.tuned;
        wanted.group = tuned.fold_group;
        wanted.items = std::clamp<index>(
            (m_op.commutative ? tuned.fold_bytes : tuned.ordered_fold_bytes) / bindings.widest(), 2,
            128);
        wanted.local_per_work_item = m_value.size;
        return wanted;
    }

    /// Starts one launch, then more on its partial results until one is left for `result`.
    /// `stored` says that no function, which might be slow, computes the values.
    void start(std::size_t queue_index, const built_kernel &kernel, index size, bool stored,
               const arguments &bound, const bytes *seed, const operand &result)
    {

        // Where the order is free, a core reads several stretches at once, which should be pages
        // apart.
        const index tile = stored && kernel.suits_one_core(size, 16)
                               ? size
                               : kernel.tile(size, m_op.commutative ? 4 : 1);
        const index tiles = divide_up(size, tile);
        const bool joins = tiles > 1 && kernel.gpu && may_join(*kernel.device);
        const bool ends = tiles == 1 || joins;
        const operand partials = on_queue(m_work, queue_index, m_value, ends ? 1 : tiles);
        cl_mem results = locate_in_place(partials, 0).buffer;
        // With sanitizers, g++ 12 wrongly finds an optional here uninitialised.
        std::unique_ptr<tile_tree> tree;
        if (joins) {
            tree = std::make_unique<tile_tree>(m_work, kernel, tiles, round_up(m_value.size, 4));
            tree->restamp();
        }
        kernel.launch(m_work, "dc_fold", tiles,
                      make_arguments(size, tile, results, ends && seed != nullptr,
                                     seed != nullptr ? *seed : bytes(m_value.size, '\0'),
                                     tree ? tree->buffer() : results, tree ? tree->stamp() : 0),
                      bound);
        if (ends) {
            m_work.read_small(queue_index, results, m_value.size,
                              result.data->host + result.offset * m_value.size);
        } else {
            start_in_place(queue_index, partials, seed, result);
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
};

} // namespace boost::compute::distributed::detail

#endif
