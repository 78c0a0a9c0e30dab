// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"

#include <boost/compute/container/vector.hpp>

#include <cmath>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_functions)

namespace {

const dc::command_queue &queue()
{
    static const auto *const one = new dc::command_queue(shared_queue(1));
    return *one;
}

template<class Result, class T, class Function>
Result on_device(const T &value, const Function &function)
{
    Result result{};
    dc::transform(&value, &value + 1, &result, function, queue());
    return result;
}

} // namespace

BOOST_AUTO_TEST_CASE(constants_keep_every_digit,
                     *boost::unit_test::precondition(device_has_doubles))
{
    const double pi = 3.141592653589793;
    BOOST_COMPUTE_CLOSURE(double, times_pi, (double x), (pi), { return x * pi; });
    BOOST_TEST(on_device<double>(1.0, _1 * 3.141592653589793) == pi);
    BOOST_TEST(on_device<double>(1.0, times_pi) == pi);
    BOOST_TEST(
        on_device<double>(1.0, bc::bind(bc::multiplies<double>(), pi, bc::placeholders::_1)) == pi);
    BOOST_TEST(std::isinf(on_device<float>(1.0F, _1 * INFINITY)));
    BOOST_TEST(std::isnan(on_device<float>(1.0F, _1 * NAN)));
    BOOST_TEST(on_device<int>('"', _1 == '"') == 1);

    dc::vector<double> v(2, queue());
    dc::copy(bc::make_constant_iterator(pi), bc::make_constant_iterator(pi, 2), v, queue());
    BOOST_TEST(same(v, {pi, pi}));
}

BOOST_AUTO_TEST_CASE(lambdas_round_as_the_host_does)
{
    on_both_families([](const rig &q) {
        auto xs = random_values<float>(some_size(), 1, 1 << 24);
        dc::vector<float> x(xs, q);
        dc::transform(x, x, 0.1F * _1 + 7.0F / _1, q);
        for (float &each : xs) {
            const volatile float product = 0.1F * each;
            each = product + 7.0F / each;
        }
        BOOST_TEST(same(x, xs));
    });
}

BOOST_AUTO_TEST_CASE(lambda_operators_and_functions)
{
    namespace lambda = bc::lambda;
    BOOST_TEST(on_device<int>(5, if_else(_1 > 3 && !(_1 == 4), -_1 - -1, ~_1) * 2) == -8);
    BOOST_TEST(on_device<float>(-9.0F, lambda::clamp(lambda::sqrt(-_1), 0.0F, 2.5F) +
                                           lambda::fmax(_1, 1.0F)) == 3.5F);
    BOOST_TEST(on_device<float>(bc::float2_(3, 4),
                                lambda::get<1>(_1 * 2.0F) + lambda::dot(_1, _1)) == 33.0F);
    using pair = std::pair<int, float>;
    BOOST_CHECK(on_device<pair>(2, lambda::make_pair(_1 + 1, 0.5F)) == pair(3, 0.5F));
    BOOST_TEST(on_device<bool>(256, _1 & 256));
}

BOOST_AUTO_TEST_CASE(function_objects)
{
    BOOST_TEST(on_device<int>(-3, bc::abs<int>()) == 3);
    BOOST_TEST(on_device<int>(7, bc::popcount<int>()) == 3);
    BOOST_TEST(on_device<int>(2.9F, bc::convert<int>()) == 2);
    BOOST_TEST(on_device<int>(2, bc::not1(_1 > 5)) == 1);
    BOOST_TEST(on_device<int>(std::make_pair('a', 9), bc::get<1>()) == 9);
    BOOST_TEST(on_device<cl_uint>(affine{1, 2}, bc::field<cl_uint>("shift")) == 2U);
    BOOST_TEST(on_device<cl_long>(1 << 30, bc::bind(bc::multiplies<cl_long>(), bc::placeholders::_1,
                                                    8)) == cl_long(1) << 33);
}

