// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <boost/tuple/tuple_comparison.hpp>

#include <cmath>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_views)

namespace views = dc::views;
using bc::lambda::get;

BOOST_AUTO_TEST_CASE(views_compose_and_fuse_into_one_kernel)
{
    const dc::command_queue q = shared_queue(1);
    const dc::vector<int> v({5, 6, 7, 8, 9}, q);
    dc::vector<cl_long> result(3, q);
    const spy::watch spy;
    const auto weighted =
        views::transform(views::enumerate(views::slice(v, 1, 4)), get<0>(_1) * get<1>(_1));
    dc::transform(views::zip(weighted, views::iota(-1, 2), views::constant(100, 3)), result,
                  get<0>(_1) + get<1>(_1) * get<2>(_1), q);
    BOOST_TEST(spy.seen.allocations == 0);
    BOOST_TEST(spy.seen.launches.size() == 1U);
    BOOST_TEST(same(result, {-100, 7, 116}));
    BOOST_TEST(weighted[2] == 16U);
    BOOST_TEST(views::iota(3, 9).begin().read(q) == 3);
}

BOOST_AUTO_TEST_CASE(zipped_columns_are_read_written_and_reduced_together)
{
    on_both_families([](const rig &q) {
        const auto host = random_values(some_size());
        dc::vector<int> a(host, q);
        dc::vector<float> b(host.size(), q, dc::equal_weights);
        dc::for_each(views::zip(a, b), get<1>(_1) = get<0>(_1) * 0.5F, q);
        const auto rows = views::zip(a, b);
        const auto end = dc::remove_if(rows, get<0>(_1) < 0, q);
        const int sum = std::accumulate(host.begin(), host.end(), 0,
                                        [](int s, int x) { return s + std::max(x, 0); });
        using row = boost::tuple<int, float>;
        BOOST_CHECK(dc::reduce(rows.begin(), end, row(0, 0), q) == row(sum, float(sum) / 2));

        rows[1] = row(3, 4);
        BOOST_TEST(float(b[1]) == 4);
    });
}

BOOST_AUTO_TEST_CASE(a_row_of_columns_is_read_whatever_its_padding)
{
    const dc::command_queue q = separate_queue(2);
    const dc::vector<cl_uchar> a({1, 2, 3}, q);
    const dc::vector<cl_short> b({-4, -5, -6}, q);
    const dc::vector<cl_long> c({7, 8, cl_long(9) << 40}, q);
    using inner = boost::tuple<cl_short, cl_uchar>;
    using row = boost::tuple<cl_uchar, cl_short, cl_long, inner>;
    const auto rows = views::zip(a, b, c, views::zip(b, a));
    BOOST_CHECK(rows.begin().read(q) == row(1, -4, 7, inner(-4, 1)));
    BOOST_CHECK((rows.begin() + 2).read(q) == row(3, -6, cl_long(9) << 40, inner(-6, 3)));
}

BOOST_AUTO_TEST_CASE(a_view_holds_its_constants_and_vectors)
{
    const dc::command_queue q = shared_queue(2);
    int factor = 300;
    const auto scaled = views::transform(dc::vector<cl_uchar>({1, 200}, q), _1 * _1 + factor);
    factor = 0;
    BOOST_TEST(*dc::max_element(scaled, q) == 40300);
}

