// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(test_search)

BOOST_AUTO_TEST_CASE(counts_and_sums)
{
    on_both_families([](const rig &q) {
        const auto xs = random_values(some_size(), -9, 9);
        const auto ys = random_values(some_size(), 0, 1 << 30, 2);
        const dc::vector<int> x(xs, q);
        const dc::vector<int> y(ys, q, dc::equal_weights);
        BOOST_TEST(dc::count(x, 3, q) == std::size_t(std::count(xs.begin(), xs.end(), 3)));
        BOOST_TEST(dc::count(x, 3.5F, q) == 0U);
        BOOST_TEST(dc::count_if(x.begin(), x.begin(), _1 > 0, q) == 0U);
        BOOST_TEST(dc::accumulate(y, cl_long(5), q) ==
                   std::accumulate(ys.begin(), ys.end(), cl_long(5)));
        BOOST_TEST(dc::inner_product(x, y, cl_long(1), q) ==
                   std::inner_product(xs.begin(), xs.end(), ys.begin(), cl_long(1), std::plus<>(),
                                      std::multiplies<cl_long>()));
        BOOST_TEST(dc::inner_product(x, y.begin(), 0, bc::max<int>(), _2 - _1, q) ==
                   std::inner_product(
                       xs.begin(), xs.end(), ys.begin(), 0,
                       [](int a, int b) { return std::max(a, b); },
                       [](int a, int b) { return b - a; }));
        int squares = 0;
        dc::transform_reduce(x.begin(), x.end(), &squares, _1 * _1, bc::plus<int>(), q);
        BOOST_TEST(squares == std::inner_product(xs.begin(), xs.end(), xs.begin(), 0));
    });
}

BOOST_AUTO_TEST_CASE(extremes_are_the_first_of_their_kind)
{
    on_both_families([](const rig &q) {
        for (const std::size_t size : {std::size_t(0), std::size_t(1), some_size()}) {
            const auto host = random_values(size, -300, -5);
            const dc::vector<int> v(host, q);
            const auto least =
                v.begin() + (std::min_element(host.begin(), host.end()) - host.begin());
            const auto greatest =
                v.begin() + (std::max_element(host.begin(), host.end()) - host.begin());
            BOOST_CHECK(dc::min_element(v, q) == least);
            BOOST_CHECK(dc::max_element(v.begin(), v.end(), q) == greatest);
            BOOST_CHECK(dc::minmax_element(v, _1 > _2, q) == std::make_pair(greatest, least));
        }
    });
}

BOOST_AUTO_TEST_CASE(extremes_of_every_width_keep_their_signs)
{
    const auto check = [](const rig &q, const auto &host) {
        const dc::vector<typename std::decay_t<decltype(host)>::value_type> v(host, q);
        const auto [least, greatest] = dc::minmax_element(v, q);
        BOOST_CHECK_EQUAL(least - v.begin(),
                          std::min_element(host.begin(), host.end()) - host.begin());
        BOOST_CHECK_EQUAL(greatest - v.begin(),
                          std::max_element(host.begin(), host.end()) - host.begin());
    };
    on_one_part_and_several([&](const rig &q) {
        check(q, random_values<cl_char>(some_size(), -128, 127));
        check(q, random_values<cl_uint>(some_size(), 0, 0xffffffff));
        check(q, random_values<cl_long>(some_size(), -(1LL << 40), 1LL << 40));
        check(q, std::vector<float>{0.0F, -0.0F, 0.0F});
        check(q, std::vector<float>{-0.0F, 0.0F, -NAN, -1e-40F, 1e-40F});
    });
}

BOOST_AUTO_TEST_CASE(the_first_extreme_is_found_in_any_place)
{
    BOOST_COMPUTE_FUNCTION(bool, nearer, (int a, int b), { return a * a < b * b; });
    on_one_part_and_several([&](const rig &q) {
        const int size = simulated() ? 300 : 20011;
        for (const int at : {1, 31, 32, 63, 64, 65, 200, size / 2, size - 3}) {
            // The first half keeps falling, and the second is level.
            std::vector<int> host(size, size / 2);
            std::iota(host.begin(), host.begin() + size / 2, -size);
            host[at] = host[at + 2] = 3;
            host[size - at] = host.back() = -2 * size;
            const dc::vector<int> v(host, q);
            const auto first = [&](int value) {
                return v.begin() + (std::find(host.begin(), host.end(), value) - host.begin());
            };
            BOOST_CHECK(dc::min_element(v, nearer, q) == first(3));
            BOOST_CHECK(dc::minmax_element(v, nearer, q) == std::pair(first(3), first(-2 * size)));
            BOOST_CHECK(dc::min_element(v, q) == first(-2 * size));
            BOOST_CHECK(dc::max_element(v, q) == first(size / 2));
            BOOST_CHECK(dc::minmax_element(v, q) == std::pair(first(-2 * size), first(size / 2)));
        }
    });
}

