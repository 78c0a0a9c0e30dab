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

namespace detail {

/// How often the device of lane `i` appears in a queue.
inline double appearances(const command_queue &queue, std::size_t i)
{
    const auto &lanes = access::state(queue)->lanes;
    return double(std::count_if(lanes.begin(), lanes.end(), [&](const auto &other) {
        return other->shares_device(*lanes[i]);
    }));
}

/// Each lane's speed beside the best, in memory or in arithmetic, wherever it is further behind.
/// With that share it keeps nobody waiting, whichever of the two limits a kernel.
inline std::vector<double> relative_speeds(const command_queue &queue)
{
    const std::vector<device_speeds> speeds = probed_speeds(queue);
    device_speeds best;
    for (const device_speeds &each : speeds) {
        best = {std::max(best.memory, each.memory), std::max(best.arithmetic, each.arithmetic)};
    }
    std::vector<double> relative;
    relative.reserve(speeds.size());
    for (const device_speeds &each : speeds) {
        relative.push_back(std::min(each.memory / best.memory, each.arithmetic / best.arithmetic));
    }
    return relative;
}

} // namespace detail

/// Gives each device a share in proportion to its memory. A device that appears in the queue
/// several times divides its share.
inline std::vector<double> memory_weights(const command_queue &queue)
{
    std::vector<double> weights;
    for (const auto &each : detail::access::state(queue)->lanes) {
        weights.push_back(double(each->traits.memory) / detail::appearances(queue, weights.size()));
    }
    return weights;
}

/// Gives each device a share in proportion to its speed, from a short probe that runs once a queue.
/// A device with under an eighth of the best speed is left out: joining its results would cost more
/// than it saves. No device gets a share of a vector that fills more than seven eighths of its
/// memory while others, those left out too, have room.
inline std::vector<double> measured_weights(const command_queue &queue)
{
    std::vector<double> weights = detail::relative_speeds(queue);
    const double fastest = *std::max_element(weights.begin(), weights.end());
    for (std::size_t i = 0; i < weights.size(); ++i) {
        weights[i] = weights[i] < fastest / 8 ? 0 : weights[i] / detail::appearances(queue, i);
    }
    const double largest = *std::max_element(weights.begin(), weights.end());
    for (double &each : weights) {
        each /= largest;
    }
    return weights;
}

/// Gives each device a share in proportion to its speed in the algorithms that a profiling queue
/// has run so far. A device that has not worked beside another counts as measured. The result
/// changes with each call, so give `fixed_weights(learned_weights(queue))` to vectors that belong
/// together. Throws `std::invalid_argument` if the queue does not profile, or spans ranks.
inline std::vector<double> learned_weights(const command_queue &queue)
{
    if (detail::access::state(queue)->peers) {
        detail::refuse("learned_weights",
                       "a profile covers one rank, and this queue spans several");
    }
    std::vector<double> weights =
        detail::access::state(queue)->profile_for("learned_weights").speeds();
    if (std::count(weights.begin(), weights.end(), 0.0) != 0) {
        const std::vector<double> measured = measured_weights(queue);
        for (std::size_t i = 0; i < weights.size(); ++i) {
            weights[i] = weights[i] != 0 ? weights[i] : measured[i];
        }
    }
    return weights;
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

/// What the user has set for a queue; empty for the default.
inline weight_function chosen_weights(const command_queue &queue)
{
    queue_state &state = *access::state(queue);
    const std::lock_guard<std::mutex> lock(state.weights_mutex);
    return state.weights;
}

inline std::vector<double> evaluate_weights(const call &work, const weight_function &weights)
{
    std::vector<double> values = weights(work.queue());
    check_weights(work.name(), values, work.queue().size());
    return values;
}

/// Divides `size` positions among the queue's lanes by `weights`, or by the queue's own if empty.
/// Each position will take `stored` bytes there.
inline layout divide(const call &work, index size, index stored = 0, weight_function weights = {})
{
    const command_queue &queue = work.queue();
    weights = weights ? weights : chosen_weights(queue);
    if (!weights) {
        weights = size == 0 || has_identical_devices(queue) ? equal_weights : measured_weights;
    }
    std::vector<double> values = evaluate_weights(work, weights);
    const auto *const plain = weights.target<decltype(&measured_weights)>();
    if (stored != 0 && plain != nullptr && *plain == &measured_weights) {
        std::vector<double> room = memory_weights(queue);
        for (double &each : room) {
            each = each * 7 / 8 / double(stored);
        }
        values = fit_weights(size, values, relative_speeds(queue), room);
    }
    return divide(size, values);
}

} // namespace detail

} // namespace boost::compute::distributed

#endif
