// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <cmath>
#include <list>

BOOST_AUTO_TEST_SUITE(test_patterns)

void expect_occurrences(const std::vector<int> &text, const std::vector<int> &pattern, const rig &q)
{
    const dc::vector<int> v(text, q);
    BOOST_TEST((dc::search(v, pattern, q) - v.begin()) ==
               std::search(text.begin(), text.end(), pattern.begin(), pattern.end()) -
                   text.begin());
    BOOST_TEST((dc::find_end(v.begin(), v.end(), pattern.begin(), pattern.end(), q) - v.begin()) ==
               std::find_end(text.begin(), text.end(), pattern.begin(), pattern.end()) -
                   text.begin());
}

BOOST_AUTO_TEST_CASE(search_and_find_end)
{
    on_one_part_and_several([](const rig &q) {
        // With two letters, most places begin like the pattern.
        const std::vector<int> text = random_values(some_size(), 0, 1);
        for (const long length : {0, 1, 4, 5, 40}) {
            std::vector<int> pattern(text.begin() + 99, text.begin() + 99 + length);
            expect_occurrences(text, pattern, q);
            pattern.push_back(7);
            expect_occurrences(text, pattern, q);
        }
        expect_occurrences(text, text, q);
        expect_occurrences(text, {text.end() - 30, text.end()}, q);
        expect_occurrences({1, 2}, {1, 2, 3}, q);
        expect_occurrences({}, {}, q);
    });
}

BOOST_AUTO_TEST_CASE(search_compares_floats_as_numbers)
{
    on_both_families([](const rig &q) {
        std::vector<float> text = random_values<float>(600, 0, 1);
        std::vector<float> pattern(text.begin() + 500, text.begin() + 540);
        std::replace(pattern.begin(), pattern.end(), 0.0F, -0.0F);
        BOOST_TEST((dc::search(text, pattern, q) - text.begin()) == 500);
        text[539] = pattern[39] = NAN;
        BOOST_CHECK(dc::search(text, pattern, q) == text.end());
    });
}

BOOST_AUTO_TEST_CASE(search_n_is_not_quadratic, *boost::unit_test::precondition(in_one_process))
{
    on_one_part_and_several([](const rig &q) {
        // Every run is one element too short, but for the last.
        const std::size_t length = 50;
        std::vector<int> host(some_size(), 3);
        for (std::size_t i = 0; i < host.size() - length; i += length) {
            host[i] = 0;
        }
        const dc::vector<int> v(host, q);
        const spy::watch spy;
        BOOST_TEST((dc::search_n(v, length, 3, q) - v.begin()) ==
                   std::search_n(host.begin(), host.end(), length, 3) - host.begin());
        BOOST_TEST(spy.seen.launches.size() < 100 * q.get_queue().size());
        BOOST_CHECK(dc::search_n(v, 3 * length, 3, q) == v.end());
        // This run crosses the end of the first window.
        const auto numbers = dc::views::iota(0, simulated() ? 99 : 1 << 21);
        const int middle = int(numbers.size() / 2);
        const auto inside =
            dc::views::transform(numbers, (_1 >= middle - 3) * (_1 < middle + 9) + (_1 == 5));
        BOOST_CHECK(dc::search_n(inside, 12, 1, q) == inside.begin() + (middle - 3));
        BOOST_CHECK(dc::search_n(inside, 13, 1, q) == inside.end());
        BOOST_CHECK(dc::search_n(v, 0, 9, q) == v.begin());
        BOOST_CHECK(dc::search_n(v, 2, 3, q) == v.begin() + 1);
    });
}

BOOST_AUTO_TEST_CASE(search_n_finds_runs_of_each_length)
{
    on_one_part_and_several([](const rig &q) {
        // The runs grow from 1 to 12 elements, and the last ends the input.
        std::vector<cl_uchar> host;
        for (std::size_t length = 1; length <= 12; ++length) {
            host.insert(host.end(), some_size() / 12, 0);
            host.insert(host.end(), length, 1);
        }
        const dc::vector<cl_uchar> v(host, q);
        for (const std::size_t count : {1, 2, 7, 8, 9, 12, 13}) {
            BOOST_TEST((dc::search_n(v, count, 1, q) - v.begin()) ==
                       std::search_n(host.begin(), host.end(), count, 1) - host.begin());
        }
        BOOST_CHECK(dc::search_n(v.end() - 12, v.end(), 12, 1, q) == v.end() - 12);
        BOOST_CHECK(dc::search_n(v.end() - 3, v.end(), 4, 1, q) == v.end());
    });
}

