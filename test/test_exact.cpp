// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <boost/multiprecision/cpp_int.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>
#include <random>

BOOST_AUTO_TEST_SUITE(test_exact)

using big = boost::multiprecision::cpp_int;

template<class T>
using limits = std::numeric_limits<T>;

/// The smallest denormal is 2 to the minus this.
template<class T>
constexpr int lowest_bit = limits<T>::digits - limits<T>::min_exponent;

template<class T>
big in_denormals(T value)
{
    int exponent = 0;
    const big mantissa(
        static_cast<long long>(std::ldexp(std::frexp(value, &exponent), limits<T>::digits)));
    const int shift = exponent - limits<T>::digits + lowest_bit<T>;
    const big magnitude = shift >= 0 ? big(abs(mantissa) << shift) : big(abs(mantissa) >> -shift);
    return value < 0 ? big(-magnitude) : magnitude;
}

/// The dot product of finite numbers, rounded to the nearest, and to even in a tie.
template<class T>
T rounded_dot(const std::vector<T> &x, const std::vector<T> &y)
{
    big sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
        sum += in_denormals(x[i]) * in_denormals(y[i]);
    }
    if (sum == 0) {
        return 0;
    }
    const big magnitude = abs(sum);
    const int dropped = std::max(int(msb(magnitude)) + 1 - limits<T>::digits, lowest_bit<T>);
    big kept = magnitude >> dropped;
    const big twice_rest = 2 * (magnitude - (kept << dropped));
    const big unit = big(1) << dropped;
    kept += twice_rest > unit || (twice_rest == unit && bit_test(kept, 0)) ? 1 : 0;
    const T result = std::ldexp(T(static_cast<long long>(kept)), dropped - 2 * lowest_bit<T>);
    return sum < 0 ? -result : result;
}

template<class T>
boost::test_tools::assertion_result same_bits(T actual, T expected)
{
    boost::test_tools::assertion_result result(dc::detail::to_bytes(actual) ==
                                               dc::detail::to_bytes(expected));
    result.message() << std::hexfloat << actual << " is not " << expected;
    return result;
}

/// Numbers of either sign with exponents from `low` to `high`. One in 50 is zero.
template<class T>
std::vector<T> spread(std::size_t size, int low, int high, unsigned seed)
{
    std::mt19937_64 random(seed);
    std::vector<T> all(size);
    for (T &each : all) {
        const auto mantissa = T(static_cast<long long>(random()) >> (63 - limits<T>::digits));
        each =
            random() % 50 == 0
                ? 0
                : std::ldexp(mantissa, low + int(random() % (high - low + 1)) - limits<T>::digits);
    }
    return all;
}

/// Runs `body` on the rigs of `on_rigs`, and on the kernels that the test device does not get.
template<class Rigs, class Body>
void with_other_arithmetic_too(const Rigs &on_rigs, const Body &body)
{
    on_rigs(body);
    const bool fast = dc::detail::query_device_info(test_device()).fast_doubles;
    BOOST_TEST_INFO_SCOPE("fast doubles: " << !fast);
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        body(new_rig(family, "wide_atomics=0,fast_doubles=" + std::to_string(int(!fast))));
    }
}

template<class T>
void check_against_big_integers()
{
    constexpr int bottom = -lowest_bit<T>;
    constexpr int top = limits<T>::max_exponent - 1;
    const std::vector<std::pair<int, int>> ranges{{-3, 3},
                                                  {-14, 14},
                                                  {bottom, top / 2 - 8},
                                                  {bottom, bottom + 30},
                                                  {bottom / 2 - 20, bottom / 2},
                                                  {top - 8, top}};
    unsigned seed = 0;
    for (const auto &[low, high] : ranges) {
        const std::vector<T> x = spread<T>(some_size(), low, high, ++seed);
        const std::vector<T> y = spread<T>(x.size(), low, high, ++seed);
        const T sum = rounded_dot(x, std::vector<T>(x.size(), 1));
        const T dot = rounded_dot(x, y);
        BOOST_TEST_INFO_SCOPE("exponents from " << low << " to " << high);
        with_other_arithmetic_too(on_one_part_and_several, [&](const rig &q) {
            const dc::vector<T> a(x, q);
            const dc::vector<T> b(y, q, dc::equal_weights);
            BOOST_TEST(same_bits(dc::exact_sum(a, q), sum));
            BOOST_TEST(same_bits(dc::exact_dot(a, b, q), dot));
            BOOST_TEST(same_bits(dc::exact_sum(x, q.partitions(3)), sum));
            BOOST_TEST(same_bits(dc::exact_dot(x, y, q), dot));
        });
    }
}

