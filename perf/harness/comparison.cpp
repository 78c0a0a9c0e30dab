// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/comparison.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <iostream>
#include <limits>
#include <utility>

namespace perf {
namespace {

// The two sides take turns, so that a noisy spell on the host hits both. A turn is a burst of runs,
// because the first pays for the other side: a GPU switches contexts, and idle TBB workers spin.
constexpr int rounds = 4;
constexpr int max_burst_runs = 25;
constexpr double max_burst_seconds = 0.1;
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
    double best = never;
    double total = 0;
    for (int runs = 0; runs < max_burst_runs && total < max_burst_seconds; ++runs) {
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

comparison::comparison(workload contenders, job what)
    : contenders_(std::move(contenders)), job_(std::move(what))
{}

measurement comparison::measure(const std::string &tuning)
{
    measurement result;
    try {
        start_ours(tuning);
        start_peer();
        const double seconds = time_interleaved();
        finish_peer();
        result = peer_result_;
        ours_->check();
        result.ours_seconds = seconds;
        result.scratch_percent = scratch_percent();
    } catch (const std::exception &error) {
        result.error = error.what();
        // A faulty variant may have damaged the inputs or the context.
        ours_.reset();
    }
    return result;
}

template<class Step>
void comparison::with_peer(Step step)
{
    try {
        step();
    } catch (const peer_absent &reason) {
        std::cerr << peer_result_.peer_name << " is absent: " << reason.what() << '\n';
        peer_result_ = {};
    } catch (const std::exception &error) {
        peer_result_.error = peer_result_.peer_name + ": " + error.what();
        peer_result_.peer_seconds.reset();
        peer_.reset();
    }
}

void comparison::start_ours(const std::string &tuning)
{
    if (!ours_) {
        ours_ = contenders_.make_ours(job_);
        meter_ = buffer_meter();
    }
    ours_->tune(tuning);
    meter_.restart_peak();
    warm_up(*ours_);
}

void comparison::start_peer()
{
    const auto found = contenders_.peers.find(job_.where.kind);
    if (std::exchange(peer_started_, true) || found == contenders_.peers.end()) {
        return;
    }
    peer_result_.peer_name = found->second.name;
    with_peer([&] {
        peer_ = found->second.make(job_);
        warm_up(*peer_);
    });
}

double comparison::time_interleaved()
{
    double best = never;
    for (int round = 0; round < rounds; ++round) {
        best = std::min(best, best_of_burst(*ours_));
        if (peer_) {
            with_peer([&] {
                const double so_far = peer_result_.peer_seconds.value_or(never);
                peer_result_.peer_seconds = std::min(so_far, best_of_burst(*peer_));
            });
        }
    }
    return best;
}

void comparison::finish_peer()
{
    if (peer_) {
        with_peer([&] { peer_->check(); });
        peer_.reset();
    }
}

double comparison::scratch_percent() const
{
    const std::size_t peak = meter_.peak_bytes();
    const std::size_t scratch = peak - std::min(peak, ours_->allocated_output_bytes());
    return 100.0 * static_cast<double>(scratch) / static_cast<double>(ours_->input_bytes());
}

} // namespace perf
