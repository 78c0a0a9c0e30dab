// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(test_vector)

namespace {

template<class T>
std::vector<std::size_t> part_sizes(const dc::vector<T> &v)
{
    std::vector<std::size_t> sizes;
    for (std::size_t i = 0; i < v.parts(); ++i) {
        sizes.push_back(v.part_size(i));
    }
    return sizes;
}

} // namespace

BOOST_AUTO_TEST_CASE(constructors)
{
    const dc::command_queue q = separate_queue(3);
    BOOST_TEST(dc::vector<int>(q).empty());
    BOOST_TEST(dc::vector<int>(q).parts() == 3U);
    BOOST_TEST(dc::vector<int>(0, q).empty());
    BOOST_TEST(same(dc::vector<int>(300, 1, q), std::vector<int>(300, 1)));

    const auto host = random_values(100);
    dc::vector<int> v(host.begin(), host.end(), q, dc::fixed_weights({1, 0, 3}));
    const dc::vector<int> copy(v);
    const dc::vector<int> elsewhere(v,
                                    dc::command_queue(dc::context({test_device(), test_device()})));
    const auto first = v.begin();
    dc::vector<int> moved(std::move(v));
    BOOST_CHECK(first == moved.begin());
    moved[0] = 5000;
    BOOST_TEST(same(copy, host));
    BOOST_TEST(same(elsewhere, host));
    BOOST_TEST(same(part_sizes(copy), {25, 0, 75}));
    BOOST_TEST(same(part_sizes(elsewhere), {50, 50}));

    // NOLINTBEGIN(bugprone-use-after-move)
    BOOST_TEST(v.empty());
    BOOST_TEST(dc::reduce(v, 4, q) == 4);
    v.resize(2, 6, q);
    BOOST_TEST(same(v, {6, 6}));
    // NOLINTEND(bugprone-use-after-move)
    v = copy;
    BOOST_TEST(same(v, host));
}

BOOST_AUTO_TEST_CASE(elements_and_iterators)
{
    dc::vector<int> v({5, 3, 9, 1, 7}, separate_queue(3));
    const dc::vector<int> &constant = v;
    BOOST_TEST(constant.front() + constant.back() + constant[2] == 21);
    v.at(1) = v.back();
    BOOST_TEST(std::accumulate(constant.begin(), constant.end(), 0) == 29);
    std::sort(v.begin(), v.end());
    BOOST_TEST(same(v, {1, 5, 7, 7, 9}));
    BOOST_CHECK(v.end() - constant.begin() == 5);
    BOOST_CHECK(v.begin() < constant.end());
    BOOST_CHECK_THROW(v.at(5), std::out_of_range);
    BOOST_CHECK_THROW(*constant.end(), std::out_of_range);
    BOOST_CHECK_THROW(v.part_size(3), std::out_of_range);
    v.clear();
    BOOST_TEST(same(part_sizes(v), {0, 0, 0}));
    BOOST_CHECK_THROW(v.back(), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(element_access_follows_the_users_commands)
{
    const dc::command_queue q = separate_queue(2);
    const std::size_t size = simulated() ? 100 : 1 << 22;
    dc::vector<int> v(2 * size, 0, q);
    for (int round = 1; round < 5; ++round) {
        q.get(1).enqueue_fill_buffer(v.get_buffer(1), &round, sizeof(int), 0, size * sizeof(int));
        BOOST_TEST(int(v.back()) == round);
    }
    BOOST_TEST(v.part_start(1) == size);
    BOOST_TEST(std::size_t(v.end(1) - v.begin(1)) == size);
    BOOST_CHECK(v.begin(1).get_buffer() == v.get_buffers()[1]);
    BOOST_CHECK(v.get_buffer(1).get_context() == q.get_context(1));
}

BOOST_AUTO_TEST_CASE(resize_assign_and_rebalance)
{
    const dc::command_queue q = separate_queue(2);
    auto host = random_values(40);
    dc::vector<int> v(host, q, dc::fixed_weights({3, 1}));

    v.resize(100, 9, q);
    host.resize(100, 9);
    BOOST_TEST(same(part_sizes(v), {75, 25}));
    v.rebalance(q, dc::fixed_weights({0, 1}));
    BOOST_TEST(same(part_sizes(v), {0, 100}));
    v.rebalance(shared_queue(4));
    BOOST_TEST(same(part_sizes(v), {25, 25, 25, 25}));
    BOOST_TEST(same(v, host));

    v.resize(10, q);
    v.assign(v.begin() + 2, v.end(), q);
    BOOST_TEST(same(v, {host.begin() + 2, host.begin() + 10}));
    dc::vector<int> other(q);
    other.assign(3, 4, q);
    swap(v, other);
    BOOST_TEST(same(v, {4, 4, 4}));
}

BOOST_AUTO_TEST_CASE(parts_are_split_at_the_largest_allocation)
{
    const dc::command_queue q = shared_queue(2);
    dc::detail::retune(q, "largest_allocation=8192");
    dc::vector<cl_long> wide(5000, q);
    dc::vector<cl_char> narrow(5000, 1, q);
    BOOST_TEST(same(part_sizes(wide), {1024, 1024, 452, 1024, 1024, 452}));
    BOOST_TEST(same(part_sizes(narrow), {2500, 2500}));
    dc::iota(wide, 0, q);
    dc::transform(wide, narrow, wide, _1 + _2, q);
    BOOST_TEST(dc::reduce(wide, cl_long(0), q) == 5000 * 5001 / 2);
}

BOOST_AUTO_TEST_CASE(an_impossible_size_is_refused)
{
    const dc::command_queue q = shared_queue(2);
    const spy::watch spy;
    for (const std::size_t size : {std::size_t(1) << 50, std::size_t(-1)}) {
        BOOST_CHECK_EXCEPTION(dc::vector<int>(size, q), std::length_error,
                              says({test_device().name()}));
    }
    BOOST_TEST(spy.seen.allocations == 0);
}

BOOST_AUTO_TEST_CASE(a_failed_allocation_leaves_the_old_contents)
{
    const dc::command_queue q = separate_queue(2);
    dc::vector<int> v({1, 2, 3}, q);
    const std::function<void()> changes[] = {[&] { v.resize(10, q); }, [&] { v.assign(10, 0, q); },
                                             [&] {
                                                 v.rebalance(q, dc::fixed_weights({1, 2}));
                                             },
                                             [&] { dc::copy(v, dc::into(v), q); }};
    for (const auto &change : changes) {
        spy::watch spy;
        spy.failing_allocation = 2;
        BOOST_CHECK_EXCEPTION(change(), bc::opencl_error,
                              says({q.get_device(1).name(), "allocate"}));
        BOOST_TEST(same(v, {1, 2, 3}));
    }
}

BOOST_AUTO_TEST_CASE(references_swap_their_elements)
{
    dc::vector<int> v({1, 2, 3}, shared_queue(3));
    swap(v[0], v[2]);
    BOOST_TEST(same(v, {3, 2, 1}));
}

BOOST_AUTO_TEST_SUITE_END()
