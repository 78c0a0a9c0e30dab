// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "support/spy.hpp"

#include <boost/range/iterator_range_core.hpp>

#include <cstdint>

namespace {

/// Runs `body` with sizes that no device holds, and at which sizes in bytes wrap around.
void with_impossible_sizes(const std::function<void(const dc::command_queue &, std::size_t)> &body)
{
    for (const dc::command_queue &q : {shared_queue(1), separate_queue(3)}) {
        for (const std::size_t size : {std::size_t(1) << 44, std::size_t(1) << 62,
                                       (std::size_t(1) << 62) + 1, SIZE_MAX - 1, SIZE_MAX}) {
            BOOST_TEST_INFO_SCOPE(size << " elements in " << q.size() << " parts");
            body(q, size);
        }
    }
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_sizes)

BOOST_AUTO_TEST_CASE(a_vector_refuses_them_before_it_allocates)
{
    with_impossible_sizes([](const dc::command_queue &q, std::size_t size) {
        dc::vector<int> v({1, 2, 3}, q);
        const spy::watch spy;
        BOOST_CHECK_EXCEPTION(dc::vector<int>(size, q), std::length_error,
                              says({"vector", "exceed the memory of device"}));
        BOOST_CHECK_THROW(dc::vector<cl_uchar>(size, 1, q), std::length_error);
        BOOST_CHECK_THROW(dc::vector<int>(std::size_t(1) << 40, q), std::length_error);
        BOOST_CHECK_THROW(v.resize(size, q), std::length_error);
        BOOST_CHECK_THROW(v.resize(size, 7, q), std::length_error);
        BOOST_CHECK_THROW(v.assign(size, 7, q), std::length_error);
        BOOST_CHECK_THROW(dc::copy(dc::views::constant(1, size), dc::into(v), q),
                          std::length_error);
        BOOST_CHECK_THROW(dc::replicated<int>(dc::views::constant(1, size), q), std::length_error);
        BOOST_TEST(spy.seen.allocations == 0);
        BOOST_TEST(same(v, {1, 2, 3}));
    });
}

BOOST_AUTO_TEST_CASE(a_container_refuses_them)
{
    with_impossible_sizes([](const dc::command_queue &q, std::size_t size) {
        BOOST_CHECK_THROW(cc::vector<int>(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::deque<int>(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::queue<int>(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::stack<int>(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::unordered_set<int>(size, q), std::length_error);
        BOOST_CHECK_THROW((cc::unordered_map<int, int>(size, q)), std::length_error);
        BOOST_CHECK_THROW(cc::bitset(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::mutex_array(size, q), std::length_error);
        BOOST_CHECK_THROW(cc::device_array<int>(size, 0, q), std::length_error);
        BOOST_CHECK_THROW(cc::host_array<int>(std::max(size, SIZE_MAX / 4), 0, q),
                          std::length_error);

        cc::unordered_set<int> set(10, q);
        BOOST_CHECK_THROW(set.reserve(size, q), std::length_error);
        BOOST_TEST(set.capacity() == 10U);
        cc::vector<int> list(10, q);
        BOOST_CHECK_THROW(list.push_back(dc::views::constant(1, size), q), std::length_error);
        BOOST_CHECK_THROW(list.pop_back(size, q), std::out_of_range);
    });
}

BOOST_AUTO_TEST_CASE(an_algorithm_refuses_them_before_it_starts)
{
    with_impossible_sizes([](const dc::command_queue &q, std::size_t size) {
        dc::vector<int> v({1, 2, 3}, q);
        const spy::watch spy;
        BOOST_CHECK_THROW(dc::fill_n(v.begin(), size, 0, q), std::logic_error);
        BOOST_CHECK_THROW(dc::copy_n(v.begin(), size, v.begin(), q), std::logic_error);
        BOOST_CHECK_THROW(dc::copy(dc::views::constant(1, size), v, q), std::length_error);
        BOOST_CHECK_THROW(dc::views::slice(v, 1, size), std::out_of_range);
        BOOST_CHECK_THROW(v.at(size), std::out_of_range);
        const auto bins = boost::make_iterator_range(
            bc::discard_iterator(), bc::discard_iterator(std::min<std::size_t>(size, PTRDIFF_MAX)));
        BOOST_CHECK_THROW(dc::histogram(v, bins, q), std::length_error);
        BOOST_TEST(spy.seen.launches.empty());
    });
}

BOOST_AUTO_TEST_CASE(a_call_takes_at_most_2_to_the_48_elements_even_of_a_view)
{
    const dc::command_queue q = shared_queue(2);
    const std::size_t longest = std::size_t(1) << 48;
    for (const std::size_t size : {longest + 1, std::size_t(PTRDIFF_MAX)}) {
        const auto ones = dc::views::constant(1, size);
        BOOST_CHECK_EXCEPTION(dc::reduce(ones, 0, q), std::length_error, says({"reduce", "2^48"}));
        BOOST_TEST(dc::reduce(ones.end() - 5, ones.end(), 0, q) == 5);
    }
    int one = 0;
    BOOST_CHECK_THROW(dc::fill_n(&one, SIZE_MAX, 1, q), std::length_error);

    BOOST_CHECK_THROW(dc::views::constant(1, SIZE_MAX), std::length_error);
    BOOST_CHECK_THROW(dc::views::iota(INT64_MIN, INT64_MAX), std::length_error);
    BOOST_CHECK_THROW(dc::views::random(SIZE_MAX, 1, std::uniform_int_distribution<int>()),
                      std::length_error);
}

BOOST_AUTO_TEST_CASE(any_number_of_partitions_can_be_asked_for)
{
    const dc::execution_policy q = shared_queue(2);
    const std::vector<int> ones(20, 1);
    BOOST_TEST(dc::reduce(ones, 0, q.partitions(SIZE_MAX)) == 20);
    BOOST_TEST(dc::reduce(ones, 0, q.partitions(std::size_t(1) << 63)) == 20);
}

BOOST_AUTO_TEST_SUITE_END()
