// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <numeric>

namespace large_elements {

struct page
{
    int words[1024]; // NOLINT(modernize-avoid-c-arrays): what Boost.Compute can adapt
};

/// An `affine` in an element that is just over the limit of the ordinary kernels.
struct record
{
    cl_uint scale;
    cl_uint filler[128]; // NOLINT(modernize-avoid-c-arrays): what Boost.Compute can adapt
    cl_uint shift;

    bool operator==(const record &other) const
    {
        return scale == other.scale && shift == other.shift;
    }
};

static_assert(sizeof(record) > dc::detail::large_element_bytes);

} // namespace large_elements

BOOST_COMPUTE_ADAPT_STRUCT(large_elements::page, page, (words))
BOOST_COMPUTE_ADAPT_STRUCT(large_elements::record, record, (scale, filler, shift))

BOOST_AUTO_TEST_SUITE(test_large_elements)

namespace {

using large_elements::page;
using large_elements::record;

record chain_on_host(const record &f, const record &g)
{
    const affine both = compose_on_host({f.scale, f.shift}, {g.scale, g.shift});
    return {both.scale, {}, both.shift};
}

bc::function<record(record, record)> chain_on_device()
{
    BOOST_COMPUTE_FUNCTION(record, chain, (record f, record g), {
        f.shift = f.shift * g.scale + g.shift;
        f.scale *= g.scale;
        return f;
    });
    return chain;
}

/// Runs `body(rig, records)` on one part and on several. The largest size fills a second level of
/// tiles.
template<class Body>
void on_records(const Body &body)
{
    const rig several = new_rig(dc::kernel_kind::cpu);
    const auto one = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::cpu);
    for (const std::size_t size : {1, 65, simulated() ? 2200 : 9000}) {
        std::vector<record> records;
        for (const affine &each : random_affines(size)) {
            records.push_back({each.scale, {}, each.shift});
        }
        BOOST_TEST_CONTEXT("size: " << size)
        {
            body(one, records);
            if (!simulated() || size < 100) {
                body(several, records);
            }
        }
    }
}

boost::test_tools::assertion_result builds_pages_in_time(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(
        !simulated() && test_device().name().find("llvmpipe") == std::string::npos);
    result.message() << "too much for a simulator, and for llvmpipe's compiler";
    return result;
}

} // namespace

BOOST_AUTO_TEST_CASE(are_folded_and_scanned_in_order)
{
    on_records([](const dc::execution_policy &q, const std::vector<record> &records) {
        const record seed{3, {}, 5};
        std::vector<record> expected(records.size());
        dc::vector<record> values(records, q);
        BOOST_CHECK(dc::reduce(values, seed, chain_on_device(), q) ==
                    std::accumulate(records.begin(), records.end(), seed, chain_on_host));

        dc::exclusive_scan(values, values, seed, chain_on_device(), q);
        std::exclusive_scan(records.begin(), records.end(), expected.begin(), seed, chain_on_host);
        BOOST_TEST(same(values, expected));
    });
}

BOOST_AUTO_TEST_CASE(are_folded_and_scanned_by_key)
{
    on_records([](const dc::execution_policy &q, const std::vector<record> &records) {
        const record seed{3, {}, 5};
        const std::vector<int> keys = random_runs(records.size(), 150);
        std::vector<int> heads;
        std::vector<record> totals;
        std::vector<record> before;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (i == 0 || keys[i] != keys[i - 1]) {
                before.push_back(seed);
                heads.push_back(keys[i]);
                totals.push_back(records[i]);
            } else {
                before.push_back(chain_on_host(seed, totals.back()));
                totals.back() = chain_on_host(totals.back(), records[i]);
            }
        }

        const dc::vector<int> device_keys(keys, q);
        dc::vector<record> values(records, q);
        dc::vector<int> device_heads(q);
        dc::vector<record> device_totals(q);
        dc::reduce_by_key(device_keys, values, dc::into(device_heads), dc::into(device_totals),
                          chain_on_device(), q);
        BOOST_TEST(same(device_heads, heads));
        BOOST_TEST(same(device_totals, totals));

        dc::exclusive_scan_by_key(device_keys, values, values, seed, chain_on_device(), q);
        BOOST_TEST(same(values, before));
    });
}

BOOST_AUTO_TEST_CASE(are_filtered_in_place)
{
    BOOST_COMPUTE_FUNCTION(bool, same_parity, (record a, record b),
                           { return a.shift % 2 == b.shift % 2; });
    on_records([&](const dc::execution_policy &q, std::vector<record> records) {
        dc::vector<record> values(records, q);
        values.resize(dc::unique(values, same_parity, q) - values.begin(), q);
        const auto alike = [](const record &a, const record &b) {
            return a.shift % 2 == b.shift % 2;
        };
        records.erase(std::unique(records.begin(), records.end(), alike), records.end());
        BOOST_TEST(same(values, records));
    });
}

BOOST_AUTO_TEST_CASE(of_four_kibibytes_work_with_either_family,
                     *boost::unit_test::precondition(builds_pages_in_time))
{
    BOOST_COMPUTE_FUNCTION(page, add_pages, (page a, page b), {
        for (int i = 0; i < 1024; ++i) {
            a.words[i] += b.words[i];
        }
        return a;
    });
    page ramp{};
    std::iota(std::begin(ramp.words), std::end(ramp.words), 0);
    const auto is_ramp_times = [&](const page &sum, int copies) {
        return std::equal(std::begin(ramp.words), std::end(ramp.words), sum.words,
                          [&](int word, int total) { return total == copies * word; });
    };
    on_both_families([&](const rig &q) {
        dc::vector<page> pages(300, ramp, q);
        BOOST_TEST(is_ramp_times(dc::reduce(pages, ramp, add_pages, q), 301));
        dc::inclusive_scan(pages, pages, add_pages, q);
        int copies = 0;
        for (const page &sum : to_host(pages, q)) {
            BOOST_REQUIRE(is_ramp_times(sum, ++copies));
        }
    });
}

BOOST_AUTO_TEST_SUITE_END()
