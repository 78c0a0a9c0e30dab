// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/tuner.hpp"

#include <algorithm>
#include <utility>

namespace perf {
namespace {

/// A smaller gain may be noise, and is not worth a departure from the table.
constexpr double least_gain = 1.015;

bool beats(const measurement &challenger, const measurement &holder)
{
    return challenger.ours.seconds && holder.ours.seconds &&
           *challenger.ours.seconds * least_gain < *holder.ours.seconds;
}

} // namespace

const std::vector<search_space> &search_spaces(device_kind kind)
{
    static const std::vector<unsigned> groups{64, 128, 256, 512};
    static const std::vector<search_space> gpu{
        {"saxpy", {{"map_group", groups}, {"map_bytes", {16, 32, 64}}}},
        {"reduce", {{"fold_group", groups}, {"fold_bytes", {64, 128, 256, 512}}}},
        {"reduce:user", {{"ordered_fold_bytes", {32, 64, 128}}}},
        {"scan",
         {{"carry_group", groups},
          {"carry_bytes", {32, 64, 128}},
          {"carry_prefetch", {0, 1U << 19U, 1U << 21U}}}},
        {"reduce_by_key", {{"keyed_carry_group", groups}, {"keyed_carry_bytes", {64, 128, 256}}}},
        {"sort",
         {{"radix_group", {128, 256}},
          {"radix_bytes", {32, 64, 128}},
          {"radix_window", {1, 2, 4, 8}}}},
        {"sort_by_key", {{"radix_pair_bytes", {32, 64, 128}}}},
        {"sort:user", {{"merge_group", groups}, {"merge_bytes", {32, 64, 128}}}},
    };
    static const std::vector<search_space> cpu{
        {"reduce", {{"largest_chunk", {4096, 16384, 65536}}, {"prefetch", {0, 2048, 8192}}}},
        {"scan", {{"vector_width", {0, 8, 16}}, {"stream_from", {0, 1U << 23U, 1U << 25U}}}},
        {"sort", {{"radix_chunks", {1, 2, 4, 8}}}},
    };
    return kind == device_kind::gpu ? gpu : cpu;
}

search_result search(const search_space &space, comparison &contest)
{
    search_result result;
    result.before = result.after = contest.measure("");
    for (const search_space::axis &axis : space.axes) {
        const std::string settled = result.settings;
        for (const unsigned value : axis.values) {
            const std::string trial = joined(settled, axis.setting + ("=" + std::to_string(value)));
            // A win counts only if it repeats beside the holder, as a host's speed drifts.
            if (!beats(contest.measure(trial), result.after)) {
                continue;
            }
            result.after = contest.measure(result.settings);
            if (measurement again = contest.measure(trial); beats(again, result.after)) {
                result.settings = trial;
                result.after = std::move(again);
            }
        }
    }
    return result;
}

std::string joined(const std::string &first, const std::string &second)
{
    return first + (first.empty() || second.empty() ? "" : ",") + second;
}

} // namespace perf
