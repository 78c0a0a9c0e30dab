// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <cstdio>
#include <sstream>

namespace {

dc::command_queue profiling_queue(std::size_t parts)
{
    dc::command_queue queue(separate_queue(parts).get_context(), CL_QUEUE_PROFILING_ENABLE);
    queue.set_weights(dc::equal_weights);
    return queue;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_balance)

BOOST_AUTO_TEST_CASE(what_does_not_fit_goes_to_working_devices_and_then_to_idle_ones)
{
    const auto shares = [](std::uint64_t size) {
        std::vector<std::uint64_t> sizes;
        for (const auto &each : dc::detail::divide(
                 size, dc::detail::fit_weights(size, {3, 1, 0}, {30, 10, 1}, {60, 100, 40}))) {
            sizes.push_back(each.size);
        }
        return sizes;
    };
    BOOST_TEST(same(shares(40), {30, 10, 0}));
    BOOST_TEST(same(shares(120), {60, 60, 0}));
    BOOST_TEST(same(shares(190), {60, 100, 30}));
    BOOST_TEST(same(shares(400), {120, 200, 80}));
}

BOOST_AUTO_TEST_CASE(a_slow_device_is_left_out_until_its_memory_is_needed)
{
    dc::command_queue q = separate_queue(2);
    q.set_weights({});
    auto &state = *dc::detail::access::state(q);
    state.probed = {{0, {100, 100}}, {1, {90, 10}}};
    state.device_queues[1]->info.cores += 1;
    state.device_queues[0]->info.memory = q.get_device(0) == q.get_device(1) ? 6400 : 3200;
    BOOST_TEST(same(dc::measured_weights(q), {1, 0}));
    BOOST_TEST(dc::vector<int>(700, q).part_size(1) == 0U);
    BOOST_TEST(dc::vector<int>(1000, q).part_size(1) == 300U);
    dc::vector<int> made(q);
    dc::copy(dc::views::iota(0, 1000), dc::into(made), q);
    BOOST_TEST(made.part_size(1) == 300U);

    state.probed[1] = {50, 25};
    BOOST_TEST(same(dc::measured_weights(q), {1, 0.25}));
}

BOOST_AUTO_TEST_CASE(rebalancing_moves_only_what_changes_its_device)
{
    const dc::command_queue q = linked_queue(3);
    const std::vector<int> host = random_values(900);
    dc::vector<int> v(host, q);
    const std::vector<bc::buffer> before = v.get_buffers();
    {
        const spy::watch spy;
        v.rebalance(q);
        BOOST_TEST(spy.seen.allocations == 0);
        v.rebalance(q, dc::fixed_weights({3, 2, 4}));
        // One is the new part, and the other the pinned memory of the transfer.
        BOOST_TEST(spy.seen.allocations == 2);
        BOOST_TEST(spy.seen.bytes_read == 100 * sizeof(int));
        BOOST_TEST(spy.seen.bytes_written == 100 * sizeof(int));
    }
    BOOST_TEST((v.get_buffer(0) == before[0] && v.get_buffer(1) == before[1]));
    BOOST_TEST(same(v, host));
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::vector<double> weights = random_values<double>(3, 0, 4, seed);
        weights[seed % 3] += 1;
        v.rebalance(q, dc::fixed_weights(weights));
        BOOST_TEST(same(v, host));
    }
}

BOOST_AUTO_TEST_CASE(overlapping_commands_count_once_as_busy_time)
{
    dc::detail::covered_time time;
    for (const auto &[begin, end] :
         {std::pair(10, 20), {30, 40}, {15, 25}, {0, 5}, {32, 35}, {24, 31}}) {
        time.add(begin, end);
    }
    BOOST_TEST(time.total() == 35);
    for (int i = 10; i < 10010; ++i) {
        time.add(10 * i, 10 * i + 1);
    }
    BOOST_TEST(time.total() == 10035);
}

BOOST_AUTO_TEST_CASE(a_profile_has_each_devices_work_and_a_trace)
{
    dc::command_queue q = profiling_queue(3);
    q.set_weights(dc::fixed_weights({1, 0, 3}));
    dc::detail::access::state(q)->device_queues[0]->info.name = "a \"quoted\" \\name\n";
    dc::vector<int> x(std::vector<int>(1000, 1), q);
    dc::transform(x, x, _1 * 2, q);
    BOOST_TEST(q.profiling());
    BOOST_TEST(q.processed_elements(0) == 250U);
    BOOST_TEST(q.processed_elements(2) == 750U);
    BOOST_TEST(q.busy_time(1).count() == 0);

    std::stringstream text;
    q.write_trace(text);
    BOOST_TEST(text.str().rfind(R"({"traceEvents":[
{"ph":"M","name":"process_name","pid":1,"args":{"name":"0: a \"quoted\" \\name "}},
)",
                                0) == 0U);
    BOOST_TEST(text.str().substr(text.str().size() - 5) == "}\n]}\n");
    std::vector<std::string> seen;
    double busy = 0;
    for (std::string line; std::getline(text, line);) {
        char name[20], category[20];
        double start = 0, length = 0;
        if (std::sscanf(
                line.c_str(),
                R"({"ph":"X","name":"%19[^"]","cat":"%19[^"]","pid":1,"tid":1000,"ts":%lf,"dur":%lf})",
                name, category, &start, &length) == 4) {
            seen.push_back(category + std::string(" ") + name);
            BOOST_TEST(start >= 0);
            busy += length / 1e6;
        }
    }
    BOOST_TEST(same(seen, {"vector upload", "transform dc_map"}));
    BOOST_TEST(busy > 0);
    BOOST_TEST(q.busy_time(0).count() == busy, boost::test_tools::tolerance(1e-6));

    q.reset_profile();
    BOOST_TEST(q.busy_time(0).count() == 0);
    BOOST_CHECK_THROW(q.busy_time(3), std::out_of_range);
}

BOOST_AUTO_TEST_CASE(a_queue_without_profiling_says_what_it_lacks)
{
    const dc::command_queue q = shared_queue(1);
    std::ostringstream text;
    BOOST_TEST(!q.profiling());
    BOOST_CHECK_EXCEPTION(q.busy_time(0), std::invalid_argument,
                          says({"CL_QUEUE_PROFILING_ENABLE"}));
    BOOST_CHECK_THROW(q.write_trace(text), std::invalid_argument);
    BOOST_CHECK_THROW(dc::learned_weights(q), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(learned_weights_follow_the_speed_within_calls)
{
    const dc::command_queue q = profiling_queue(3);
    auto &state = *dc::detail::access::state(q);
    state.probed = {{0, {1, 1}}, {1, {1, 1}}, {2, {0.01, 0.01}}};
    state.history->add({{300, 100}, {100, 100}, {}});
    state.history->add({{10, 1000}, {10, 3000}, {}});
    state.history->add({{}, {1000, 1}, {}});
    const std::vector<double> weights = dc::learned_weights(q);
    BOOST_TEST(weights == std::vector<double>({1, 1.0 / 3, 0}),
               boost::test_tools::tolerance(1e-9) << boost::test_tools::per_element());

    q.reset_profile();
    dc::vector<int> x(900, 1, q);
    BOOST_TEST(dc::learned_weights(q)[2] == 0);
    dc::transform(x, x, _1 * 2, q);
    BOOST_TEST(dc::learned_weights(q)[2] > 0);
}

BOOST_AUTO_TEST_SUITE_END()
