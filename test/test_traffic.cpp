// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// The bytes, commands and host waits of calls on several parts follow the job.

#include "support/concurrent.hpp"
#include "support/data.hpp"
#include "support/features.hpp"
#include "support/spy.hpp"

#include <algorithm>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_traffic)

/// What a warm call does. `prepare` is not counted.
spy::record watch_warm(
    const std::function<void()> &run, const std::function<void()> &prepare = [] {})
{
    prepare();
    run();
    prepare();
    const spy::watch spy;
    run();
    return spy.seen;
}

std::size_t commands(const spy::record &seen)
{
    return seen.launches.size() + seen.transfers + seen.copies;
}

std::vector<int> shuffled_positions(std::size_t size)
{
    std::vector<int> all(size);
    std::iota(all.begin(), all.end(), 0);
    std::shuffle(all.begin(), all.end(), std::mt19937(7));
    return all;
}

BOOST_AUTO_TEST_CASE(a_copy_between_contexts_passes_once_through_a_small_ring)
{
    const dc::command_queue q = linked_queue(2);
    const auto host = random_values(20 * some_size());
    dc::vector<int> v(host, q, dc::fixed_weights({1, 0}));
    {
        const spy::watch spy;
        v.rebalance(q, dc::fixed_weights({0, 1}));
        BOOST_TEST(spy.seen.bytes_read == host.size() * sizeof(int));
        BOOST_TEST(spy.seen.bytes_written == host.size() * sizeof(int));
        BOOST_TEST(spy.seen.sources_of_writes.size() == 4U);
        BOOST_TEST(spy.seen.allocated <= host.size() * sizeof(int) + 8 * linked_block);
    }
    BOOST_TEST(same(v, host));
}

BOOST_AUTO_TEST_CASE(devices_that_share_the_hosts_memory_are_mapped,
                     *boost::unit_test::precondition(on_cpu_device))
{
    dc::command_queue q =
        dc::context(std::vector<bc::context>{bc::context(cpu_device()), bc::context(cpu_device())});
    dc::detail::retune(q, "staging_bytes=4096");
    const auto host = random_values(some_size());
    const spy::watch spy;
    dc::vector<int> v(host, q, dc::fixed_weights({1, 0}));
    v.rebalance(q, dc::fixed_weights({0, 1}));
    BOOST_TEST(same(v, host));
    BOOST_TEST(spy.seen.transfers == 0);
}

// A runtime may bring a whole buffer to the device that copies any of it.
BOOST_AUTO_TEST_CASE(no_command_names_the_buffers_of_two_devices_in_one_context,
                     *boost::unit_test::precondition(with_sub_devices))
{
    const std::vector<bc::device> cores = cpu_device().partition_equally(1);
    const bc::context both({cores.at(0), cores.at(1)});
    const dc::command_queue q(std::vector<bc::command_queue>{{both, cores[0]}, {both, cores[1]}});
    dc::detail::retune(q, "host_memory=0,pinned_block=4096");
    const auto host = random_values(some_size());
    dc::vector<int> v(host, q, dc::equal_weights);
    {
        const spy::watch spy;
        dc::copy_n(v.begin(), 3, v.end() - 3, q);
        BOOST_TEST(spy.seen.copies == 0);
        BOOST_TEST(spy.seen.launches.empty());
        BOOST_TEST(spy.seen.bytes_read == 3 * sizeof(int));
    }
    BOOST_TEST(int(v.back()) == host[2]);
}

BOOST_AUTO_TEST_CASE(gather_and_scatter_move_only_what_is_asked_for,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = linked_queue(4);
    const std::size_t size = 100000;
    const std::vector<int> host = random_values(size);
    std::vector<int> identity(size);
    std::iota(identity.begin(), identity.end(), 0);
    const dc::vector<int> values(host, q);
    dc::vector<int> gathered(size, q), scattered(size, q);
    for (const std::vector<int> &places : {identity, shuffled_positions(size)}) {
        std::size_t crossing = 0;
        for (std::size_t i = 0; i < size; ++i) {
            crossing += i / (size / 4) != places[i] / (size / 4) ? 2 * sizeof(int) : 0;
        }
        const dc::vector<int> indices(places, q);
        for (const spy::record &seen :
             {watch_warm([&] { dc::gather(indices, values, gathered, q); }),
              watch_warm([&] { dc::scatter(gathered, indices, scattered, q); })}) {
            BOOST_TEST(seen.bytes_read - crossing < 1000U);
            BOOST_TEST(seen.bytes_written - crossing < 1000U);
            // On each part: the check of the indices, the two passes that route them, the loads or
            // stores, and the way back.
            BOOST_TEST(seen.launches.size() <= 4 * 6 + 1U);
        }
        BOOST_TEST(same(scattered, host));
    }
}

