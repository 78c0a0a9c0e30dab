// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_PARALLEL_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_PARALLEL_HPP

#include <cstddef>
#include <functional>

namespace perf {

inline constexpr std::size_t block_size = std::size_t{1} << 16U;

constexpr std::size_t block_count(std::size_t size)
{
    return (size + block_size - 1) / block_size;
}

/// Calls `body(first, last)` on many threads for each block of `block_size` indices in [0, size),
/// and passes on an exception of any of them.
void for_each_block(std::size_t size, const std::function<void(std::size_t, std::size_t)> &body);

} // namespace perf

#endif