/// Each term has its negative somewhere else, so the result shows a bit that is lost anywhere.
template<class T>
void check_cancellation()
{
    constexpr int bottom = -lowest_bit<T>;
    constexpr int top = limits<T>::max_exponent;
    with_other_arithmetic_too(on_both_families, [&](const rig &q) {
        unsigned seed = 0;
        for (const int high : {bottom / 2, bottom / 3, bottom / 4, 0, top / 2 - 6, top - 1}) {
            for (const int width : {0, 14, 38}) {
                std::vector<T> x = spread<T>(some_size(), high - width, high, ++seed);
                std::vector<T> y = spread<T>(x.size(), high - width, high, ++seed);
                std::vector<std::size_t> order(x.size());
                std::iota(order.begin(), order.end(), 0);
                std::shuffle(order.begin(), order.end(), std::mt19937(seed));
                for (const std::size_t i : order) {
                    x.push_back(-x[i]);
                    y.push_back(y[i]);
                }
                x.push_back(limits<T>::denorm_min());
                y.push_back(1);
                BOOST_TEST_INFO_SCOPE(width << " exponents below " << high);
                const dc::vector<T> a(x, q);
                BOOST_TEST(same_bits(dc::exact_sum(a, q), x.back()));
                BOOST_TEST(same_bits(dc::exact_dot(a, dc::vector<T>(y, q), q), x.back()));
            }
        }
    });
}

