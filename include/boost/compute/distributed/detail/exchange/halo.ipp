// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HALO_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_HALO_IPP

#include <boost/compute/distributed/detail/exchange/halo.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>

#include <algorithm>
#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
halo_exchange::halo_exchange(call &work, const operand &values, index radius,
                             boundary_condition outside)
    : m_work(work), m_values(values), m_radius(radius), m_outside(std::move(outside))
{
    for_each_segment(values, values.size, [&](const segment &home, index begin, index end) {
        const std::size_t queue_index = queue_index_of(work, home);
        if (radius > work.device(queue_index).largest_allocation / values.element->size / 4) {
            refuse<std::length_error>(
                work.name(), "a radius of " + std::to_string(radius) +
                                 " is more than a quarter of the largest allocation of device \"" +
                                 work.device(queue_index).name + "\"");
        }
        if (end - begin <= 2 * radius) {
            add_border({begin, end - begin, queue_index});
            return;
        }
        add_border({begin, radius, queue_index});
        segment inside = home;
        inside.skip = home.in_buffer(values.offset + begin + radius);
        static_cast<piece &>(inside) = {begin + radius, end - begin - 2 * radius, queue_index};
        m_result->segments.push_back(inside);
        add_border({end - radius, radius, queue_index});
    });
    work.wait();
    repeat_clamped();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void halo_exchange::repeat_clamped()
{
    for (const operand &halo : m_clamped) {
        for (index done = 1; done < halo.size; done *= 2) {
            if (!start_transfer(m_work, halo.slice(0, std::min(done, halo.size - done)),
                                halo.from(done))) {
                m_work.wait();
            }
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void halo_exchange::add_border(const piece &border)
{
    if (border.size == 0) {
        return;
    }
    const index size = m_values.size;
    const operand copy =
        on_queue(m_work, border.queue_index, *m_values.element, border.size + 2 * m_radius);
    // Positions count from `radius` before the range here, to stay unsigned.
    for (index done = 0; done < copy.size;) {
        const index at = border.begin + done;
        index count = copy.size - done;
        if (m_outside.form == boundary_condition::kind::wrap ||
            (at >= m_radius && at - m_radius < size)) {
            const index first = (at + size - m_radius % size) % size;
            count = std::min(count, size - first);
            start_transfer(m_work, m_values.slice(first, count), copy.slice(done, count));
        } else {
            count = at < m_radius ? std::min(count, m_radius - at) : count;
            const bool clamps = m_outside.form == boundary_condition::kind::clamp;
            start_transfer(m_work,
                           clamps ? m_values.slice(at < m_radius ? 0 : size - 1, 1)
                                  : repeated(m_outside.value, count),
                           copy.slice(done, count));
            if (clamps) {
                m_clamped.push_back(copy.slice(done, count));
            }
        }
        done += count;
    }
    segment added = copy.data->segments[0];
    static_cast<piece &>(added) = border;
    added.skip = m_radius;
    m_result->segments.push_back(added);
    m_result->owners.push_back(copy.data);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
operand halo_exchange::repeated(const bytes &value, index count)
{
    bytes all;
    all.reserve(count * value.size());
    for (index i = 0; i < count; ++i) {
        all += value;
    }
    return host_copy(m_work, *m_values.element, std::move(all));
}

} // namespace boost::compute::distributed::detail

#endif
