// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_DEALER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_DEALER_HPP

#include <boost/compute/distributed/detail/core/layout.hpp>

#include <algorithm>
#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

/// Decides which lane takes which partitions of a stream. Times are seconds on any one clock.
class dealer
{
public:
    /// Whoever is free takes the next partitions, at most `longest` at once.
    dealer(index partitions, std::size_t lanes, index longest)
        : m_stacks{{0, partitions, 0}}, m_lanes(lanes), m_longest(longest)
    {}

    /// Each lane takes its own share, one partition at a time.
    explicit dealer(layout shares) : m_stacks(std::move(shares)), m_lanes(m_stacks.size()) {}

    /// The partitions for a lane that is free; none once it should stop. With `batches`, it gets
    /// several where it has shown that it will not keep the others waiting.
    piece take(std::size_t lane, double now, bool batches)
    {
        piece &stack = m_stacks[m_stacks.size() == 1 ? 0 : lane];
        player &me = m_lanes[lane];
        me.since = me.taken == 0 ? now : me.since;
        double best = 0;
        double all = 0;
        for (const player &each : m_lanes) {
            best = std::max(best, each.left ? 0 : each.speed);
            all += each.left ? 0 : each.speed;
            batches = batches && (each.taken == 0 || each.speed > 0);
        }
        // The fastest lane would end all that is left, and its own, before this one ended another.
        me.left = me.left || (m_stacks.size() == 1 && me.speed > 0 &&
                              me.speed * double(stack.size + 1) < best);
        index count = me.left ? 0 : std::min<index>(stack.size, 1);
        if (count != 0 && batches && me.speed > 0) {
            const auto fair = static_cast<index>(double(stack.size) * me.speed / all / 2);
            count = std::clamp<index>(fair, 1, std::min(m_longest, me.done));
        }
        me.taken += count;
        stack.begin += count;
        stack.size -= count;
        return {stack.begin - count, count, lane};
    }

    void finish(const piece &partitions, double now)
    {
        player &me = m_lanes[partitions.lane];
        me.done += partitions.size;
        me.speed = double(me.done) / std::max(now - me.since, 1e-9);
    }

    /// The partitions that all lanes together have taken.
    index taken() const
    {
        index sum = 0;
        for (const player &each : m_lanes) {
            sum += each.taken;
        }
        return sum;
    }

private:
    struct player
    {
        index taken = 0;
        index done = 0;
        double since = 0;
        /// Partitions a second; 0 while unknown.
        double speed = 0;
        bool left = false;
    };

    layout m_stacks;
    std::vector<player> m_lanes;
    index m_longest = 1;
};

} // namespace boost::compute::distributed::detail

#endif
