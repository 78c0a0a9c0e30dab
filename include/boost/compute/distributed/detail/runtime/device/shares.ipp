// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_SHARES_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RUNTIME_DEVICE_SHARES_IPP

#include <boost/compute/distributed/detail/runtime/device/shares.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <algorithm>
#include <mutex>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bool has_identical_devices(const command_queue &queue)
{
    const auto &device_queues = access::state(queue)->device_queues;
    return std::all_of(device_queues.begin(), device_queues.end(), [&](const auto &each) {
        return each->info.name == device_queues[0]->info.name &&
               each->info.cores == device_queues[0]->info.cores;
    });
}

BOOST_COMPUTE_DISTRIBUTED_DECL
weight_function chosen_weights(const command_queue &queue)
{
    queue_state &state = *access::state(queue);
    const std::lock_guard<std::mutex> lock(state.weights_mutex);
    return state.weights;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
weight_function default_weights(const command_queue &queue, index size)
{
    if (weight_function chosen = chosen_weights(queue)) {
        return chosen;
    }
    return size == 0 || has_identical_devices(queue) ? equal_weights : measured_weights;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<double> evaluate_weights(const call &work, const weight_function &weights)
{
    work.end_earlier_calls();
    std::vector<double> values = weights(work.queue());
    check_weights(work.name(), values, work.queue().size());
    return values;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void keep_to_double_precision(const command_queue &queue, std::vector<double> &weights)
{
    const auto &device_queues = access::state(queue)->device_queues;
    const auto keep = [&](std::vector<double> given) {
        for (std::size_t i = 0; i < device_queues.size(); ++i) {
            given[i] = device_queues[i]->info.doubles ? given[i] : 0;
        }
        const bool some = *std::max_element(given.begin(), given.end()) > 0;
        weights = some ? given : weights;
        return some;
    };
    // The devices with double precision may all have had a weight of zero.
    if (!keep(weights)) {
        keep(equal_weights(queue));
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout divide(const call &work, index size, footprint needs, weight_function weights)
{
    const command_queue &queue = work.queue();
    const bool spares_devices = needs.doubles && !weights && !chosen_weights(queue);
    weights = weights ? weights : default_weights(queue, size);
    std::vector<double> values = evaluate_weights(work, weights);
    const auto *const plain = weights.target<decltype(&measured_weights)>();
    if (needs.stored != 0 && plain != nullptr && *plain == &measured_weights) {
        std::vector<double> room = memory_weights(queue);
        for (double &each : room) {
            each = each * 7 / 8 / double(needs.stored);
        }
        values = fit_weights(size, values, relative_speeds(queue), room);
    }
    if (spares_devices) {
        keep_to_double_precision(queue, values);
    }
    return divide(size, values);
}

} // namespace boost::compute::distributed::detail

#endif
