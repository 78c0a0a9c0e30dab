// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_KERNELS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_SEGMENT_KERNELS_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/replicate.hpp>
#include <boost/compute/distributed/detail/primitives/common/chunk.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/group.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/state.cl.hpp>
#include <boost/compute/distributed/detail/primitives/common/tile_tree.hpp>
#include <boost/compute/distributed/detail/primitives/segments/check_offsets.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/long_segments.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold_cpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold_gpu.cl.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_job.hpp>
#include <boost/compute/distributed/detail/primitives/segments/segment_tile.cl.hpp>

#include <algorithm>
#include <numeric>
#include <vector>

namespace boost::compute::distributed::detail {

/// The kernels of one segmented fold or scan; segment_fold.cl.hpp says how they work.
class segment_kernels
{
public:
    /// Only the shapes of the job's operands and of `out` matter.
    segment_kernels(call &work, const segment_job &job, const operand &out, bool scans,
                    const layout &pieces)
        : m_op(job.op), m_value(*job.values.element),
          m_may_join(!scans && pieces.size() == 1 && m_value.size <= tile_tree::widest_folded)
    {
        m_seed.expression =
            add_element(work, m_seed, m_value, job.seed.value_or(bytes(m_value.size, '\0')));
        m_built = build_kernels(work, pieces, bindings(job.values, job.offsets, out, job.offsets),
                                [&](const device_info &device) {
                                    return describe(device, scans, job.seed.has_value());
                                });
    }

    /// Whether one launch does all.
    bool joins(std::size_t queue_index) const
    {
        return m_may_join && tile_tree::is_single_pass(on(queue_index));
    }

    /// Room for two values and two words. A type's alignment divides its size, and is at most 128.
    index record_size() const
    {
        return round_up(2 * m_value.size + 8, std::max<index>(std::gcd(m_value.size, 128), 4));
    }

    const built_kernel &on(std::size_t queue_index) const { return m_built[queue_index]; }

    /// Only a check reads `offsets`, which are all of them.
    kernel_bindings bindings(const operand &values, const operand &marks, const operand &out,
                             const operand &offsets) const
    {
        kernel_bindings all;
        all.input("value", values)
            .input("mark", marks)
            .input("offset", offsets)
            .output("result", out, m_value)
            .function("op", m_op, m_value, {&m_value, &m_value})
            .function("seed", m_seed, m_value, {});
        return all;
    }

private:
    primitive describe(const device_info &device, bool scans, bool seeded) const
    {
        const bool is_integer = m_value.form == type::kind::integer;
        const bool is_number = is_integer || m_value.form == type::kind::floating;
        primitive wanted{"segment_fold",
                         {kernels::state, kernels::chunk, kernels::check_offsets,
                          kernels::segment_fold, kernels::segment_fold_cpu},
                         {kernels::state, kernels::group, kernels::tile_tree,
                          kernels::check_offsets, kernels::segment_fold, kernels::segment_tile,
                          kernels::long_segments, kernels::segment_fold_gpu},
                         defines({{"DC_KEYED", 1},
                                  {"DC_VALUED", 1},
                                  {"DC_COMMUTATIVE", m_op.commutative},
                                  {"DC_INTEGER", is_integer},
                                  {"DC_SUMS", m_op.adds && is_number},
                                  {"DC_SCAN", scans},
                                  {"DC_SEEDED", seeded},
                                  {"DC_MAY_JOIN", m_may_join},
                                  {"DC_PREFETCHES_NEAR", 1},
                                  {"DC_PAGES", device.tuned.prefetch_pages},
                                  {"DC_KEPT_EACH", kept_marks},
                                  {"DC_RECORD_BYTES", record_size()}})};
        wanted.group = device.tuned.segment_group;
        wanted.items = std::clamp<index>(device.tuned.segment_bytes / m_value.size, 1, 32);
        wanted.local_per_element = m_value.size;
        wanted.local_per_work_item =
            3 * m_value.size + 2 * sizeof(cl_uint) + (scans ? 0 : kept_marks * sizeof(cl_ushort));
        wanted.gpu_only = device.constant_loop_bounds;
        return wanted;
    }

    /// The marks of a tile that each work-item of a GPU keeps: its first, and two rounds of eight.
    static constexpr index kept_marks = 17;

    const callable &m_op;
    const type &m_value;
    bool m_may_join;
    callable m_seed;
    std::vector<built_kernel> m_built;
};

} // namespace boost::compute::distributed::detail

#endif