BOOST_AUTO_TEST_CASE(positions_may_need_more_than_32_bits,
                     *boost::unit_test::precondition(on_real_device) *
                         boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue q = shared_queue(1);
    const cl_long far = (cl_long(1) << 32) + 5;
    const auto numbers = dc::views::iota(cl_long(0), far + 9);
    BOOST_TEST((dc::find(numbers, far, q) - numbers.begin()) == far);
    BOOST_TEST((dc::find_end(numbers, std::vector<cl_long>{3}, q) - numbers.begin()) == 3);
}

BOOST_AUTO_TEST_CASE(neighbours_and_partitions)
{
    on_one_part_and_several([](const rig &q) {
        const int size = int(some_size());
        dc::vector<int> v(dc::views::iota(0, size), q);
        BOOST_CHECK(dc::adjacent_find(v, q) == v.end());
        BOOST_CHECK(dc::is_sorted_until(v, q) == v.end());
        for (const int limit : {0, 1, size / 2, size}) {
            BOOST_TEST((dc::partition_point(v, _1 < limit, q) - v.begin()) == limit);
            BOOST_TEST(dc::is_partitioned(v, _1 < limit, q));
        }
        for (const int at : {size - 1, size / 3, 1}) {
            v[at] = at - 1;
            BOOST_TEST((dc::adjacent_find(v, q) - v.begin()) == at - 1);
            v[at] -= 1;
            BOOST_TEST((dc::is_sorted_until(v, q) - v.begin()) == at);
            BOOST_TEST(!dc::is_partitioned(v, _1 < at - 1, q));
        }
        BOOST_CHECK(dc::adjacent_find(v.begin(), v.begin() + 1, q) == v.begin() + 1);
        BOOST_CHECK(dc::is_sorted_until(v.begin(), v.begin(), q) == v.begin());
    });
}

BOOST_AUTO_TEST_CASE(equal_range_and_binary_search)
{
    on_one_part_and_several([](const rig &q) {
        std::vector<int> host = random_values(some_size(), 0, 6);
        std::replace(host.begin(), host.end(), 2, 3);
        std::sort(host.begin(), host.end(), std::greater<>());
        const dc::vector<int> v(host, q);
        for (int value = -1; value < 8; ++value) {
            const auto found = dc::equal_range(v, value, _1 > _2, q);
            const auto right = std::equal_range(host.begin(), host.end(), value, std::greater<>());
            BOOST_TEST((found.first - v.begin()) == right.first - host.begin());
            BOOST_TEST((found.second - v.begin()) == right.second - host.begin());
            BOOST_TEST(dc::binary_search(v, value, _1 > _2, q) == (right.first != right.second));
        }
        BOOST_TEST(!dc::binary_search(v.end(), v.end(), 1, _1 > _2, q));
    });
}

BOOST_AUTO_TEST_CASE(whole_ranges_compare)
{
    on_both_families([](const rig &q) {
        const std::vector<int> host = random_values(some_size());
        const dc::vector<int> a(host, q);
        dc::vector<int> b(host, q, dc::equal_weights);
        BOOST_TEST(!dc::lexicographical_compare(a, b, q));
        BOOST_TEST(dc::lexicographical_compare(a.begin(), a.end() - 1, b.begin(), b.end(), q));
        BOOST_TEST(dc::is_permutation(a, std::list<int>(host.rbegin(), host.rend()), q));
        BOOST_TEST(!dc::is_permutation(a.begin(), a.end() - 1, b.begin(), b.end(), q));
        std::vector<int> sorted = host;
        std::sort(sorted.begin(), sorted.end());
        BOOST_TEST(dc::is_permutation(a, sorted, q));
        BOOST_TEST(dc::is_permutation(dc::vector<int>(sorted, q), sorted, q));
        std::swap(sorted.back(), sorted[sorted.size() * 9 / 10]);
        BOOST_TEST(dc::is_permutation(dc::vector<int>(sorted, q), a, q));
        std::sort(sorted.begin(), sorted.end());
        ++sorted.back();
        BOOST_TEST(!dc::is_permutation(dc::vector<int>(sorted, q), a, q));
        ++b[host.size() / 2];
        --b.back();
        BOOST_TEST(dc::lexicographical_compare(a, b, q));
        BOOST_TEST(!dc::lexicographical_compare(b, a, q));
        BOOST_TEST(!dc::is_permutation(a, b, q));
    });
}

BOOST_AUTO_TEST_SUITE_END()
