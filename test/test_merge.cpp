// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/orders.hpp"

#include <iterator>
#include <list>

BOOST_AUTO_TEST_SUITE(test_merge)

namespace {

template<class T, class Compare = std::less<>>
std::vector<T> merged(const std::vector<T> &a, const std::vector<T> &b, Compare compare = {})
{
    std::vector<T> all;
    std::merge(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(all), compare);
    return all;
}

} // namespace

BOOST_AUTO_TEST_CASE(puts_the_first_ranges_elements_first)
{
    switchable_order order(switchable_order::by_tens);
    on_all_rigs_and_sizes([&](const rig &q, std::size_t size) {
        const auto a = sorted(random_values(size), by_tens_on_host);
        const auto b = sorted(random_values(size / 3, -500, 1500, 2), by_tens_on_host);
        const dc::vector<int> x(a, q);
        const dc::vector<int> y(b, q);

        auto expected = merged(a, b, by_tens_on_host);
        dc::vector<int> out(std::vector<int>(expected.size() + 5, -7), q);
        const auto end =
            dc::merge(x.begin(), x.end(), y.begin(), y.end(), out.begin(), order.on_device(), q);
        BOOST_TEST(end.get_index() == expected.size());
        expected.resize(out.size(), -7);
        BOOST_TEST(same(out, expected));

        dc::merge(y, x, dc::into(out), order.on_device(), q);
        BOOST_TEST(same(out, merged(b, a, by_tens_on_host)));
    });
}

BOOST_AUTO_TEST_CASE(merges_ranges_that_are_apart_or_all_equal)
{
    on_both_families([](const rig &q) {
        const auto low = sorted(random_values(some_size(), 0, 100));
        const auto high = sorted(random_values(some_size() + 9, 200, 300));
        const std::vector<int> equal(some_size(), 5);
        for (const auto &[a, b] : {std::pair(low, high), {high, low}, {equal, equal}}) {
            const dc::vector<int> x(a, q);
            const dc::vector<int> y(b, q);
            dc::vector<int> out(q);
            dc::merge(x, y, dc::into(out), q);
            BOOST_TEST(same(out, merged(a, b)));
            for (std::size_t i = 0; i < x.parts(); ++i) {
                BOOST_TEST(out.part_size(i) == x.part_size(i) + y.part_size(i));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(takes_host_ranges_and_outputs_that_are_inputs)
{
    on_both_families([](const rig &q) {
        const auto a = sorted(random_values(some_size()));
        const auto b = sorted(random_values(200));
        const auto expected = merged(a, b);

        std::vector<int> host;
        dc::merge(a, std::list<int>(b.begin(), b.end()), std::back_inserter(host), q);
        BOOST_TEST(same(host, expected));

        auto both = a;
        both.insert(both.end(), b.begin(), b.end());
        dc::vector<int> x(both, q);
        const auto middle = x.begin() + std::ptrdiff_t(a.size());
        dc::merge(x.begin(), middle, middle, x.end(), x.begin(), q);
        BOOST_TEST(same(x, expected));

        dc::merge(x, b, dc::into(x), q);
        BOOST_TEST(same(x, merged(expected, b)));
    });
}

BOOST_AUTO_TEST_CASE(reads_computed_inputs_in_their_common_type)
{
    on_both_families([](const rig &q) {
        const auto a = sorted(random_values<cl_short>(some_size()));
        std::vector<cl_long> b(900);
        std::generate(b.begin(), b.end(), [next = -400]() mutable { return next++; });
        dc::vector<cl_long> out(q);
        dc::merge(dc::vector<cl_short>(a, q), bc::make_counting_iterator(-400),
                  bc::make_counting_iterator(500), dc::into(out), q);
        BOOST_TEST(same(out, merged({a.begin(), a.end()}, b)));
    });
}

BOOST_AUTO_TEST_CASE(permutes_inputs_that_are_in_no_order)
{
    on_both_families([](const rig &q) {
        const auto a = random_values(some_size());
        const auto b = random_values(some_size() / 2);
        for (const auto mode : {switchable_order::by_tens, switchable_order::erratic}) {
            switchable_order order(mode);
            dc::vector<int> out(q);
            dc::merge(a, b, dc::into(out), order.on_device(), q);
            BOOST_TEST(same(sorted(to_host(out, q)), merged(sorted(a), sorted(b))));
        }
    });
}

BOOST_AUTO_TEST_CASE(refuses_a_short_output)
{
    const dc::command_queue q = shared_queue(2);
    const std::vector<int> ones(10, 1);
    const std::vector<int> old(19, 7);
    dc::vector<int> out(old, q);
    BOOST_CHECK_EXCEPTION(dc::merge(ones, ones, out, q), std::length_error,
                          says({"merge", "19", "20"}));
    BOOST_TEST(same(out, old));
}

BOOST_AUTO_TEST_SUITE_END()
