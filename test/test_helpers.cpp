// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <boost/compute/distributed/detail/codegen/short_loops.hpp>

#include <string>

BOOST_AUTO_TEST_SUITE(test_helpers)

BOOST_AUTO_TEST_CASE(functions_call_their_helpers)
{
    on_both_families([](const rig &q) {
        const int offset = 100;
        BOOST_COMPUTE_FUNCTION(int, square, (int x), { return x * x; });
        BOOST_COMPUTE_FUNCTION(int, cube, (int x), { return x * square(x); });
        BOOST_COMPUTE_CLOSURE(int, both, (int x), (offset),
                              { return square(x) + cube(x) + offset; });
        dc::vector<int> v({1, 2, 3}, q);
        dc::transform_async(dc::views::transform(v, square), v,
                            dc::with_helpers(both, square, dc::with_helpers(cube, square)), q)
            .get();
        BOOST_TEST(same(v, {102, 180, 910}));
    });
}

BOOST_AUTO_TEST_CASE(helpers_may_share_a_name_and_bring_their_types)
{
    on_both_families([](const rig &q) {
        const auto step = [](const std::string &body) {
            return bc::make_function_from_source<int(int)>("step", "int step(int x) { return " +
                                                                       body + "; }");
        };
        BOOST_COMPUTE_FUNCTION(int, inner, (int x), { return step(x); });
        BOOST_COMPUTE_FUNCTION(int, outer, (int x), {
            const affine f = {2, step(x)};
            return compose(f, f).shift;
        });
        dc::vector<int> v({1, 2}, q);
        dc::transform(dc::views::transform(v, dc::with_helpers(inner, step("x + 1"))), v,
                      dc::with_helpers(outer, step("x * 10"), compose_on_device()), q);
        BOOST_TEST(same(v, {60, 90}));
    });
}

BOOST_AUTO_TEST_CASE(short_loops_give_the_same_in_any_place)
{
    BOOST_COMPUTE_FUNCTION(int, power, (int x), {
        int all = 1;
        for (uint i = 3; i > 0; --i) {
            all *= x;
        }
        return all;
    });
    const auto sum = bc::make_function_from_source<int(int)>("sum", R"CL(int sum(int x) {
        int all = sizeof("for (int i = 0; i < 3; ++i)");
        if (x > 0) for (int i = -1; i <= 1; ++i) all += power(x + i);
        else for (int i = 0; i < 4; ++i) { i += x + 1; all += i; } // for (int i = 0; i < 4;
        return all;
    })CL");
    on_both_families([&](const rig &q) {
        dc::vector<int> v({2, 0}, q);
        dc::transform(v, v, dc::with_helpers(sum, power), q);
        BOOST_TEST(same(v, {28 + 1 + 8 + 27, 28 + 1 + 3}));
    });
}

BOOST_AUTO_TEST_CASE(only_short_loops_between_literals_are_unrolled)
{
    const auto is_hinted = [](const std::string &source) {
        return dc::detail::with_short_loops_unrolled(source) != source;
    };
    BOOST_TEST(is_hinted("for(int y=-2;y<=2;y++) f();"));
    BOOST_TEST(is_hinted("#pragma push_macro(\"f\")\r\nfor (unsigned int k = 32; k != 0; --k);"));
    BOOST_TEST(!is_hinted("for (int i = 0; i < n; ++i);"));
    BOOST_TEST(!is_hinted("for (int i = 0; i < 3 * n; ++i);"));
    BOOST_TEST(!is_hinted("for (int i = 0; i < 10000000000; ++i);"));
    BOOST_TEST(!is_hinted("for (float x = 0; x < 1.5; x += 0.001);"));
    BOOST_TEST(!is_hinted("each_for (int i = 0; i < 3; ++i);"));
    BOOST_TEST(!is_hinted("\"one line \\\r\n for (int i = 0; i < 3; ++i)\""));
    BOOST_TEST(!is_hinted("#pragma nounroll\nfor (int i = 0; i < 3; ++i);"));
    BOOST_TEST(
        !is_hinted("for (i = 0; i < 30; ++i) for (j = 0; j < 30; ++j) for (k = 0; k < 30; ++k);"));
}

BOOST_AUTO_TEST_CASE(a_build_error_shows_the_function_and_its_line)
{
    const dc::command_queue q = shared_queue(1);
    dc::vector<int> v(3, 1, q);
    const auto broken = bc::make_function_from_source<int(int)>(
        "broken", "int broken(int x)\n{\n    return x + no_such_name;\n}");
    BOOST_COMPUTE_FUNCTION(int, caller, (int x), { return broken(x); });
    const auto names_the_place = [](const std::exception &error) {
        BOOST_TEST_MESSAGE(error.what());
        return says({"function broken:3:", "return x + no_such_name;"})(error);
    };
    BOOST_CHECK_EXCEPTION(dc::transform(v, v, broken, q), dc::build_error, names_the_place);
    BOOST_CHECK_EXCEPTION(dc::transform(v, v, dc::with_helpers(caller, broken), q), dc::build_error,
                          names_the_place);
}

BOOST_AUTO_TEST_SUITE_END()
