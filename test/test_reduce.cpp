// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <boost/compute/container/vector.hpp>

#include <cmath>
#include <list>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_reduce)

BOOST_AUTO_TEST_CASE(sums_with_the_initial_value_once)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto host = random_values(size);
        const dc::vector<int> v(host, q);
        BOOST_TEST(dc::reduce(v, 10, q) == std::accumulate(host.begin(), host.end(), 10));
        if (size > 4) {
            BOOST_TEST(dc::reduce(v.begin() + 3, v.end() - 1, 0, bc::plus<int>(), q) ==
                       std::accumulate(host.begin() + 3, host.end() - 1, 0));
        }
    });
}

BOOST_AUTO_TEST_CASE(a_cpu_sums_in_one_stretch_or_several)
{
    const auto host = random_values(simulated() ? 3001 : 100003);
    for (const char *settings : {"fold_stretches=1", "fold_stretches=8"}) {
        const rig q = new_single_rig(dc::kernel_kind::cpu, settings);
        BOOST_TEST(dc::reduce(dc::vector<int>(host, q), 0, q) ==
                   std::accumulate(host.begin(), host.end(), 0));
    }
}

BOOST_AUTO_TEST_CASE(keeps_the_order_of_operands)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto host = random_affines(size);
        const affine first{3, 5};
        BOOST_CHECK(dc::reduce(dc::vector<affine>(host, q), first, compose_on_device(), q) ==
                    std::accumulate(host.begin(), host.end(), first, compose_on_host));
    });
}

BOOST_AUTO_TEST_CASE(a_function_can_be_marked_commutative)
{
    using bc::lambda::_1;
    using bc::lambda::_2;
    cl_uint step = 3;
    BOOST_COMPUTE_CLOSURE(cl_uint, add_with_step, (cl_uint a, cl_uint b), (step),
                          { return a + b + step; });
    // It outlives its constant.
    const auto stored = dc::commutative(_1 + _2 + 3U);
    BOOST_TEST(!(dc::detail::erase<cl_uint, cl_uint>(add_with_step).commutative));
    BOOST_TEST((dc::detail::erase<cl_uint, cl_uint>(dc::commutative(add_with_step)).commutative));
    BOOST_TEST((dc::detail::erase<cl_uint, cl_uint>(stored).commutative));

    const auto host = random_values<cl_uint>(5000);
    std::vector<cl_uint> sums(host.size());
    std::partial_sum(host.begin(), host.end(), sums.begin(),
                     [](cl_uint a, cl_uint b) { return a + b + 3; });
    on_one_part_and_several([&](const rig &q) {
        const dc::vector<cl_uint> v(host, q);
        BOOST_TEST(dc::reduce(v, 0U, dc::commutative(add_with_step), q) == sums.back() + 3);
        BOOST_TEST(dc::reduce_async(v, 0U, stored, q).get() == sums.back() + 3);
        std::vector<cl_uint> scanned(host.size());
        dc::inclusive_scan(v, scanned, stored, q);
        BOOST_TEST(same(scanned, sums));
    });
}

BOOST_AUTO_TEST_CASE(counts_every_element_on_any_number_of_parts)
{
    for (std::size_t parts = 1; parts <= 11; ++parts) {
        const dc::command_queue q = shared_queue(parts);
        BOOST_TEST(dc::reduce(dc::vector<int>(std::vector<int>(1025, 1), q), 0, q) == 1025);
    }
}

BOOST_AUTO_TEST_CASE(needs_no_identity)
{
    on_both_families([](const rig &q) {
        int result = 0;
        dc::reduce(dc::vector<int>({-5}, q), &result, bc::max<int>(), q);
        BOOST_TEST(result == -5);
    });
}

