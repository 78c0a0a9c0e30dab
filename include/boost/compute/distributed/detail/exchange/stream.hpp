// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STREAM_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_STREAM_HPP

#include <boost/compute/distributed/detail/core/dealer.hpp>
#include <boost/compute/distributed/detail/exchange/feeder.hpp>
#include <boost/compute/distributed/detail/runtime/shares.hpp>

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <vector>

namespace boost::compute::distributed::detail {

/// Runs a kernel on host arrays of any size, in partitions that go to whichever lane is free.
class stream
{
public:
    enum class dealing
    {
        /// A lane may take neighbouring partitions as one piece.
        joined,

        /// Each piece is one partition.
        single,

        /// The same, and unlike devices keep to fixed shares, so that they round alike each time.
        repeatable
    };

    /// Whether a kernel's operands can be streamed. One that writes through a capture cannot: two
    /// queues may not write one buffer at once. Nor can ranks, which must plan alike.
    static bool suits(const call &work, const hooks &open, index size)
    {
        const auto has_effects = [](const hooks::hook &each) {
            return each.data != nullptr ? each.data->has_effects() : each.function->has_effects();
        };
        return work.group() == 0 && !host_columns(open, size).empty() &&
               std::none_of(open.all().begin(), open.all().end(), has_effects);
    }

    stream(call &work, const hooks &open, index size, dealing mode)
        : m_work(work), m_hooks(open), m_size(size), m_columns(host_columns(open, size)),
          m_mode(mode)
    {
        for (const host_column &each : m_columns) {
            m_widest = std::max(m_widest, each.width);
            m_width += each.width;
        }
        choose_lanes();
        cut();
    }

    /// The lanes that may work, as empty pieces.
    const layout &lanes() const { return m_lanes; }

    index partitions() const { return m_count; }

    /// The partition that begins at a position.
    index partition_at(index position) const
    {
        const index head = m_longer * (m_step + 1);
        return position < head ? position / (m_step + 1) : (position - m_longer) / m_step;
    }

    /// Calls `start` for each piece, on any thread, and returns when all outputs have arrived.
    void run(const piece_starter &start)
    {
        m_work.finish_earlier();
        std::list<feeder> feeders = hire();
        if (std::any_of(m_columns.begin(), m_columns.end(),
                        [](const host_column &each) { return each.read && each.written; })) {
            for (feeder &each : feeders) {
                each.prepare();
            }
        }
        if (feeders.size() == 1 || !may_use_threads()) {
            take_turns(feeders, start);
        } else {
            oversee(feeders, start);
        }
    }

private:
    using clock = std::chrono::steady_clock;

    /// Fewer elements than this are not worth a further partition.
    static constexpr index smallest_partition = 16384;

    /// More a device would only add launches.
    static constexpr index most_partitions = 4096;

    /// The most partitions that a lane takes at once.
    static constexpr index longest_batch = 8;

    bool in_place(std::size_t lane) const
    {
        return feeder::works_in_place(m_work.tuned(lane), m_columns);
    }

    /// Whether the host's cores have to copy what a lane works on.
    bool is_staged(std::size_t lane) const
    {
        return !in_place(lane) &&
               std::any_of(m_columns.begin(), m_columns.end(), [&](const host_column &each) {
                   return !m_work.at(lane).pinned->holds(each.first);
               });
    }

    bool may_use_threads() const
    {
        return std::none_of(m_lanes.begin(), m_lanes.end(), [&](const piece &each) {
            return m_work.at(each.lane).traits.one_thread;
        });
    }

    /// All lanes but those that the user's weights leave out; first those that need no copies.
    void choose_lanes()
    {
        const command_queue &queue = m_work.queue();
        const weight_function chosen = chosen_weights(queue);
        m_fixed = m_mode == dealing::repeatable && !has_identical_devices(queue);
        m_weights = chosen || m_fixed ? evaluate_weights(m_work, chosen ? chosen : measured_weights)
                                      : equal_weights(queue);
        for (std::size_t i = 0; i < queue.size(); ++i) {
            if (m_weights[i] > 0) {
                m_lanes.push_back({0, 0, i});
            }
        }
        std::stable_partition(m_lanes.begin(), m_lanes.end(),
                              [&](const piece &each) { return in_place(each.lane); });
    }

    /// The elements that all of a lane's feeders together may hold on its device.
    index room(std::size_t lane) const
    {
        return std::max<index>(m_work.at(lane).traits.memory / 8 / m_width, 1);
    }

    void cut()
    {
        index block = unbounded;
        for (const piece &each : m_lanes) {
            const tuning &tuned = m_work.tuned(each.lane);
            block = std::min(block, tuned.staging_bytes / m_widest);
            m_limit = std::min({m_limit, std::max<index>(tuned.largest_allocation / m_widest, 1),
                                room(each.lane)});
        }
        const index wanted = std::min<index>(m_work.policy().get_partitions(), most_partitions);
        if (wanted != 0) {
            m_count = std::clamp(wanted * m_lanes.size(), divide_up(m_size, m_limit), m_size);
            m_step = m_size / m_count;
            m_longer = m_size % m_count;
        } else {
            // Powers of two keep wide loads aligned.
            m_step = floor_power_of_two(std::min(
                {std::max(m_size / (4 * m_lanes.size()), smallest_partition), block, m_limit}));
            m_count = divide_up(m_size, m_step);
        }
        if (!m_fixed) {
            m_lanes.resize(std::min<index>(m_lanes.size(), m_count));
        }
    }

    index begin_of(index partition) const
    {
        return std::min(partition * m_step + std::min(partition, m_longer), m_size);
    }

