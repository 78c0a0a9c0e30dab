// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"

#include <boost/tuple/tuple_comparison.hpp>

#include <cmath>
#include <complex>
#include <limits>
#include <random>
#include <tuple>

BOOST_AUTO_TEST_SUITE(test_lambda)

namespace {

using boost::unit_test::precondition;

// Each expression below is compiled twice, for numbers and for placeholders. These names and
// argument-dependent look-up give it the functions of each.
using std::abs, std::ceil, std::copysign, std::floor, std::fma, std::fmax, std::fmod, std::isless,
    std::isnan, std::ldexp, std::round, std::trunc;

template<class Test, class A, class B>
auto choose(const Test &test, const A &a, const B &b)
{
    if constexpr (std::is_arithmetic_v<Test>) {
        return test != 0 ? std::common_type_t<A, B>(a) : std::common_type_t<A, B>(b);
    } else {
        return boost::proto::if_else(test, a, b);
    }
}

template<class A, class B>
auto least(const A &a, const B &b)
{
    if constexpr (std::is_arithmetic_v<A>) {
        return std::min<std::common_type_t<A, B>>(a, b);
    } else {
        return bc::lambda::min(a, b);
    }
}

/// Small numbers of both signs and no zero, so that C++ defines every result. Reals have fractions.
template<class T>
std::vector<T> operands(unsigned seed)
{
    std::vector<T> values;
    for (const int each : random_values(simulated() ? 40 : 500, -100, 99, seed)) {
        const int whole = each == 0 ? 100 : each;
        values.push_back(std::is_floating_point_v<T> ? T(T(whole) / 8) : T(whole));
    }
    return values;
}

const dc::command_queue &two_parts()
{
    static const auto *const q = new dc::command_queue(shared_queue(2));
    return *q;
}

/// Compares two forms of a function that gives a tuple of results, so that one kernel checks many.
template<class A, class B, class Lambda, class OnHost>
void compare_with_host(const Lambda &lambda, const OnHost &on_host)
{
    const auto x = operands<A>(1);
    const auto y = operands<B>(2);
    std::vector<decltype(on_host(x[0], y[0]))> expected(x.size());
    auto actual = expected;
    std::transform(x.begin(), x.end(), y.begin(), expected.begin(), on_host);
    dc::transform(x, y, actual, lambda, two_parts());
    BOOST_TEST(same(actual, expected),
               "for " << bc::type_name<A>() << " and " << bc::type_name<B>());
}

#define COMPARE_WITH_HOST(...)                                                                     \
    [](const auto &x, const auto &y) {                                                             \
        compare_with_host<A, B>(bc::lambda::make_tuple(__VA_ARGS__),                               \
                                [](A x, B y) { return boost::make_tuple(__VA_ARGS__); });          \
    }(_1, _2)

// The conversions of which compilers warn are what is tested.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-compare"
#pragma GCC diagnostic ignored "-Wshadow"
// NOLINTBEGIN(bugprone-narrowing-conversions,bugprone-integer-division,bugprone-signed-char-misuse)

template<class A, class B>
void compare_integers()
{
    COMPARE_WITH_HOST(x * y - x / y, x % y + 3, (x & y) | (~x ^ 5U), (x & 63) << (y & 7),
                      x >> (y & 7), x < y || -x >= y, !x == (y > 2), choose(x > y, x, y * 2L),
                      least(x, y));
}

template<class A, class B>
void compare_reals()
{
    COMPARE_WITH_HOST(x * y + x - 0.5F, abs(x) - 5 < 0, abs(y) * 2, choose(x, y, 1), least(x, y),
                      x && !y, floor(x) + ceil(y) - trunc(x) * round(y), fmod(x, y) + fmax(x, y),
                      copysign(x, y) + ldexp(x, 3));
}

template<class A, class B>
void compare_doubles()
{
    COMPARE_WITH_HOST(x * 0.1 + y, x / (y * 1.0), fma(x, y, 0.1), x < 0.1,
                      choose(isless(x, y), x, 0.3), !isnan(x));
}

// NOLINTEND(bugprone-narrowing-conversions,bugprone-integer-division,bugprone-signed-char-misuse)
#pragma GCC diagnostic pop
#undef COMPARE_WITH_HOST

} // namespace

BOOST_AUTO_TEST_CASE(integers_of_mixed_types_give_what_the_host_gives)
{
    compare_integers<cl_int, cl_int>();
    compare_integers<cl_char, cl_uchar>();
    compare_integers<cl_int, cl_uint>();
    compare_integers<cl_ushort, cl_long>();
    compare_integers<cl_ulong, cl_short>();
}

using dividends = std::tuple<cl_char, cl_int, cl_uint, cl_long, cl_ulong>;

