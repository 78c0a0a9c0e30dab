// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_IPP

#include <boost/compute/distributed/detail/runtime/call/call.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/environment.hpp>

#include <boost/optional.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <utility>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
call::call(const call &parent, branching)
    : m_policy(parent.queue()), m_kernels(parent.m_kernels), m_is_branch(true),
      m_commands(parent.m_commands.branch()), m_timing(parent.m_timing)
{
    m_transfers.use_one_thread();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call::wants_gpu_kernels(std::size_t i) const
{
    return m_kernels == kernel_kind::automatic ? !at(i).info.cpu : m_kernels == kernel_kind::gpu;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::add_queues_of(const command_queue &other)
{
    const queue_state &state = *access::state(other);
    if ((state.peers ? state.peers->group() : 0) != m_ranks.group()) {
        refuse(name(), "the vector and the queue do not span the same ranks");
    }
    if (queue_count() != 0) {
        forbid_recording("it reads a vector of another queue");
        end_earlier_calls();
    }
    state.pending->catch_up();
    for (const auto &each : state.device_queues) {
        m_commands.add_queue(each, m_timing.record_for(queue_count()));
    }
    // A device queue may touch the buffers of another, so the user's commands must be complete.
    if (queue_count() > 1) {
        m_commands.finish_earlier();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::expect(index total)
{
    m_progress.expect(total);
    m_ranks.note({total});
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::read_small(std::size_t i, cl_mem from, index size, void *to)
{
    forbid_recording(needs_the_host);
    m_ranks.share(i, to, size);
    m_commands.read_small(i, from, 0, size, to);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::agree()
{
    if (m_owes_wait) {
        wait_now();
    }
    for (const auto &check : m_checks) {
        check(*this);
    }
    m_ranks.vote();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::wait()
{
    // Large scratch memory is given back at once. Its kernels are long beside a wait.
    if ((m_commands.chain() != nullptr || m_defers_waits) &&
        may_skip_wait(tuned(0).staging_bytes)) {
        return;
    }
    m_owes_wait = m_waits_late && may_skip_wait(index(64) << 10);
    if (!m_owes_wait) {
        wait_now();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::wait_now()
{
    m_owes_wait = false;
    end_earlier_calls();
    m_transfers.finish();
    m_memory.release();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::wait_beside(const std::function<void(call &)> &launch)
{
    call aside(*this, branching());
    if (recorded() != nullptr) {
        const auto launches = std::make_shared<recording>();
        aside.m_commands.record_to(launches.get());
        launch(aside);
        recorded()->add_call([launches](call &running) {
            running.wait_beside([&](call &branch) { launches->start(branch); });
        });
        m_transfers.finish();
        return;
    }
    end_earlier_calls();
    m_commands.wait();
    for (std::size_t i = 0; i < queue_count(); ++i) {
        if (at(i).is_local()) {
            aside.m_commands.use_side_queue(i);
        }
    }
    launch(aside);
    m_transfers.finish();
    aside.wait();
    wait();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
call::call(const char *name, execution_policy &&policy)
    : m_policy(std::move(policy)), m_commands(name)
{
    const queue_state &state = *access::state(queue());
    if (state.peers) {
        state.peers->check_use(name, false);
        // Pending calls need the network first.
        state.pending->catch_up();
        m_ranks.join(*state.peers);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::begin(call_chain *chain)
{
    if (recording *const steps = access::state(m_policy).get()) {
        steps->begin_call(name());
        m_commands.record_to(steps);
        if (!m_policy.get_wait_list().empty() || m_policy.get_progress() != nullptr) {
            refuse_recording(name(), "its policy has a wait list or a progress function; give a "
                                     "wait list to the graph's run");
        }
    }
    m_kernels = chosen_kernels(name(), m_policy);
    m_policy.get_wait_list().wait();
    if (boost::optional<timeline> &history = access::state(queue())->history) {
        m_timing.start(*history, queue().size());
    }
    const bool chains = chain != nullptr && is_unobserved();
    m_commands.follow(chains ? chain : nullptr);
    if (chain != nullptr && !chains) {
        chain->finish();
    }
    add_queues_of(queue());
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::end()
{
    m_progress.report_end();
    agree();
    if (recorded() != nullptr) {
        recorded()->end_call(m_ranks.digest());
    } else if (m_commands.chain() != nullptr &&
               m_commands.in_progress() != command_tracker::activity::none) {
        m_commands.flush();
        const auto commands = std::make_shared<call_commands>(m_commands.branch());
        m_commands.chain()->leave([commands, held = m_memory.take_all()] {
            // A failure must not leave the other device queues' commands in flight.
            const std::shared_ptr<void> settling(nullptr, [&](void *) { commands->settle(); });
            commands->wait();
        });
        std::swap(*commands, m_commands);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::abandon(const std::exception_ptr &failure)
{
    if (recorded() != nullptr) {
        recorded()->undo_call();
    }
    m_ranks.abandon(failure);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call::is_unobserved() const
{
    const queue_state &state = *access::state(queue());
    return m_policy.get_progress() == nullptr && !state.history && !state.peers;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool call::may_skip_wait(index most_scratch) const
{
    return m_commands.has_one_queue() && !device(0).one_thread && !m_transfers.pending() &&
           m_commands.in_progress() != command_tracker::activity::anything &&
           m_memory.borrowed() < most_scratch;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::shared_ptr<buffer_pool::block> call::result_room(std::size_t i, index size)
{
    // A buffer goes back to its pool before it is unmapped, so it must stay on one OpenCL queue.
    const bool on_host = device(i).host_buffers && size <= 256 && !m_is_branch;
    return m_memory.borrow(i, size,
                           on_host ? buffer_pool::use::host_result : buffer_pool::use::anything);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call::read_result(std::size_t i, const buffer_pool::block &from, index size, void *to)
{
    if (from.purpose != buffer_pool::use::host_result) {
        read_small(i, from.buffer.get(), size, to);
        return;
    }
    forbid_recording(needs_the_host);
    m_ranks.share(i, to, size);
    m_commands.read_mapped(i, from.buffer.get(), size, to);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
kernel_kind call::chosen_kernels(const char *name, const execution_policy &policy)
{
    const char *variable = environment("BOOST_COMPUTE_DISTRIBUTED_KERNELS");
    if (policy.get_kernels() != kernel_kind::automatic || variable == nullptr) {
        return policy.get_kernels();
    }
    const std::string_view value = variable;
    if (value != "cpu" && value != "gpu") {
        refuse(name, "BOOST_COMPUTE_DISTRIBUTED_KERNELS is \"" + std::string(value) +
                         "\", not cpu or gpu");
    }
    return value == "cpu" ? kernel_kind::cpu : kernel_kind::gpu;
}

} // namespace boost::compute::distributed::detail

#endif