    std::list<feeder> hire()
    {
        const index longest = begin_of(1);
        std::list<feeder> feeders;
        for (const piece &each : m_lanes) {
            const index threads = in_place(each.lane) || !may_use_threads() ? 1
                                  : is_staged(each.lane) ? copying_threads(m_work.at(each.lane))
                                                         : m_work.tuned(each.lane).pinned_threads;
            for (index i = std::min({threads, room(each.lane) / longest, m_count / m_lanes.size()});
                 ; --i) {
                feeders.emplace_back(m_work, each.lane, m_hooks, m_columns, longest);
                if (i <= 1) {
                    break;
                }
            }
        }
        const bool joins = m_mode == dealing::joined && m_work.policy().get_partitions() == 0;
        m_dealer = m_fixed ? dealer(divide(m_count, m_weights))
                           : dealer(m_count, m_work.lanes(),
                                    joins ? std::min(longest_batch, m_limit / longest) : 1);
        return feeders;
    }

    double seconds() const { return std::chrono::duration<double>(clock::now() - m_began).count(); }

    piece take(const feeder &hand)
    {
        const std::lock_guard<std::mutex> lock(m_mutex);
        return m_dealer.take(hand.lane(), seconds(), hand.in_place());
    }

    void feed(feeder &hand, const piece &dealt, const piece_starter &start)
    {
        const index begin = begin_of(dealt.begin);
        const index size = begin_of(dealt.end()) - begin;
        hand.feed({begin, size, dealt.lane}, start);
        const std::lock_guard<std::mutex> lock(m_mutex);
        m_dealer.finish(dealt, seconds());
        m_done += size;
        if (m_overseen && m_work.policy().get_progress() != nullptr) {
            m_news.push_back(m_done);
            m_changed.notify_one();
        }
    }

    /// Does all on the caller's thread.
    void take_turns(std::list<feeder> &feeders, const piece_starter &start)
    {
        while (m_done < m_size) {
            for (feeder &each : feeders) {
                if (const piece dealt = take(each); dealt.size != 0) {
                    feed(each, dealt, start);
                    m_work.report(m_done, m_size);
                }
            }
        }
    }

    /// Copying for a device costs the host's cores about three passes over memory. While they do
    /// the work itself faster than that, the device would only slow them. Returns the seconds that
    /// a partition must take them before it joins in, or 0 if nothing waits.
    double patience() const
    {
        const std::size_t first = m_lanes.front().lane;
        const auto staged = [&](const piece &each) { return is_staged(each.lane); };
        if (m_fixed || !in_place(first) || std::none_of(m_lanes.begin(), m_lanes.end(), staged)) {
            return 0;
        }
        return 3 * double(begin_of(1) * m_width) / probed_speeds(m_work, first).memory;
    }

    /// Gives each feeder a thread, and reports their progress.
    void oversee(std::list<feeder> &feeders, const piece_starter &start)
    {
        const double pace = patience();
        m_overseen = true;
        m_began = clock::now();
        std::size_t working = 0;
        crew threads;
        const auto set_going = [&](feeder &hand) {
            const piece first = take(hand);
            if (first.size == 0) {
                return;
            }
            const std::lock_guard<std::mutex> lock(m_mutex);
            threads.start([&, first, self = &hand] {
                const std::shared_ptr<void> leaving(nullptr, [&](void *) {
                    const std::lock_guard<std::mutex> last(m_mutex);
                    --working;
                    m_changed.notify_one();
                });
                for (piece dealt = first; dealt.size != 0 && !threads.stopping();
                     dealt = take(*self)) {
                    feed(*self, dealt, start);
                }
            });
            ++working;
        };
        std::vector<feeder *> held;
        for (feeder &each : feeders) {
            if (pace != 0 && is_staged(each.lane())) {
                held.push_back(&each);
            } else {
                set_going(each);
            }
        }
        std::unique_lock<std::mutex> lock(m_mutex);
        while (working != 0 || !m_news.empty()) {
            // The two milliseconds are for threads to wake.
            const double left = 0.002 + pace * double(m_dealer.taken()) - seconds();
            if (!m_news.empty()) {
                const std::vector<index> news = std::exchange(m_news, {});
                lock.unlock();
                for (const index done : news) {
                    m_work.report(done, m_size);
                }
                lock.lock();
            } else if (held.empty()) {
                m_changed.wait(lock);
            } else if (left > 0) {
                m_changed.wait_for(lock, std::chrono::duration<double>(left));
            } else {
                lock.unlock();
                for (feeder *each : std::exchange(held, {})) {
                    set_going(*each);
                }
                lock.lock();
            }
        }
        lock.unlock();
        threads.finish();
    }

    call &m_work;
    const hooks &m_hooks;
    index m_size;
    std::vector<host_column> m_columns;
    dealing m_mode;

    /// The bytes of the widest column's element, and of all columns'.
    index m_widest = 1;
    index m_width = 0;

    layout m_lanes;
    std::vector<double> m_weights;
    bool m_fixed = false;

    /// The most elements in one launch.
    index m_limit = index(1) << 31;

    /// There are `m_count` partitions of `m_step` elements, of which the first `m_longer` have one
    /// more and the last may have fewer.
    index m_count = 0;
    index m_step = 0;
    index m_longer = 0;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    dealer m_dealer{{}};
    clock::time_point m_began = clock::now();
    index m_done = 0;

    /// Set if feeders have threads. They leave each new `m_done` for the caller's thread to report.
    bool m_overseen = false;
    std::vector<index> m_news;
};

} // namespace boost::compute::distributed::detail

#endif
