// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_COMMANDS_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_CALL_CALL_COMMANDS_IPP
#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/runtime/call/call_commands.hpp>
#include <boost/compute/distributed/detail/runtime/call/launch_gate.hpp>

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
call_commands call_commands::branch() const
{
    call_commands other(m_operation);
    other.m_trackers.reserve(queue_count());
    for (const command_tracker &each : m_trackers) {
        other.m_trackers.push_back(each.twin());
    }
    other.m_flushes = true;
    return other;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::add_queue(const std::shared_ptr<device_queue> &added, call_record *record)
{
    m_trackers.emplace_back(m_operation, added, queue_count(), record);
    m_has_one_queue =
        m_has_one_queue && added->is_local() && m_trackers.back().queue() == m_trackers[0].queue();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::launch(std::size_t i, program &code, const char *name, index groups,
                           index group, const arguments &fixed, const arguments &generated)
{
    if (!owner(i)->is_local()) {
        return;
    }
    mark_used(i);
    if (m_recording != nullptr) {
        const prepared_launch prepared(m_operation, *owner(i), code, name, fixed, generated);
        m_recording->add([i, prepared, groups, group](call_commands &commands, call_transfers &) {
            commands.launch(i, *prepared.code, prepared.name, groups, group, {});
        });
        return;
    }
    launch_gate::pass pass;
    if (owner(i)->info.widens_alone) {
        // A pass must not wait behind the user's commands, which may wait for any event. With
        // several queues, the call began by finishing those.
        if (queue_count() == 1 && !m_trackers[i].has_passes() && !follows_other_calls()) {
            m_trackers[i].finish_queue(owner(i)->queue);
        }
        const std::size_t identity = code.identity ^ std::hash<std::string_view>()(name);
        pass = launch_gate::instance().enter(identity, groups * group, [this] { return_passes(); });
        m_trackers[i].keep(pass.held);
    }
    m_trackers[i].launch(code, name, groups, group, fixed, generated);
    flush_if_needed(i);
    if (pass.alone) {
        wait(i);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::wait()
{
    for (std::size_t i = 1; i < queue_count(); ++i) {
        if (m_trackers[i].has_small_reads()) {
            enqueue(i, &command_tracker::start_small_reads);
        }
        m_trackers[0].wait_also_for(m_trackers[i]);
    }
    for (command_tracker &each : m_trackers) {
        each.wait();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_tracker::activity call_commands::in_progress() const
{
    command_tracker::activity most = command_tracker::activity::none;
    for (const command_tracker &each : m_trackers) {
        most = std::max(most, each.in_progress());
    }
    return most;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::finish_earlier()
{
    for (command_tracker &each : m_trackers) {
        if (each.owner()->is_local()) {
            each.wait();
            // The calls of a chain are on the shared queue, where this call's commands follow them.
            if (!follows_other_calls() || each.owner()->queue != each.queue()) {
                each.finish_queue(each.owner()->queue);
            }
        }
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::settle() noexcept
{
    for (command_tracker &each : m_trackers) {
        each.settle();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void call_commands::return_passes()
{
    if (m_chain != nullptr) {
        m_chain->finish();
    }
    for (command_tracker &each : m_trackers) {
        if (each.has_passes()) {
            each.wait();
        }
    }
}

} // namespace boost::compute::distributed::detail

#endif
