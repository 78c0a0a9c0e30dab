// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_buffer_pool)

namespace {

using dc::detail::buffer_pool;

void give(buffer_pool &pool, dc::detail::index bytes)
{
    std::list<buffer_pool::block> one{{bc::buffer(), bytes}};
    pool.give(one);
}

} // namespace

BOOST_AUTO_TEST_CASE(a_pool_drops_its_oldest_blocks_at_its_capacity)
{
    buffer_pool pool(1000);
    for (const dc::detail::index bytes : {100, 250, 700, 1001}) {
        give(pool, bytes);
    }
    BOOST_TEST(pool.take(100).empty());
    BOOST_TEST(pool.take(1001).empty());
    BOOST_TEST(pool.take(250, buffer_pool::use::stamped_words).empty());
    BOOST_TEST(pool.take(250).size() == 1U);
    BOOST_TEST(pool.take(700).size() == 1U);
}

BOOST_AUTO_TEST_CASE(into_keeps_the_buffers_of_a_vector_that_is_not_an_input)
{
    on_both_families([](const rig &q) {
        std::vector<int> host = random_values(some_size(), 0, 99);
        std::sort(host.begin(), host.end());
        const dc::vector<int> x(host, q);
        dc::vector<int> y(q);
        const int size = int(host.size());
        const auto grid = dc::views::grid(x, 1, host.size());
        const auto offsets = dc::views::iota(0, size + 1);
        const dc::concurrent::unordered_map<int, int> table(16, q);
        const std::function<void()> calls[] = {
            [&] { dc::inclusive_scan(x, dc::into(y), q); },
            [&] { dc::adjacent_difference(x, dc::into(y), q); },
            [&] { dc::stencil(x, dc::into(y), 1, _1[-1] + _1[1], q); },
            [&] { dc::gather(x, x, dc::into(y), q); },
            [&] { dc::lower_bound(x, x, dc::into(y), q); },
            [&] { dc::merge(x, x, dc::into(y), q); },
            [&] { dc::set_union(x, x, dc::into(y), q); },
            [&] { dc::segmented_reduce(x, offsets, dc::into(y), 0, q); },
            [&] { dc::segmented_inclusive_scan(x, offsets, dc::into(y), q); },
            [&] { dc::reduce_rows(grid, dc::into(y), 0, q); },
            [&] { dc::reduce_columns(grid, dc::into(y), 0, q); },
            [&] { dc::transpose(grid, dc::into(y), q); },
            [&] { table.find(x, dc::into(y), 7, q); },
            [&] { dc::copy(x, dc::into(y), q); }};
        for (const auto &run : calls) {
            y = dc::vector<int>(q);
            run();
            const dc::vector<int> first(y, q);
            dc::fill(y, -1, q);
            const bc::buffer before = y.get_buffer(0);
            run();
            BOOST_CHECK(y.get_buffer(0) == before);
            BOOST_TEST(y == first);
        }

        dc::copy(dc::views::reverse(y), dc::into(y), q);
        std::reverse(host.begin(), host.end());
        BOOST_TEST(same(y, host));
    });
}

BOOST_AUTO_TEST_CASE(a_sparse_product_keeps_the_buffers_of_its_output)
{
    const dc::command_queue q = shared_queue(1);
    const dc::vector<float> x({1.0F, 2.0F, 3.0F}, q);
    const dc::csr_matrix<float> diagonal(3, 3, dc::views::iota(0, 4), dc::views::iota(0, 3), x, q);
    dc::vector<float> y(3, q);
    const bc::buffer before = y.get_buffer(0);
    dc::multiply(diagonal, x, dc::into(y), q);
    BOOST_CHECK(y.get_buffer(0) == before);
    dc::multiply(diagonal, y, dc::into(y), q);
    BOOST_TEST(same(y, {1.0F, 8.0F, 27.0F}));
}

