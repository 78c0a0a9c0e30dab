// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BALANCE_RACE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BALANCE_RACE_HPP

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace perf {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

using work = std::function<void()>;

/// The median milliseconds of each contender. They take turns, so that noise hits all alike, and
/// the first round is not counted.
inline std::vector<double> race(const std::vector<work> &contenders, int rounds)
{
    std::vector<std::vector<double>> times(contenders.size());
    for (int round = -1; round < rounds; ++round) {
        for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
            const std::size_t i = (turn + std::size_t(round + 1)) % contenders.size();
            const auto start = std::chrono::steady_clock::now();
            contenders[i]();
            const std::chrono::duration<double, std::milli> time =
                std::chrono::steady_clock::now() - start;
            if (round >= 0) {
                times[i].push_back(time.count());
            }
        }
    }
    std::vector<double> medians;
    medians.reserve(times.size());
    for (std::vector<double> &each : times) {
        std::sort(each.begin(), each.end());
        medians.push_back(each[each.size() / 2]);
    }
    return medians;
}

inline void print_ratio(const std::string &ours, double our_time, const std::string &peer,
                        double peer_time)
{
    std::printf("%-44s %9.3f ms | %-28s %9.3f ms | %6.3f\n", ours.c_str(), our_time, peer.c_str(),
                peer_time, our_time / peer_time);
    std::fflush(stdout);
}

inline void check(bool right, const std::string &what)
{
    if (!right) {
        throw std::runtime_error("wrong result: " + what);
    }
}

} // namespace perf

#endif
