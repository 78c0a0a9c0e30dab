// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>

#include <list>

BOOST_AUTO_TEST_SUITE(test_filter)

BOOST_AUTO_TEST_CASE(copy_if_keeps_none_some_or_all)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto host = random_values(size);
        const dc::vector<int> v(host, q);
        dc::vector<int> kept(q);
        for (const int limit : {0, -2000, 2000}) {
            std::vector<int> expected;
            std::copy_if(host.begin(), host.end(), std::back_inserter(expected),
                         [&](int x) { return x < limit; });
            dc::copy_if(v, dc::into(kept), _1 < limit, q);
            BOOST_TEST(same(kept, expected));

            dc::vector<int> exact(expected.size(), q);
            BOOST_CHECK(dc::copy_if(v, exact.begin(), _1 < limit, q) == exact.end());
            BOOST_TEST(same(exact, expected));
            if (!expected.empty()) {
                BOOST_CHECK_THROW(dc::copy_if(v, exact.begin() + 1, _1 < limit, q),
                                  std::length_error);
                BOOST_TEST(same(exact, expected));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(remove_and_unique_work_in_place)
{
    on_both_families([](const rig &q) {
        auto host = random_runs(4 * some_size(), 3);
        dc::vector<int> v(host, q);
        const auto check = [&](const dc::vector<int>::iterator &end,
                               std::vector<int>::iterator expected_end) {
            host.erase(expected_end, host.end());
            v.resize(end.get_index(), q);
            BOOST_TEST(same(v, host));
        };
        check(dc::remove(v, 17, q), std::remove(host.begin(), host.end(), 17));
        check(dc::remove_if(v, _1 % 3 == 0, q),
              std::remove_if(host.begin(), host.end(), [](int x) { return x % 3 == 0; }));
        check(dc::unique(v.begin(), v.end(), q), std::unique(host.begin(), host.end()));
        check(dc::unique(v, _1 / 7 == _2 / 7, q),
              std::unique(host.begin(), host.end(), [](int a, int b) { return a / 7 == b / 7; }));

        std::list<int> list = {17, 1, 17, 2};
        list.erase(dc::remove(list, 17, q), list.end());
        BOOST_CHECK((list == std::list<int>{1, 2}));
    });
}

BOOST_AUTO_TEST_CASE(a_single_pass_filters_in_place_with_one_launch,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue queue = shared_queue(1);
    const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
    const bool single_pass = dc::detail::query_device_info(test_device()).single_pass;

    // With few keys dropped, each tile writes over the one before it.
    for (const int period : {2, 1000, 1 << 20}) {
        std::vector<int> host(300001);
        for (int i = 0; i < int(host.size()); ++i) {
            host[i] = i - (i + 1) / period;
        }
        dc::vector<int> v(host, q);
        const auto check = [&](const auto &filter, std::vector<int>::iterator expected_end) {
            host.erase(expected_end, host.end());
            spy::watch spy;
            const std::size_t kept = filter().get_index();
            const auto scans = spy.seen.launches_of("dc_scan");
            BOOST_TEST((scans == 1) == single_pass);
            v.resize(kept, q);
            BOOST_TEST(same(v, host));
        };
        check([&] { return dc::unique(v, q); }, std::unique(host.begin(), host.end()));
        check([&] { return dc::remove_if(v, _1 % period == 1, q); },
              std::remove_if(host.begin(), host.end(), [&](int x) { return x % period == 1; }));
    }
}

BOOST_AUTO_TEST_CASE(unique_copy_compares_structs_by_member)
{
    on_both_families([](const rig &q) {
        std::vector<affine> result;
        dc::unique_copy(dc::vector<affine>({{1, 2}, {1, 2}, {1, 3}, {1, 3}, {2, 3}}, q),
                        std::back_inserter(result), q);
        BOOST_TEST(same(result, {{1, 2}, {1, 3}, {2, 3}}));
    });
}

BOOST_AUTO_TEST_CASE(partitions_are_stable)
{
    on_both_families([](const rig &q) {
        for (const std::size_t size : {std::size_t(0), std::size_t(1), some_size()}) {
            auto host = random_values(size);
            dc::vector<int> v(host, q);
            for (const int limit : {100, -2000, 2000}) {
                const auto expected = std::stable_partition(host.begin(), host.end(),
                                                            [&](int x) { return x < limit; });
                const auto middle = limit == 100 ? dc::stable_partition(v, _1 < limit, q)
                                                 : dc::partition(v, _1 < limit, q);
                BOOST_TEST(middle.get_index() == std::size_t(expected - host.begin()));
                BOOST_TEST(same(v, host));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(both_sides_of_a_partition_keep_their_order_on_any_layout)
{
    on_all_rigs([](const rig &q) {
        const std::size_t size = simulated() ? 700 : 40009;
        const auto host = random_values(size, 0, 99);
        for (const int limit : {0, 3, 50, 100}) {
            std::vector<int> expected = host;
            const auto count = std::stable_partition(expected.begin(), expected.end(),
                                                     [&](int x) { return x < limit; }) -
                               expected.begin();
            dc::vector<int> v(host, q);
            dc::vector<int> low(size, -1, q);
            dc::vector<int> high(size, -1, q);
            const auto ends = dc::partition_copy(v, low.begin(), high.begin(), _1 < limit, q);
            BOOST_TEST((ends.first - low.begin()) == count);
            BOOST_TEST((high.end() - ends.second) == count);
            std::vector<int> side(expected.begin(), expected.begin() + count);
            side.resize(size, -1);
            BOOST_TEST(same(low, side));
            side.assign(expected.begin() + count, expected.end());
            side.resize(size, -1);
            BOOST_TEST(same(high, side));

            BOOST_TEST((dc::stable_partition(v, _1 < limit, q) - v.begin()) == count);
            BOOST_TEST(same(v, expected));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_predicate_runs_once_an_element)
{
    const dc::command_queue q = shared_queue(1);
    const int size = 3 * int(some_size());
    bc::vector<int> calls(1, q.get_context(0));
    dc::fill(calls, 0, q);
    BOOST_COMPUTE_CLOSURE(bool, is_odd, (int x), (calls), {
        atomic_inc(calls);
        return x & 1;
    });
    dc::vector<int> v(size, q);
    dc::vector<int> odd(q);
    dc::iota(v, 0, q);
    dc::copy_if(v, dc::into(odd), is_odd, q);
    BOOST_TEST(dc::stable_partition(v, is_odd, q).get_index() == odd.size());
    BOOST_TEST(dc::count_if(v, is_odd, q) == std::size_t(size / 2));
    BOOST_TEST(calls.begin().read(q.get(0)) == 3 * size);
    v.resize(odd.size(), q);
    BOOST_TEST(same(v, to_host(odd, q)));
}

BOOST_AUTO_TEST_CASE(a_failed_allocation_leaves_an_in_place_input_alone,
                     *boost::unit_test::precondition(on_real_device))
{
    const auto host = random_values(4 * some_size());
    const dc::context contexts = separate_queue(2).get_context();
    for (int failing = 1;; ++failing) {
        dc::command_queue q = contexts;
        dc::detail::retune(q, "staging_bytes=8192");
        dc::vector<int> v(host, q, dc::equal_weights);
        spy::watch spy;
        spy.failing_allocation = failing;
        try {
            BOOST_TEST(int(*(dc::remove_if(v, _1 < 0, q) - 1)) >= 0);
            break;
        } catch (const dc::device_error &) {
            BOOST_TEST(same(v, host));
        }
    }
}

BOOST_AUTO_TEST_CASE(filters_take_a_quarter_in_scratch_or_make_do_with_little,
                     *boost::unit_test::precondition(on_real_device))
{
    const std::size_t size = 1 << 24;
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        for (const std::size_t parts : {1, 2}) {
            const dc::command_queue queue = separate_queue(parts);
            const dc::execution_policy q = dc::execution_policy(queue).kernels(family);
            dc::vector<int> v(size, q);
            dc::vector<int> kept(size, q);
            for (const std::size_t share : {4, 50}) {
                // The pinned blocks, which a spy counts too, are small here.
                dc::detail::retune(queue, "pinned_block=4096");
                const auto within_share = [&](const auto &filter) {
                    queue.trim();
                    spy::watch spy;
                    spy.free_memory = share == 4 ? SIZE_MAX : size * sizeof(int) / share;
                    filter();
                    return spy.seen.allocated;
                };
                dc::iota(v, 0, q);
                const std::size_t most = size * sizeof(int) / share;
                BOOST_TEST(within_share([&] { dc::copy_if(v, kept, _1 % 8 != 0, q); }) <= most);
                BOOST_TEST(within_share([&] { dc::remove_if(v, _1 % 8 == 0, q); }) <= most);
                const auto expected =
                    dc::views::transform(dc::views::iota(0, int(size / 8 * 7)), _1 + _1 / 7 + 1);
                BOOST_TEST(dc::equal(expected, kept.begin(), q));
                BOOST_TEST(dc::equal(expected, v.begin(), q));
            }
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
