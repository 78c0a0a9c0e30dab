// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/orders.hpp"

#include <iterator>

BOOST_AUTO_TEST_SUITE(test_bounds)

namespace {

template<class Index>
struct bounds
{
    template<class Compare = std::less<>>
    bounds(const std::vector<int> &keys, const std::vector<int> &needles, Compare compare = {})
    {
        for (const int needle : needles) {
            const auto found = std::equal_range(keys.begin(), keys.end(), needle, compare);
            lower.push_back(Index(found.first - keys.begin()));
            upper.push_back(Index(found.second - keys.begin()));
        }
    }

    std::vector<Index> lower;
    std::vector<Index> upper;
};

} // namespace

BOOST_AUTO_TEST_CASE(finds_one_value)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto keys = sorted(random_values(size, -20, 20));
        const std::vector<int> needles{-21, -20, 3, 20, 21};
        const bounds<std::size_t> expected(keys, needles);
        const dc::vector<int> k(keys, q);
        for (std::size_t i = 0; i < needles.size(); ++i) {
            BOOST_TEST(dc::lower_bound(k.begin(), k.end(), needles[i], q).get_index() ==
                       expected.lower[i]);
            BOOST_TEST(dc::upper_bound(k, needles[i], q).get_index() == expected.upper[i]);
        }
    });
}

BOOST_AUTO_TEST_CASE(finds_a_range_of_values)
{
    on_all_rigs([](const rig &q) {
        // The second case has more needles than one staging block holds.
        const std::size_t many = simulated() ? 300 : 20011;
        for (const auto &[size, count] :
             {std::pair<std::size_t, std::size_t>(0, 5), {some_size(), many}, {7, 0}, {1, 33}}) {
            const auto keys = sorted(random_values(size));
            const auto needles = random_values(count, -1100, 1100, 2);
            const bounds<cl_ulong> expected(keys, needles);
            const dc::vector<int> k(keys, q);
            const dc::vector<int> n(needles, q);

            dc::vector<cl_ulong> out(count, q);
            const auto end =
                dc::lower_bound(k.begin(), k.end(), n.begin(), n.end(), out.begin(), q);
            BOOST_TEST((end == out.end()));
            BOOST_TEST(same(out, expected.lower));
            dc::upper_bound(k, n, dc::into(out), q);
            BOOST_TEST(same(out, expected.upper));
        }
    });
}

BOOST_AUTO_TEST_CASE(takes_a_comparator_and_any_operands)
{
    on_both_families([](const rig &q) {
        const auto keys = sorted(random_values(some_size()), std::greater<>());
        const auto needles = random_values(100);
        const bounds<int> expected(keys, needles, std::greater<>());

        std::vector<int> host;
        dc::lower_bound(keys, needles, std::back_inserter(host), _1 > _2, q);
        BOOST_TEST(same(host, expected.lower));

        dc::vector<int> k(keys, q);
        dc::vector<int> n(needles, q);
        dc::upper_bound(k, n, n, _1 > _2, q);
        BOOST_TEST(same(n, expected.upper));

        BOOST_TEST(
            (dc::lower_bound(keys, needles[0], _1 > _2, q) == keys.begin() + expected.lower[0]));
        const bounds<int> of_element(keys, {keys[300]}, std::greater<>());
        BOOST_TEST((dc::upper_bound(k.begin() + 9, k.end(), k[300], _1 > _2, q) ==
                    k.begin() + of_element.upper[0]));
    });
}

BOOST_AUTO_TEST_CASE(compares_with_a_value_of_another_type)
{
    const dc::command_queue q = shared_queue(2);
    const dc::vector<int> k(std::vector<int>{1, 2, 2, 3}, q);
    BOOST_TEST(dc::lower_bound(k, 2.5f, q).get_index() == 3);

    BOOST_COMPUTE_FUNCTION(bool, below, (affine f, cl_uint shift), { return f.shift < shift; });
    const dc::vector<affine> f(std::vector<affine>{{9, 1}, {8, 4}, {7, 4}, {6, 5}}, q);
    BOOST_TEST(dc::lower_bound(f, cl_uint(5), below, q).get_index() == 3);
}

BOOST_AUTO_TEST_CASE(refuses_outputs_that_cannot_hold_the_answer)
{
    const dc::command_queue q = shared_queue(2);
    const std::vector<int> keys(256, 1);
    const std::vector<int> needles(4, 2);
    std::vector<cl_uchar> narrow(4);
    std::vector<int> few(3);
    BOOST_CHECK_EXCEPTION(dc::lower_bound(keys, needles, narrow, q), std::length_error,
                          says({"lower_bound", "uchar", "256"}));
    BOOST_CHECK_EXCEPTION(dc::upper_bound(keys, needles, few, q), std::length_error,
                          says({"upper_bound", "3", "4"}));
}

BOOST_AUTO_TEST_SUITE_END()
