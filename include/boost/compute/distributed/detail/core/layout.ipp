// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_LAYOUT_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_LAYOUT_IPP

#include <boost/compute/distributed/detail/core/layout.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/core/errors.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
void check_weights(const char *operation, const std::vector<double> &weights,
                   std::size_t queue_count)
{
    if (weights.size() != queue_count) {
        refuse(operation, "got " + std::to_string(weights.size()) + " weights for " +
                              std::to_string(queue_count) + " devices");
    }
    for (std::size_t i = 0; i < queue_count; ++i) {
        if (!std::isfinite(weights[i]) || weights[i] < 0) {
            refuse(operation, "weight " + std::to_string(i) + " is " + std::to_string(weights[i]) +
                                  ", but weights must be finite and not negative");
        }
    }
    if (*std::max_element(weights.begin(), weights.end()) == 0) {
        refuse(operation, "all weights are zero");
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
layout divide(index size, const std::vector<double> &weights)
{
    // Scaling by a power of two keeps the ratios exact. From there on all is integer arithmetic,
    // so that no position is lost to rounding.
    const int shift = 44 - std::ilogb(*std::max_element(weights.begin(), weights.end()));
    std::vector<index> sums;
    index total = 0;
    for (const double weight : weights) {
        total += static_cast<index>(std::ldexp(weight, shift));
        sums.push_back(total);
    }
    layout pieces;
    index begin = 0;
    for (std::size_t queue_index = 0; queue_index < sums.size(); ++queue_index) {
        const index end = sums[queue_index] == total ? size : scale(size, sums[queue_index], total);
        pieces.push_back({begin, end - begin, queue_index});
        begin = end;
    }
    return pieces;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<double> fit_weights(index size, const std::vector<double> &weights,
                                const std::vector<double> &spare, const std::vector<double> &room)
{
    std::vector<double> shares(weights.size());
    auto left = static_cast<double>(size);
    bool any_full = false;
    for (std::vector<double> open : {weights, spare}) {
        for (bool filled = true; filled;) {
            double total = 0;
            for (std::size_t i = 0; i < open.size(); ++i) {
                open[i] = shares[i] != 0 ? 0 : open[i];
                total += open[i];
            }
            const double unit = total > 0 ? left / total : 0;
            filled = false;
            for (std::size_t i = 0; i < open.size(); ++i) {
                if (open[i] * unit > room[i]) {
                    shares[i] = room[i];
                    left -= room[i];
                    filled = any_full = true;
                }
            }
            if (total > 0 && !filled) {
                for (std::size_t i = 0; i < open.size(); ++i) {
                    shares[i] += open[i] * unit;
                }
                return any_full ? shares : weights;
            }
        }
    }
    return room;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
std::vector<std::size_t> queues_of(const layout &pieces)
{
    std::vector<std::size_t> queues;
    queues.reserve(pieces.size());
    for (const piece &each : pieces) {
        queues.push_back(each.queue_index);
    }
    return queues;
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void append_split(layout &pieces, const piece &whole, index limit)
{
    // Cuts at round numbers keep wide loads aligned in other ranges that are cut with this one.
    const index step = limit < 1024 ? std::max<index>(limit, 1) : limit / 1024 * 1024;
    index begin = whole.begin;
    for (; whole.end() - begin > std::max(limit, step); begin += step) {
        pieces.push_back({begin, step, whole.queue_index});
    }
    pieces.push_back({begin, whole.end() - begin, whole.queue_index});
}

} // namespace boost::compute::distributed::detail

#endif
