// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>

#include <cstring>
#include <list>
#include <numeric>
#include <tuple>

BOOST_AUTO_TEST_SUITE(test_rearrange)

BOOST_AUTO_TEST_CASE(elementwise_algorithms)
{
    BOOST_COMPUTE_FUNCTION(int, seven, (), { return 7; });
    on_both_families([&](const rig &q) {
        dc::vector<int> v(6, q);
        dc::generate(v, seven, q);
        dc::fill_n(v.begin() + 1, 2, 3, q);
        BOOST_CHECK(dc::copy_n(std::list<int>{1, 2, 9}.begin(), 2, v.begin() + 4, q) == v.end());
        dc::replace(v, 3, -3, q);
        dc::for_each(v, _1 = _1 * 2, q);
        BOOST_TEST(same(v, {14, -6, -6, 14, 2, 4}));
        BOOST_CHECK_THROW(dc::fill_n(v.begin(), 7, 0, q), std::out_of_range);
        BOOST_CHECK_THROW(dc::fill_n(v.begin(), -1, 0, q), std::invalid_argument);
        BOOST_CHECK_THROW(dc::for_each(std::as_const(v), _1 = 0, q), std::invalid_argument);
    });
}

BOOST_AUTO_TEST_CASE(for_each_runs_once_an_element)
{
    for (const dc::kernel_kind kind : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const auto q = dc::execution_policy(shared_queue(1)).kernels(kind);
        bc::vector<int> visits(some_size(), q.get_queue().get_context(0));
        dc::fill(visits, 0, q);
        BOOST_COMPUTE_CLOSURE(void, visit, (int i), (visits), { atomic_inc(visits + i); });
        dc::for_each(dc::views::iota(0, int(visits.size())), visit, q);
        BOOST_TEST(same(dc::vector<int>(visits.begin(), visits.end(), q),
                        std::vector<int>(visits.size(), 1)));
    }
}

BOOST_AUTO_TEST_CASE(reverse_and_adjacent_difference)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        auto host = random_values(size + 2);
        dc::vector<int> v(host, q);
        dc::reverse(v.begin() + 2, v.end(), q);
        dc::adjacent_difference(v.begin() + 2, v.end(), v.begin() + 2, q);
        std::reverse(host.begin() + 2, host.end());
        std::adjacent_difference(host.begin() + 2, host.end(), host.begin() + 2);
        BOOST_TEST(same(v, host));
    });
}

using narrow_types = std::tuple<cl_uchar, cl_short, int>;

