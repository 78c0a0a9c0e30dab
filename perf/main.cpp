// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/comparison.hpp"
#include "harness/devices.hpp"
#include "harness/options.hpp"
#include "harness/registry.hpp"
#include "harness/table.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace perf {
namespace {

// Google Benchmark sees one iteration, whose time is the best of the runs.
void report(benchmark::State &state, const measurement &result)
{
    if (!result.error.empty()) {
        state.SkipWithError(result.error.c_str());
        return;
    }
    while (state.KeepRunning()) {
        state.SetIterationTime(*result.ours_seconds);
    }
    state.counters["scratch_percent"] = result.scratch_percent;
    if (result.peer_seconds) {
        state.counters["peer_ms"] = *result.peer_seconds * 1e3;
        state.counters["ratio"] = *result.ours_seconds / *result.peer_seconds;
    }
}

/// Registers benchmarks and collects their rows. Only one comparison holds memory at a time.
class suite
{
public:
    void add(const std::string &workload_name, const device &where, unsigned log2_size,
             unsigned parts, const std::string &tuning)
    {
        const std::string key =
            workload_name + "/" + where.label + "/log2_size:" + std::to_string(log2_size);
        const auto body = [=](benchmark::State &state) {
            comparison &sides = select(key, workloads().at(workload_name),
                                       {where, std::size_t{1} << log2_size, parts});
            rows_.push_back({workload_name, where.label, log2_size, tuning, sides.measure(tuning)});
            report(state, rows_.back().result);
        };
        const std::string name = tuning.empty() ? key : key + "/" + tuning;
        benchmark::RegisterBenchmark(name.c_str(), body)
            ->Iterations(1)
            ->UseManualTime()
            ->Unit(benchmark::kMillisecond);
    }

    const std::vector<row> &rows() const { return rows_; }

private:
    comparison &select(const std::string &key, const workload &contenders, const job &what)
    {
        if (key != current_key_) {
            current_.reset();
            current_ = std::make_unique<comparison>(contenders, what);
            current_key_ = key;
        }
        return *current_;
    }

    std::string current_key_;
    std::unique_ptr<comparison> current_;
    std::vector<row> rows_;
};

void add_device(suite &benchmarks, const device &where, const options &flags)
{
    benchmark::AddCustomContext(where.label, where.name);
    for (const auto &named : workloads()) {
        for (const unsigned log2_size : flags.log2_sizes(where.kind)) {
            for (const std::string &tuning : flags.tunings()) {
                benchmarks.add(named.first, where, log2_size, flags.parts(), tuning);
            }
        }
    }
}

bool run_benchmarks(const options &flags)
{
    const std::vector<device> devices = find_devices();
    if (devices.empty()) {
        throw std::runtime_error("no OpenCL device found");
    }
    suite benchmarks;
    for (const device &where : devices) {
        add_device(benchmarks, where, flags);
    }
    const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();

    const std::vector<row> &rows = benchmarks.rows();
    if (!rows.empty()) {
        std::cout << '\n';
        print_table(std::cout, rows);
    }
    return matched > 0 && std::all_of(rows.begin(), rows.end(),
                                      [](const row &entry) { return entry.result.error.empty(); });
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
