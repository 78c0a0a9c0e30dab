// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_SPY_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_SPY_HPP

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

/// Stands between the tests and OpenCL: counts calls, and can lie about the platform or fail.
namespace spy {

struct record
{
    int builds = 0;
    /// A buffer over the user's own memory is not one.
    int allocations = 0;
    /// In bytes.
    std::size_t allocated = 0;
    std::size_t largest_allocation = 0;
    std::size_t in_huge_pages = 0;
    /// Reads and writes.
    int transfers = 0;
    std::size_t bytes_read = 0;
    std::size_t bytes_written = 0;

    /// Copies from one buffer to another.
    int copies = 0;
    /// How often the host waited. Waits for one queue with no command between them are one.
    int waits = 0;
    /// How often a launch followed a wait for an earlier one.
    int waits_between_launches = 0;
    /// The host addresses that writes took their bytes from.
    std::set<const void *> sources_of_writes;
    std::vector<std::string> sources;
    /// The name and the local size of each launch.
    std::vector<std::pair<std::string, std::size_t>> launches;

    int launches_of(const std::string &name) const
    {
        return int(std::count_if(launches.begin(), launches.end(),
                                 [&](const auto &each) { return each.first == name; }));
    }
};

/// Records what happens while it lives.
class watch
{
public:
    watch();
    ~watch();
    watch(const watch &) = delete;
    watch &operator=(const watch &) = delete;

    record seen;
    /// Replaces every platform's name unless empty.
    std::string platform_name;
    /// Replaces every device's answers to these queries. A text includes its null.
    std::map<unsigned, std::string> device_info;
    bool hides_platforms = false;
    /// The largest work-group that a built kernel is said to allow, unless it is 0.
    std::size_t kernel_group = 0;
    /// Goes before the source of every program.
    std::string source_prefix;
    /// The allocation that fails, counted from 1.
    int failing_allocation = 0;
    /// Allocations fail once those that succeeded would add up to more than this.
    std::size_t free_memory = SIZE_MAX;
};

} // namespace spy

#endif
