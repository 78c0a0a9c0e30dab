// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

BOOST_AUTO_TEST_SUITE(test_stencil)

BOOST_AUTO_TEST_CASE(any_radius_with_each_kind_of_edge)
{
    int radius = 0;
    BOOST_COMPUTE_CLOSURE(uint, digest, (dc::neighbourhood<int> u), (radius), {
        uint sum = 0;
        for (int k = -radius; k <= radius; ++k) {
            sum = sum * 31 + u[k];
        }
        return sum;
    });
    on_all_rigs([&](const rig &q) {
        for (const int size : {0, 1, 13, simulated() ? 150 : 9001}) {
            const auto host = random_values(size);
            const dc::vector<int> v(host, q);
            const auto check = [&](const auto &edges, const auto &outside) {
                std::vector<cl_uint> expected(size);
                for (int i = 0; i < size; ++i) {
                    for (int at = i - radius; at <= i + radius; ++at) {
                        expected[i] =
                            expected[i] * 31 + (at >= 0 && at < size ? host[at] : outside(at));
                    }
                }
                dc::vector<cl_uint> result(size, q, dc::equal_weights);
                dc::stencil(v, result, radius, digest, edges, q);
                BOOST_TEST(same(result, expected));
            };
            for (const int each : {0, 1, 30}) {
                radius = each;
                check(dc::clamp_edges, [&](int at) { return at < 0 ? host.front() : host.back(); });
                check(dc::wrap_edges, [&](int at) { return host[(at % size + size) % size]; });
                check(dc::constant_edges(77), [](int) { return 77; });
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(takes_lambdas_sub_ranges_views_and_its_own_input)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v({100, 1, 2, 4, 8, 16, 100}, q);
        dc::stencil(v.begin() + 1, v.end() - 1, v.begin() + 1, 1, _1[1] - _1[-1], q);
        BOOST_TEST(same(v, {100, 1, 3, 6, 12, 8, 100}));
        dc::stencil(dc::views::iota(0, 4), dc::into(v), 1, _1[1] - _1[-1], dc::wrap_edges, q);
        BOOST_TEST(same(v, {-2, 2, 2, -2}));
        BOOST_CHECK_THROW(dc::stencil(v, v, -1, _1[0], q), std::invalid_argument);
        BOOST_CHECK_THROW(dc::stencil(v, v, std::size_t(-1), _1[0], q), std::length_error);
    });
}

BOOST_AUTO_TEST_CASE(only_halos_move)
{
    const dc::command_queue q = linked_queue(3);
    const dc::vector<int> v(some_size(), 1, q);
    dc::vector<int> result(v.size(), q);
    const spy::watch spy;
    dc::stencil(v, result, 2, _1[-2] + _1[2], dc::wrap_edges, q);
    BOOST_TEST(spy.seen.bytes_read == 3 * 2 * 2 * sizeof(int));
    BOOST_TEST(same(result, std::vector<int>(v.size(), 2)));
}

BOOST_AUTO_TEST_CASE(nothing_is_read_beyond_the_halo)
{
    BOOST_COMPUTE_FUNCTION(int, far_right, (dc::neighbourhood<int> u), { return u[2]; });
    on_both_families([&](const rig &q) {
        const dc::vector<int> v({1, 0, 1, 2, 0, 0}, q);
        dc::vector<int> result(v.size(), 7, q);
        BOOST_CHECK_EXCEPTION(dc::stencil(v, result, 1, _1[2], q), std::out_of_range,
                              says({"distance of 2", "radius of 1"}));
        BOOST_CHECK_THROW(dc::stencil(v, result, 1, _1[0] + _1[-2], q), std::out_of_range);
        BOOST_CHECK_THROW(dc::stencil(v, result, 1, _1[_1[0]], q), std::out_of_range);
        BOOST_TEST(same(result, std::vector<int>(v.size(), 7)));

        dc::stencil(v, result, 2, _1[_1[0]], q);
        BOOST_TEST(same(result, {0, 0, 2, 0, 0, 0}));
        dc::stencil(v, result, 1, far_right, q);
        BOOST_TEST(same(result, {1, 2, 0, 0, 0, 0}));
    });
}

BOOST_AUTO_TEST_SUITE_END()