BOOST_AUTO_TEST_CASE(functions_with_one_name_stay_apart)
{
    auto plus = bc::make_function_from_source<int(int)>("f", "int f(int x) { return x + STEP; }");
    const auto twice =
        bc::make_function_from_source<int(int)>("f", "int f(int x) { return x * 2; }");
    plus.define("STEP", "1");
    BOOST_TEST(on_device<int>(5, plus) == 6);
    BOOST_TEST(on_device<int>(5, twice) == 10);
    plus.define("STEP", "2");

    dc::vector<int> v({5}, queue());
    dc::transform(bc::make_transform_iterator(v.begin(0), plus),
                  bc::make_transform_iterator(v.end(0), plus), v, twice, queue());
    BOOST_TEST(int(v[0]) == 14);
}

BOOST_AUTO_TEST_CASE(users_names_do_not_meet_the_kernels)
{
    BOOST_COMPUTE_FUNCTION(int, value, (int e, int size), { return e + size; });
    BOOST_COMPUTE_FUNCTION(bool, count, (int key, int tile), { return key == tile; });
    on_both_families([&](const rig &q) {
        std::vector<int> sums;
        const std::vector<int> keys = {1, 1, 3};
        dc::reduce_by_key(keys, keys, bc::make_discard_iterator(), std::back_inserter(sums), value,
                          count, q);
        BOOST_TEST(same(sums, {2, 3}));
    });
}

BOOST_AUTO_TEST_CASE(work_items_may_repeat_a_fixed_loop_unequally_often)
{
    cl_uint rounds = 5;
    BOOST_COMPUTE_CLOSURE(cl_uint, draw_until_even, (cl_uint x), (rounds), {
        do {
            for (uint i = 0; i < rounds; ++i) {
                x = (x * 1664525U + 1013904223U) ^ x >> 15;
            }
        } while (x % 2 != 0);
        return x;
    });
    const std::vector<cl_uint> seeds = random_values<cl_uint>(some_size());
    std::vector<cl_uint> expected = seeds;
    for (cl_uint &x : expected) {
        do {
            for (cl_uint i = 0; i < rounds; ++i) {
                x = (x * 1664525U + 1013904223U) ^ x >> 15;
            }
        } while (x % 2 != 0);
    }
    on_both_families([&](const rig &q) {
        dc::vector<cl_uint> v(seeds, q);
        const auto drawn = dc::views::transform(v, draw_until_even);
        BOOST_TEST(dc::reduce(drawn, 0U, q) ==
                   std::accumulate(expected.begin(), expected.end(), 0U));
        dc::vector<cl_uint> kept(q);
        dc::copy_if(drawn, dc::into(kept), _1 != 1U, q);
        BOOST_TEST(same(kept, expected));
        dc::transform(v, v, draw_until_even, q);
        BOOST_TEST(same(v, expected));
    });
}

BOOST_AUTO_TEST_CASE(a_captured_vector_must_be_in_reach)
{
    bc::vector<int> table(3, queue().get_context(0));
    dc::iota(table, 10, queue());
    BOOST_COMPUTE_CLOSURE(int, look_up, (int i), (table), { return table[i]; });
    BOOST_TEST(on_device<int>(2, look_up) == 12);

    const dc::command_queue both =
        std::vector<bc::command_queue>{queue().get(0), separate_queue(2).get(1)};
    dc::vector<int> v({0, 1}, both, dc::equal_weights);
    BOOST_CHECK_EXCEPTION(dc::transform(v, v, look_up, both), std::invalid_argument,
                          says({"captures"}));
    BOOST_TEST(same(v, {0, 1}));
}

BOOST_AUTO_TEST_CASE(a_zip_iterator_is_read_and_written,
                     *boost::unit_test::precondition(in_one_process))
{
    on_both_families([](const rig &q) {
        const bc::context &context = q.get_queue().get_context(0);
        bc::vector<int> a(500, context);
        bc::vector<float> b(500, context);
        const auto zip = bc::make_zip_iterator(boost::make_tuple(a.begin(), b.begin()));
        dc::vector<int> v(500, q);
        dc::iota(v, 0, q);
        dc::transform(v, zip, bc::lambda::make_tuple(_1 + 1, _1 * 0.5F), q);
        BOOST_TEST(dc::reduce(a, 0, q) == 500 * 501 / 2);
        dc::transform(zip, zip + 500, v, bc::lambda::get<0>(_1) - 2 * bc::lambda::get<1>(_1), q);
        BOOST_TEST(same(v, std::vector<int>(500, 1)));
    });
}

BOOST_AUTO_TEST_SUITE_END()
