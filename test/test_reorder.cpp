// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <iterator>
#include <list>
#include <map>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_reorder)

BOOST_AUTO_TEST_CASE(one_kernel_rotates_a_long_range,
                     *boost::unit_test::precondition(on_real_device) *
                         boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue queue = shared_queue(1);
    dc::detail::retune(queue, "carry_prefetch=2097152");
    const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
    const std::vector<int> host = random_values((1 << 20) + 77);
    const dc::vector<int> v(host, q);
    dc::vector<int> out(host.size(), q);
    std::vector<int> rotated(host.size());
    for (const long middle : {1L, 4096L, long(host.size() / 3)}) {
        const spy::watch spy;
        dc::rotate_copy(v, v.begin() + middle, out, q);
        BOOST_TEST(spy.seen.launches.size() == 1U);
        std::rotate_copy(host.begin(), host.begin() + middle, host.end(), rotated.begin());
        BOOST_TEST(same(out, rotated));
    }
}

BOOST_AUTO_TEST_CASE(rotates_reverses_and_swaps)
{
    on_one_part_and_several([](const rig &q) {
        std::vector<int> host = random_values(some_size()), other(host.size());
        dc::vector<int> v(host, q), out(host.size(), q, dc::equal_weights);
        for (const long middle : {0L, 1L, long(host.size() / 2), long(host.size())}) {
            BOOST_CHECK(dc::rotate_copy(v, v.begin() + middle, out, q) == out.end());
            BOOST_CHECK(dc::rotate(v.begin(), v.begin() + middle, v.end(), q) == v.end() - middle);
            std::rotate(host.begin(), host.begin() + middle, host.end());
            BOOST_TEST(same(v, host));
            BOOST_TEST(same(out, host));
        }
        BOOST_CHECK(dc::reverse_copy(v, out.begin(), q) == out.end());
        std::reverse_copy(host.begin(), host.end(), other.begin());
        BOOST_CHECK(dc::swap_ranges(v.begin() + 1, v.end(), out.begin(), q) == out.end() - 1);
        std::swap_ranges(host.begin() + 1, host.end(), other.begin());
        dc::swap_ranges(v, v, q);
        BOOST_TEST(same(v, host));
        BOOST_TEST(same(out, other));

        std::list<int> list{1, 2, 3};
        dc::rotate(list.begin(), std::next(list.begin()), list.end(), q);
        dc::swap_ranges(list, v, q);
        BOOST_TEST(dc::equal(list, host.begin(), q));
        BOOST_TEST(dc::equal(std::vector<int>{2, 3, 1}, v.begin(), q));
    });
}

BOOST_AUTO_TEST_CASE(steps_through_all_permutations)
{
    on_one_part_and_several([](const rig &q) {
        std::vector<int> host{1, 2, 2, 3};
        dc::vector<int> v(host, q);
        for (int i = 0; i < 13; ++i) {
            BOOST_TEST(dc::next_permutation(v, q) ==
                       std::next_permutation(host.begin(), host.end()));
            BOOST_TEST(same(v, host));
        }
        for (int i = 0; i < 4; ++i) {
            BOOST_TEST(dc::prev_permutation(v, q) ==
                       std::prev_permutation(host.begin(), host.end()));
            BOOST_TEST(same(v, host));
        }
        BOOST_TEST(!dc::next_permutation(v.begin(), v.begin() + 1, q));
    });
}

BOOST_AUTO_TEST_CASE(a_seed_gives_one_shuffle_on_any_layout)
{
    std::vector<int> first;
    on_all_rigs([&](const rig &q) {
        dc::vector<int> v(dc::views::iota(0, 1000), q);
        dc::random_shuffle(v, 42, q);
        first = first.empty() ? to_host(v, q) : first;
        BOOST_TEST(same(v, first));
        dc::random_shuffle(v.begin(), v.end(), q);
        BOOST_TEST(!same(v, first));
        std::vector<int> sorted = to_host(v, q), all(1000);
        std::sort(sorted.begin(), sorted.end());
        std::iota(all.begin(), all.end(), 0);
        BOOST_TEST(same(sorted, all));
    });
}