BOOST_AUTO_TEST_CASE_TEMPLATE(integers_divide_by_any_constant, T, dividends)
{
    // Each power of two and its neighbours with both signs, and a random number of each length.
    std::mt19937_64 engine(3);
    std::vector<cl_ulong> numbers;
    for (unsigned bit = 0; bit < 64; bit += simulated() ? 31 : 1) {
        const cl_ulong power = cl_ulong(1) << bit;
        for (const cl_ulong each : {power - 1, power, power + 1, cl_ulong(engine() >> bit)}) {
            numbers.insert(numbers.end(), {each, 0 - each});
        }
    }
    const std::vector<T> host(numbers.begin(), numbers.end());
    const dc::vector<T> values(host, two_parts());
    const auto check = [&](auto divisor) {
        using common = decltype(T() / divisor);
        // C++ does not define the least number over -1.
        const auto overflows = [&](common each) {
            return std::is_signed_v<common> && common(divisor) == common(-1) &&
                   each == std::numeric_limits<common>::min();
        };
        std::vector<std::pair<common, common>> found(host.size());
        dc::transform(values, found, bc::lambda::make_pair(_1 / divisor, _1 % divisor),
                      two_parts());
        return std::equal(host.begin(), host.end(), found.begin(), [&](common each, auto both) {
            return divisor == 0 || overflows(each) ||
                   both == std::pair(each / common(divisor), each % common(divisor));
        });
    };
    for (const cl_ulong each : numbers) {
        BOOST_TEST(check(cl_int(each)), "by " << cl_int(each));
        BOOST_TEST(check(T(each)), "by " << +T(each));
    }
}

BOOST_AUTO_TEST_CASE(floats_give_what_the_host_gives)
{
    compare_reals<float, float>();
}

BOOST_AUTO_TEST_CASE(reals_of_mixed_types_give_what_the_host_gives,
                     *precondition(device_has_doubles))
{
    compare_reals<cl_int, float>();
    compare_reals<cl_char, cl_long>();
    compare_reals<float, double>();
    compare_doubles<float, cl_int>();
    compare_doubles<cl_ulong, double>();
}

BOOST_AUTO_TEST_CASE(abs_is_signed)
{
    on_both_families([](const rig &q) {
        const dc::vector<int> v({-7, -2, 0, 3, 9}, q);
        BOOST_TEST(dc::count_if(v, bc::lambda::abs(_1) - 5 < 0, q) == 3);
    });
}

BOOST_AUTO_TEST_CASE(second_results_are_written)
{
    on_both_families([](const rig &q) {
        const dc::vector<float> x({1.5F, -2.25F, 7.75F}, q);
        dc::vector<float> whole(3, 0.0F, q);
        dc::vector<float> rest(3, q);
        dc::transform(x, whole, rest, bc::lambda::modf(_1, _2), q);
        BOOST_TEST(same(whole, {1.0F, -2.0F, 7.0F}));
        BOOST_TEST(same(rest, {0.5F, -0.25F, 0.75F}));

        std::vector<int> quotients(3);
        dc::transform(x, quotients, rest, bc::lambda::remquo(_1, 2.0F, _2), q);
        BOOST_TEST(same(quotients, {1, -1, 4}));
        BOOST_TEST(same(rest, {-0.5F, -0.25F, -0.25F}));

        BOOST_CHECK_EXCEPTION(dc::transform(x, x, rest, bc::lambda::modf(_1, _2), q),
                              std::invalid_argument, says({"cannot be written"}));
        BOOST_CHECK_EXCEPTION(dc::reduce(x, 0.0F, bc::lambda::modf(_1, _2), q),
                              std::invalid_argument, says({"modf"}));
    });
}

BOOST_AUTO_TEST_CASE(pairs_compare_as_on_the_host)
{
    using pair = std::pair<int, float>;
    on_both_families([](const rig &q) {
        dc::vector<pair> v({{1, 2.0F}, {3, 0.0F}, {1, 5.0F}, {1, 2.0F}}, q);
        BOOST_TEST(dc::count_if(v, _1 <= pair(1, 2.0F), q) == 2);
        BOOST_TEST(dc::count_if(v, _1 != pair(3, 0.0F), q) == 3);
        dc::sort(v, _1 > _2, q);
        BOOST_TEST(same(v, {{3, 0.0F}, {1, 5.0F}, {1, 2.0F}, {1, 2.0F}}));
    });
}

BOOST_AUTO_TEST_CASE(complex_numbers_have_their_own_arithmetic)
{
    using complex = std::complex<float>;
    on_both_families([](const rig &q) {
        const dc::vector<complex> z(5, complex(1, 2), q);
        dc::vector<complex> w(5, q);
        const auto all_are = [&](complex value) { return same(w, std::vector<complex>(5, value)); };
        dc::transform(z, w, _1 * _1, q);
        BOOST_TEST(all_are({-3, 4}));
        dc::transform(z, w, _1 + 1.0F, q);
        BOOST_TEST(all_are({2, 2}));
        dc::transform(z, w, 5 / _1 - 2 * _1, q);
        BOOST_TEST(all_are({-1, -6}));
        dc::transform(z, z, w, bc::divides<complex>(), q);
        BOOST_TEST(all_are({1, 0}));
        dc::copy(dc::vector<float>(5, 2.0F, q), w, q);
        BOOST_TEST(all_are({2, 0}));
        BOOST_TEST(dc::reduce(z, complex(1), bc::multiplies<complex>(), q) == complex(41, -38));
        BOOST_TEST(dc::count_if(z, _1 == complex(1, 3), q) == 0);
        BOOST_CHECK_EXCEPTION(dc::transform(z, w, bc::lambda::sqrt(_1), q), std::invalid_argument,
                              says({"sqrt", "complex"}));
    });
}

BOOST_AUTO_TEST_CASE(complex_numbers_change_precision, *precondition(device_has_doubles))
{
    on_both_families([](const rig &q) {
        dc::vector<std::complex<float>> narrow(3, q);
        dc::copy(dc::vector<std::complex<double>>(3, {0.1, -2}, q), narrow, q);
        BOOST_TEST(same(narrow, std::vector<std::complex<float>>(3, {0.1F, -2})));
    });
}

BOOST_AUTO_TEST_SUITE_END()
