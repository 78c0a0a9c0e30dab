// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_SCALAR_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_SCALAR_STATE_IPP

#include <boost/compute/distributed/detail/operand/scalar_state.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
scalar_state::scalar_state(call &work, const type &element) : m_capture{&element, {}, {}, false}
{
    for (std::size_t i = 0; i < work.queue_count(); ++i) {
        if (std::none_of(m_capture.copies.begin(), m_capture.copies.end(),
                         [&](const placed_buffer &each) { return each.is_on(work.at(i)); })) {
            m_copies.push_back(allocated(work, element, {{0, 1, i}}, lifetime::vector));
            m_capture.copies.push_back(m_copies.back().data->segments[0]);
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
const operand &scalar_state::copy_near(const call &work, std::size_t queue_index) const
{
    const operand *nearest = m_copies.data();
    for (const operand &each : m_copies) {
        if (work.at(queue_index_of(work, each.data->segments[0]))
                .is_sibling_of(work.at(queue_index))) {
            nearest = &each;
        }
    }
    return *nearest;
}

} // namespace boost::compute::distributed::detail

#endif
