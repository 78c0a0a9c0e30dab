// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "harness/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace perf {

void for_each_block(std::size_t size, const std::function<void(std::size_t, std::size_t)> &body)
{
    // Beyond this, starting a thread costs more than its share of a window.
    constexpr std::size_t max_threads = 16;
    const std::size_t cores = std::thread::hardware_concurrency();
    const std::size_t threads = std::min({cores, max_threads, block_count(size)});

    std::atomic<std::size_t> next{0};
    const auto work = [&] {
        for (std::size_t first = next.fetch_add(block_size); first < size;
             first = next.fetch_add(block_size)) {
            body(first, std::min(first + block_size, size));
        }
    };

    std::vector<std::future<void>> workers;
    for (std::size_t i = 1; i < threads; ++i) {
        workers.push_back(std::async(std::launch::async, work));
    }
    work();
    for (std::future<void> &worker : workers) {
        worker.get();
    }
}

} // namespace perf