BOOST_AUTO_TEST_CASE_TEMPLATE(reverse_with_aligned_and_odd_ends, T, narrow_types)
{
    on_both_families([](const rig &q) {
        auto host = random_values<T>(simulated() ? 4608 : 69632, 0, 120);
        dc::vector<T> v(host, q);
        for (const long first : {0, 1, 16}) {
            for (const long spare : {0, 3, 16}) {
                dc::reverse(v.begin() + first, v.end() - spare, q);
                std::reverse(host.begin() + first, host.end() - spare);
                BOOST_TEST(same(v, host));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(reverse_takes_no_scratch_on_one_device)
{
    for (const std::size_t parts : {1, 3}) {
        const dc::command_queue q = shared_queue(parts);
        auto host = random_affines(some_size() + parts);
        dc::vector<affine> v(host, q, dc::equal_weights);
        q.trim();
        {
            spy::watch spy;
            dc::reverse(v, q);
            BOOST_TEST(spy.seen.allocations == 0);
        }
        std::reverse(host.begin(), host.end());
        BOOST_TEST(same(v, host));
    }
}

using reversed_types = std::tuple<int, cl_ulong, bc::int4_>;

BOOST_AUTO_TEST_CASE_TEMPLATE(reverse_takes_no_scratch_in_several_cpu_contexts, T, reversed_types)
{
    dc::command_queue q = dc::context(std::vector{
        bc::context(cpu_device()), bc::context(cpu_device()), bc::context(cpu_device())});
    dc::detail::retune(q, "host_memory=1");
    q.set_weights(dc::fixed_weights({5, 1, 2}));
    const std::size_t size = (simulated() ? 1000 : 9000000) / sizeof(T) + 1;
    const std::vector<cl_uchar> noise = random_values<cl_uchar>(size * sizeof(T), 0, 255);
    std::vector<T> host(size);
    std::memcpy(static_cast<void *>(host.data()), noise.data(), noise.size());
    dc::vector<T> v(host, q);
    for (const long first : {0, 3}) {
        spy::watch spy;
        dc::reverse(v.begin() + first, v.end(), q);
        std::reverse(host.begin() + first, host.end());
        BOOST_TEST(spy.seen.allocations == 0);
    }
    BOOST_CHECK(to_host(v, q) == host);
}

BOOST_AUTO_TEST_CASE(scatter_undoes_gather)
{
    on_all_rigs([](const rig &q) {
        const auto host = random_values(simulated() ? 301 : 20011);
        std::vector<int> order(host.size());
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), std::mt19937(1));
        std::vector<int> expected(host.size());
        std::transform(order.begin(), order.end(), expected.begin(),
                       [&](int i) { return host[i]; });

        const dc::vector<int> map(order, q, dc::equal_weights);
        dc::vector<int> v(host, q);
        dc::gather(map, v, v, q);
        BOOST_TEST(same(v, expected));
        dc::scatter(v.begin(), v.end(), map.begin(), v.begin(), q);
        BOOST_TEST(same(v, host));
    });
}

BOOST_AUTO_TEST_CASE(gather_and_scatter_take_offsets_and_the_host)
{
    on_both_families([](const rig &q) {
        const std::vector<int> map = {3, 0, 3};
        dc::vector<int> v({10, 11, 12, 13, 14, 15}, q);
        dc::vector<int> picked(q);
        dc::gather(map, v.begin() + 2, dc::into(picked), q);
        BOOST_TEST(same(picked, {15, 12, 15}));

        std::list<int> list(5, -1);
        dc::scatter(picked, map, list, q);
        dc::scatter(picked, map, v.begin() + 1, q);
        BOOST_CHECK((list == std::list<int>{12, -1, -1, 15, -1}));
        BOOST_TEST(same(v, {10, 12, 12, 13, 15, 15}));
        dc::reverse(list, q);
        dc::gather(map, list.begin(), picked, q);
        BOOST_TEST(same(picked, {-1, -1, -1}));
        BOOST_TEST(list.back() == 12);
    });
}

BOOST_AUTO_TEST_CASE(an_index_out_of_range_writes_nothing)
{
    const dc::command_queue q = separate_queue(2);
    const dc::vector<int> values({1, 2, 3}, q);
    dc::vector<int> out({7, 7, 7}, q);
    for (const int bad : {3, -1}) {
        const dc::vector<int> map({0, 1, bad}, q);
        BOOST_CHECK_EXCEPTION(dc::gather(map, values.begin(), out, q), std::out_of_range,
                              says({"gather", "index " + std::to_string(bad)}));
        BOOST_CHECK_EXCEPTION(dc::scatter(values, map, out.begin(), q), std::out_of_range,
                              says({"scatter", "of 3"}));
    }
    BOOST_TEST(same(out, {7, 7, 7}));
}

BOOST_AUTO_TEST_CASE(an_index_of_any_width_is_checked_by_its_value)
{
    const dc::command_queue q = shared_queue(1);
    const dc::vector<int> values(dc::views::iota(0, 66000), q);
    dc::vector<int> out(2, q);
    const auto gather = [&](auto index) {
        dc::gather(std::vector<decltype(index)>{1, index}, values, out, q);
    };
    BOOST_CHECK_EXCEPTION(gather(cl_char(-1)), std::out_of_range, says({"index -1 "}));
    BOOST_CHECK_EXCEPTION(gather(cl_short(-2)), std::out_of_range, says({"index -2 "}));
    BOOST_CHECK_EXCEPTION(gather(cl_uint(-1)), std::out_of_range, says({"index 4294967295 "}));
    BOOST_CHECK_EXCEPTION(gather(cl_long(1) << 32), std::out_of_range, says({"index 4294967296 "}));
    gather(cl_ushort(-1));
    BOOST_TEST(same(out, {1, 65535}));
}

BOOST_AUTO_TEST_SUITE_END()