BOOST_AUTO_TEST_CASE(both_families_give_one_long_shuffle,
                     *boost::unit_test::precondition(on_real_device))
{
    for (const int size : {(1 << 16) + 1, 1 << 17, 1000003}) {
        std::vector<int> first;
        on_both_families([&](const rig &q) {
            dc::vector<int> v(dc::views::iota(0, size), q);
            dc::random_shuffle(v, 42, q);
            first = first.empty() ? to_host(v, q) : first;
            BOOST_TEST(same(v, first));
        });
    }
}

BOOST_AUTO_TEST_CASE(all_shuffles_are_equally_likely,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = shared_queue(1);
    std::map<std::vector<int>, int> counts;
    for (int seed = 0; seed < 2400; ++seed) {
        std::vector<int> order{0, 1, 2, 3};
        dc::random_shuffle(order, seed, q);
        ++counts[order];
    }
    double chi_square = 0;
    for (const auto &each : counts) {
        chi_square += (each.second - 100) * (each.second - 100) / 100.0;
    }
    BOOST_TEST(counts.size() == 24);
    // With 23 degrees of freedom, one in a thousand is above this.
    BOOST_TEST(chi_square < 49.7);

    // A random order of n has (n - 1) / 2 rises, with a variance of (n + 1) / 12.
    const int size = 3 << 20;
    dc::vector<int> v(dc::views::iota(0, size), q);
    dc::random_shuffle(v, 1, q);
    const std::vector<int> host = to_host(v, q);
    const int rises = std::inner_product(host.begin(), host.end() - 1, host.begin() + 1, 0,
                                         std::plus<>(), std::less<>());
    BOOST_TEST(std::abs(rises - size / 2) < 4 * 512);
}

BOOST_AUTO_TEST_CASE(filters_with_two_columns_or_a_function)
{
    on_one_part_and_several([](const rig &q) {
        const std::vector<int> host = random_values(some_size(), 0, 2);
        std::vector<int> zeros, others, quotients, heads, places;
        for (std::size_t i = 0; i < host.size(); ++i) {
            (host[i] == 0 ? zeros : others).push_back(host[i]);
            if (host[i] != 0) {
                quotients.push_back(6 / host[i]);
            }
            if (i == 0 || host[i] != host[i - 1]) {
                heads.push_back(host[i]);
                places.push_back(int(i));
            }
        }
        dc::vector<int> v(host, q), a(q), b(others.size() - 1, -1, q);
        dc::transform_if(v, dc::into(a), 6 / _1, _1 != 0, q);
        BOOST_TEST(same(a, quotients));

        BOOST_CHECK_THROW(dc::partition_copy(v, v, b, _1 == 0, q), std::length_error);
        BOOST_TEST(same(v, host));
        b.push_back(-1, q);
        a = v;
        const auto ends = dc::partition_copy(a, a, b, _1 == 0, q);
        BOOST_CHECK(ends.second == b.end());
        a.erase(ends.first, a.end(), q);
        BOOST_TEST(same(a, zeros));
        BOOST_TEST(same(b, others));

        a = dc::vector<int>(dc::views::iota(0, int(host.size())), q);
        const auto kept = dc::unique_by_key(v, a, q);
        v.erase(kept.first, v.end(), q);
        a.erase(kept.second, a.end(), q);
        BOOST_TEST(same(v, heads));
        BOOST_TEST(same(a, places));
    });
}