BOOST_AUTO_TEST_CASE(only_the_chosen_indices_travel_in_one_batch_or_several,
                     *boost::unit_test::precondition(on_real_device))
{
    const std::size_t size = 30000;
    const std::vector<int> places = shuffled_positions(size), chosen = random_values(size, 0, 1),
                           host = random_values(size);
    std::vector<int> gathered(size, 7), scattered(size, 7);
    std::size_t crossing = 0;
    for (std::size_t i = 0; i < size; ++i) {
        if (chosen[i] != 0) {
            gathered[i] = host[places[i]];
            scattered[places[i]] = host[i];
            crossing += i / (size / 3) != places[i] / (size / 3) ? 2 * sizeof(int) : 0;
        }
    }
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        for (const char *const tuning : {"", "staging_bytes=64"}) {
            const auto q = dc::execution_policy(linked_queue(3, tuning)).kernels(family);
            const dc::vector<int> indices(places, q), mask(chosen, q), values(host, q);
            dc::vector<int> a(size, 7, q), b(size, 7, q);
            for (const spy::record &seen :
                 {watch_warm([&] { dc::gather_if(indices, mask, values, a, q); }),
                  watch_warm([&] { dc::scatter_if(values, indices, mask, b, q); })}) {
                BOOST_TEST(seen.bytes_read - crossing < 1000U);
            }
            BOOST_TEST(same(a, gathered));
            BOOST_TEST(same(b, scattered));
        }
    }
}

BOOST_AUTO_TEST_CASE(a_shuffle_sends_no_indices, *boost::unit_test::precondition(on_real_device))
{
    const int size = 90000;
    std::vector<int> expected(size);
    std::iota(expected.begin(), expected.end(), 0);
    dc::random_shuffle(expected.begin() + 7, expected.end(), 5, shared_queue(1));
    std::size_t crossing = 0;
    for (int i = 0; i < size; ++i) {
        crossing += i / (size / 3) != expected[i] / (size / 3) ? sizeof(int) : 0;
    }
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const auto q = dc::execution_policy(linked_queue(3)).kernels(family);
        dc::vector<int> v(size, q);
        const spy::record seen = watch_warm(
            [&] { dc::random_shuffle(v.begin() + 7, v.end(), 5, q); }, [&] { dc::iota(v, 0, q); });
        BOOST_TEST(seen.bytes_read - crossing < 1000U);
        BOOST_TEST(same(v, expected));
    }
}

BOOST_AUTO_TEST_CASE(a_set_operation_moves_only_what_has_to_meet,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = linked_queue(2);
    const int size = 100000;
    const dc::vector<int> all(dc::views::iota(0, size), q), later(dc::views::iota(9, size), q);
    dc::vector<int> halves(size, q), made(q);
    const spy::record alike = watch_warm([&] { dc::set_union(all, later, dc::into(made), q); });
    BOOST_TEST(alike.bytes_read < 1000U);
    BOOST_TEST(alike.copies < 4);
    BOOST_TEST(made == all);

    // Each device has one input, and ends with half of the result.
    dc::transform(all, halves, _1 % (size / 2) * 2 + _1 / (size / 2), q);
    const auto middle = halves.begin() + size / 2;
    const spy::record apart = watch_warm(
        [&] { dc::set_union(halves.begin(), middle, middle, halves.end(), dc::into(made), q); });
    BOOST_TEST(apart.bytes_read < size / 2 * sizeof(int) + 1000);
    BOOST_TEST(made.part_size(0) == size / 2U);
    BOOST_TEST(made == all);
}

BOOST_AUTO_TEST_CASE(
    a_filter_in_place_stages_only_what_changes_device,
    *boost::unit_test::precondition(on_real_device) *
        boost::unit_test::precondition(device_has<&dc::detail::device_facts::single_pass>))
{
    const auto q = dc::execution_policy(linked_queue(2)).kernels(dc::kernel_kind::gpu);
    const std::vector<int> host = random_values(400000, 0, 19);
    std::vector<int> expected = host;
    std::unique_copy(host.begin(), host.end(), expected.begin());
    dc::vector<int> v(host.size(), q);
    const spy::record seen = watch_warm([&] { dc::unique(v, q); }, [&] { dc::copy(host, v, q); });
    BOOST_TEST(same(v, expected));
    BOOST_TEST(seen.copies <= 1);
}

