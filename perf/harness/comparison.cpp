// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/comparison.hpp"

#include "harness/buffer_meter.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <limits>
#include <utility>

namespace perf {
namespace {

// The sides take turns, so that a noisy spell on the host hits all. A turn is a burst of runs,
// because the first pays for the other side: a GPU switches contexts, and idle TBB workers spin.
constexpr int rounds = 4;
constexpr int burst_runs = 4;
constexpr double shortest_burst = 0.003;
constexpr double longest_burst = 0.06;
/// A run that takes this long gets only the first two turns.
constexpr double slow_run = 0.25;
constexpr double never = std::numeric_limits<double>::infinity();

double time_run(contender &side)
{
    using clock = std::chrono::steady_clock;
    side.prepare();
    const clock::time_point start = clock::now();
    side.run();
    return std::chrono::duration<double>(clock::now() - start).count();
}

double best_of_burst(contender &side)
{
    // A run in place must not be repeated so often that its floats stop being exact.
    constexpr int most_runs = 1000;
    double best = never;
    double total = 0;
    for (int runs = 0;
         runs < most_runs && total < (runs < burst_runs ? longest_burst : shortest_burst); ++runs) {
        const double seconds = time_run(side);
        best = std::min(best, seconds);
        total += seconds;
    }
    return best;
}

// The cold run builds and allocates. Its result is erased, so the check is of the timed runs.
void warm_up(contender &side)
{
    time_run(side);
    side.reset();
}

} // namespace

const timing *measurement::rival() const
{
    const timing *fastest = nullptr;
    for (const timing &each : peers) {
        if (each.part != role::bystander &&
            (fastest == nullptr ||
             each.seconds.value_or(never) < fastest->seconds.value_or(never))) {
            fastest = &each;
        }
    }
    return fastest;
}

boost::optional<double> measurement::ratio() const
{
    if (!ours.seconds || rival() == nullptr || !rival()->seconds) {
        return boost::none;
    }
    return *ours.seconds / *rival()->seconds;
}

std::string measurement::error() const
{
    if (ours.error.empty() && rival() != nullptr && !rival()->error.empty()) {
        return rival()->library + ": " + rival()->error;
    }
    return ours.error;
}

/// A side that fails is dropped, since it may have damaged its inputs.
template<class Step>
void comparison::side::attempt(Step step)
{
    try {
        step();
        return;
    } catch (const peer_absent &) {
        result = {};
    } catch (const std::exception &error) {
        result.error = error.what();
        result.seconds.reset();
    }
    running.reset();
}

void comparison::side::take_turn(int round)
{
    if (!running || (round >= 2 && *result.seconds > slow_run)) {
        return;
    }
    attempt([&] {
        result.seconds = std::min(result.seconds.value_or(never), best_of_burst(*running));
    });
}

comparison::comparison(const std::vector<entry> &entries, job what) : job_(std::move(what))
{
    for (const entry &each : entries) {
        if (each.part == role::ours) {
            ours_.entered = each;
        } else if (each.runs_on(job_.where.kind)) {
            waiting_peers_.push_back({each, nullptr, {each.library, each.part, {}, {}}});
        }
    }
}

measurement comparison::measure(const std::string &tuning)
{
    measurement result;
    start_ours(tuning, result);
    std::vector<side> peers = std::exchange(waiting_peers_, {});
    std::vector<side *> sides{&ours_};
    for (side &peer : peers) {
        peer.attempt([&] {
            peer.running = peer.entered.make(job_);
            warm_up(*peer.running);
        });
        sides.push_back(&peer);
    }
    for (int round = 0; round < rounds; ++round) {
        for (side *each : sides) {
            each->take_turn(round);
        }
    }
    for (side *each : sides) {
        if (each->running) {
            each->attempt([&] { each->running->check(); });
        }
        if (each != &ours_ && !each->result.library.empty()) {
            peer_timings_.push_back(each->result);
        }
    }
    result.ours = ours_.result;
    result.peers = peer_timings_;
    result.moved_bytes = ours_.running ? ours_.running->moved_bytes() : 0;
    return result;
}

void comparison::start_ours(const std::string &tuning, measurement &result)
{
    ours_.result = {ours_.entered.library, role::ours, {}, {}};
    ours_.attempt([&] {
        if (!ours_.running) {
            ours_.running = ours_.entered.make(job_);
        }
        contender &library = *ours_.running;
        library.tune(tuning);
        const buffer_meter meter;
        time_run(library);
        const std::size_t peak = meter.peak_bytes();
        const std::size_t scratch = peak - std::min(peak, library.allocated_output_bytes());
        result.scratch_percent =
            100.0 * static_cast<double>(scratch) / static_cast<double>(library.input_bytes());
        library.reset();
    });
}

} // namespace perf
