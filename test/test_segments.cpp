// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "support/data.hpp"
#include "support/segments.hpp"
#include "support/spy.hpp"

#include <cmath>
#include <iterator>
#include <list>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_segments)

namespace {

struct segment_folds
{
    std::vector<affine> totals;
    std::vector<affine> inclusive;
    std::vector<affine> exclusive;
};

segment_folds fold_each_segment(const std::vector<affine> &values, const std::vector<int> &offsets,
                                affine initial, affine outside)
{
    segment_folds all{{}, {values.size(), outside}, {values.size(), outside}};
    for (std::size_t i = 0; i + 1 < offsets.size(); ++i) {
        affine plain{1, 0};
        for (int at = offsets[i]; at < offsets[i + 1]; ++at) {
            all.exclusive[at] = compose_on_host(initial, plain);
            all.inclusive[at] = plain = compose_on_host(plain, values[at]);
        }
        all.totals.push_back(compose_on_host(initial, plain));
    }
    return all;
}

/// The values begin at an odd address, and the sums wrap around or are exact.
template<class T>
void check_sums(const rig &q, std::size_t size)
{
    const std::vector<int> numbers = random_values<int>(size + 1, 0, 100);
    const std::vector<T> host(numbers.begin(), numbers.end());
    const dc::vector<T> values(host, q);
    const auto check = [&](const std::vector<int> &cuts) {
        std::vector<T> totals;
        for (std::size_t i = 1; i < cuts.size(); ++i) {
            totals.push_back(
                std::accumulate(host.begin() + 1 + cuts[i - 1], host.begin() + 1 + cuts[i], T(3)));
        }
        dc::vector<T> sums(q);
        dc::segmented_reduce(values.begin() + 1, values.end(), cuts, dc::into(sums), T(3), q);
        BOOST_TEST(same(sums, totals));
    };
    for_each_segmentation(size, check);
    check(random_offsets(size, 30));
    check(random_offsets(size, 3000));
}

} // namespace

BOOST_AUTO_TEST_CASE(folds_and_scans_keep_the_order_of_any_segments)
{
    const affine initial{3, 5};
    const affine outside{7, 7};
    on_all_rigs([&](const rig &q) {
        for (const std::size_t size : {std::size_t(1), simulated() ? std::size_t(300) : 20011}) {
            const auto host = random_affines(size);
            const dc::vector<affine> values(host, q);
            for_each_segmentation(size, [&](const std::vector<int> &cuts) {
                const segment_folds expected = fold_each_segment(host, cuts, initial, outside);
                const dc::vector<int> offsets(cuts, q);
                dc::vector<affine> totals(cuts.size() - 1, q, dc::equal_weights);
                BOOST_TEST((dc::segmented_reduce(values, offsets, totals, initial,
                                                 compose_on_device(), q) == totals.end()));
                BOOST_TEST(same(totals, expected.totals));

                dc::vector<affine> sums(size, outside, q);
                dc::segmented_inclusive_scan(values, offsets, sums, compose_on_device(), q);
                BOOST_TEST(same(sums, expected.inclusive));
                dc::segmented_exclusive_scan(values, offsets, sums, initial, compose_on_device(),
                                             q);
                BOOST_TEST(same(sums, expected.exclusive));
            });
        }
    });
}

BOOST_AUTO_TEST_CASE(shares_of_many_tiles_keep_the_order,
                     *boost::unit_test::precondition(on_real_device))
{
    const rig q =
        new_single_rig(dc::kernel_kind::gpu, "segment_groups=1,segment_group=32,segment_bytes=16");
    const affine initial{3, 5};
    const auto host = random_affines(100003);
    const dc::vector<affine> values(host, q);
    for_each_segmentation(host.size(), [&](const std::vector<int> &cuts) {
        const segment_folds expected = fold_each_segment(host, cuts, initial, initial);
        dc::vector<affine> totals(q), sums(host.size(), initial, q);
        dc::segmented_reduce(values, cuts, dc::into(totals), initial, compose_on_device(), q);
        BOOST_TEST(same(totals, expected.totals));
        dc::segmented_exclusive_scan(values, cuts, sums, initial, compose_on_device(), q);
        BOOST_TEST(same(sums, expected.exclusive));
    });
}

