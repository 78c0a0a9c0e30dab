// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <list>
#include <sstream>

BOOST_AUTO_TEST_SUITE(test_vector_edits)

BOOST_AUTO_TEST_CASE(edits_give_what_a_standard_vector_gives)
{
    on_one_part_and_several([](const rig &q) {
        std::mt19937 engine(1);
        std::vector<int> host;
        dc::vector<int> v;
        for (int step = 0; step < (simulated() ? 40 : 200); ++step) {
            // Half of the edits are at the end.
            const long at = long(std::min(engine() % (2 * host.size() + 1), host.size()));
            const long count = long(engine() % 9);
            const long gone = std::min(count, at);
            const auto choice = engine() % 8;
            BOOST_TEST_INFO_SCOPE("step " << step << ", edit " << choice);
            if (choice == 0) {
                v.push_back(step, q);
                host.push_back(step);
            } else if (choice == 1 && !host.empty()) {
                v.pop_back(q);
                host.pop_back();
            } else if (choice == 2) {
                const auto added = v.insert(v.begin() + at, count, step, q);
                BOOST_CHECK(added == v.begin() + at);
                host.insert(host.begin() + at, count, step);
            } else if (choice == 3) {
                const std::vector<int> own(host.begin(), host.begin() + gone);
                v.insert(v.begin() + at, v.begin(), v.begin() + gone, q);
                host.insert(host.begin() + at, own.begin(), own.end());
            } else if (choice == 4) {
                const auto next = v.erase(v.begin() + at - gone, v.begin() + at, q);
                BOOST_CHECK(next == v.begin() + at - gone);
                host.erase(host.begin() + at - gone, host.begin() + at);
            } else if (choice == 5) {
                v.reserve(host.size() + 20, q);
                BOOST_TEST(v.capacity() >= host.size() + 20);
            } else if (choice == 6) {
                v.shrink_to_fit(q);
                BOOST_TEST(v.capacity() == host.size());
            } else {
                const std::list<short> list{1, 2, 3};
                v.insert(v.begin() + at, list.begin(), list.end(), q);
                host.insert(host.begin() + at, list.begin(), list.end());
            }
            BOOST_TEST(same(v, host));
            BOOST_TEST(v.capacity() >= v.size());
        }
        v.reserve(3 * v.size(), q);
        dc::sort(v.rbegin(), v.rend(), q);
        std::sort(host.rbegin(), host.rend());
        BOOST_TEST(same(v, host));
    });
}

BOOST_AUTO_TEST_CASE(appending_is_amortised, *boost::unit_test::precondition(in_one_process))
{
    dc::command_queue q = separate_queue(3);
    dc::vector<int> v(q), reserved(q);
    reserved.reserve(900, q);
    {
        const spy::watch spy;
        for (int i = 0; i < 900; ++i) {
            reserved.push_back(i, q);
        }
        BOOST_TEST(spy.seen.allocations + spy.seen.launches.size() == 0);
        BOOST_TEST(reserved.part_size(2) == 300);
    }
    const spy::watch spy;
    for (int i = 0; i < 900; ++i) {
        v.push_back(i, q);
    }
    BOOST_TEST(spy.seen.allocations < 3 * 20);
    BOOST_TEST(v == reserved);
}

BOOST_AUTO_TEST_CASE(a_failed_edit_changes_nothing)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v({1, 2, 3}, q), other(v), empty(q);
        BOOST_CHECK_EXCEPTION(v.erase(other.begin(), q), std::invalid_argument,
                              says({"vector::erase", "another vector"}));
        BOOST_CHECK_THROW(v.erase(v.end(), q), std::out_of_range);
        BOOST_CHECK_THROW(v.erase(v.end(), v.begin(), q), std::invalid_argument);
        BOOST_CHECK_THROW(v.insert(v.end() + 1, 5, q), std::out_of_range);
        BOOST_CHECK_THROW(v.insert(v.end(), std::size_t(-1), 5, q), std::length_error);
        BOOST_CHECK_THROW(v.reserve(std::size_t(1) << 46, q), std::length_error);
        BOOST_CHECK_THROW(empty.pop_back(q), std::out_of_range);
        BOOST_TEST(same(v, {1, 2, 3}));

        const dc::graph step =
            dc::record(q, [&](const dc::execution_policy &p) { dc::fill(v, 0, p); });
        v.pop_back(q);
        BOOST_CHECK_THROW(step.run(q), std::invalid_argument);
    });
}

BOOST_AUTO_TEST_CASE(vectors_compare_and_print)
{
    on_both_families([](const rig &q) {
        const dc::vector<int> none, a({1, 2, 3}, q), longer({1, 2, 3, 0}, q);
        dc::vector<int> b(a, q, dc::equal_weights);
        BOOST_CHECK(a == b && a <= b && a >= b && none < a && a < longer &&
                    none == dc::vector<int>(q));
        b[1] *= 3;
        BOOST_TEST(b[1]++ == 6);
        BOOST_CHECK(a != b && b > longer);
        std::ostringstream text;
        text << none << b << dc::vector<int>(dc::views::iota(0, 100), q);
        BOOST_TEST(text.str() == "[][1, 7, 3][0, 1, 2, 3, 4, 5, 6, 7, 8, 9, ..., 90, 91, 92, 93, "
                                 "94, 95, 96, 97, 98, 99]");
    });
}

BOOST_AUTO_TEST_SUITE_END()
