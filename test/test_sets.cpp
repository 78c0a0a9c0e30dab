// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_sets)

/// Compares each operation with the standard library's.
template<class HostOrder, class Order>
void expect_sets(const std::vector<int> &left, const std::vector<int> &right, HostOrder host_order,
                 const Order &order, const rig &q)
{
    const dc::vector<int> a(left, q), b(right, q, dc::equal_weights);
    const auto expect = [&](const auto &ours, const auto &standard) {
        std::vector<int> expected;
        standard(left.begin(), left.end(), right.begin(), right.end(), std::back_inserter(expected),
                 host_order);
        dc::vector<int> out(expected.size() + 1, -7, q);
        BOOST_CHECK(ours(a, b, out.begin(), order, q) == out.end() - 1);
        // With room for any result, a GPU writes without counting first.
        dc::vector<int> ample(left.size() + right.size(), -7, q);
        BOOST_CHECK(ours(a, b, ample, order, q) == ample.begin() + long(expected.size()));
        expected.push_back(-7);
        BOOST_TEST(same(out, expected));
        expected.resize(ample.size(), -7);
        BOOST_TEST(same(ample, expected));
    };
    expect(dc::set_union, [](auto... all) { std::set_union(all...); });
    expect(dc::set_intersection, [](auto... all) { std::set_intersection(all...); });
    expect(dc::set_difference, [](auto... all) { std::set_difference(all...); });
    expect(dc::set_symmetric_difference,
           [](auto... all) { std::set_symmetric_difference(all...); });
    BOOST_TEST(dc::includes(a, b, order, q) ==
               std::includes(left.begin(), left.end(), right.begin(), right.end(), host_order));
}

/// The tens decide the order, and the last digit shows which of the equivalent elements was taken.
void expect_sets_by_tens(std::size_t lefts, std::size_t rights, long long largest, const rig &q)
{
    const auto by_tens = [](int x, int y) { return x / 10 < y / 10; };
    std::vector<int> left = random_values(lefts, 0, largest, 1),
                     right = random_values(rights, 0, largest, 2);
    std::stable_sort(left.begin(), left.end(), by_tens);
    std::stable_sort(right.begin(), right.end(), by_tens);
    expect_sets(left, right, by_tens, _1 / 10 < _2 / 10, q);
}

BOOST_AUTO_TEST_CASE(give_what_the_standard_library_gives)
{
    on_all_rigs([](const rig &q) { expect_sets_by_tens(some_size(), some_size() / 2, 3000, q); });
}

BOOST_AUTO_TEST_CASE(take_runs_that_span_tiles_and_devices)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = some_size();
        for (const long long largest : {9, 29, 1000000}) {
            BOOST_TEST_INFO_SCOPE("up to " << largest);
            expect_sets_by_tens(size, size + 1, largest, q);
            expect_sets_by_tens(size, 5, largest, q);
        }
        expect_sets_by_tens(0, 3, 99, q);
        expect_sets_by_tens(3, 0, 99, q);
        expect_sets_by_tens(0, 0, 99, q);
    });
}

BOOST_AUTO_TEST_CASE(take_inputs_that_are_divided_in_any_way)
{
    std::mt19937 engine(17);
    const dc::command_queue q = separate_queue(3);
    const auto sorted_vector = [&](std::vector<int> &host, int low) {
        host = random_values(engine() % 300, low, low + 40, engine());
        std::sort(host.begin(), host.end());
        std::vector<double> weights{double(engine() % 3), double(engine() % 3),
                                    double(engine() % 3)};
        weights[engine() % 3] += 1;
        return dc::vector<int>(host, q, dc::fixed_weights(weights));
    };
    for (int round = 0; round < 40; ++round) {
        std::vector<int> left, right, expected;
        const dc::vector<int> a = sorted_vector(left, 0),
                              b = sorted_vector(right, int(engine() % 100) - 50);
        std::set_symmetric_difference(left.begin(), left.end(), right.begin(), right.end(),
                                      std::back_inserter(expected));
        dc::vector<int> out(q);
        dc::set_symmetric_difference(a, b, dc::into(out), q);
        BOOST_TEST(same(out, expected), "round " << round);
    }
}

BOOST_AUTO_TEST_CASE(write_anywhere_and_check_the_room_first)
{
    on_both_families([](const rig &q) {
        dc::vector<int> a({1, 2, 2, 5}, q), out(q);
        const std::vector<int> b{2, 3, 5, 5};
        dc::set_union(a, b, dc::into(out), q);
        BOOST_TEST(same(out, {1, 2, 2, 3, 5, 5}));
        std::vector<int> host;
        dc::set_symmetric_difference_async(a, b, std::back_inserter(host), q).get();
        BOOST_TEST(same(host, {1, 2, 3, 5}));
        BOOST_CHECK_THROW(dc::set_union(a, b, a, q), std::length_error);
        BOOST_TEST(same(a, {1, 2, 2, 5}));
        a.erase(dc::set_intersection(a.begin(), a.end(), b.begin(), b.end(), a.begin(), q), a.end(),
                q);
        BOOST_TEST(same(a, {2, 5}));
        BOOST_TEST(dc::includes(b, a, q));
    });
}

BOOST_AUTO_TEST_CASE(stay_within_inputs_that_are_not_sorted)
{
    on_both_families([](const rig &q) {
        const dc::vector<int> a(random_values(some_size(), 1, 9), q),
            b(random_values(777, 1, 9), q);
        dc::vector<int> out(q);
        dc::set_union(a, b, dc::into(out), q);
        BOOST_TEST(!out.empty());
        BOOST_TEST(dc::all_of(out, _1 >= 1 && _1 <= 9, q));
    });
}

BOOST_AUTO_TEST_CASE(merges_in_place_and_by_key)
{
    on_one_part_and_several([](const rig &q) {
        std::vector<int> keys = random_values(some_size(), 0, 50), order(keys.size());
        const long middle = long(keys.size() / 3);
        std::sort(keys.begin(), keys.begin() + middle);
        std::sort(keys.begin() + middle, keys.end());
        std::iota(order.begin(), order.end(), 0);
        dc::vector<int> v(keys, q), merged(q), moved(keys.size(), q);
        const dc::vector<int> values(order, q);
        const auto ends =
            dc::merge_by_key(v.begin(), v.begin() + middle, v.begin() + middle, v.end(), values,
                             values.begin() + middle, dc::into(merged), moved, q);
        BOOST_CHECK(ends.first == merged.end() && ends.second == moved.end());
        dc::inplace_merge(v.begin(), v.begin() + middle, v.end(), q);
        std::stable_sort(order.begin(), order.end(),
                         [&](int i, int j) { return keys[i] < keys[j]; });
        std::sort(keys.begin(), keys.end());
        BOOST_TEST(same(merged, keys));
        BOOST_TEST(same(moved, order));
        BOOST_TEST(same(v, keys));
        BOOST_CHECK_THROW(dc::inplace_merge(v, v.end() + 1, q), std::out_of_range);
        BOOST_CHECK_THROW(dc::inplace_merge(v, moved.begin(), q), std::invalid_argument);
    });
}

BOOST_AUTO_TEST_SUITE_END()