BOOST_AUTO_TEST_CASE(sums_are_right_at_any_length_and_width)
{
    const std::size_t size = simulated() ? 300 : 50021;
    on_all_rigs([&](const rig &q) { check_sums<float>(q, size); });
    on_both_families([&](const rig &q) {
        check_sums<bc::uchar_>(q, size);
        check_sums<bc::long_>(q, size);
    });
}

BOOST_AUTO_TEST_CASE(a_cpu_may_scan_past_its_caches_with_the_same_bits,
                     *boost::unit_test::precondition(on_real_device))
{
    const rig plain = new_single_rig(dc::kernel_kind::cpu, "stream_from=0,prefetch_pages=1");
    const rig tuned = new_single_rig(dc::kernel_kind::cpu, "stream_from=1,prefetch_pages=8");
    const std::vector<float> host = mixed_magnitudes(20011);
    for_each_segmentation(host.size(), [&](const std::vector<int> &cuts) {
        const auto scanned = [&](const rig &q) {
            dc::vector<float> sums(host.size(), 0.0f, q);
            dc::segmented_inclusive_scan(dc::vector<float>(host, q), cuts, sums, q);
            std::vector<float> copy(host.size());
            dc::copy(sums, copy, q);
            return copy;
        };
        BOOST_TEST(same(scanned(tuned), scanned(plain)));
    });
}

BOOST_AUTO_TEST_CASE(a_sum_of_negative_zeros_is_negative)
{
    on_both_families([](const rig &q) {
        const dc::vector<float> zeros(900, -0.0f, q);
        std::vector<float> sums(3);
        dc::segmented_reduce(zeros, std::vector<int>{0, 5, 70, 900}, sums, -0.0f, q);
        BOOST_TEST(std::all_of(sums.begin(), sums.end(), [](float x) { return std::signbit(x); }));
    });
}

BOOST_AUTO_TEST_CASE(sums_take_host_ranges_and_views)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = simulated() ? 900 : 70000;
        const auto host = random_values(size);
        const dc::vector<int> values(host, q);
        for (const int length : {3, 100, int(size) / 3}) {
            std::vector<int> expected(size / length, 10);
            for (std::size_t i = 0; i < expected.size() * length; ++i) {
                expected[i / length] += host[i];
            }
            const auto offsets =
                dc::views::transform(dc::views::iota(0, int(size) / length + 1), _1 * length);
            dc::vector<int> sums(q);
            dc::segmented_reduce(values, offsets, dc::into(sums), 10, q);
            BOOST_TEST(same(sums, expected));

            std::vector<int> on_host;
            dc::segmented_reduce_async(host, offsets, std::back_inserter(on_host), 10, q).get();
            BOOST_TEST(same(on_host, expected));
        }
    });
}

BOOST_AUTO_TEST_CASE(outputs_may_be_inputs_and_keep_what_no_segment_has)
{
    on_both_families([](const rig &q) {
        const std::vector<int> offsets{1, 3, 3, 5};
        dc::vector<int> v({9, 1, 2, 3, 4, 9}, q);
        dc::segmented_inclusive_scan(v, offsets, v, q);
        BOOST_TEST(same(v, {9, 1, 3, 3, 7, 9}));

        std::list<int> list(6, -1);
        dc::segmented_inclusive_scan(v, offsets, list, q);
        BOOST_TEST(same(std::vector<int>(list.begin(), list.end()), {-1, 1, 4, 3, 10, -1}));
        dc::segmented_inclusive_scan(v.begin(), v.end(), offsets, dc::into(v), q);
        BOOST_TEST(same(v, {0, 1, 4, 3, 10, 0}));

        dc::segmented_reduce(v, offsets, v, 0, q);
        BOOST_TEST(same(v, {5, 0, 13, 3, 10, 0}));
    });
}

