// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_select)

/// Uniform, heavily tied, all equal, sorted, and with a period that the sample's step divides.
std::vector<std::vector<int>> keys_to_select()
{
    const std::size_t size = simulated() ? 1100 : 30011;
    std::vector<std::vector<int>> all{random_values(size, -1000000, 1000000),
                                      random_values(size, 0, 3), std::vector<int>(size, 5)};
    for (const int period : {1 << 30, 7}) {
        all.emplace_back(size);
        std::generate(all.back().begin(), all.back().end(),
                      [period, i = 0]() mutable { return -(i++ % period); });
    }
    all.resize(simulated() ? 2 : all.size());
    return all;
}

BOOST_AUTO_TEST_CASE(top_k_takes_the_earliest_of_the_greatest)
{
    on_one_part_and_several([](const rig &q) {
        for (const std::vector<int> &host : keys_to_select()) {
            std::vector<int> order(host.size()), sorted = host;
            std::iota(order.begin(), order.end(), 0);
            const dc::vector<int> keys(host, q), places(order, q);
            std::stable_sort(order.begin(), order.end(),
                             [&](int i, int j) { return host[i] > host[j]; });
            std::sort(sorted.rbegin(), sorted.rend());
            for (const std::size_t k :
                 {std::size_t(0), std::size_t(1), host.size() / 5, host.size() + 1}) {
                const long count = long(std::min(k, host.size()));
                dc::vector<int> best(q), where(q);
                dc::top_k_by_key(keys, places, k, dc::into(best), dc::into(where), q);
                BOOST_TEST(same(best, {sorted.begin(), sorted.begin() + count}));
                BOOST_TEST(same(where, {order.begin(), order.begin() + count}));
                std::vector<int> least(count);
                BOOST_CHECK(dc::top_k(keys, k, least, _1 > _2, q) == least.end());
                BOOST_TEST(same(least, {sorted.rbegin(), sorted.rbegin() + count}));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(nth_element_partitions_in_one_order_on_any_layout)
{
    for (const std::vector<int> &host : keys_to_select()) {
        std::vector<int> sorted = host;
        std::sort(sorted.begin(), sorted.end());
        for (const long nth : {0L, long(host.size() / 3), long(host.size() - 1)}) {
            std::vector<int> first_order;
            on_one_part_and_several([&](const rig &q) {
                dc::vector<int> v(host, q);
                dc::nth_element(v.begin(), v.begin() + nth, v.end(), q);
                std::vector<int> found = to_host(v, q);
                first_order = first_order.empty() ? found : first_order;
                BOOST_TEST(same(found, first_order));
                std::sort(found.begin(), found.begin() + nth);
                std::sort(found.begin() + nth + 1, found.end());
                BOOST_TEST(same(found, sorted));
            });
        }
    }
}

BOOST_AUTO_TEST_CASE(take_comparators_views_and_nan)
{
    on_both_families([](const rig &q) {
        const std::vector<affine> host = random_affines(1500);
        std::vector<affine> sorted = host, best(3);
        BOOST_COMPUTE_FUNCTION(bool, by_shift, (affine f, affine g),
                               { return f.shift % 16 < g.shift % 16; });
        dc::top_k(host, 3, best, by_shift, q);
        std::stable_sort(sorted.begin(), sorted.end(),
                         [](affine f, affine g) { return f.shift % 16 > g.shift % 16; });
        BOOST_TEST(same(best, {sorted.begin(), sorted.begin() + 3}));

        std::vector<int> squares(2);
        dc::top_k(dc::views::transform(dc::views::iota(-1200, 900), _1 * _1), 2, squares, q);
        BOOST_TEST(same(squares, {1200 * 1200, 1199 * 1199}));
        BOOST_CHECK_THROW(dc::top_k(dc::views::iota(0, 9), 3, squares, q), std::length_error);
        BOOST_CHECK_THROW(dc::top_k(dc::views::iota(0, 9), -1, squares, q), std::invalid_argument);

        dc::vector<float> reals(dc::views::iota(0, 1500), q);
        reals[7] = NAN;
        dc::nth_element(reals, reals.begin() + 700, q);
        BOOST_TEST(float(reals[700]) == 701);
        BOOST_TEST(dc::count_if(reals, _1 != _1, q) == 1);
    });
}

BOOST_AUTO_TEST_CASE(top_k_moves_only_candidates,
                     *boost::unit_test::precondition(in_one_process) *
                         boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = linked_queue(4);
    const dc::vector<int> v(dc::views::random(1 << 22, 1, std::uniform_int_distribution<int>(0, 9)),
                            q);
    std::vector<int> best(100);
    const spy::watch spy;
    dc::top_k(v, best.size(), best, q);
    BOOST_TEST(same(best, std::vector<int>(100, 9)));
    BOOST_TEST(spy.seen.bytes_read + spy.seen.bytes_written < v.size() * sizeof(int) / 50);
}

BOOST_AUTO_TEST_SUITE_END()
