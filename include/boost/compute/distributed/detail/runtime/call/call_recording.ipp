// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RECORDING_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_RECORDING_IPP

#include <boost/compute/distributed/detail/runtime/call/recording.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/call/call.hpp>

#include <algorithm>
#include <cstddef>
#include <string>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void refuse_recording(const char *operation, const std::string &reason)
{
    refuse(operation, "cannot be recorded, because " + reason);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
prepared_launch::prepared_launch(const char *operation, const device_queue &owner,
                                 const program &original, const char *kernel_name,
                                 const arguments &fixed, const arguments &generated)
    : name(kernel_name)
{
    code->handle = original.handle;
    code->identity = original.identity;
    code->family = original.family;
    cl_int status = CL_SUCCESS;
    const bc::kernel kernel(clCreateKernel(original.handle, name, &status), false);
    owner.check(status, operation, "create a kernel");
    code->kernels.emplace(name, kernel);
    set_arguments(operation, owner, kernel, fixed, generated);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::add(step next)
{
    add_call([next = std::move(next)](call &work) { next(work.commands(), work.transfers()); });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::start(call &work) const
{
    for (const auto &each : m_steps) {
        each(work);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::keep(const bc::buffer &buffer, const replaced_flag &replaced)
{
    m_buffers.try_emplace(buffer.get(), buffer);
    if (replaced) {
        m_flags.insert(replaced);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<buffer_pool> recording::pool(const device_queue &owner)
{
    std::shared_ptr<buffer_pool> &found = m_pools[&owner];
    return found ? found : found = std::make_shared<buffer_pool>(unbounded);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::begin_call(const char *operation)
{
    if (m_is_closed) {
        refuse(operation, "the policy belongs to a recording that has ended");
    }
    m_call_begins = m_steps.size();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::end_call(index digest)
{
    m_digest = extend_hash(m_digest, {digest});
    if (m_taken.work.has_value()) {
        m_steps.erase(m_steps.begin() + static_cast<std::ptrdiff_t>(m_taken.begin),
                      m_steps.begin() + static_cast<std::ptrdiff_t>(m_taken.end));
        m_offer = m_taken = {};
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::undo_call()
{
    m_steps.resize(m_call_begins);
    m_offer = m_taken = {};
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::close()
{
    m_offer = {};
    m_is_closed = true;
    m_call_begins = m_steps.size();
    m_pools.clear();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void recording::run(call &work, index times)
{
    if (std::any_of(m_flags.begin(), m_flags.end(),
                    [](const replaced_flag &each) { return each->load(); })) {
        refuse(work.name(),
               "a vector or a table that the graph uses has been resized, rebalanced or "
               "replaced since it was recorded; record it again");
    }
    work.ranks().note({m_digest, times});
    work.agree();
    try {
        index in_flight = 0;
        for (index i = 0; i < times && !m_steps.empty(); ++i) {
            start(work);
            // A runtime keeps every command that it has not run.
            if ((in_flight += m_steps.size()) >= 4096) {
                work.commands().wait();
                in_flight = 0;
            }
        }
        work.wait();
    } catch (...) {
        // It is unknown which commands ran.
        for (const auto &each : m_stamped) {
            each->stamp = 0;
        }
        throw;
    }
}

} // namespace boost::compute::distributed::detail

#endif
