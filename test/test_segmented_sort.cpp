// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/segments.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(test_segmented_sort)

BOOST_AUTO_TEST_CASE(sorts_any_segments_stably)
{
    on_all_rigs([](const rig &q) {
        const std::size_t size = simulated() ? 300 : 20011;
        const auto host = random_values(size, -20, 20);
        std::vector<int> places(size);
        std::iota(places.begin(), places.end(), 0);
        for_each_segmentation(size, [&](const std::vector<int> &offsets) {
            std::vector<int> order = places;
            for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
                std::stable_sort(order.begin() + offsets[i], order.begin() + offsets[i + 1],
                                 [&](int a, int b) { return host[a] < host[b]; });
            }
            std::vector<int> expected(size);
            std::transform(order.begin(), order.end(), expected.begin(),
                           [&](int at) { return host[at]; });

            dc::vector<int> keys(host, q);
            dc::vector<int> values(places, q, dc::equal_weights);
            dc::segmented_sort_by_key(keys, values, dc::vector<int>(offsets, q), q);
            BOOST_TEST(same(keys, expected));
            BOOST_TEST(same(values, order));
        });
    });
}

BOOST_AUTO_TEST_CASE(takes_a_comparator_and_host_ranges)
{
    on_both_families([](const rig &q) {
        std::vector<int> actual = random_values(some_size(), 0, 1000);
        std::vector<int> expected = actual;
        const std::vector<int> offsets = random_offsets(actual.size(), 150);
        for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
            std::stable_sort(expected.begin() + offsets[i], expected.begin() + offsets[i + 1],
                             [](int a, int b) { return a % 10 > b % 10; });
        }
        dc::segmented_sort(actual, offsets, _1 % 10 > _2 % 10, q);
        BOOST_TEST(same(actual, expected));
    });
}

BOOST_AUTO_TEST_CASE(a_comparator_that_is_no_order_keeps_each_segment_whole)
{
    on_both_families([](const rig &q) {
        std::vector<int> expected = random_values(some_size(), 0, 1000);
        const std::vector<int> offsets = random_offsets(expected.size(), 150);
        dc::vector<int> v(expected, q);
        dc::segmented_sort(v, offsets, (_1 + 3 * _2) % 7 < 3, q);
        std::vector<int> actual = to_host(v, q);
        for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
            std::sort(actual.begin() + offsets[i], actual.begin() + offsets[i + 1]);
            std::sort(expected.begin() + offsets[i], expected.begin() + offsets[i + 1]);
        }
        BOOST_TEST(same(actual, expected));
    });
}

BOOST_AUTO_TEST_SUITE_END()
