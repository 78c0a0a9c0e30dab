// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_WEIGHTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_WEIGHTS_HPP

#include <boost/compute/distributed/command_queue.hpp>
#include <boost/compute/distributed/detail/runtime/probe.hpp>

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

namespace boost::compute::distributed {

/// Gives every device the same share.
inline std::vector<double> equal_weights(const command_queue &queue)
{
    std::vector<double> weights(queue.size(), 1.0);
    return weights;
}

/// Returns a weight function that gives device `i` the weight `weights[i]`.
inline weight_function fixed_weights(std::vector<double> weights)
{
    return [weights = std::move(weights)](const command_queue &) { return weights; };
}

/// Gives each device a share in proportion to its memory. A device that appears in the queue
/// several times divides its share.
inline std::vector<double> memory_weights(const command_queue &queue)
{
    const auto &lanes = detail::access::state(queue)->lanes;
    std::vector<double> weights;
    for (const auto &each : lanes) {
        const auto uses = std::count_if(lanes.begin(), lanes.end(), [&](const auto &other) {
            return other->device == each->device;
        });
        weights.push_back(static_cast<double>(each->traits.memory) / static_cast<double>(uses));
    }
    return weights;
}

/// Gives each device a share in proportion to its memory speed, from a short probe that runs once
/// a queue. A device with under an eighth of the best speed is left out: joining its results
/// would cost more than it saves.
inline std::vector<double> measured_weights(const command_queue &queue)
{
    detail::queue_state &state = *detail::access::state(queue);
    const std::lock_guard<std::mutex> lock(state.measured_mutex);
    if (state.measured.empty()) {
        detail::call work("measured_weights", queue);
        std::vector<double> speeds(queue.size());
        for (std::size_t i = 0; i < queue.size(); ++i) {
            speeds[i] = detail::measure_speed(work, i);
        }
        const double best = *std::max_element(speeds.begin(), speeds.end());
        for (double &speed : speeds) {
            speed = speed < best / 8 ? 0 : speed / best;
        }
        state.measured = std::move(speeds);
    }
    return state.measured;
}

namespace detail {

inline bool has_identical_devices(const command_queue &queue)
{
    const auto &lanes = access::state(queue)->lanes;
    return std::all_of(lanes.begin(), lanes.end(), [&](const auto &each) {
        return each->traits.name == lanes[0]->traits.name &&
               each->traits.cores == lanes[0]->traits.cores;
    });
}

/// Divides `size` positions among the queue's lanes by `weights`, or by the queue's own if empty.
inline layout divide(const call &work, index size, index /*element_size*/ = 1,
                     weight_function weights = {})
{
    const command_queue &queue = work.queue();
    if (!weights) {
        queue_state &state = *access::state(queue);
        const std::lock_guard<std::mutex> lock(state.weights_mutex);
        weights = state.weights;
    }
    if (!weights) {
        weights = size == 0 || has_identical_devices(queue) ? equal_weights : measured_weights;
    }
    const std::vector<double> values = weights(queue);
    check_weights(work.name(), values, queue.size());
    return divide(size, values);
}

} // namespace detail

} // namespace boost::compute::distributed

#endif