BOOST_AUTO_TEST_CASE(writes_through_any_iterator_unless_empty)
{
    const dc::command_queue q = separate_queue(2);
    const dc::vector<int> v({1, 2, 3}, q);
    dc::vector<int> spread({7, 7, 7, 7}, q);
    bc::vector<int> plain(1, q.get_context(1));
    std::list<double> list;

    dc::reduce(v.begin(), v.begin(), spread.begin(), q);
    dc::reduce(v.begin(), v.begin(), std::back_inserter(list), q);
    dc::reduce(v, spread.begin() + 2, q);
    dc::reduce(v, plain.begin(), q);
    dc::reduce(v, std::back_inserter(list), q);
    BOOST_TEST(same(spread, {7, 7, 6, 7}));
    BOOST_TEST(plain.begin().read(q.get(1)) == 6);
    BOOST_CHECK(list == std::list<double>{6});
    BOOST_CHECK_THROW(dc::reduce(v, spread.end(), q), std::length_error);
}

BOOST_AUTO_TEST_CASE(accumulates_in_the_type_that_was_asked_for)
{
    on_both_families([](const rig &q) {
        const dc::vector<cl_uchar> v(1000, 200, q);
        cl_ulong result = 0;
        BOOST_TEST(dc::reduce(v, cl_ulong(1) << 40, bc::plus<cl_uchar>(), q) ==
                   (cl_ulong(1) << 40) + 200000);
        dc::reduce(v, &result, q);
        BOOST_TEST(result == 200000U);
        dc::reduce(v, &result, _1 + _2, q);
        BOOST_TEST(result == 200000U);
        dc::reduce(v, &result, bc::plus<cl_uchar>(), q);
        BOOST_TEST(result == 200000U % 256);
    });
}

BOOST_AUTO_TEST_CASE(narrow_integers_fold_over_long_chunks)
{
    const auto host = random_values<cl_uchar>(simulated() ? 4099 : 300007, 0, 255);
    const auto sum = cl_uint(std::accumulate(host.begin() + 1, host.end(), 0));
    on_both_families([&](const rig &q) {
        const dc::vector<cl_uchar> bytes(host, q);
        const dc::vector<cl_ushort> shorts(bytes.begin(), bytes.end(), q);
        BOOST_TEST(dc::reduce(bytes.begin() + 1, bytes.end(), cl_uchar(0), q) == cl_uchar(sum));
        BOOST_TEST(dc::reduce(shorts.begin() + 1, shorts.end(), cl_ushort(0), q) == cl_ushort(sum));
    });
}

BOOST_AUTO_TEST_CASE(reads_host_ranges)
{
    on_both_families([](const rig &q) {
        const auto host = random_values(simulated() ? 999 : 100003);
        const std::list<int> list(host.begin(), host.end());
        const int expected = std::accumulate(host.begin(), host.end(), 0);
        BOOST_TEST(dc::reduce(host, 0, q) == expected);
        BOOST_TEST(dc::reduce(list.begin(), list.end(), 0, q) == expected);
    });
}

BOOST_AUTO_TEST_CASE(float_sums_are_repeatable_and_pairwise,
                     *boost::unit_test::precondition(on_real_device))
{
    on_both_families([](const rig &where) {
        const dc::command_queue one = shared_queue(1);
        for (const auto &q : {dc::execution_policy(where),
                              dc::execution_policy(one).kernels(where.get_kernels())}) {
            const std::size_t size = (1 << 24) + 1;
            const dc::vector<float> v(size, 0.1F, q);
            BOOST_COMPUTE_FUNCTION(float, add, (float a, float b), { return a + b; });
            for (const float sum : {dc::reduce(v, 0.0F, q), dc::reduce(v, 0.0F, add, q)}) {
                BOOST_TEST(std::abs(sum / (double(0.1F) * size) - 1) < 2e-6);
            }
            const dc::vector<float> mixed(mixed_magnitudes(1 << 21), q);
            const float first = dc::reduce(mixed, 0.0F, q);
            for (int round = 0; round < 5; ++round) {
                BOOST_TEST(dc::reduce(mixed, 0.0F, q) == first);
            }
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()
