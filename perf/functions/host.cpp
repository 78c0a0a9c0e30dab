// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "host.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <array>
#include <execution>
#include <random>

namespace functions::host {

void mix(const words &in, words &out)
{
    std::transform(std::execution::par_unseq, in.begin(), in.end(), out.begin(), [](auto x) {
        for (unsigned i = 0; i < 12; ++i) {
            x = (x ^ x >> 15) * 0x85EBCA6BU + i;
        }
        return x;
    });
}

void blur(const words &in, std::size_t columns, words &out)
{
    const auto width = std::ptrdiff_t(columns);
    const auto height = std::ptrdiff_t(in.size() / columns);
    tbb::parallel_for(std::ptrdiff_t(0), height, [&, width](std::ptrdiff_t row) {
        std::array<const std::uint32_t *, 5> lines{};
        for (std::ptrdiff_t y = 0; y < 5; ++y) {
            lines[y] = &in[std::clamp<std::ptrdiff_t>(row + y - 2, 0, height - 1) * width];
        }
        const auto down = [lines](std::ptrdiff_t x) {
            return lines[0][x] + lines[1][x] + lines[2][x] + lines[3][x] + lines[4][x];
        };
        std::uint32_t *const to = &out[row * width];
#pragma omp simd
        for (std::ptrdiff_t x = 2; x < width - 2; ++x) {
            to[x] = down(x - 2) + down(x - 1) + down(x) + down(x + 1) + down(x + 2);
        }
        const std::ptrdiff_t last = width - 1;
        to[0] = 3 * down(0) + down(1) + down(2);
        to[1] = 2 * down(0) + down(1) + down(2) + down(3);
        to[last - 1] = 2 * down(last) + down(last - 1) + down(last - 2) + down(last - 3);
        to[last] = 3 * down(last) + down(last - 1) + down(last - 2);
    });
}

void divide_by_7(const words &in, words &out)
{
    std::transform(std::execution::par_unseq, in.begin(), in.end(), out.begin(),
                   [](auto x) { return x / 7; });
}

std::size_t count_multiples_of_3(const words &in)
{
    return std::count_if(std::execution::par_unseq, in.begin(), in.end(),
                         [](auto x) { return x % 3 == 0; });
}

std::size_t least_rotated(const words &in)
{
    const auto before = [](auto a, auto b) { return (a << 8 | a >> 24) < (b << 8 | b >> 24); };
    return std::min_element(std::execution::par, in.begin(), in.end(), before) - in.begin();
}

void draw(std::uint32_t seed, words &out)
{
    tbb::parallel_for(tbb::blocked_range<std::uint32_t>(0, out.size()), [&](const auto &some) {
        std::uint32_t *const to = out.data();
        for (std::size_t i = some.begin(), end = some.end(); i != end; ++i) {
            auto a = std::uint32_t(i);
            std::uint32_t b = 0, c = 0, d = 0;
            for (std::uint32_t round = 0; round < 10; ++round) {
                const std::uint64_t left = std::uint64_t(a) * 0xD2511F53U;
                const std::uint64_t right = std::uint64_t(c) * 0xCD9E8D57U;
                a = std::uint32_t(right >> 32) ^ b ^ (seed + round * 0x9E3779B9U);
                b = std::uint32_t(right);
                c = std::uint32_t(left >> 32) ^ d ^ round * 0xBB67AE85U;
                d = std::uint32_t(left);
            }
            to[i] = b;
        }
    });
}

void shuffle(words &all)
{
    std::shuffle(all.begin(), all.end(), std::mt19937_64(1));
}

void sort(pairs &all)
{
    tbb::parallel_sort(all);
}

} // namespace functions::host
