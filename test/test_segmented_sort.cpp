// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/segments.hpp"
#include "support/spy.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(test_segmented_sort)

namespace {

/// The position from which each element comes, in a stable sort of the segments.
template<class T, class Compare>
std::vector<int> sorted_places(const std::vector<T> &keys, const std::vector<int> &offsets,
                               Compare compare)
{
    std::vector<int> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
        std::stable_sort(order.begin() + offsets[i], order.begin() + offsets[i + 1],
                         [&](int a, int b) { return compare(keys[a], keys[b]); });
    }
    return order;
}

template<class T>
std::vector<T> taken_from(const std::vector<T> &keys, const std::vector<int> &order)
{
    std::vector<T> taken(order.size());
    std::transform(order.begin(), order.end(), taken.begin(), [&](int at) { return keys[at]; });
    return taken;
}

dc::execution_policy gpu_with_small_tiles()
{
    const dc::command_queue queue = shared_queue(1);
    dc::detail::retune(queue, "radix_from=100,radix_group=64,radix_bytes=32,radix_pair_bytes=32,"
                              "merge_group=32,merge_bytes=16");
    return dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
}

/// Long segments with short ones between them, and elements that are in none.
template<class T>
void check_long_segments(const dc::execution_policy &q)
{
    const std::vector<int> offsets =
        simulated() ? std::vector<int>{3, 1030, 1035, 2100}
                    : std::vector<int>{3, 1030, 1035, 1035, 9227, 9500, 10524, 90001, 90002, 93000};
    std::vector<T> host;
    for (const int each : random_values(offsets.back() + 5, -30000, 30000)) {
        host.push_back(T(each) * (sizeof(T) == 8 ? T(77777777777) : T(1)));
    }
    dc::vector<T> keys(host, q);
    dc::segmented_sort(keys, offsets, q);
    BOOST_TEST(same(keys, taken_from(host, sorted_places(host, offsets, std::less<>()))));

    const std::vector<int> order = sorted_places(host, offsets, std::greater<>());
    dc::vector<int> values(host.size(), q);
    dc::iota(values, 0, q);
    dc::copy(host, keys, q);
    dc::segmented_sort_by_key(keys, values, offsets, bc::greater<T>(), q);
    BOOST_TEST(same(keys, taken_from(host, order)));
    BOOST_TEST(same(values, order));
}

} // namespace

BOOST_AUTO_TEST_CASE(sorts_any_segments_stably)
{
    on_all_rigs([](const rig &q) {
        const std::size_t size = simulated() ? 300 : 20011;
        const auto host = random_values(size, -20, 20);
        std::vector<int> places(size);
        std::iota(places.begin(), places.end(), 0);
        for_each_segmentation(size, [&](const std::vector<int> &offsets) {
            const std::vector<int> order = sorted_places(host, offsets, std::less<>());
            dc::vector<int> keys(host, q);
            dc::vector<int> values(places, q, dc::equal_weights);
            dc::segmented_sort_by_key(keys, values, dc::vector<int>(offsets, q), q);
            BOOST_TEST(same(keys, taken_from(host, order)));
            BOOST_TEST(same(values, order));
        });
    });
}

BOOST_AUTO_TEST_CASE(sorts_long_segments_of_any_numbers)
{
    on_one_part_and_several([](const rig &q) { check_long_segments<float>(q); });
    const dc::execution_policy q = gpu_with_small_tiles();
    check_long_segments<cl_char>(q);
    check_long_segments<cl_short>(q);
    check_long_segments<cl_long>(q);
}

BOOST_AUTO_TEST_CASE(
    a_gpu_sorts_all_its_long_segments_in_the_same_launches,
    *boost::unit_test::precondition(in_one_process) *
        boost::unit_test::precondition(device_has<&dc::detail::device_facts::single_pass>))
{
    const dc::execution_policy q = gpu_with_small_tiles();
    const std::vector<int> host = random_values(3300, -99999, 99999);
    const std::vector<int> offsets{0, 1100, 2200, 3300};
    dc::vector<int> keys(host, q);
    const spy::watch spy;
    dc::segmented_sort(keys, offsets, q);
    BOOST_TEST(spy.seen.launches_of("dc_radix_scatter") == 4);
    BOOST_TEST(same(keys, taken_from(host, sorted_places(host, offsets, std::less<>()))));
}

BOOST_AUTO_TEST_CASE(takes_a_comparator_and_host_ranges)
{
    on_both_families([](const rig &q) {
        std::vector<int> actual = random_values(some_size(), 0, 1000);
        const std::vector<int> offsets = random_offsets(actual.size(), 150);
        const std::vector<int> expected = taken_from(
            actual, sorted_places(actual, offsets, [](int a, int b) { return a % 10 > b % 10; }));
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
