// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <boost/proto/deep_copy.hpp>

#include <algorithm>
#include <string>
#include <vector>

BOOST_AUTO_TEST_SUITE(test_short_list)

BOOST_AUTO_TEST_CASE(a_list_keeps_its_values_as_it_grows_and_is_copied)
{
    using list = dc::detail::short_list<int, 4>;
    list grown;
    list assigned{7, 8, 9};
    std::vector<int> expected;
    const auto holds_all = [&](const list &values) {
        return std::equal(values.begin(), values.end(), expected.begin(), expected.end());
    };
    for (int i = 0; i < 40; ++i) {
        const list copied = grown;
        assigned = grown;
        grown.push_back(i);
        BOOST_TEST(holds_all(copied));
        BOOST_TEST(holds_all(assigned));
        expected.push_back(i);
        BOOST_TEST(holds_all(grown));
    }
}

BOOST_AUTO_TEST_CASE(long_functions_that_differ_at_their_ends_are_different_programs)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v(3, 0, q);
        for (const int step : {1, 2, 1}) {
            const std::string source = "int add(int x) { /*" + std::string(5000, '-') +
                                       "*/ return x + " + std::to_string(step) + "; }";
            dc::transform(v, v, bc::make_function_from_source<int(int)>("add", source), q);
        }
        BOOST_TEST(same(v, {4, 4, 4}));
    });
}

BOOST_AUTO_TEST_CASE(a_kernel_takes_many_arguments)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v(3, 0, q);
        const auto eight = boost::proto::deep_copy(_1 + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8);
        const auto sixteen = dc::views::transform(dc::views::transform(v, eight), eight);
        dc::transform(dc::views::transform(sixteen, eight), v, eight, q);
        BOOST_TEST(same(v, {144, 144, 144}));
    });
}

// The first few numbers share one argument, and the rest have one each.
BOOST_AUTO_TEST_CASE(numbers_keep_their_bits_in_any_place_among_the_arguments)
{
    on_both_families([](const rig &q) {
        const dc::vector<cl_long> x({1, 2, 3}, q);
        dc::vector<cl_long> y(3, 0, q);
        const cl_long wide = -(cl_long(1) << 40);
        const auto mixed = boost::proto::deep_copy(
            _1 + wide + -3 + short(-5) + cl_uint(1) * (bc::lambda::fabs(_1 * 0.0F) > -0.5F));
        const auto twice = dc::views::transform(dc::views::transform(x, mixed), mixed);
        dc::transform(twice.begin() + 1, twice.end(), y.begin() + 1, mixed, q);
        BOOST_TEST(same(y, {cl_long(0), 3 * wide - 19, 3 * wide - 18}));
    });
}

BOOST_AUTO_TEST_SUITE_END()