BOOST_AUTO_TEST_CASE(boost_computes_iterators_are_operands)
{
    const dc::command_queue q = separate_queue(2);
    const auto numbers =
        bc::make_transform_iterator(bc::make_counting_iterator(-2), bc::abs<int>());
    const auto rows =
        bc::make_zip_iterator(boost::make_tuple(numbers, bc::make_constant_iterator(10)));
    dc::vector<int> v(q);
    dc::transform(rows + 1, rows + 5, dc::into(v), get<0>(_1) * get<1>(_1), q);
    BOOST_TEST(same(v, {10, 0, 10, 20}));
    BOOST_CHECK_THROW(dc::copy(v, bc::make_counting_iterator(0), q), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(bad_views_are_refused)
{
    const dc::vector<int> v({1, 2, 3}, shared_queue(1));
    BOOST_CHECK_THROW(views::slice(v, 1, 4), std::out_of_range);
    BOOST_CHECK_THROW(views::slice(v, 2, 1), std::out_of_range);
    BOOST_CHECK_THROW(views::zip(v, views::iota(0, 2)), std::invalid_argument);
    BOOST_CHECK_THROW(views::iota(1, 0), std::invalid_argument);
    BOOST_CHECK_THROW(views::iota(0, 1)[0], std::invalid_argument);
    BOOST_CHECK_THROW(views::random(1, 0, std::normal_distribution<float>(NAN)),
                      std::invalid_argument);
    BOOST_CHECK_THROW(views::random(1, 0, std::uniform_real_distribution<float>(0, INFINITY)),
                      std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(random_bits_are_philox)
{
    // The published output of Philox4x32-10 for a zero key and counter begins 6627e8d5 e169c58d.
    const auto bits = views::random(1, 0, std::uniform_int_distribution<cl_ulong>());
    BOOST_TEST(bits.begin().read(shared_queue(1)) == 0xe169c58d6627e8d5U);
}

BOOST_AUTO_TEST_CASE(random_values_follow_their_distribution_on_any_layout)
{
    const std::size_t size = simulated() ? 300 : 200000;
    const auto check = [&](const auto &distribution, double mean, double variance) {
        using value = typename std::decay_t<decltype(distribution)>::result_type;
        const auto drawn = views::random(size, 42, distribution);
        std::vector<value> host;
        on_both_families([&](const rig &q) {
            if (host.empty()) {
                dc::copy(drawn, std::back_inserter(host), q);
            }
            BOOST_TEST(same(dc::vector<value>(drawn.begin() + 7, drawn.end(), q),
                            {host.begin() + 7, host.end()}));
        });
        double sum = 0;
        double squares = 0;
        for (const value x : host) {
            sum += x - mean;
            squares += (x - mean) * (x - mean);
        }
        // Five standard errors.
        BOOST_TEST(std::abs(sum) < 5 * std::sqrt(variance * double(size)));
        BOOST_TEST(std::abs(squares / variance - double(size)) < 5 * std::sqrt(2 * double(size)));
        BOOST_TEST(*std::min_element(host.begin(), host.end()) >= distribution.min());
        BOOST_TEST(*std::max_element(host.begin(), host.end()) <= distribution.max());
    };
    check(std::uniform_int_distribution<int>(-2, 3), 0.5, 35.0 / 12);
    check(std::uniform_real_distribution<float>(1, 4), 2.5, 0.75);
    check(std::normal_distribution<float>(3, 2), 3, 4);
    if (device_has_doubles({})) {
        check(std::normal_distribution<double>(-1, 0.5), -1, 0.25);
    }
}

BOOST_AUTO_TEST_CASE(the_normal_series_match_the_maths_library,
                     *boost::unit_test::precondition(device_has_doubles))
{
    const dc::command_queue q = shared_queue(1);
    const std::size_t size = simulated() ? 50 : 5000;
    dc::detail::callable both_words;
    both_words.expression =
        both_words.add_definition("dc_random_bits", dc::detail::kernels::random_bits) + "(9, $0)";
    const auto words = dc::detail::access::make<dc::view<const bc::ulong2_>>(
        dc::detail::applied(dc::detail::type_of<bc::ulong2_>(), both_words,
                            {dc::detail::positions()})
            .slice(0, size));
    std::vector<bc::ulong2_> bits(size);
    std::vector<double> normal(size);
    dc::copy(words, bits, q);
    dc::copy(views::random(size, 9, std::normal_distribution<double>()), normal, q);
    double worst = 0;
    for (std::size_t i = 0; i < size; ++i) {
        const double radius = std::sqrt(-2 * std::log(std::ldexp(double(bits[i].x), -64)));
        const double sine = std::sin(std::ldexp(double(bits[i].y), -64) * std::acos(0.0));
        worst = std::max(worst, std::abs(std::abs(normal[i]) - radius * sine));
    }
    BOOST_TEST(worst < 1e-12);
}

BOOST_AUTO_TEST_SUITE_END()
