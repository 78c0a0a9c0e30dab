// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_EXACT_EXACT_IPP

#include <boost/compute/distributed/detail/primitives/exact/exact.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/host_pipeline.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/exact/exact.cl.hpp>
#include <boost/compute/distributed/detail/primitives/exact/exact_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/exact/exact_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

/// Each device queue adds its terms to a total of its own. One then adds the totals, and rounds.
class exact_summer
{
public:
    exact_summer(call &work, const std::vector<operand> &factors)
        : m_work(work), m_factors(factors), m_value(*factors[0].element), m_dot(factors.size() == 2)
    {
        m_bindings.input("value", factors[0]);
        if (m_dot) {
            m_bindings.input("other", factors[1]);
        }
    }

    /// There is at least one term.
    void run(const operand &to)
    {
        const index size = m_factors[0].size;
        const auto plan =
            partition_plan::make(m_work, m_bindings, size, partition_plan::scheduling::single);
        const layout pieces =
            plan ? plan->queues() : align(m_work, {&m_factors.front(), &m_factors.back()}, size);
        m_built = build_kernels(m_work, pieces, m_bindings,
                                [&](const device_info &device) { return describe(device); });
        const std::size_t home = pieces[0].queue_index;
        const operand totals = plan ? add_partitions(*plan, home) : add_pieces(pieces, home);

        const auto round = [&](const location &place) {
            m_built[home].launch(m_work, "dc_exact_round", 1,
                                 make_arguments(locate_in_place(totals, 0).buffer,
                                                cl_uint(totals.size / total_words()), place.buffer,
                                                place.offset));
        };
        const bool same_type = to.element->name == m_value.name;
        if (same_type && to.is_on_host()) {
            m_work.launch_for_result(home, m_value.size, to.data->host + to.offset * m_value.size,
                                     [&](cl_mem buffer) { round({buffer}); });
        } else if (same_type && is_in_place(m_work, to, {0, 1, home})) {
            round(locate_in_place(to, 0));
        } else {
            const operand result = on_queue(m_work, home, m_value, 1);
            round(locate_in_place(result, 0));
            map(m_work, result, to);
        }
        m_work.wait();
        // A result on the host shows that the last kernel has run, which clears the totals.
        if (to.is_on_host() && m_only_totals) {
            m_only_totals->stamp = cl_uint(totals.size);
        }
    }

private:
    /// The position of the highest bit that a term can have, counted from the lowest.
    index term_bits() const { return (m_value.size == 4 ? 255 + 24 : 2047 + 53) * (m_dot ? 2 : 1); }

    /// They leave room for the carries of all terms, and for the limbs that rounding looks at.
    index limbs() const { return term_bits() / 32 + 5; }

    index total_words() const { return 2 * (limbs() + 4); }

    /// The bins of a GPU's work-item, as `kernels::exact_gpu` lays them out.
    index bin_count(bool fast_doubles) const
    {
        if (m_value.size == 4 && !m_dot) {
            return 16;
        }
        return m_value.size == 4 && fast_doubles ? 36 : (term_bits() - 48) / 32 + 2;
    }

    primitive describe(const device_info &device) const
    {
        const bool fast_doubles = device.doubles && device.fast_doubles;
        const index bins = bin_count(fast_doubles);
        primitive wanted{"exact",
                         {kernels::exact, kernels::exact_cpu},
                         {kernels::exact, kernels::exact_gpu},
                         defines({{"DC_BITS", 8 * m_value.size},
                                  {"DC_DOT", m_dot},
                                  {"DC_LIMBS", limbs()},
                                  {"DC_BINS", bins},
                                  {"DC_WIDE_ATOMICS", device.wide_atomics},
                                  {"DC_FAST_DOUBLES", fast_doubles}}) +
                             (device.cpu ? "#define DC_EACH\n" : "#define DC_EACH DC_UNROLL\n")};
        wanted.local_per_work_item = bins * sizeof(cl_long);
        wanted.group =
            std::min(device.tuned.exact_group,
                     std::max<index>(device.local_memory / wanted.local_per_work_item, 9) - 8);
        // The more local memory a work-item has, the fewer run at once, and the more each must
        // load. So must one that adds quickly.
        const bool loads_more = fast_doubles || (m_dot && m_value.size == 8);
        wanted.items = device.tuned.exact_bytes / m_value.size * (loads_more ? 2 : 1);
        return wanted;
    }

    void start_adding(call &work, const piece &part, cl_mem totals, index rows,
                      const arguments &bound) const
    {
        const built_kernel &kernel = m_built[part.queue_index];
        const device_info &device = *kernel.device;
        // Each group clears and adds up its bins once, so there are few. A GPU's work-item may add
        // 1,024 terms.
        const index chunk =
            kernel.gpu
                ? std::min(round_up(divide_up(part.size, device.cores * device.tuned.exact_groups),
                                    kernel.tile(part.size)),
                           1024 * kernel.group)
                : round_up(std::max(divide_up(part.size,
                                              4 * device.cores * device.tuned.chunks_per_core),
                                    device.tuned.smallest_chunk),
                           256);
        kernel.launch(work, "dc_exact_add", divide_up(part.size, chunk),
                      make_arguments(cl_uint(part.size), cl_uint(chunk), totals, cl_uint(rows)),
                      bound);
    }

