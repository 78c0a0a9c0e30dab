// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>
#include <boost/compute/distributed/detail/runtime/transfer/host_copy.hpp>

#include <deque>
#include <forward_list>
#include <list>
#include <sstream>

BOOST_AUTO_TEST_SUITE(test_copy)

BOOST_AUTO_TEST_CASE(goes_round_through_every_kind_of_memory)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto host = random_values(size);
        const dc::command_queue &queue = q.get_queue();
        dc::vector<int> a(size, q);
        dc::vector<int> b(size + 5, q, dc::equal_weights);
        std::vector<int> back(size);

        BOOST_CHECK(dc::copy(host.begin(), host.end(), a.begin(), q) == a.end());
        const auto end = dc::copy(a, b.begin() + 3, q);
        if (this_job().join) {
            dc::copy(b.begin() + 3, end, b.begin(), q);
        } else {
            bc::vector<int> first(size, queue.get_context(0));
            bc::vector<int> last(size, queue.get_context(queue.size() - 1));
            dc::copy(b.begin() + 3, end, first.begin(), q);
            dc::copy(first, last, q);
            dc::copy(last, b, q);
        }
        BOOST_CHECK(dc::copy(b.begin(), b.end() - 5, back.begin(), q) == back.end());
        BOOST_TEST(same(back, host));
    });
}

BOOST_AUTO_TEST_CASE(takes_any_host_iterator)
{
    const dc::command_queue q = separate_queue(3);
    const auto host = random_values(1001);
    dc::vector<int> v(host.size(), q);

    const std::forward_list<int> forward(host.begin(), host.end());
    dc::copy(forward.begin(), forward.end(), v.begin(), q);
    std::deque<int> deque(host.size());
    BOOST_CHECK(dc::copy(v, deque.rbegin(), q) == deque.rend());
    dc::copy(deque.rbegin(), deque.rend(), v, q);
    std::vector<int> back;
    dc::copy(v, std::back_inserter(back), q);
    BOOST_TEST(same(back, host));

    std::istringstream text("4 5 6");
    std::ostringstream printed;
    const auto end =
        dc::copy(std::istream_iterator<int>(text), std::istream_iterator<int>(), v.begin(), q);
    dc::copy(v.begin(), end, std::ostream_iterator<int>(printed, ","), q);
    BOOST_TEST(printed.str() == "4,5,6,");

    int array[] = {1, 2, 3};
    dc::copy(array, array + 2, v.begin(), q);
    dc::copy(v.begin() + 1, v.begin() + 3, array, q);
    BOOST_TEST(same(std::vector<int>(array, array + 3), {2, 6, 3}));

    const std::vector<bool> bits = {true, false, true};
    dc::copy(bits, dc::into(v), q);
    BOOST_TEST(same(v, {1, 0, 1}));
}

BOOST_AUTO_TEST_CASE(converts_types)
{
    on_both_families([](const rig &q) {
        const std::vector<double> host = {1.75, -2.5, 300.0};
        dc::vector<float> floats(3, q);
        dc::vector<short> shorts(3, q, dc::equal_weights);
        std::vector<long long> back(3);
        dc::copy(host, floats, q);
        dc::copy(floats, shorts, q);
        dc::copy(shorts, back, q);
        BOOST_TEST(same(back, {1, -2, 300}));

        dc::vector<bc::float2_> pairs(q);
        dc::copy(dc::vector<bc::int2_>({bc::int2_(1, 2)}, q), dc::into(pairs), q);
        BOOST_CHECK(pairs[0] == bc::float2_(1, 2));
    });
}

BOOST_AUTO_TEST_CASE(moves_overlapping_ranges_either_way)
{
    on_all_rigs([](const rig &q) {
        auto expected = random_values(some_size());
        dc::vector<int> v(expected, q);
        dc::copy(v.begin() + 7, v.end(), v.begin(), q);
        dc::copy(v.begin(), v.end() - 100, v.begin() + 100, q);
        dc::copy(v, v, q);
        std::copy(expected.begin() + 7, expected.end(), expected.begin());
        std::copy_backward(expected.begin(), expected.end() - 100, expected.end());
        BOOST_TEST(same(v, expected));
    });
}

BOOST_AUTO_TEST_CASE(copies_large_ranges_within_a_device,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = shared_queue(1);
    const auto host = random_values(1200001);
    dc::vector<int> copy(host.size(), q);
    dc::copy(dc::vector<int>(host, q), copy, q);
    BOOST_TEST(same(copy, host));
}

BOOST_AUTO_TEST_CASE(refuses_misuse_and_writes_nothing)
{
    const dc::command_queue q = separate_queue(2);
    const dc::vector<int> v({1, 2, 3, 4}, q);
    dc::vector<int> three({7, 7, 7}, q);
    std::list<int> list(3, 7);
    std::vector<int> host(4, 7);
    dc::vector<int> foreign(4, dc::command_queue(bc::context(test_device())));

    BOOST_CHECK_THROW(dc::copy(v, three, q), std::length_error);
    BOOST_CHECK_THROW(dc::copy(v, list, q), std::length_error);
    BOOST_CHECK_THROW(dc::copy(v, foreign, q), std::invalid_argument);
    // The first part alone could be read.
    BOOST_CHECK_THROW(dc::copy(v, host, dc::command_queue(q.get(0))), std::invalid_argument);
    BOOST_TEST(same(three, {7, 7, 7}));
    BOOST_TEST(same(host, {7, 7, 7, 7}));
    BOOST_TEST(list.front() == 7);
}

BOOST_AUTO_TEST_CASE(a_copy_past_the_caches_takes_any_alignment)
{
    const auto from = random_values<char>(400, 1, 100);
    for (std::size_t first = 0; first < 70; ++first) {
        for (const std::size_t size : {0, 1, 63, 64, 65, 300}) {
            std::vector<char> expected(400);
            std::vector<char> actual(400);
            std::copy_n(from.data() + 3, size, expected.data() + first);
            dc::detail::copy_past_caches(actual.data() + first, from.data() + 3, size);
            BOOST_TEST((actual == expected));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()