BOOST_AUTO_TEST_CASE(long_sums_of_floats_stay_accurate,
                     *boost::unit_test::precondition(on_real_device))
{
    on_one_part_and_several([](const rig &q) {
        const int size = 1 << 22;
        const dc::vector<float> tenths(size, 0.1f, q);
        const std::vector<int> offsets{0, size};
        dc::vector<float> sums(size, q);
        dc::segmented_reduce(tenths, offsets, sums, 0.0f, q);
        BOOST_TEST(std::abs(float(sums[0]) / (0.1 * size) - 1) < 1e-4);
        dc::segmented_inclusive_scan(tenths, offsets, sums, q);
        BOOST_TEST(std::abs(float(sums[size - 1]) / (0.1 * size) - 1) < 1e-4);
    });
}

BOOST_AUTO_TEST_CASE(bad_offsets_are_named_and_nothing_is_written)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v({4, 3, 2, 1}, q);
        dc::vector<int> out(4, 7, q);
        const auto check = [&](const auto &run) {
            using ints = dc::vector<int>;
            BOOST_CHECK_EXCEPTION(run(ints({0, 3, 2, 4}, q)), std::invalid_argument,
                                  says({"fall at position 2", "from 3 to 2"}));
            BOOST_CHECK_EXCEPTION(run(ints({0, 2, 5}, q)), std::out_of_range,
                                  says({"position 2 is 5", "4 elements"}));
            BOOST_CHECK_EXCEPTION(run(ints({-1, 2}, q)), std::out_of_range,
                                  says({"position 0 is -1"}));
            BOOST_CHECK_EXCEPTION(run(ints({9}, q)), std::out_of_range, says({"position 0 is 9"}));
            BOOST_CHECK_EXCEPTION(run(ints(q)), std::invalid_argument, says({"no offsets"}));
        };
        check([&](const auto &offsets) { dc::segmented_reduce(v, offsets, out, 0, q); });
        check([&](const auto &offsets) { dc::segmented_inclusive_scan(v, offsets, out, q); });
        check([&](const auto &offsets) { dc::segmented_sort(v, offsets, q); });
        BOOST_CHECK_THROW(dc::segmented_reduce(v, std::vector<int>(6), out, 0, q),
                          std::length_error);
        BOOST_TEST(same(out, {7, 7, 7, 7}));
        BOOST_TEST(same(v, {4, 3, 2, 1}));
    });
}

BOOST_AUTO_TEST_CASE(one_bad_offset_among_many_is_found_and_leaves_no_trace)
{
    on_one_part_and_several([](const rig &q) {
        const int size = simulated() ? 1100 : 70000;
        const dc::vector<int> v(size, 1, q);
        dc::vector<int> offsets(size + 1, q), out(size, 7, q);
        dc::iota(offsets, 0, q);
        for (const int at : {2, 3, size / 2, size / 2 + 1, size / 2 + 2, size}) {
            offsets[at] = at - 2;
            const auto is_named = says({"fall at position " + std::to_string(at)});
            BOOST_CHECK_EXCEPTION(dc::segmented_reduce(v, offsets, out, 0, q),
                                  std::invalid_argument, is_named);
            // These offsets begin at an odd address.
            BOOST_CHECK_EXCEPTION(
                dc::segmented_reduce(v, dc::views::slice(offsets, 1, size + 1), out, 0, q),
                std::invalid_argument, says({"fall at position " + std::to_string(at - 1)}));
            BOOST_CHECK_EXCEPTION(dc::segmented_inclusive_scan(v, offsets, out, q),
                                  std::invalid_argument, is_named);
            offsets[at] = at;
        }
        BOOST_TEST(same(out, std::vector<int>(size, 7)));
        dc::segmented_reduce(v, offsets, out, 1, q);
        BOOST_TEST(same(out, std::vector<int>(size, 2)));
    });
}

