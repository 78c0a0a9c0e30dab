// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/comparison.hpp"
#include "harness/devices.hpp"
#include "harness/options.hpp"
#include "harness/registry.hpp"
#include "harness/table.hpp"
#include "harness/tuner.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace perf {
namespace {

// Google Benchmark sees one iteration, whose time is the best of the runs.
void report(benchmark::State &state, const measurement &result)
{
    if (const std::string error = result.error(); !error.empty()) {
        state.SkipWithError(error.c_str());
        return;
    }
    while (state.KeepRunning()) {
        state.SetIterationTime(*result.ours.seconds);
    }
    state.counters["scratch_percent"] = result.scratch_percent;
    state.counters["moved_bytes"] = static_cast<double>(result.moved_bytes);
    for (const timing &peer : result.peers) {
        if (peer.seconds) {
            state.counters["ms:" + peer.library] = *peer.seconds * 1e3;
        }
    }
    if (result.ratio()) {
        state.SetLabel(result.rival()->library);
        state.counters["ratio"] = *result.ratio();
    }
}

/// Registers benchmarks and collects their rows. Only one comparison holds memory at a time.
class suite
{
public:
    explicit suite(options flags) : flags_(std::move(flags)) {}

    void add_timings(const device &where)
    {
        for (const auto &named : workloads()) {
            for (const unsigned log2_size : flags_.log2_sizes(named.first, where.kind)) {
                for (const std::string &tuning : flags_.tunings()) {
                    add({named.first, where.label, log2_size, tuning, {}}, where,
                        [](comparison &contest, row &out) {
                            out.result = contest.measure(out.tuning);
                        });
                }
            }
        }
    }

    void add_searches(const device &where)
    {
        for (const search_space &space : search_spaces(where.kind)) {
            add({space.workload_name, where.label, flags_.tuner_log2_size(), "", {}}, where,
                [this, &space, name = where.name](comparison &contest, row &out) {
                    const search_result found = search(space, contest);
                    out.result = found.before;
                    if (!found.settings.empty()) {
                        rows_.push_back(out);
                        out.tuning = found.settings;
                        out.result = found.after;
                    }
                    best_tunings_[name] = joined(best_tunings_[name], found.settings);
                });
        }
    }

    /// Returns whether every result was right.
    bool print_summary() const
    {
        if (!rows_.empty()) {
            std::cout << '\n';
            print_table(std::cout, rows_);
        }
        if (!best_tunings_.empty()) {
            std::cout << "\n# Rows for the file that BOOST_COMPUTE_DISTRIBUTED_TUNING names\n";
        }
        for (const auto &[name, settings] : best_tunings_) {
            std::cout << name << ": " << settings << '\n';
        }
        return std::all_of(rows_.begin(), rows_.end(),
                           [](const row &each) { return each.result.error().empty(); });
    }

private:
    /// A bystander that took longer than this, in seconds, is not timed at larger sizes.
    static constexpr double patience = 0.05;

    void add(const row &blank, const device &where,
             const std::function<void(comparison &, row &)> &fill_in)
    {
        const std::string series = blank.workload_name + "/" + where.label;
        const std::string key = series + "/log2_size:" + std::to_string(blank.log2_size);
        const auto body = [this, blank, where, fill_in, series, key](benchmark::State &state) {
            if (key != current_key_) {
                current_.reset();
                current_ = std::make_unique<comparison>(
                    entries(blank.workload_name, series),
                    job{where, std::size_t{1} << blank.log2_size, flags_.parts()});
                current_key_ = key;
            }
            row filled = blank;
            fill_in(*current_, filled);
            for (const timing &peer : filled.result.peers) {
                if (peer.seconds.value_or(0) > patience) {
                    too_slow_.emplace(series, peer.library);
                }
            }
            report(state, filled.result);
            rows_.push_back(std::move(filled));
        };
        const std::string name = blank.tuning.empty() ? key : key + "/" + blank.tuning;
        benchmark::RegisterBenchmark(name.c_str(), body)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    }

    std::vector<entry> entries(const std::string &workload_name, const std::string &series) const
    {
        std::vector<entry> chosen;
        for (const entry &each : workloads().at(workload_name).entries) {
            if (each.part != role::bystander ||
                (flags_.times_bystanders() && !flags_.runs_tuner() &&
                 too_slow_.count({series, each.library}) == 0)) {
                chosen.push_back(each);
            }
        }
        return chosen;
    }

    options flags_;
    std::string current_key_;
    std::unique_ptr<comparison> current_;
    std::set<std::pair<std::string, std::string>> too_slow_;
    std::vector<row> rows_;
    std::map<std::string, std::string> best_tunings_;
};

bool run_benchmarks(const options &flags)
{
    const std::vector<device> devices = find_devices();
    if (devices.empty()) {
        throw std::runtime_error("no OpenCL device found");
    }
    suite benchmarks(flags);
    benchmark::AddCustomContext("parts", std::to_string(flags.parts()));
    for (const device &where : devices) {
        benchmark::AddCustomContext("device:" + where.label, where.name);
        if (flags.runs_tuner()) {
            benchmarks.add_searches(where);
        } else {
            benchmarks.add_timings(where);
        }
    }
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return benchmarks.print_summary() && matched > 0;
}

} // namespace
} // namespace perf

int main(int argc, char **argv)
{
    try {
        // Google Benchmark then lists its own flags and exits.
        if (std::find(argv, argv + argc, std::string("--help")) != argv + argc) {
            std::cout << perf::options::usage() << std::flush;
        }
        benchmark::Initialize(&argc, argv);
        const perf::options flags(std::vector<std::string>(argv + 1, argv + argc));
        return perf::run_benchmarks(flags) ? EXIT_SUCCESS : EXIT_FAILURE;
    } catch (const std::exception &error) {
        std::cerr << "perf_algorithms: " << error.what() << '\n';
        return EXIT_FAILURE;
    }
}
