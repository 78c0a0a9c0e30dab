// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Several GPUs, as a layer simulates them. Its clock depends only on the order of the commands.

#include "../../perf/parts/link_model.hpp"
#include "support/data.hpp"

#include <algorithm>

namespace {

boost::test_tools::assertion_result with_link_model(boost::unit_test::test_unit_id)
{
    // The loader reads its layers when it is first asked for the platforms.
    test_device();
    boost::test_tools::assertion_result result(link_model::is_loaded());
    result.message() << "OPENCL_LAYERS does not name the layer, or the OpenCL loader has no layers";
    return result;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_links, *boost::unit_test::precondition(with_link_model))

BOOST_AUTO_TEST_CASE(all_pairs_transfer_at_once)
{
    // 2^20 elements stand for 2^28.
    link_model::machine rates;
    rates.scale = 256;
    const std::vector<int> host = random_values(1 << 20, 0, 1 << 30);
    std::vector<int> sorted = host;
    std::sort(sorted.begin(), sorted.end());
    for (const std::size_t gpus : {2, 4, 8}) {
        BOOST_TEST_INFO_SCOPE(gpus << " GPUs");
        const dc::command_queue q = separate_queue(gpus);
        dc::detail::retune(q, rates.tuning());
        dc::vector<int> v(host, q);
        const double share_on_link =
            double(host.size() * sizeof(int)) * rates.scale / double(gpus) / rates.link_rate;

        link_model::start(rates);
        dc::sort(v, q);
        // No exchange can beat the links, so a smaller figure would be a fault of the model.
        BOOST_TEST(link_model::exchange_time() >
                   0.9 * share_on_link * double(gpus - 1) / double(gpus));
        BOOST_TEST(link_model::exchange_time() < 1.5 * share_on_link);

        link_model::start(rates);
        dc::reverse(v, q);
        BOOST_TEST(link_model::exchange_time() > share_on_link);
        BOOST_TEST(link_model::exchange_time() < 1.2 * share_on_link);
        BOOST_TEST(same(v, {sorted.rbegin(), sorted.rend()}));
    }
}

BOOST_AUTO_TEST_SUITE_END()
