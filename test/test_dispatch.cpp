// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <numeric>

namespace {

/// More than a work-group's worth of these fits in no local memory.
struct bulky
{
    cl_int cells[512];
};

} // namespace

BOOST_COMPUTE_TYPE_NAME(bulky, bulky)

template<>
inline std::string boost::compute::type_definition<bulky>()
{
    return "typedef struct { int cells[512]; } bulky;\n";
}

BOOST_AUTO_TEST_SUITE(test_dispatch)

namespace {

/// Runs each primitive and checks it.
void run_primitives(const dc::execution_policy &q, std::size_t size)
{
    dc::vector<int> keys(size, q);
    const dc::vector<int> ones(size, 1, q);
    dc::vector<int> sums(size, q);
    dc::iota(keys, 0, q);
    dc::transform(keys, keys, _1 / 4, q);
    const auto ends = dc::reduce_by_key(keys, ones, bc::make_discard_iterator(), sums, q);
    BOOST_TEST(same(dc::vector<int>(sums.begin(), ends.second, q), std::vector<int>(size / 4, 4)));
    BOOST_TEST(dc::reduce(ones, 0, q) == int(size));
}

/// The largest work-group among the launches of a kernel, and their number.
std::pair<std::size_t, int> launches_of(const spy::watch &spy, const std::string &kernel)
{
    std::pair<std::size_t, int> result;
    for (const auto &[name, group] : spy.seen.launches) {
        BOOST_TEST(group != 0U);
        if (name == kernel) {
            result = {std::max(result.first, group), result.second + 1};
        }
    }
    return result;
}

} // namespace

BOOST_AUTO_TEST_CASE(the_policy_then_the_environment_then_the_device_choose_the_family)
{
    const dc::command_queue q = shared_queue(1);
    dc::vector<int> v(10, q);
    const auto uses_gpu_kernel = [&](const dc::execution_policy &policy, const char *variable) {
        const scoped_variable set("BOOST_COMPUTE_DISTRIBUTED_KERNELS", variable);
        const spy::watch spy;
        dc::fill(v, 1, policy);
        return launches_of(spy, "dc_map").first > 1;
    };
    BOOST_TEST(uses_gpu_kernel(q, "") == !dc::detail::is_cpu(test_device()));
    BOOST_TEST(uses_gpu_kernel(q, "gpu"));
    BOOST_TEST(!uses_gpu_kernel(q, "cpu"));
    BOOST_TEST(uses_gpu_kernel(dc::execution_policy(q).kernels(dc::kernel_kind::gpu), "cpu"));
    BOOST_CHECK_EXCEPTION(uses_gpu_kernel(q, "fpga"), std::invalid_argument, says({"fpga"}));
}

BOOST_AUTO_TEST_CASE(a_tiny_input_takes_one_launch)
{
    for (const dc::kernel_kind kind : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const spy::watch spy;
        run_primitives(dc::execution_policy(shared_queue(1)).kernels(kind), 1000);
        BOOST_TEST(launches_of(spy, "dc_fold").second == 1);
        BOOST_TEST(launches_of(spy, "dc_scan").second == 1);
        BOOST_TEST(launches_of(spy, "dc_tree_clear").second == 0);
    }
}

BOOST_AUTO_TEST_CASE(one_core_folds_a_short_range_unless_a_function_computes_it)
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::cpu);
    dc::detail::retune(q.get_queue(), "smallest_chunk=64,largest_chunk=64");
    const dc::vector<int> ones(1025, 1, q);
    const auto launches = [&](const auto &range) {
        const spy::watch spy;
        BOOST_TEST(dc::reduce(range, 0, q) == int(range.size()));
        return launches_of(spy, "dc_fold").second;
    };
    BOOST_TEST(launches(dc::views::slice(ones, 0, 1024)) == 1);
    BOOST_TEST(launches(ones) == 2);
    BOOST_TEST(launches(dc::views::transform(dc::views::slice(ones, 0, 1024), _1 * 1)) == 2);
}

BOOST_AUTO_TEST_CASE(the_gpu_kernel_takes_one_pass_where_the_device_allows)
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::gpu);
    const bool allowed = dc::detail::query_device_info(test_device()).single_pass;
    for (const bool portable : {false, true}) {
        dc::detail::retune(q.get_queue(), std::string("keyed_carry_group=32,keyed_carry_bytes=32") +
                                              (portable ? ",single_pass=0" : ""));
        const spy::watch spy;
        run_primitives(q, 5000);
        BOOST_TEST(launches_of(spy, "dc_scan").second == (allowed && !portable ? 1 : 2));
    }
}

BOOST_AUTO_TEST_CASE(little_local_memory_shrinks_tiles_and_then_changes_the_family)
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::gpu);
    for (const auto &[bytes, group] : {std::pair<int, std::size_t>{3072, 64}, {0, 1}}) {
        dc::detail::retune(q.get_queue(), "local_memory=" + std::to_string(bytes));
        const spy::watch spy;
        run_primitives(q, 5000);
        BOOST_TEST(launches_of(spy, "dc_scan").first == group);
    }
}

BOOST_AUTO_TEST_CASE(elements_too_large_for_local_memory_still_work)
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::gpu);
    dc::detail::retune(q.get_queue(), "local_memory=32768");
    BOOST_COMPUTE_FUNCTION(bulky, add_last, (bulky a, bulky b), {
        a.cells[511] += b.cells[511];
        return a;
    });
    bulky one{};
    one.cells[511] = 1;
    BOOST_TEST(dc::reduce(std::vector<bulky>(70, one), one, add_last, q).cells[511] == 71);
}

BOOST_AUTO_TEST_CASE(apples_cpu_gets_constant_bounds_on_loops_that_store,
                     *boost::unit_test::precondition(on_cpu_device))
{
    const bc::device cpu = dc::all_devices(dc::detail::is_cpu).get_device(0);
    for (const bool apple : {false, true}) {
        spy::watch spy;
        spy.platform_name = apple ? "Apple" : "Apple's neighbour";
        const dc::command_queue q = dc::context({cpu});
        run_primitives(dc::execution_policy(q).kernels(dc::kernel_kind::cpu), 50000);
        BOOST_TEST((launches_of(spy, "dc_map").first > 1) == apple);
        run_primitives(dc::execution_policy(q).kernels(dc::kernel_kind::gpu), 50000);
        for (const std::string &source : spy.seen.sources) {
            BOOST_TEST((source.find("#define DC_CONSTANT_BOUNDS 1") != std::string::npos) == apple);
        }
    }
}

BOOST_AUTO_TEST_CASE(survives_growing_launches_of_one_kernel_on_several_queues,
                     *boost::unit_test::precondition(on_real_device))
{
    dc::command_queue q = shared_queue(4);
    q.set_weights(dc::fixed_weights({1, 2, 3, 4}));
    dc::detail::retune(q, "smallest_chunk=64,largest_chunk=64");
    for (std::size_t size = 1000; size < 4000000; size += size / 8) {
        const dc::vector<cl_short> ones(size, 1, q);
        BOOST_TEST(dc::reduce(ones, cl_ulong(0), q) == size);
    }
}

BOOST_AUTO_TEST_SUITE_END()
