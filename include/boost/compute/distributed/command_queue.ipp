// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMMAND_QUEUE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_COMMAND_QUEUE_IPP

#include <boost/compute/distributed/command_queue.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace boost::compute::distributed {

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const context &contexts,
                             const std::vector<std::vector<compute::device>> &devices,
                             cl_command_queue_properties properties)
{
    if (devices.size() != contexts.size()) {
        detail::refuse("command_queue", "got " + std::to_string(devices.size()) +
                                            " lists of devices for " +
                                            std::to_string(contexts.size()) + " contexts");
    }
    std::vector<compute::command_queue> queues;
    for (std::size_t i = 0; i < contexts.size(); ++i) {
        const std::vector<compute::device> own = contexts.get_devices(i);
        for (const compute::device &device : devices[i]) {
            if (std::find(own.begin(), own.end(), device) == own.end()) {
                detail::refuse("command_queue",
                               "a device of list " + std::to_string(i) + " is not in its context");
            }
            queues.push_back(detail::open_queue(contexts.get(i), device, properties));
        }
    }
    if (queues.empty()) {
        detail::refuse("command_queue", "needs at least one device");
    }
    m_state = std::make_shared<detail::queue_state>(contexts, queues);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const compute::context &one, const compute::device &device,
                             cl_command_queue_properties properties)
    : command_queue(detail::open_queue(one, device, properties))
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const context &contexts, cl_command_queue_properties properties)
    : command_queue(contexts, contexts.get_devices(), properties)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const compute::context &one, cl_command_queue_properties properties)
    : command_queue(context(one), properties)
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const std::vector<compute::command_queue> &queues)
    : m_state(std::make_shared<detail::queue_state>(contexts_of(queues), queues))
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue::command_queue(const compute::command_queue &one)
    : command_queue(std::vector<compute::command_queue>(1, one))
{}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool command_queue::is_local(std::size_t i) const
{
    detail::check_index("command_queue", i, size());
    return m_state->device_queues[i]->is_local();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::flush() const
{
    for (const auto &each : m_state->own_queues()) {
        each->check(clFlush(each->queue), "command_queue", "flush its queue");
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::finish() const
{
    m_state->pending->catch_up();
    flush();
    for (const auto &each : m_state->own_queues()) {
        each->check(clFinish(each->queue), "command_queue", "finish its queue");
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::trim() const
{
    for (const auto &each : m_state->device_queues) {
        each->trim();
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::set_weights(weight_function weights)
{
    if (weights) {
        detail::check_weights("set_weights", weights(*this), size());
    }
    const std::lock_guard<std::mutex> lock(m_state->weights_mutex);
    m_state->weights.swap(weights);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::chrono::duration<double> command_queue::busy_time(std::size_t i) const
{
    at(i);
    return history("busy_time").busy_time(i);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::size_t command_queue::processed_elements(std::size_t i) const
{
    at(i);
    return history("processed_elements").elements(i);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::write_trace(std::ostream &out) const
{
    std::vector<std::string> names;
    for (const auto &each : m_state->device_queues) {
        names.push_back(std::to_string(names.size()) + ": " + each->info.name);
    }
    history("write_trace").write(out, names);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void command_queue::reset_profile() const
{
    history("reset_profile").clear();
}

BOOST_COMPUTE_DISTRIBUTED_DECL
bool command_queue::operator==(const command_queue &other) const
{
    return m_state->peers == other.m_state->peers &&
           std::equal(m_state->device_queues.begin(), m_state->device_queues.end(),
                      other.m_state->device_queues.begin(), other.m_state->device_queues.end(),
                      [](const auto &a, const auto &b) { return a->queue == b->queue; });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
context command_queue::contexts_of(const std::vector<compute::command_queue> &queues)
{
    if (queues.empty()) {
        detail::refuse("command_queue", "needs at least one device");
    }
    std::vector<compute::context> contexts;
    for (const compute::command_queue &queue : queues) {
        if (queue.get() == nullptr) {
            detail::refuse("command_queue", "got a null queue");
        }
        // Intel's CPU runtime forgets a context as soon as only its queues hold it.
        cl_uint holders = 0;
        if (clGetContextInfo(queue.get_info<cl_context>(CL_QUEUE_CONTEXT),
                             CL_CONTEXT_REFERENCE_COUNT, sizeof(holders), &holders,
                             nullptr) == CL_INVALID_CONTEXT) {
            detail::refuse("command_queue", "the context of a queue has been released; keep it "
                                            "until this constructor returns");
        }
        if (std::count(contexts.begin(), contexts.end(), queue.get_context()) == 0) {
            contexts.push_back(queue.get_context());
        }
    }
    return contexts;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
detail::device_queue &command_queue::at(std::size_t i) const
{
    if (!is_local(i)) {
        detail::refuse("command_queue", "queue " + std::to_string(i) + " belongs to rank " +
                                            std::to_string(m_state->device_queues[i]->rank));
    }
    return *m_state->device_queues[i];
}

} // namespace boost::compute::distributed

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
command_queue local_queue(const command_queue &queue)
{
    const std::shared_ptr<queue_state> &local = access::state(queue)->local;
    return local ? access::make<command_queue>(local) : queue;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void retune(const command_queue &queue, const std::string &settings)
{
    for (const auto &each : access::state(queue)->device_queues) {
        each->info = query_device_info(each->device);
        override_facts(each->info, settings);
    }
}

} // namespace boost::compute::distributed::detail

#endif
