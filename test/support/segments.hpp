// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_SEGMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_SEGMENTS_HPP

#include <algorithm>
#include <cstddef>
#include <random>
#include <vector>

/// Offsets from 0 to `size`, whose segments have lengths from 0 to twice `mean`. With a `mean` of
/// 0, the lengths follow a power law, and long stretches of segments are empty.
inline std::vector<int> random_offsets(std::size_t size, std::size_t mean)
{
    std::mt19937_64 engine(size + mean);
    std::vector<int> offsets{0};
    while (std::size_t(offsets.back()) < size) {
        const std::size_t longest = mean != 0 ? 2 * mean : std::size_t(1) << engine() % 12;
        const int end = int(std::min(offsets.back() + engine() % (longest + 1), size));
        offsets.insert(offsets.end(), mean == 0 && engine() % 8 == 0 ? 300 : 1, end);
    }
    return offsets;
}

/// Calls `check(offsets)` for segments of `size` elements that meet each case of the kernels.
template<class Check>
void for_each_segmentation(std::size_t size, const Check &check)
{
    for (const std::size_t mean : {0, 1, 3, 7, 150}) {
        check(random_offsets(size, mean));
    }
    const int n = int(size);
    check(std::vector<int>{0, n});
    check(std::vector<int>{0, 0, 0, n / 2, n, n, n});
    // More segments end in one tile than a GPU keeps in local memory.
    std::vector<int> crowded(size < 1000 ? 600 : 5000, n / 2);
    crowded.front() = 0;
    crowded.insert(crowded.end(), {n - n / 2, std::min(n / 2 + 2, n), n});
    check(crowded);
    check(std::vector<int>{n / 5, n / 4, n / 4, n - n / 3});
    check(std::vector<int>{n / 2, n / 2, n / 2});
    check(std::vector<int>{0});
}

#endif