BOOST_AUTO_TEST_CASE(extremes_treat_nan_as_a_sequential_search_does)
{
    BOOST_COMPUTE_FUNCTION(bool, smaller, (float a, float b), { return a < b; });
    std::vector<float> many = random_values<float>(some_size());
    for (std::size_t i = 1; i < many.size(); i += 1 + i % 3) {
        many[i] = NAN;
    }
    on_one_part_and_several([&](const rig &q) {
        for (const std::vector<float> &host :
             {{4, 6, NAN, 1, NAN, 9}, {NAN, 1, 2}, {INFINITY, NAN}, many}) {
            const dc::vector<float> v(host, q);
            const auto least =
                v.begin() + (std::min_element(host.begin(), host.end()) - host.begin());
            const auto greatest =
                v.begin() + (std::max_element(host.begin(), host.end()) - host.begin());
            BOOST_CHECK(dc::min_element(v, q) == least);
            BOOST_CHECK(dc::max_element(v, q) == greatest);
            BOOST_CHECK(dc::minmax_element(v, _1 > _2, q) == std::make_pair(greatest, least));
            BOOST_CHECK(dc::minmax_element(v, smaller, q) == std::make_pair(least, greatest));
        }
    });
}

BOOST_AUTO_TEST_CASE(finds_and_quantifiers)
{
    on_both_families([](const rig &q) {
        const int size = int(some_size());
        dc::vector<int> v(size, q);
        dc::iota(v, 0, q);
        for (const int at : {0, 1, size / 2, size - 1, size}) {
            BOOST_CHECK(dc::find(v, at, q) == v.begin() + at);
            BOOST_CHECK(dc::find_if(v, _1 >= at, q) == v.begin() + at);
            BOOST_CHECK(dc::find_if_not(v, _1 >= at, q) == (at == 0 ? v.end() : v.begin()));
            BOOST_TEST(dc::all_of(v, _1 >= at, q) == (at == 0));
            BOOST_TEST(dc::any_of(v, _1 >= at, q) == (at < size));
            BOOST_TEST(dc::none_of(v, _1 >= at, q) == (at == size));
        }
        BOOST_CHECK(dc::find(v.begin() + 5, v.end(), 9, q) == v.begin() + 9);
        BOOST_TEST(dc::all_of(v.end(), v.end(), _1 >= size, q));
    });
}

BOOST_AUTO_TEST_CASE(comparisons_see_across_parts)
{
    on_both_families([](const rig &q) {
        auto host = random_values(some_size());
        std::sort(host.begin(), host.end());
        const dc::vector<int> a(host, q, dc::equal_weights);
        dc::vector<int> b(host, q);
        BOOST_TEST(dc::is_sorted(b, q));
        BOOST_TEST(dc::is_sorted(b.begin(), b.begin() + 1, q));
        BOOST_TEST(dc::equal(a, b, q));
        BOOST_TEST(dc::equal(a.begin(), a.end() - 1, host.begin(), q));
        BOOST_TEST(!dc::equal(a.begin(), a.end() - 1, b, q));
        BOOST_TEST(!dc::equal(a.begin(), a.end(), b.begin(), b.end() - 1, q));
        BOOST_CHECK(dc::mismatch(a.begin(), a.end(), b.begin(), b.end() - 1, q).first ==
                    a.end() - 1);

        const std::ptrdiff_t edge = b.part_start(b.parts() - 1);
        b.begin()[edge] = host[edge - 1] - 1;
        BOOST_TEST(!dc::is_sorted(b, q));
        BOOST_TEST(dc::equal(a, b, _1 >= _2, q));
        BOOST_CHECK(dc::mismatch(a, b, q) == std::make_pair(a.begin() + edge, b.begin() + edge));
    });
}

BOOST_AUTO_TEST_CASE(sizes_beyond_a_float_lose_no_element,
                     *boost::unit_test::precondition(on_real_device))
{
    on_both_families([](const rig &q) {
        const int size = (1 << 24) + 1;
        dc::vector<int> v(size, q);
        dc::iota(v, 0, q);
        BOOST_CHECK(dc::max_element(v, q) == v.end() - 1);
        for (const int at : {(1 << 20) - 1, 1 << 20, size - 1}) {
            BOOST_CHECK(dc::find(v, at, q) == v.begin() + at);
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()
