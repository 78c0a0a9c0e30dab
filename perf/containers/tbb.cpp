// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "workload.hpp"

#include <tbb/concurrent_unordered_map.h>
#include <tbb/concurrent_vector.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <memory>
#include <stdexcept>

namespace perf::containers {

namespace {

double time_push_back(const std::vector<std::uint32_t> &keys, int runs)
{
    tbb::concurrent_vector<std::uint32_t> list;
    list.reserve(keys.size());
    const double time = best_time(
        runs, [&] { list.clear(); },
        [&] {
            tbb::parallel_for(std::size_t(0), keys.size(),
                              [&](std::size_t i) { list.push_back(keys[i]); });
        });

    std::vector<std::uint32_t> pushed(list.begin(), list.end());
    std::vector<std::uint32_t> expected(keys);
    tbb::parallel_sort(pushed);
    tbb::parallel_sort(expected);
    if (pushed != expected) {
        throw std::runtime_error("TBB pushed wrong values");
    }
    return time;
}

} // namespace

peer_times time_tbb(const std::vector<std::uint32_t> &keys, int runs)
{
    using map = tbb::concurrent_unordered_map<std::uint32_t, std::uint32_t>;
    std::unique_ptr<map> table;
    std::vector<std::uint32_t> found(keys.size());
    const auto for_all = [&](const auto &step) {
        tbb::parallel_for(std::size_t(0), keys.size(), step);
    };

    peer_times times;
    times.push = time_push_back(keys, runs + 1);
    times.insert = best_time(
        runs, [&] { table = std::make_unique<map>(keys.size()); },
        [&] { for_all([&](std::size_t i) { table->emplace(keys[i], std::uint32_t(i)); }); });
    times.find = best_time(
        runs + 1, [] {},
        [&] { for_all([&](std::size_t i) { found[i] = table->find(keys[i])->second; }); });
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (found[i] != i) {
            throw std::runtime_error("TBB found a wrong value");
        }
    }
    // One thread would take longer to free the nodes than all else has taken. The process ends
    // soon.
    [[maybe_unused]] const map *const left = table.release();
    return times;
}

} // namespace perf::containers
