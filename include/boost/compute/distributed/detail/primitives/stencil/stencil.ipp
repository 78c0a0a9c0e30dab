// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_STENCIL_STENCIL_IPP

#include <boost/compute/distributed/detail/primitives/stencil/stencil.hpp>

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/staging.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil.cl.hpp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

namespace boost::compute::distributed::detail {

/// A stencil of small radius, with one launch per part.
class part_stencil
{
public:
    /// One work-group does the borders of a part, so they must be short.
    static constexpr index widest_radius = 256;

    part_stencil(call &work, const stencil_job &job, const operand &values, const operand &to)
        : m_work(work), m_job(job), m_values(values), m_to(to),
          m_parts(ownership(work, {&values}, values.size))
    {}

    /// Whether each part has both of its borders, and its outputs beside it.
    bool applies() const
    {
        return m_job.radius != 0 && m_job.radius <= widest_radius &&
               m_job.body.subscripts.empty() &&
               std::all_of(m_parts.begin(), m_parts.end(), [&](const piece &each) {
                   return each.size >= 2 * m_job.radius && each.size <= index(1) << 31 &&
                          staged_element_size(m_work, {&m_to}, each) == 0;
               });
    }

    void run()
    {
        kernel_bindings bindings;
        bindings.input("own", m_values)
            .function("stencil", m_job.body, m_job.made, {&m_job.centre})
            .output("result", m_to, m_job.made);
        const auto built = build_kernels(m_work, m_parts, bindings, [&](const device_info &device) {
            primitive wanted{"stencil",
                             {kernels::stencil, kernels::stencil_cpu},
                             {kernels::stencil, kernels::stencil_gpu},
                             define("DC_WIDEST_RADIUS", widest_radius) + "#define dc_made " +
                                 m_job.made.alias() + "\n"};
            wanted.group = device.tuned.map_group;
            wanted.items = device.tuned.map_bytes / bindings.widest();
            wanted.gpu_only = device.constant_loop_bounds;
            return wanted;
        });
        std::vector<std::array<halo, 2>> halos;
        std::vector<std::shared_ptr<const bc::buffer>> borders;
        for (const piece &each : m_parts) {
            halos.push_back({before(each), after(each)});
            borders.push_back(m_work.memory().scratch(each.queue_index,
                                                      6 * m_job.radius * m_values.element->size));
        }
        if (!m_copies.empty()) {
            m_work.wait();
        }
        const bytes fill =
            m_job.outside.value.empty() ? bytes(m_values.element->size, '\0') : m_job.outside.value;
        run_tasks(m_work, bindings, in_step(m_parts), [&](std::size_t i, const arguments &bound) {
            const piece &part = m_parts[i];
            const built_kernel &kernel = built[part.queue_index];
            const index tile = kernel.tile(part.size);
            const location own = locate_in_place(m_values, part.begin);
            const auto &[left, right] = halos[i];
            const std::array<cl_ulong, 8> numbers{part.size,          tile,
                                                  m_job.radius,       own.offset,
                                                  left.first.offset,  right.first.offset,
                                                  cl_uint(left.step), cl_uint(right.step)};
            const bool nontemporal = wants_nontemporal_stores(
                kernel.device->tuned, part.size * m_to.element->size, overlap::none);
            kernel.launch(m_work, "dc_stencil_part", divide_up(part.size, tile) + 1,
                          make_arguments(numbers, nontemporal, own.buffer, left.first.buffer,
                                         right.first.buffer, fill, borders[i]->get()),
                          bound);
        });
    }

private:
    /// stencil.cl.hpp says what these mean.
    struct halo
    {
        location first;
        cl_int step;
    };

    halo before(const piece &part)
    {
        if (part.begin != 0 || m_job.outside.form == boundary_condition::kind::wrap) {
            return neighbours(part, (part.begin != 0 ? part.begin : m_values.size) - m_job.radius);
        }
        return beyond(0);
    }

    halo after(const piece &part)
    {
        if (part.end() != m_values.size || m_job.outside.form == boundary_condition::kind::wrap) {
            return neighbours(part, part.end() % m_values.size);
        }
        return beyond(m_values.size - 1);
    }

    halo beyond(index end) const
    {
        // Each buffer among a kernel's arguments makes its launch slower.
        return m_job.outside.form == boundary_condition::kind::clamp
                   ? halo{locate_in_place(m_values, end), 0}
                   : halo{{}, -1};
    }

    /// Starts to bring the halo from `first` to the part's device, unless it is there.
    halo neighbours(const piece &part, index first)
    {
        if (is_in_place(m_work, m_values, {first, m_job.radius, part.queue_index})) {
            return {locate_in_place(m_values, first), 1};
        }
        m_copies.push_back(bring(m_work, part.queue_index, m_values.slice(first, m_job.radius)));
        return {locate_in_place(m_copies.back(), 0), 1};
    }

    call &m_work;
    const stencil_job &m_job;
    const operand &m_values;
    const operand &m_to;
    layout m_parts;
    std::vector<operand> m_copies;
};

BOOST_COMPUTE_DISTRIBUTED_DECL
void apply_stencil(call &work, const stencil_job &job, const operand &values, const operand &to)
{
    const operand apart = in_buffers_apart_from(work, values, to);
    if (part_stencil parts(work, job, apart, to); parts.applies()) {
        parts.run();
        return;
    }
    const operand centres = stored(
        job.centre, halo_exchange(work, apart, job.radius, job.outside).result(), values.size);
    check_computed_subscripts(work, job.body, centres, job.radius);
    // The work stays with the input, since a neighbourhood cannot be staged.
    map_shares(work, applied(job.made, job.body, {centres}), to,
               ownership(work, {&centres}, values.size));
}

} // namespace boost::compute::distributed::detail

#endif
