// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_QUEUE_STATE_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_QUEUE_STATE_IPP

#include <boost/compute/distributed/detail/runtime/device/queue_state.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
queue_state::queue_state(const context &all, const std::vector<bc::command_queue> &queues)
    : contexts(all)
{
    for (const bc::command_queue &queue : queues) {
        if ((queue.get_properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
            refuse("command_queue", "the queue on device \"" + queue.get_device().name() +
                                        "\" is out of order; only in-order queues are supported");
        }
        const auto &members = *access::state(all);
        const auto member = std::find_if(members.begin(), members.end(), [&](const auto &each) {
            return each.handle == queue.get_context();
        });
        device_queues.push_back(
            std::make_shared<device_queue>(queue, member->programs, member->pinned));
        device_queue &added = *device_queues.back();
        added.shared_queue =
            (*std::find_if(device_queues.begin(), device_queues.end(), [&](const auto &each) {
                return each->is_sibling_of(added);
            }))->queue;
    }
    if (std::all_of(queues.begin(), queues.end(), [](const bc::command_queue &each) {
            return (each.get_properties() & CL_QUEUE_PROFILING_ENABLE) != 0;
        })) {
        history.emplace(queues.size());
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
queue_state::queue_state(const std::shared_ptr<queue_state> &own,
                         std::vector<std::shared_ptr<device_queue>> all,
                         std::shared_ptr<network> ranks)
    : contexts(own->contexts), device_queues(std::move(all)), pending(own->pending->add_joined()),
      peers(std::move(ranks)), local(own)
{
    if (own->history) {
        history.emplace(device_queues.size());
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
queue_state::~queue_state()
{
    if (pending->is_inherited()) {
        return;
    }
    for (const auto &each : own_queues()) {
        clFinish(each->queue);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
timeline &queue_state::profile_for(const char *operation)
{
    if (!history) {
        refuse(operation, "needs queues that were made with CL_QUEUE_PROFILING_ENABLE");
    }
    pending->catch_up();
    return *history;
}

} // namespace boost::compute::distributed::detail

#endif
