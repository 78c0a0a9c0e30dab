// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/distributed/detail/core/partition_scheduler.hpp>

#include <cstdio>
#include <numeric>
#include <sys/mman.h>
#include <thread>

namespace {

/// Device queues that have to copy, as a GPU does, with blocks small enough for a test.
dc::command_queue streaming_queue(std::size_t parts)
{
    return linked_queue(parts, "pinned_block=1024,staging_bytes=4096,pageable_threads=" +
                                   std::to_string(simulated() ? 0 : 3));
}

dc::detail::device_info &info_of(const dc::command_queue &queue, std::size_t queue_index)
{
    return dc::detail::access::state(queue)->device_queues[queue_index]->info;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_stream)

BOOST_AUTO_TEST_CASE(any_number_of_partitions_gives_the_results_in_order)
{
    const auto compose = compose_on_device();
    on_both_families([&](const rig &where) {
        for (const std::size_t size :
             {std::size_t(1), std::size_t(5), simulated() ? 300 : std::size_t(70001)}) {
            const std::vector<int> x = random_values(size);
            const std::vector<affine> steps = random_affines(size);
            std::vector<int> expected(size);
            std::transform(x.begin(), x.end(), expected.begin(), [](int a) { return 3 * a + a; });
            for (const int count : {0, 1, 7}) {
                const dc::execution_policy policy =
                    count != 0 ? where.partitions(count) : dc::execution_policy(where);
                std::vector<int> y = x;
                dc::transform(x, y, y, 3 * _1 + _2, policy);
                BOOST_TEST(same(y, expected));
                BOOST_TEST(
                    (dc::reduce(steps, affine{3, 4}, compose, policy) ==
                     std::accumulate(steps.begin(), steps.end(), affine{3, 4}, compose_on_host)));
                BOOST_TEST(dc::transform_reduce(x.data(), x.data() + size, 5, _1 * 4,
                                                bc::plus<int>(),
                                                policy) == std::accumulate(y.begin(), y.end(), 5));
                BOOST_TEST(
                    dc::count_if(x, _1 > 0, policy) ==
                    std::size_t(std::count_if(x.begin(), x.end(), [](int a) { return a > 0; })));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(partitions_are_counted_a_device_and_must_be_positive,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::execution_policy policy = separate_queue(2);
    std::vector<int> x(100, 1);
    dc::measured_weights(policy.get_queue());
    for (const auto &[count, launches] :
         {std::pair(1LL, 2U), std::pair(3LL, 6U), std::pair(1LL << 62, 100U)}) {
        const spy::watch spy;
        dc::transform(x, x, _1 * 2, policy.partitions(count));
        BOOST_TEST(spy.seen.launches.size() == launches);
    }
    BOOST_TEST(same(x, std::vector<int>(100, 8)));
    BOOST_CHECK_EXCEPTION((void)policy.partitions(0), std::invalid_argument,
                          says({"partitions", "zero"}));
    BOOST_CHECK_EXCEPTION((void)policy.partitions(-1), std::invalid_argument, says({"negative"}));
}

BOOST_AUTO_TEST_CASE(data_may_be_larger_than_all_devices)
{
    const dc::command_queue q = streaming_queue(2);
    info_of(q, 0).memory = info_of(q, 1).memory = 8192;
    std::vector<int> x(simulated() ? 5000 : 50000, 1);
    const spy::watch spy;
    dc::transform(x, x, _1 * 2, dc::execution_policy(q).partitions(1));
    BOOST_TEST(same(x, std::vector<int>(x.size(), 2)));
    BOOST_TEST(spy.seen.allocated <= 2 * 8192U / 8);
    BOOST_TEST(spy.seen.bytes_written == x.size() * sizeof(int));
    BOOST_TEST(dc::reduce(x, 0, q) == 2 * int(x.size()));
}

BOOST_AUTO_TEST_CASE(a_cpu_works_in_place_even_on_a_read_only_mapped_file,
                     *boost::unit_test::precondition(on_cpu_device))
{
    const dc::command_queue all = separate_queue(2);
    const dc::command_queue q(all.get(dc::detail::is_cpu(all.get_device(0)) ? 0 : 1));
    const std::vector<int> x = random_values(100003);
    const std::size_t bytes = x.size() * sizeof(int);
    const std::shared_ptr<std::FILE> file(std::tmpfile(), std::fclose);
    BOOST_REQUIRE(std::fwrite(x.data(), 1, bytes, file.get()) == bytes &&
                  std::fflush(file.get()) == 0);
    void *const mapped = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    BOOST_REQUIRE(mapped != MAP_FAILED);
    const int *const first = static_cast<const int *>(mapped) + 1;
    std::vector<int> y(x.size() - 1);
    const spy::watch spy;
    dc::transform(first, first + y.size(), y.begin(), _1 * 2, q);
    BOOST_TEST(spy.seen.allocations == 0);
    BOOST_TEST(spy.seen.bytes_written + spy.seen.bytes_read == 0U);
    BOOST_TEST(2 * dc::reduce(first, first + y.size(), 0, q) ==
               std::accumulate(y.begin(), y.end(), 0));
    BOOST_TEST(y.back() == 2 * x.back());
    munmap(mapped, bytes);
}

BOOST_AUTO_TEST_CASE(overlapping_and_misaligned_arrays_are_copied)
{
    const dc::command_queue q = separate_queue(2);
    std::vector<int> x(2001);
    std::iota(x.begin(), x.end(), 0);
    std::vector<int> y(2000);
    dc::transform(x.begin() + 1, x.end(), x.begin(), y.begin(), _1 - _2, q);
    BOOST_TEST(same(y, std::vector<int>(2000, 1)));

    struct alignas(16) shifted
    {
        int padding;
        bc::int4_ values[100];
    } odd{};
    dc::fill(odd.values, bc::int4_(1, 2, 3, 4), q);
    BOOST_TEST((dc::reduce(odd.values, bc::int4_(0, 0, 0, 0), q) == bc::int4_(100, 200, 300, 400)));
}

BOOST_AUTO_TEST_CASE(progress_rises_on_the_callers_thread_and_may_stop_the_call)
{
    for (const std::size_t parts : {1, 2}) {
        const dc::execution_policy policy =
            dc::execution_policy(separate_queue(parts)).partitions(10);
        std::vector<int> x(1000, 1);
        std::vector<std::size_t> seen;
        const auto caller = std::this_thread::get_id();
        const auto watched = policy.progress([&](std::size_t done, std::size_t total) {
            BOOST_TEST((std::this_thread::get_id() == caller));
            BOOST_TEST(total == 1000U);
            BOOST_TEST((seen.empty() || seen.back() < done));
            seen.push_back(done);
        });
        dc::transform(x, x, _1 * 2, watched);
        BOOST_TEST(seen.back() == 1000U);
        BOOST_TEST(seen.size() == 10 * parts);
        seen.clear();
        BOOST_TEST(dc::reduce(dc::vector<int>(x, policy), 0, watched) == 2000);
        BOOST_TEST(same(seen, {1000}));

        const auto stop = [](std::size_t, std::size_t) { throw std::runtime_error("enough"); };
        BOOST_CHECK_EXCEPTION(dc::reduce(x, 0, policy.progress(stop)), std::runtime_error,
                              says({"enough"}));
        BOOST_TEST(dc::reduce(x, 0, policy) == 2000);
    }
}

BOOST_AUTO_TEST_CASE(a_free_queue_takes_the_next_partition_unless_it_would_finish_last)
{
    // Device queue 1 takes nine seconds per partition, and device queue 0 one.
    dc::detail::partition_scheduler scheduler(38, 2, 1);
    dc::detail::piece held[] = {scheduler.take(0, 0, false), scheduler.take(1, 0, false)};
    std::uint64_t next = 2;
    int taken[] = {1, 1};
    int now = 0;
    while (held[0].size + held[1].size != 0) {
        ++now;
        for (const std::size_t queue_index : {0, 1}) {
            if (held[queue_index].size != 0 && (queue_index == 0 || now % 9 == 0)) {
                scheduler.finish(held[queue_index], now);
                held[queue_index] = scheduler.take(queue_index, now, false);
                BOOST_TEST(held[queue_index].begin == next);
                next += held[queue_index].size;
                taken[queue_index] += int(held[queue_index].size);
            }
        }
    }
    BOOST_TEST(taken[1] == 3);
    BOOST_TEST(now == 35);
}

BOOST_AUTO_TEST_CASE(a_device_of_weight_zero_stays_out)
{
    dc::command_queue q(separate_queue(3).get_context(), CL_QUEUE_PROFILING_ENABLE);
    q.set_weights(dc::fixed_weights({1, 0, 1}));
    std::vector<int> x(1000, 1);
    dc::transform(x, x, _1 * 2, dc::execution_policy(q).partitions(4));
    BOOST_TEST(q.processed_elements(1) == 0U);
    BOOST_TEST(q.processed_elements(0) + q.processed_elements(2) == 1000U);
}

BOOST_AUTO_TEST_CASE(unlike_devices_sum_floats_to_the_same_bits_each_time,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = separate_queue(2);
    info_of(q, 1).cores += 1;
    info_of(q, 1).tuned.largest_chunk = info_of(q, 1).tuned.smallest_chunk = 64;
    std::vector<float> x = random_values<float>(200000, 1, 1000000);
    const auto policy = dc::execution_policy(q).partitions(20);
    const float first = dc::reduce(x, 0.0F, policy);
    BOOST_TEST(first == float(std::accumulate(x.begin(), x.end(), 0.0)),
               boost::test_tools::tolerance(1e-5F));
    for (int round = 0; round < 10; ++round) {
        BOOST_TEST(dc::reduce(x, 0.0F, policy) == first);
    }
}

BOOST_AUTO_TEST_CASE(a_device_that_needs_copies_joins_a_busy_cpu,
                     *boost::unit_test::precondition(on_cpu_device))
{
    const dc::command_queue q(separate_queue(2).get_context(), CL_QUEUE_PROFILING_ENABLE);
    const std::size_t linked = dc::detail::is_cpu(q.get_device(0)) ? 1 : 0;
    info_of(q, linked).host_memory = false;
    BOOST_COMPUTE_FUNCTION(cl_uint, slow, (cl_uint x), {
        for (uint i = 0; i < 20000; ++i)
            x = (x ^ x >> 7) * 5 + i;
        return x;
    });
    const std::vector<cl_uint> x(20000, 1);
    std::vector<cl_uint> y(x.size());
    dc::transform(x, y, slow, dc::execution_policy(q).partitions(20));
    BOOST_TEST(q.processed_elements(linked) > 0U);
    BOOST_TEST(same(y, std::vector<cl_uint>(y.size(), y[0])));
}

BOOST_AUTO_TEST_CASE(pageable_copies_pass_through_pinned_blocks_and_pinned_ones_do_not)
{
    const dc::command_queue q = streaming_queue(1);
    const std::vector<int> pageable = random_values(10001);
    const std::vector<int, dc::pinned_allocator<int>> pinned(pageable.begin(), pageable.end(), q);
    dc::vector<int> x(pageable.size() - 1, q);
    {
        const spy::watch spy;
        dc::copy(pageable.begin() + 1, pageable.end(), x.begin(), q);
        BOOST_TEST(spy.seen.bytes_written == x.size() * sizeof(int));
        BOOST_TEST(spy.seen.sources_of_writes.size() <= 6U);
        BOOST_TEST(spy.seen.sources_of_writes.count(&pageable[1]) == 0U);
        BOOST_TEST(same(x, {pageable.begin() + 1, pageable.end()}));
    }
    const spy::watch spy;
    dc::copy(pinned.begin() + 1, pinned.end(), x.begin(), q);
    BOOST_TEST((spy.seen.sources_of_writes == std::set<const void *>{&pinned[1]}));
}

BOOST_AUTO_TEST_CASE(pinned_memory_is_an_allocator_that_outlives_its_queue)
{
    for (const bool linked : {true, false}) {
        std::vector<int, dc::pinned_allocator<int>> x(linked ? streaming_queue(1)
                                                             : separate_queue(1));
        for (int i = 0; i < 100; ++i) {
            x.push_back(i);
        }
        const auto copy = x;
        const dc::pinned_allocator<char> rebound = x.get_allocator();
        BOOST_TEST((rebound == copy.get_allocator()));
        BOOST_TEST(dc::reduce(copy, 0, shared_queue(2)) == 4950);
        BOOST_CHECK_THROW(x.get_allocator().allocate(SIZE_MAX / 2), std::length_error);
    }
}

BOOST_AUTO_TEST_CASE(a_failed_allocation_leaves_an_array_that_is_transformed_in_place)
{
    std::vector<int> x(simulated() ? 3000 : 20000, 1);
    int failing = 1;
    for (;; ++failing) {
        const dc::command_queue q = streaming_queue(2);
        spy::watch spy;
        spy.failing_allocation = failing;
        try {
            dc::transform(x, x, _1 * 2, q);
            break;
        } catch (const dc::device_error &) {
            BOOST_REQUIRE(same(x, std::vector<int>(x.size(), 1)));
        }
    }
    BOOST_TEST(failing > 4);
    BOOST_TEST(same(x, std::vector<int>(x.size(), 2)));
}

BOOST_AUTO_TEST_SUITE_END()
