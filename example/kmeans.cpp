// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Lloyd's k-means on points scattered round (0, 0), (6, 0) and (0, 8). Prints each centre found,
// and its number of points.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>

#include <exception>
#include <iostream>
#include <random>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

int main(int argc, char **argv)
try {
    const std::size_t n = count_argument(argc, argv, "points", 3'000'000);
    const dc::command_queue q = dc::all_devices();

    using draw = boost::tuple<cl_ulong, float, float>;
    BOOST_COMPUTE_FUNCTION(bc::float2_, place, (draw d), {
        return (float2)(d.v1 + (d.v0 % 3 == 1 ? 6 : 0), d.v2 + (d.v0 % 3 == 2 ? 8 : 0));
    });
    const std::normal_distribution<float> noise;
    dc::vector<bc::float2_> points(q);
    dc::transform(dc::views::zip(dc::views::iota(cl_ulong(0), n), dc::views::random(n, 1, noise),
                                 dc::views::random(n, 2, noise)),
                  dc::into(points), place, q);

    // Every device has its own copy of the centres.
    std::vector<bc::float2_> guesses = {{-1, -1}, {2, 1}, {1, 2}};
    dc::replicated<bc::float2_> centres(guesses, q);
    const int k = int(guesses.size());
    BOOST_COMPUTE_CLOSURE(cl_uchar, nearest, (bc::float2_ point), (centres, k), {
        int best = 0;
        for (int i = 1; i < k; ++i) {
            best = distance(point, centres[i]) < distance(point, centres[best]) ? i : best;
        }
        return best;
    });

    dc::vector<cl_uchar> labels(n, cl_uchar(k), q);
    std::vector<cl_uchar> used(k);
    std::vector<boost::tuple<bc::float2_, cl_ulong>> sums(k);
    std::ptrdiff_t clusters = 0;
    for (int round = 0; round < 100 && !dc::equal(labels, dc::views::transform(points, nearest), q);
         ++round) {
        dc::transform(points, labels, nearest, q);
        dc::sort_by_key(labels, points, q);
        const auto counted = dc::views::zip(points, dc::views::constant(cl_ulong(1), n));
        clusters = dc::reduce_by_key(labels, counted, used, sums, q).first - used.begin();
        for (std::ptrdiff_t i = 0; i < clusters; ++i) {
            const auto count = float(sums[i].get<1>());
            guesses[used[i]] = {sums[i].get<0>().x / count, sums[i].get<0>().y / count};
        }
        centres.assign(guesses.begin(), guesses.end(), q);
    }
    for (std::ptrdiff_t i = 0; i < clusters; ++i) {
        std::cout << guesses[used[i]].x << '\t' << guesses[used[i]].y << '\t' << sums[i].get<1>()
                  << '\n';
    }
} catch (const std::exception &error) {
    std::cerr << "kmeans: " << error.what() << '\n';
    return 1;
}