BOOST_AUTO_TEST_CASE(large_buffers_of_a_cpu_ask_for_huge_pages,
                     *boost::unit_test::precondition(on_cpu_device))
{
    const dc::command_queue q = bc::context(cpu_device());
    const std::size_t size = std::size_t(8) << 20;
    const auto advised = [&](std::size_t count) {
        const spy::watch spy;
        const dc::vector<char> v(count, 1, q);
        BOOST_TEST(char(v.back()) == 1);
        // The buffer is an ordinary one, which Boost.Compute can clone.
        BOOST_TEST(v.get_buffer(0).get_memory_flags() == cl_mem_flags(CL_MEM_READ_WRITE));
        return spy.seen.in_huge_pages;
    };
    dc::detail::retune(q, "huge_pages_from=" + std::to_string(size));
    BOOST_TEST(advised(size) >= size * 3 / 4);
    BOOST_TEST(advised(size - 1) == 0U);
    dc::detail::retune(q, "huge_pages_from=0");
    BOOST_TEST(advised(size) == 0U);
}

BOOST_AUTO_TEST_CASE(warm_calls_allocate_and_build_nothing_until_the_queue_is_trimmed)
{
    on_both_families([](const rig &q) {
        const auto host = random_values(some_size());
        const dc::vector<int> x(host, q);
        dc::vector<int> y(x.size(), q);
        dc::vector<int> z(x.size(), q);
        const auto allocations = [&] {
            const spy::watch spy;
            dc::inclusive_scan(x, y, q);
            dc::reduce_by_key(x, x, y, z, q);
            dc::copy(x, y, q);
            dc::sort(y, q);
            BOOST_TEST(dc::reduce(y, 0, q) == std::accumulate(host.begin(), host.end(), 0));
            return std::make_pair(spy.seen.allocations, spy.seen.builds);
        };
        allocations();
        BOOST_CHECK(allocations() == std::make_pair(0, 0));
        q.get_queue().trim();
        const auto trimmed = allocations();
        BOOST_TEST(trimmed.first > 0);
        BOOST_TEST(trimmed.second == 0);
    });
}

BOOST_AUTO_TEST_CASE(scratch_stays_within_an_odd_allocation_limit)
{
    // ROCm's limit is a multiple of 8, and rusticl's is 2^31 - 1.
    constexpr std::size_t limit = 16392;
    for (const std::size_t parts : {1, 2}) {
        dc::command_queue q = shared_queue(parts);
        dc::detail::retune(q, "radix_from=100,largest_allocation=" + std::to_string(limit));
        std::vector<int> host = random_values(parts * limit / sizeof(int));
        const spy::watch spy;
        dc::vector<int> v(host, q);
        dc::sort(v, dc::execution_policy(q).kernels(dc::kernel_kind::cpu));
        std::sort(host.begin(), host.end());
        BOOST_TEST(same(v, host));
        BOOST_TEST(spy.seen.largest_allocation == limit);
    }
}

BOOST_AUTO_TEST_CASE(
    a_tree_is_cleared_only_when_new_or_out_of_stamps,
    *boost::unit_test::precondition(device_has<&dc::detail::device_facts::single_pass>))
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::gpu);
    dc::detail::retune(q.get_queue(), "fold_group=32,fold_bytes=32");
    dc::detail::device_queue &only = *dc::detail::access::state(q.get_queue())->device_queues[0];
    const auto launches = [&](int value) {
        const dc::vector<int> v(1000, value, q);
        const spy::watch spy;
        BOOST_TEST(dc::reduce(v, 5, q) == 1000 * value + 5);
        return spy.seen.launches.size();
    };
    BOOST_TEST(launches(1) == 2U);
    BOOST_TEST(launches(2) == 1U);

    auto tree = only.pool.take(256, buffer_pool::use::stamped_words);
    BOOST_TEST_REQUIRE(tree.size() == 1U);
    tree.front().stamp = std::numeric_limits<cl_uint>::max() - 1;
    only.pool.give(tree);
    BOOST_TEST(launches(3) == 1U);
    BOOST_TEST(launches(4) == 2U);
    BOOST_TEST(launches(5) == 1U);
}

BOOST_AUTO_TEST_SUITE_END()
