// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

BOOST_AUTO_TEST_SUITE(test_command_queue)

BOOST_AUTO_TEST_CASE(contexts_from_devices_lists_and_contexts)
{
    const bc::device device = test_device();
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform().id()), 0};
    const dc::context two(std::vector<bc::device>{device, device}, properties);
    BOOST_TEST(two.size() == 2U);
    BOOST_TEST(!two.one_context());
    BOOST_CHECK(two.get_devices(1) == std::vector<bc::device>{device});
    BOOST_TEST(two.get_devices().size() == 2U);
    BOOST_TEST(two.get_info<cl_uint>(1, CL_CONTEXT_NUM_DEVICES) == 1U);
    BOOST_TEST(two.get_info<std::vector<cl_context_properties>>(0, CL_CONTEXT_PROPERTIES)[1] ==
               properties[1]);

    const std::vector<bc::context> contexts = {two.get(0), two.get(1)};
    BOOST_CHECK(dc::context(contexts) == two);
    BOOST_CHECK(dc::context(contexts.rbegin(), contexts.rend()) != two);
    BOOST_TEST(dc::context(contexts[0]).one_context());
    BOOST_TEST(dc::context(std::vector<std::vector<bc::device>>{{device}}).size() == 1U);
    BOOST_TEST(dc::context({device}).size() == 1U);

    BOOST_CHECK_THROW(two.get(2), std::out_of_range);
    BOOST_CHECK_THROW(dc::context{std::vector<bc::device>()}, std::invalid_argument);
    BOOST_CHECK_THROW(dc::context{bc::device()}, std::invalid_argument);
    BOOST_CHECK_THROW(dc::context{bc::context()}, std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(queues_from_contexts_and_queues)
{
    const dc::context two({test_device(), test_device()});
    const dc::command_queue q(two, CL_QUEUE_PROFILING_ENABLE);
    BOOST_TEST(q.size() == 2U);
    BOOST_TEST(!q.one_context());
    BOOST_CHECK(q.get_context() == two);
    BOOST_CHECK(q.get_context(1) == two.get(1));
    BOOST_CHECK(q.get_device(1) == test_device());
    BOOST_TEST(q.get_info<cl_command_queue_properties>(1, CL_QUEUE_PROPERTIES) ==
               cl_ulong(CL_QUEUE_PROFILING_ENABLE));
    BOOST_CHECK(dc::command_queue(std::vector<bc::command_queue>{q.get(0), q.get(1)}) == q);
    BOOST_CHECK(dc::command_queue(two) != q);
    BOOST_TEST(dc::command_queue(two.get(0)).size() == 1U);
    BOOST_TEST(shared_queue(3).one_context());
    q.finish();

    BOOST_CHECK_THROW(q.get(2), std::out_of_range);
    BOOST_CHECK_THROW(dc::command_queue{std::vector<bc::command_queue>()}, std::invalid_argument);
    BOOST_CHECK_THROW(dc::command_queue{bc::command_queue()}, std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(queues_from_contexts_with_their_devices)
{
    using lists = std::vector<std::vector<bc::device>>;
    const bc::device device = test_device();
    const std::vector<bc::context> contexts{bc::context(device), bc::context(device)};
    const dc::command_queue q(contexts, lists{{device, device}, {device}},
                              dc::command_queue::enable_profiling);
    BOOST_TEST(q.size() == 3);
    BOOST_CHECK(q.get_context(1) == contexts[0] && q.get_context(2) == contexts[1]);
    BOOST_TEST(q.get_properties(2) == cl_command_queue_properties(CL_QUEUE_PROFILING_ENABLE));
    BOOST_CHECK(dc::command_queue(contexts[1], device).get_context(0) == contexts[1]);
    BOOST_CHECK_EXCEPTION(dc::command_queue(contexts, lists{{device}}), std::invalid_argument,
                          says({"1 lists", "2 contexts"}));
    BOOST_CHECK_EXCEPTION(dc::command_queue(contexts, lists{{device}, {bc::device()}}),
                          std::invalid_argument, says({"not in its context"}));
    BOOST_CHECK_THROW(dc::command_queue(contexts, lists(2)), std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(an_out_of_order_queue_is_refused)
{
    BOOST_CHECK_EXCEPTION(
        dc::command_queue(bc::context(test_device()), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
        std::invalid_argument, says({"out of order"}));
}

BOOST_AUTO_TEST_CASE(a_queue_that_has_outlived_its_context_works_or_is_refused)
{
    const bc::command_queue orphan(bc::context(test_device()), test_device());
    try {
        const dc::command_queue q(orphan);
        BOOST_TEST(same(dc::vector<int>({1, 2}, q), {1, 2}));
    } catch (const std::invalid_argument &error) {
        BOOST_TEST(test_device().platform().name() == "Intel(R) OpenCL");
        BOOST_TEST(says({"context", "released"})(error));
    }
}

BOOST_AUTO_TEST_CASE(all_devices_filters_and_says_why_none_is_left)
{
    const bc::device device = test_device();
    const char *const variable = "BOOST_COMPUTE_DISTRIBUTED_DEVICES";
    BOOST_TEST(dc::all_devices([&](const bc::device &each) { return each == device; }).size() ==
               1U);
    BOOST_CHECK_EXCEPTION(dc::all_devices([](const bc::device &) { return false; }),
                          bc::opencl_error, says({device.name()}));
    for (const std::string &filter :
         {"nothing, " + boost::to_upper_copy(device.name().substr(1, 9)),
          std::string(dc::detail::is_cpu(device) ? "CPU" : "gpu")}) {
        const scoped_variable set(variable, filter);
        BOOST_CHECK(dc::all_devices().get_device(0) == device);
    }
    {
        const scoped_variable set(variable, "nothing");
        BOOST_CHECK_EXCEPTION(dc::all_devices(), dc::device_error, says({variable, "nothing"}));
    }
    spy::watch spy;
    spy.hides_platforms = true;
    BOOST_CHECK_EXCEPTION(dc::all_devices(), dc::device_error, says({"no OpenCL device found"}));
}

BOOST_AUTO_TEST_CASE(sub_devices_share_a_context, *boost::unit_test::precondition(with_sub_devices))
{
    const bc::device cpu = dc::all_devices(dc::detail::is_cpu).get_device(0);
    const auto halves = cpu.partition_equally(std::max(cpu.compute_units() / 2, 1U));
    const dc::command_queue q = dc::context(std::vector<std::vector<bc::device>>{halves});
    dc::vector<int> v(100000, 1, q);
    BOOST_TEST(v.parts() == halves.size());
    dc::transform(v.begin() + 1, v.end(), v.begin(), _1 + 1, q);
    BOOST_TEST(dc::reduce(v, 0, q) == 199999);
}

BOOST_AUTO_TEST_CASE(wrapping_a_context_leaves_its_sub_devices_alive,
                     *boost::unit_test::precondition(with_sub_devices))
{
    const bc::device core = cpu_device().partition_equally(1).at(0);
    const bc::context own(core);
    const auto references = [&] { return core.get_info<cl_uint>(CL_DEVICE_REFERENCE_COUNT); };
    const cl_uint before = references();
    BOOST_TEST(dc::context(own).size() == 1U);
    BOOST_TEST(references() == before);
}

BOOST_AUTO_TEST_CASE(a_sub_device_outlasts_its_queue_where_the_runtime_needs_that,
                     *boost::unit_test::precondition(with_sub_devices))
{
    const bc::device core = cpu_device().partition_equally(1).at(0);
    const bc::context context(core);
    const bc::command_queue own(context, core);
    const auto references = [&] { return core.get_info<cl_uint>(CL_DEVICE_REFERENCE_COUNT); };
    const cl_uint before = references();
    BOOST_TEST(dc::command_queue(own).size() == 1U);
    BOOST_TEST((references() > before) ==
               dc::detail::query_device_info(core).frees_sub_devices_early);
}

BOOST_AUTO_TEST_CASE(a_context_takes_properties_for_each_device)
{
    const std::vector<bc::device> two(2, test_device());
    const auto platform = reinterpret_cast<cl_context_properties>(test_device().platform().id());
    cl_context_properties list[] = {CL_CONTEXT_PLATFORM, platform, 0};
    const dc::context made(two, std::vector<cl_context_properties *>{list, nullptr});
    BOOST_TEST(made.get_info<std::vector<cl_context_properties>>(0, CL_CONTEXT_PROPERTIES).at(1) ==
               platform);
    BOOST_CHECK_EXCEPTION(dc::context(two, std::vector<cl_context_properties *>{list}),
                          std::invalid_argument, says({"one list of properties a context"}));
}

BOOST_AUTO_TEST_SUITE_END()