BOOST_AUTO_TEST_CASE(a_small_source_is_copied_and_the_requests_stay,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = linked_queue(4);
    const dc::vector<int> table(std::vector<int>{0, 1, 2, 3, 4, 5, 6, 7}, q);
    const std::vector<int> host = random_values(100000, 0, 7);
    const dc::vector<int> requests(host, q);
    dc::vector<int> gathered(host.size(), q), found(host.size(), q);
    BOOST_TEST(watch_warm([&] { dc::gather(requests, table, gathered, q); }).bytes_read < 1000U);
    BOOST_TEST(watch_warm([&] { dc::lower_bound(table, requests, found, q); }).bytes_read < 1000U);
    BOOST_TEST(same(gathered, host));
    BOOST_TEST(same(found, host));
}

BOOST_AUTO_TEST_CASE(a_search_sends_each_value_to_its_owner,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = linked_queue(4);
    const std::size_t size = 100000;
    dc::vector<int> keys(size, q), found(size, q);
    dc::iota(keys, 0, q);
    BOOST_TEST(watch_warm([&] { dc::lower_bound(keys, keys, found, q); }).bytes_read < 1000U);
    const std::vector<int> host = shuffled_positions(size);
    const dc::vector<int> values(host, q);
    // Three quarters of the values go, and their positions come back.
    BOOST_TEST(watch_warm([&] { dc::lower_bound(keys, values, found, q); }).bytes_read <
               2 * size * sizeof(int) * 78 / 100);
    BOOST_TEST(same(found, host));
}

/// Calls `check(name, record)` for each algorithm that moves data.
void watch_all(const dc::execution_policy &q, std::size_t size,
               const std::function<void(const std::string &, const spy::record &)> &check)
{
    const dc::vector<int> order(shuffled_positions(size), q);
    dc::vector<int> keys(size, q), out(size, q), more(size, q);
    dc::transform(dc::views::iota(0, int(size)), keys, _1 / 2, q);
    const auto half = dc::views::slice(keys, 0, size / 2);
    const std::map<std::string, std::function<void()>> calls{
        {"copy", [&] { dc::copy(half, out.begin() + long(size / 3), q); }},
        {"copy_if", [&] { dc::copy_if(order, out.begin(), _1 % 2 == 0, q); }},
        {"remove_if", [&] { dc::remove_if(out, _1 % 2 == 0, q); }},
        {"stable_partition", [&] { dc::stable_partition(out, _1 % 2 == 0, q); }},
        {"reduce_by_key", [&] { dc::reduce_by_key(keys, order, out.begin(), more.begin(), q); }},
        {"sort", [&] { dc::sort(out, q); }},
        {"merge", [&] { dc::merge(half, half, out.begin(), q); }},
        {"lower_bound", [&] { dc::lower_bound(keys, order, out.begin(), q); }},
        {"gather", [&] { dc::gather(order, keys, out, q); }},
        {"scatter", [&] { dc::scatter(keys, order, out, q); }},
        {"reverse", [&] { dc::reverse(out, q); }},
        {"stencil", [&] { dc::stencil(order, out, 1, _1[-1] + _1[1], q); }}};
    for (const auto &[name, run] : calls) {
        BOOST_TEST_CONTEXT(name << " of " << size)
        {
            check(name, watch_warm(run, [&] { dc::copy(order, out, q); }));
        }
    }
}

BOOST_AUTO_TEST_CASE(the_host_waits_once_per_block_that_crosses_contexts,
                     *boost::unit_test::precondition(on_real_device))
{
    for (const dc::command_queue &q : {shared_queue(3), linked_queue(2)}) {
        dc::detail::retune(q, "host_memory=0,pinned_block=4096,staging_bytes=32768");
        for (const std::size_t size : {50000, 1600000}) {
            watch_all(q, size, [&](const std::string &, const spy::record &seen) {
                BOOST_TEST(std::size_t(seen.waits) <= 100 + seen.bytes_read / linked_block);
            });
        }
    }
}