BOOST_AUTO_TEST_CASE(transform_if_runs_functions_with_effects_once)
{
    const dc::command_queue q = shared_queue(1);
    bc::vector<int> calls(2, q.get_context(0));
    dc::fill(calls, 0, q);
    BOOST_COMPUTE_CLOSURE(bool, is_odd, (int x), (calls), {
        atomic_inc(calls);
        return x % 2 != 0;
    });
    BOOST_COMPUTE_CLOSURE(float, halved, (int x), (calls), {
        atomic_inc(calls + 1);
        return x * 0.5f;
    });
    const dc::vector<int> v({1, 2, 3, 4, 7}, q);
    dc::vector<float> out(q);
    dc::transform_if(v, dc::into(out), halved, is_odd, q);
    BOOST_TEST(same(out, {0.5F, 1.5F, 3.5F}));
    dc::transform_if(v, dc::into(out), _1 * 0.25F, is_odd, q);
    BOOST_TEST(same(out, {0.25F, 0.75F, 1.75F}));
    BOOST_TEST(calls.begin().read(q.get(0)) == 10);
    BOOST_TEST((calls.begin() + 1).read(q.get(0)) == 3);
}

BOOST_AUTO_TEST_CASE(stencils_choose_what_is_gathered_or_scattered)
{
    on_one_part_and_several([](const rig &q) {
        const std::vector<int> values = random_values(some_size()),
                               stencil = random_values(values.size(), 0, 1, 5);
        std::vector<int> map(values.size()), gathered(values.size(), 7), scattered = gathered;
        for (std::size_t i = 0; i < map.size(); ++i) {
            map[i] = stencil[i] != 0 ? int(map.size() - 1 - i) : -1;
            if (stencil[i] != 0) {
                gathered[i] = values[map[i]];
                scattered[map[i]] = values[i];
            }
        }
        const dc::vector<int> v(values, q), indices(map, q), chosen(stencil, q);
        dc::vector<int> a(values.size(), 7, q), b(a);
        dc::gather_if(indices, chosen, v, a, q);
        dc::scatter_if(v, indices, chosen, b, _1 == 1, q);
        dc::scatter_if(v, indices, chosen, b, _1 == 2, q);
        BOOST_CHECK_EXCEPTION(dc::scatter_if(v, indices, chosen, b, _1 == 0, q), std::out_of_range,
                              says({"scatter_if", "index -1"}));
        BOOST_TEST(same(a, gathered));
        BOOST_TEST(same(b, scattered));

        // The same, where the indices that are not chosen are valid too.
        dc::vector<int> valid(indices, q);
        dc::replace(valid, -1, 0, q);
        dc::fill(a, 7, q);
        dc::fill(b, 7, q);
        dc::gather_if(valid, chosen, v, a, q);
        dc::scatter_if(v, valid, chosen, b, q);
        BOOST_TEST(same(a, gathered));
        BOOST_TEST(same(b, scattered));
    });
}

BOOST_AUTO_TEST_CASE(indices_find_their_owners_among_many)
{
    const dc::command_queue q = separate_queue(11), alone = shared_queue(1);
    dc::vector<int> many(dc::views::iota(0, 999), q), one(many, alone);
    dc::random_shuffle(many, 7, q);
    dc::random_shuffle(one, 7, alone);
    BOOST_TEST(many == one);
}

BOOST_AUTO_TEST_CASE(counted_forms_and_replacements)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v({1, 2, 3, 2, 5}, q);
        std::vector<float> out(5);
        BOOST_COMPUTE_FUNCTION(int, nine, (), { return 9; });
        dc::generate_n(v.begin(), 1, nine, q);
        dc::for_each_n(v.begin() + 2, 1, _1 = _1 * 10, q);
        dc::replace_copy(v, out, 2, 0.5F, q);
        BOOST_TEST(same(out, {9, 0.5F, 30, 0.5F, 5}));
        dc::replace_if(v, _1 > 6, -1, q);
        BOOST_CHECK(dc::partial_sum(v, v, q) == v.end());
        BOOST_TEST(same(v, {-1, 1, 0, 2, 7}));
    });
}

BOOST_AUTO_TEST_SUITE_END()
