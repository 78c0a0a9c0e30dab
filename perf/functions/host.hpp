// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_FUNCTIONS_HOST_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_FUNCTIONS_HOST_HPP

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

// The peers. Their compiler sees every constant, and all but `shuffle` run on TBB.

namespace functions::host {

using words = std::vector<std::uint32_t>;
using pairs = std::vector<std::pair<std::uint32_t, std::uint32_t>>;

/// Twelve rounds of a hash function.
void mix(const words &in, words &out);
/// The sum of each cell's 5 x 5 neighbourhood, with clamped edges.
void blur(const words &in, std::size_t columns, words &out);
void divide_by_7(const words &in, words &out);
std::size_t count_multiples_of_3(const words &in);
/// The first position of the least word, once each is rotated by 8 bits.
std::size_t least_rotated(const words &in);
/// The upper half of the first 64 bits of Philox4x32-10, with each position as the counter.
void draw(std::uint32_t seed, words &out);
void shuffle(words &all);
void sort(pairs &all);

} // namespace functions::host

#endif