BOOST_AUTO_TEST_CASE(wild_offsets_reach_neither_memory_nor_the_operator)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = simulated() ? 3000 : 100000;
        const dc::vector<int> v(size, 1, q);
        const dc::vector<int> offsets(random_values<int>(size / 3, -1000000000, 1000000000), q);
        dc::vector<int> out(size, 7, q);
        cc::vector<int> seen(16, q);
        BOOST_COMPUTE_CLOSURE(int, add, (int a, int b), (seen), {
            concurrent_push_back(seen, a);
            return a + b;
        });
        BOOST_CHECK_THROW(dc::segmented_reduce(v, offsets, out, 0, add, q), std::logic_error);
        BOOST_CHECK_THROW(dc::segmented_inclusive_scan(v, offsets, out, add, q), std::logic_error);
        BOOST_TEST(same(out, std::vector<int>(size, 7)));
        BOOST_TEST(seen.size(q) == 0);
    });
}

BOOST_AUTO_TEST_CASE(the_parts_of_one_gpu_take_one_launch_and_one_wait,
                     *boost::unit_test::precondition(in_one_process))
{
    for (const std::size_t parts : {1, 4}) {
        const auto q = dc::execution_policy(shared_queue(parts)).kernels(dc::kernel_kind::gpu);
        const dc::vector<int> v(1200, 1, q, dc::equal_weights);
        dc::vector<int> offsets(401, q, dc::equal_weights), sums(400, q, dc::equal_weights);
        dc::transform(dc::views::iota(0, 401), offsets, _1 * 3, q);
        dc::segmented_reduce(v, offsets, sums, 0, q);
        const spy::watch spy;
        dc::segmented_reduce(v, offsets, sums, 1, q);
        BOOST_TEST(spy.seen.launches_of("dc_segment_fold") == 1);
        const bool single_pass = dc::detail::query_device_info(test_device()).single_pass;
        BOOST_TEST(spy.seen.launches_of("dc_segment_carries") == (single_pass ? 0 : 1));
        BOOST_TEST(spy.seen.launches_of("dc_check_offsets") == (single_pass ? 0 : 1));
        BOOST_TEST(spy.seen.waits_between_launches == 0);
        BOOST_TEST(same(sums, std::vector<int>(400, 4)));
    }
}

BOOST_AUTO_TEST_CASE(a_graph_follows_its_offsets)
{
    on_both_families([](const rig &q) {
        const dc::vector<int> v({1, 2, 3, 4, 5}, q);
        dc::vector<int> offsets({0, 0, 0}, q);
        dc::vector<int> sums(2, q);
        const dc::graph step = dc::record(q, [&](const dc::execution_policy &p) {
            dc::transform(offsets.begin() + 1, offsets.end(), offsets.begin() + 1, _1 + 2, p);
            dc::segmented_reduce(v, offsets, sums, 0, p);
        });
        step.run(q);
        BOOST_TEST(same(sums, {3, 0}));
        step.run_async(q).get();
        BOOST_TEST(same(sums, {10, 0}));
        BOOST_CHECK_EXCEPTION(step.run(q), std::out_of_range, says({"position 1 is 6"}));
        sums.resize(100, q);
        BOOST_CHECK_EXCEPTION(step.run(q), std::invalid_argument, says({"resized"}));
    });
}

BOOST_AUTO_TEST_CASE(the_values_stay_on_their_devices)
{
    const dc::command_queue q = linked_queue(3);
    const std::size_t size = simulated() ? 3000 : 300000;
    const dc::vector<int> v(size, 1, q);
    const dc::vector<int> offsets({0, 5, int(size)}, q);
    dc::vector<int> sums(2, q);
    const spy::watch spy;
    dc::segmented_reduce(v, offsets, sums, 0, q);
    BOOST_TEST(spy.seen.bytes_read < 1000);
    BOOST_TEST(same(sums, {5, int(size) - 5}));
}

BOOST_AUTO_TEST_SUITE_END()
