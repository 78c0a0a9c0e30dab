// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORT_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_WORKLOADS_SORT_TASK_HPP

#include "harness/contender.hpp"
#include "harness/data.hpp"
#include "harness/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <vector>

namespace perf {

/// Sorts uniform keys in place. A contender's `prepare` copies `unsorted()` to `keys()`.
template<class Backend>
class sort_task : public Backend
{
public:
    using key = std::uint32_t;
    using key_array = array_on<Backend, key>;

    explicit sort_task(const job &what)
        : Backend(what), unsorted_(*this, what.size), keys_(*this, what.size)
    {
        assign(unsorted_, unsorted_.size(),
               tabulate<key>([](std::size_t i) { return random_bits(i); }));
    }

    /// `prepare` erases the last result.
    void reset() override {}

    /// Sorting on the host would take seconds, so this checks the order, and by a checksum that the
    /// keys are the input's.
    void check() override
    {
        std::atomic<std::uint64_t> surplus{0};
        std::vector<key> block_ends(2 * block_count(keys_.size()));
        inspect(keys_, keys_.size(), [&](std::size_t first, std::size_t last, const key *sorted) {
            const std::size_t count = last - first;
            expect_sorted(sorted, count);
            block_ends[2 * (first / block_size)] = sorted[0];
            block_ends[2 * (first / block_size) + 1] = sorted[count - 1];

            std::uint64_t difference = 0;
            for (std::size_t i = 0; i < count; ++i) {
                difference += fingerprint(sorted[i]) - fingerprint(random_bits(first + i));
            }
            surplus += difference;
        });
        expect_sorted(block_ends.data(), block_ends.size());
        if (surplus != 0) {
            throw std::runtime_error("wrong result: the keys are not those of the input");
        }
    }

    std::size_t input_bytes() const override { return keys_.size() * sizeof(key); }

protected:
    key_array &unsorted() { return unsorted_; }
    key_array &keys() { return keys_; }

private:
    static std::uint64_t fingerprint(key value) { return random_bits(value, 1); }

    static void expect_sorted(const key *first, std::size_t count)
    {
        if (!std::is_sorted(first, first + count)) {
            throw std::runtime_error("wrong result: the keys are out of order");
        }
    }

    key_array unsorted_;
    key_array keys_;
};

} // namespace perf

#endif