    /// Room for `rows` totals, which an earlier call may have left clear.
    std::shared_ptr<buffer_pool::block> borrow_zeros(std::size_t queue_index, index rows)
    {
        const index words = rows * total_words();
        auto block =
            m_work.memory().borrow(queue_index, words * sizeof(cl_uint), buffer_pool::use::zeros);
        if (std::exchange(block->stamp, 0) < words) {
            m_built[queue_index].launch(m_work, "dc_exact_clear", rows,
                                        make_arguments(block->buffer.get()));
        }
        return block;
    }

    /// Returns the totals, on the device queue `home`.
    operand add_pieces(const layout &pieces, std::size_t home)
    {
        // Neighbouring pieces on one device share their totals.
        const index rows = m_factors[0].size < index(1) << 22 ? 1 : 16;
        const type &word = type_of<cl_uint>();
        std::vector<operand> totals;
        std::vector<cl_mem> buffers;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            const std::size_t queue_index = pieces[i].queue_index;
            if (i == 0 ||
                !m_work.at(pieces[i - 1].queue_index).is_sibling_of(m_work.at(queue_index))) {
                const index words = rows * total_words();
                const auto block = borrow_zeros(queue_index, rows);
                m_only_totals = totals.empty() ? block : nullptr;
                totals.push_back(
                    in_scratch(m_work, queue_index, word, words, {block, &block->buffer}));
            }
            buffers.push_back(locate_in_place(totals.back(), 0).buffer);
        }
        const std::vector<task> tasks = in_step(pieces);
        task_runner(m_work, m_bindings, tasks, schedule::together)
            .start_all([&](std::size_t i, const arguments &bound) {
                start_adding(m_work, pieces[i], buffers[i], rows, bound);
            });
        if (totals.size() == 1) {
            return totals[0];
        }
        operand all = on_queue(m_work, home, word, totals.size() * totals[0].size);
        for (std::size_t i = 0; i < totals.size(); ++i) {
            start_transfer(m_work, totals[i], all.from(i * totals[0].size));
        }
        m_work.wait();
        return all;
    }

    operand add_partitions(const partition_plan &plan, std::size_t home)
    {
        const type &word = type_of<cl_uint>();
        const operand rows = host_temporary(m_work, word, plan.partitions() * total_words());
        host_pipeline(m_work, plan)
            .run([&](call &branch, const piece &part, const arguments &bound) {
                const operand total = on_queue(branch, part.queue_index, word, total_words());
                cl_mem buffer = locate_in_place(total, 0).buffer;
                m_built[part.queue_index].launch(branch, "dc_exact_clear", 1,
                                                 make_arguments(buffer));
                start_adding(branch, part, buffer, 1, bound);
                enqueue_transfer(branch, total,
                                 rows.from(plan.partition_at(part.begin) * total_words()));
            });
        // The host adds the rows, as there may be thousands.
        std::vector<cl_uint> words(rows.size);
        std::memcpy(words.data(), rows.data->host, rows.size * word.size);
        bytes sum;
        for (index k = 0; k < total_words(); k += 2) {
            index number = 0;
            for (index at = k; at < words.size(); at += total_words()) {
                number += words[at] | index(words[at + 1]) << 32;
            }
            sum += to_bytes(cl_uint(number)) + to_bytes(cl_uint(number >> 32));
        }
        operand total = on_queue(m_work, home, word, total_words());
        enqueue_transfer(m_work, host_copy(m_work, word, std::move(sum)), total);
        return total;
    }

    call &m_work;
    const std::vector<operand> &m_factors;
    const type &m_value;
    bool m_dot;
    kernel_bindings m_bindings;
    std::vector<built_kernel> m_built;
    /// Null unless all terms were added in this one block.
    std::shared_ptr<buffer_pool::block> m_only_totals;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void sum_exactly(call &work, const std::vector<operand> &factors, const operand &to)
{
    // More could overflow a limb.
    constexpr index most_terms = index(1) << 42;
    const type &value = *factors[0].element;
    if (factors[0].size > most_terms) {
        refuse<std::length_error>(work.name(), "takes at most 2^42 elements, not " +
                                                   std::to_string(factors[0].size));
    }
    if (factors[0].size == 0) {
        map(work, host_copy(work, value, bytes(value.size, '\0')), to);
    } else {
        exact_summer(work, factors).run(to);
    }
}

} // namespace boost::compute::distributed::detail

#endif