template<class T>
void check_edges()
{
    constexpr T most = limits<T>::max();
    constexpr T least = limits<T>::denorm_min();
    constexpr T half_ulp = limits<T>::epsilon() / 2;
    constexpr T infinity = limits<T>::infinity();
    constexpr T nan = limits<T>::quiet_NaN();
    const T last_half_ulp = std::ldexp(half_ulp, limits<T>::max_exponent - 1);
    const std::vector<std::pair<std::vector<T>, T>> sums{
        {{}, 0},
        {{-0.0, -0.0}, -0.0},
        {{-0.0, 0.0}, 0},
        {{-1, 1}, 0},
        {{most, least, -most}, least},
        {{most, most, most, -most, -most}, most},
        {{most, most}, infinity},
        {{-most, -last_half_ulp}, -infinity},
        {{most, last_half_ulp, -least}, most},
        {{1, half_ulp}, 1},
        {{1, half_ulp, least}, 1 + 2 * half_ulp},
        {{1 + 2 * half_ulp, half_ulp}, 1 + 4 * half_ulp},
        {{limits<T>::min(), -least}, limits<T>::min() - least},
        {{infinity, -most, -most}, infinity},
        {{1, -infinity}, -infinity},
        {{infinity, -infinity}, nan},
        {{1, -nan}, nan}};
    const std::vector<std::tuple<std::vector<T>, std::vector<T>, T>> dots{
        {{most, most, 3}, {most, -most, 5}, 15},
        {{least}, {-least}, -0.0},
        {{least}, {0.5}, 0},
        {{least, least}, {0.5, least}, least},
        {{-0.0, 3}, {1, -0.0}, -0.0},
        {{1 + 2 * half_ulp, 1}, {1 - 2 * half_ulp, -1}, -4 * half_ulp * half_ulp},
        {{infinity, 1}, {0, 1}, nan},
        {{least, 1}, {-infinity, 1}, -infinity},
        {{most}, {-most}, -infinity}};
    with_other_arithmetic_too(on_both_families, [&](const rig &q) {
        // Padding with -0 changes no sum, and fills whole blocks and tiles.
        const auto padded = [&](std::vector<T> values, std::size_t size, T with) {
            values.resize(values.empty() ? 0 : std::max(values.size(), size), with);
            return dc::vector<T>(values, q);
        };
        for (const std::size_t size : {std::size_t(0), some_size()}) {
            for (const auto &[terms, sum] : sums) {
                BOOST_TEST(same_bits(dc::exact_sum(padded(terms, size, -0.0), q), sum));
            }
            for (const auto &[x, y, dot] : dots) {
                BOOST_TEST(
                    same_bits(dc::exact_dot(padded(x, size, -0.0), padded(y, size, 1), q), dot));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(floats_are_rounded_once)
{
    check_against_big_integers<float>();
    check_cancellation<float>();
    check_edges<float>();
}

BOOST_AUTO_TEST_CASE(doubles_are_rounded_once, *boost::unit_test::precondition(device_has_doubles))
{
    check_against_big_integers<double>();
    check_cancellation<double>();
    check_edges<double>();
}

// The largest mantissa at the worst shift fills the bins soonest. The small terms keep a CPU from
// summing blocks in registers.
BOOST_AUTO_TEST_CASE(no_bin_overflows, *boost::unit_test::precondition(device_has_doubles) *
                                           boost::unit_test::precondition(on_real_device))
{
    const std::size_t size = 1 << 22;
    const double full = std::ldexp(2 - limits<double>::epsilon(), 31 - 1022 % 32);
    with_other_arithmetic_too(on_one_part_and_several, [&](const rig &q) {
        for (const double small : {full, 0x1p-200}) {
            std::vector<double> host(size, -full);
            for (std::size_t i = 0; i < size; i += 256) {
                host[i] = small;
                host[i + 1] = -small;
            }
            const dc::vector<double> x(host, q);
            const std::size_t count = size - size / 128;
            BOOST_TEST(
                same_bits(dc::exact_sum(x, q), rounded_dot<double>({-full}, {double(count)})));
            const dc::vector<double> y(size, full, q);
            BOOST_TEST(same_bits(dc::exact_dot(x, y, q),
                                 rounded_dot<double>(std::vector<double>(127, -full),
                                                     std::vector<double>(127, full)) *
                                     double(size >> 7)));
        }
    });
}

// Equal products fill one pair of bins, at each position within the pair's binades in turn.
BOOST_AUTO_TEST_CASE(no_bin_of_float_products_overflows,
                     *boost::unit_test::precondition(on_real_device))
{
    const std::size_t size = 1 << 22;
    const float full = 2 - limits<float>::epsilon();
    for (const char *const arithmetic : {"fast_doubles=0", "fast_doubles=1"}) {
        const rig q =
            new_single_rig(dc::kernel_kind::gpu, "exact_groups=1," + std::string(arithmetic));
        dc::vector<float> x(size, full, q);
        dc::vector<float> y(size, q);
        x[0] = -1;
        for (int exponent = -33; exponent <= 1; ++exponent) {
            const float factor = std::ldexp(exponent % 2 == 0 ? full : -full, exponent);
            dc::fill(y, factor, q);
            // What is left when the rounded sum is taken away shows the low bits too.
            const float rounded = full * factor * float(size);
            y[0] = rounded;
            const auto rest =
                float(std::fma(double(full) * factor, double(size - 1), -double(rounded)));
            BOOST_TEST(same_bits(dc::exact_dot(x, y, q), rest));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_sum_leaves_its_totals_clear_for_the_next)
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const rig q = new_single_rig(family);
        const dc::vector<float> x(some_size(), 3.0F, q);
        const dc::vector<float> nan(5, limits<float>::quiet_NaN(), q);
        dc::scalar<float> kept(0, q);
        const auto sum = float(3 * x.size());
        for (int round = 0; round < 2; ++round) {
            BOOST_TEST(std::isnan(dc::exact_sum(nan, q)));
            BOOST_TEST(dc::exact_dot(x, x, q) == 3 * sum);
            dc::exact_sum(x, dc::into(kept), q);
            BOOST_TEST(dc::exact_sum(x, q) == sum);
            BOOST_TEST(kept.get(q) == sum);
        }
        const spy::watch spy;
        BOOST_TEST(dc::exact_sum(x, q) == sum);
        // The last kernel reads copies of the totals of several ranks, so each clears its own.
        BOOST_TEST(spy.seen.launches_of("dc_exact_clear") == (this_job().ranks > 1 ? 1 : 0));
    }
}

BOOST_AUTO_TEST_CASE(takes_views_mixed_types_and_scalars,
                     *boost::unit_test::precondition(device_has_doubles))
{
    on_both_families([](const rig &q) {
        const dc::vector<float> x({1e30F, 3, limits<float>::denorm_min(), -1e30F}, q);
        const dc::vector<double> y({1, 2, 0x1p149, 1}, q);
        BOOST_TEST(dc::exact_dot(x, y, q) == 7.0);
        BOOST_TEST(dc::exact_sum(dc::views::transform(x, _1 * 2.0F), q) == 6.0F);
        BOOST_TEST(dc::exact_sum(x.begin(), x.begin() + 2, q) == 1e30F);
        dc::scalar<float> narrow(0, q);
        dc::scalar<double> wide(0, q);
        dc::exact_sum_async(x, dc::into(narrow), q);
        BOOST_TEST(narrow.get(q) == 3.0F);
        dc::exact_sum(x, dc::into(wide), q);
        BOOST_TEST(wide.get(q) == 3.0);
        BOOST_CHECK_EXCEPTION(dc::exact_dot(x, y, dc::into(narrow), q), std::invalid_argument,
                              says({"exact_dot", "round the result again"}));
        BOOST_CHECK_THROW(dc::exact_dot(x, std::vector<float>(3), q), std::out_of_range);
        BOOST_CHECK_THROW(dc::exact_sum(dc::views::constant(1.0F, (std::size_t(1) << 42) + 1), q),
                          std::length_error);
    });
}

BOOST_AUTO_TEST_CASE(floats_need_no_doubles)
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const rig q = new_rig(family, "doubles=0,wide_atomics=0,local_memory=8192");
        const std::vector<float> x = spread<float>(some_size(), -60, 60, 1);
        BOOST_TEST(same_bits(dc::exact_dot(dc::vector<float>(x, q), x, q), rounded_dot(x, x)));
    }
}

BOOST_AUTO_TEST_SUITE_END()
