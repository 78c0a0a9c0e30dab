// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/rigs.hpp"

#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

#include <unistd.h>

BOOST_AUTO_TEST_SUITE(test_diagnostics)

namespace {

/// What a fill of 1,000 ints and their download write to standard error.
std::string log_of_a_fill(const char *variable)
{
    const scoped_variable set("BOOST_COMPUTE_DISTRIBUTED_LOG", variable);
    const dc::command_queue q = shared_queue(1);
    std::FILE *const file = std::tmpfile();
    const int original = dup(STDERR_FILENO);
    dup2(fileno(file), STDERR_FILENO);

    dc::vector<int> v(1000, q);
    std::vector<int> host(v.size());
    dc::fill(v, 7, dc::execution_policy(q).kernels(dc::kernel_kind::gpu));
    dc::copy(v, host, q);

    dup2(original, STDERR_FILENO);
    close(original);
    std::string text(std::ftell(file), ' ');
    std::rewind(file);
    BOOST_TEST(std::fread(text.data(), 1, text.size(), file) == text.size());
    std::fclose(file);
    return text;
}

} // namespace

BOOST_AUTO_TEST_CASE(one_switch_logs_launches_transfers_and_sources)
{
    const std::string text = log_of_a_fill("1");
    const std::string device = ": device \"" + test_device().name() + "\" ";
    for (const std::string &expected :
         {"fill" + device + "builds program ", std::string("DC_KERNEL(dc_map"),
          "fill" + device + "of queue 0 runs dc_map (gpu family, program ",
          "copy" + device + "of queue 0 downloads 4000 bytes\n"}) {
        BOOST_TEST(text.find(expected) != std::string::npos, "the log has " << expected);
    }
    BOOST_TEST(log_of_a_fill("0").find("distributed") == std::string::npos);
    BOOST_TEST(log_of_a_fill("").find("distributed") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(devices_are_described_as_calls_would_treat_them)
{
    dc::command_queue q = shared_queue(2);
    BOOST_TEST(dc::describe_devices(q).at(1).weight == 0.5);

    q.set_weights(dc::fixed_weights({3, 1}));
    dc::detail::retune(q, "single_pass=1,ptx=0");
    const auto all = dc::describe_devices(dc::execution_policy(q).kernels(dc::kernel_kind::gpu));
    BOOST_TEST_REQUIRE(all.size() == 2U);
    BOOST_TEST(all[0].name == test_device().name());
    BOOST_TEST(all[0].weight == 0.75);
    BOOST_TEST((all[1].kernels == dc::kernel_kind::gpu));
    const std::vector<std::string> &features = all[0].features;
    BOOST_TEST(std::count(features.begin(), features.end(), "single-pass scans") == 1);
    BOOST_TEST(std::count(features.begin(), features.end(), "PTX shuffles") == 0);
}

BOOST_AUTO_TEST_SUITE_END()