BOOST_AUTO_TEST_CASE(parts_on_one_gpu_take_no_more_launches_than_one,
                     *boost::unit_test::precondition(on_real_device))
{
    std::map<std::string, std::size_t> alone;
    for (const std::size_t parts : {1, 4}) {
        const auto q = dc::execution_policy(shared_queue(parts)).kernels(dc::kernel_kind::gpu);
        watch_all(q, 50001, [&](const std::string &name, const spy::record &seen) {
            alone.emplace(name, seen.launches.size());
            if (name == "copy_if" || name == "reduce_by_key" || name == "sort" || name == "merge") {
                BOOST_TEST(seen.launches.size() == alone[name]);
                BOOST_TEST(seen.copies == 0);
            }
        });
    }
}

BOOST_AUTO_TEST_CASE(a_scan_of_parts_on_one_device_does_not_wait_between_them,
                     *boost::unit_test::precondition(on_real_device))
{
    const auto q = dc::execution_policy(shared_queue(4)).kernels(dc::kernel_kind::gpu);
    auto host = random_values(50001, 0, 9);
    const dc::vector<int> in(host, q);
    dc::vector<int> out(host.size(), q);
    BOOST_TEST(watch_warm([&] { dc::inclusive_scan(in, out, q); }).waits_between_launches == 0);
    std::partial_sum(host.begin(), host.end(), host.begin());
    BOOST_TEST(same(out, host));
}

BOOST_AUTO_TEST_CASE(a_result_in_host_memory_needs_no_download)
{
    for (const int on_host : {0, 1}) {
        const rig q =
            new_single_rig(dc::kernel_kind::gpu, "host_buffers=" + std::to_string(on_host));
        const dc::vector<float> v(some_size(), 2.0F, q);
        const spy::record seen = watch_warm([&] {
            BOOST_TEST(dc::reduce(v, 1.0F, q) == float(2 * v.size() + 1));
            BOOST_TEST(dc::exact_sum(v, q) == float(2 * v.size()));
        });
        BOOST_TEST(seen.transfers == (on_host ? 0 : 2));
    }
}

BOOST_AUTO_TEST_CASE(a_filter_of_several_pieces_on_one_queue_reads_them_once)
{
    // The host's elements arrive in pieces of `staging_bytes`.
    const dc::command_queue q = linked_queue(1, "staging_bytes=4096");
    auto host = random_values(5000, 0, 9);
    dc::vector<int> out(host.size(), q), made(q);
    const std::function<void()> forms[] = {[&] { dc::copy_if(host, out.begin(), _1 < 4, q); },
                                           [&] { dc::copy_if(host, dc::into(made), _1 < 4, q); }};
    for (const auto &run : forms) {
        BOOST_TEST(watch_warm(run).bytes_written == host.size() * sizeof(int));
    }
    host.erase(std::remove_if(host.begin(), host.end(), [](int x) { return x >= 4; }), host.end());
    out.resize(host.size(), q);
    BOOST_TEST(same(out, host));
    BOOST_TEST(same(made, host));
}

BOOST_AUTO_TEST_CASE(captured_containers_take_commands_in_proportion_to_the_parts,
                     *boost::unit_test::precondition(on_real_device))
{
    std::vector<std::size_t> pushing;
    std::vector<std::size_t> setting;
    for (const std::size_t parts : {5, 50}) {
        const dc::command_queue q = shared_queue(parts);
        dc::vector<int> numbers(10000, q);
        dc::iota(numbers, 0, q);
        cc::vector<int> few(100, q);
        cc::bitset bits(numbers.size(), q);
        BOOST_COMPUTE_CLOSURE(void, push, (int i), (few), {
            if (i % 100 == 0)
                concurrent_push_back(few, i);
        });
        BOOST_COMPUTE_CLOSURE(void, set, (int i), (bits), { concurrent_set(bits, i); });
        pushing.push_back(
            commands(watch_warm([&] { dc::for_each(numbers, push, q); }, [&] { few.clear(q); })));
        BOOST_TEST(few.size(q) == 100U);
        setting.push_back(commands(watch_warm([&] {
            dc::for_each(numbers, set, q);
            BOOST_TEST(bits.count(q) == numbers.size());
        })));
    }
    BOOST_TEST(pushing[1] <= 12 * pushing[0]);
    BOOST_TEST(setting[1] <= 12 * setting[0]);
}

BOOST_AUTO_TEST_SUITE_END()
