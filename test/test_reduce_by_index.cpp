// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <climits>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_reduce_by_index)

BOOST_AUTO_TEST_CASE(adds_integers_to_few_bins_and_many)
{
    on_all_rigs([](const rig &q) {
        const std::size_t size = simulated() ? 400 : 30011;
        const auto host = random_values(size);
        const dc::vector<int> values(host, q);
        for (const int bins : {1, 100, 10000}) {
            // Half of the indices are one hot bin.
            std::vector<int> indices = random_values(size, -bins, bins - 1, 2);
            std::replace_if(
                indices.begin(), indices.end(), [](int at) { return at < 0; }, bins / 2);
            std::vector<int> expected(bins + 1, 5);
            for (std::size_t i = 0; i < size; ++i) {
                expected[indices[i]] += host[i];
            }
            dc::vector<int> sums(bins + 1, 5, q);
            dc::reduce_by_index(values, dc::vector<int>(indices, q), sums, q);
            BOOST_TEST(same(sums, expected));
        }
    });
}

BOOST_AUTO_TEST_CASE(indices_may_have_any_width)
{
    on_both_families([](const rig &q) {
        const std::size_t size = some_size() / 4 * 4;
        const auto bins = dc::views::transform(dc::views::iota(std::size_t(0), size), _1 % 4);
        dc::vector<cl_uchar> narrow(size, q);
        dc::copy(bins, narrow, q);
        dc::vector<int> sums(4, 0, q);
        dc::reduce_by_index(dc::views::constant(1, size), bins, sums, q);
        dc::reduce_by_index(dc::views::constant(3, size), narrow, sums, q);
        BOOST_TEST(same(sums, std::vector<int>(4, int(size))));
    });
}

BOOST_AUTO_TEST_CASE(cores_divide_the_positions_and_the_bins)
{
    for (const cl_uint cores : {1, 3, 16, 100}) {
        const bc::context context(test_device());
        spy::watch spy;
        spy.device_info[CL_DEVICE_MAX_COMPUTE_UNITS] = dc::detail::to_bytes(cores);
        const dc::command_queue queue(context);
        if (simulated()) {
            dc::detail::retune(queue, "smallest_chunk=1024");
        }
        const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::cpu);
        // The smaller size still has room for a second table of 70 bins.
        const std::size_t size = simulated() ? 4001 : 500009;
        const dc::vector<cl_long> values(dc::views::iota(cl_long(-9), cl_long(size) - 9), q);
        for (const int bins : {70, 8193, 10007, 300001}) {
            // A third is random, a third has one hot bin, and a third is sorted.
            std::vector<int> indices = random_values(size, 0, bins - 1);
            std::replace_if(
                indices.begin(), indices.begin() + int(size / 3),
                [](int at) { return at % 10 != 0; }, bins - 1);
            std::sort(indices.end() - int(size / 3), indices.end());
            std::vector<cl_long> expected(bins + 1, 5);
            for (std::size_t i = 0; i < size; ++i) {
                expected[indices[i] + 1] += cl_long(i) - 9;
            }
            dc::vector<cl_long> sums(bins + 1, 5, q);
            dc::reduce_by_index(values, dc::vector<int>(indices, q), sums.begin() + 1, q);
            BOOST_TEST(same(sums, expected), cores << " cores, " << bins << " bins");
        }
    }
}

BOOST_AUTO_TEST_CASE(keeps_the_order_within_a_bin)
{
    on_both_families([](const rig &q) {
        const auto host = random_affines(some_size());
        const auto indices = random_values(host.size(), 3, 40);
        std::vector<affine> expected = random_affines(50);
        std::vector<affine> actual = expected;
        for (std::size_t i = 0; i < host.size(); ++i) {
            expected[indices[i]] = compose_on_host(expected[indices[i]], host[i]);
        }
        dc::reduce_by_index(dc::vector<affine>(host, q), indices, actual, compose_on_device(), q);
        BOOST_TEST(same(actual, expected));
    });
}

BOOST_AUTO_TEST_CASE(floats_repeat)
{
    on_both_families([](const rig &q) {
        const auto host = mixed_magnitudes(some_size());
        const dc::vector<float> values(host, q);
        const dc::vector<int> indices(random_values(host.size(), 0, 9), q);
        dc::vector<float> first(10, 0.0f, q);
        dc::vector<float> second(10, 0.0f, q);
        dc::reduce_by_index(values, indices, first, q);
        dc::reduce_by_index_async(values, indices, second, q).get();
        const std::vector<float> sums = to_host(first, q);
        BOOST_TEST(same(second, sums));
        BOOST_TEST(std::abs(std::accumulate(sums.begin(), sums.end(), 0.0) /
                                std::accumulate(host.begin(), host.end(), 0.0) -
                            1) < 1e-5);
    });
}

BOOST_AUTO_TEST_CASE(a_hot_bin_among_many_keeps_its_digits,
                     *boost::unit_test::precondition(on_real_device))
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = 3000000;
        std::vector<int> indices = random_values(size, -90000, 9999);
        std::vector<double> expected(10000, 1);
        for (int &at : indices) {
            at = std::max(at, 0);
            expected[at] += 0.1F;
        }
        dc::vector<float> sums(expected.size(), 1.0F, q);
        dc::reduce_by_index(dc::vector<float>(size, 0.1F, q), dc::vector<int>(indices, q), sums, q);
        BOOST_TEST(std::equal(expected.begin(), expected.end(), to_host(sums, q).begin(),
                              [](double a, double b) { return std::abs(b / a - 1) < 1e-5; }));
    });
}

BOOST_AUTO_TEST_CASE(widens_to_the_output_and_may_overwrite_its_input)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v({2, 0, 2, 1}, q);
        dc::vector<cl_long> wide(3, cl_long(1) << 40, q);
        dc::reduce_by_index(dc::vector<int>(4, INT_MIN, q), v, wide, q);
        const cl_long once = (cl_long(1) << 40) + INT_MIN;
        BOOST_TEST(same(wide, {once, once, once + INT_MIN}));
        dc::reduce_by_index(v, v, v, q);
        BOOST_TEST(same(v, {2, 1, 6, 1}));
    });
}

BOOST_AUTO_TEST_CASE(an_index_outside_is_named_and_nothing_is_written)
{
    on_both_families([](const rig &q) {
        const dc::vector<int> values(3, 1, q);
        dc::vector<int> sums(4, 7, q);
        BOOST_CHECK_EXCEPTION(dc::reduce_by_index(values, std::vector<int>{0, 4, 1}, sums, q),
                              std::out_of_range, says({"index 4", "position 1"}));
        BOOST_CHECK_EXCEPTION(dc::reduce_by_index(values, std::vector<int>{0, 1, -2}, sums, q),
                              std::out_of_range, says({"index -2", "position 2"}));
        dc::reduce_by_index(values.begin(), values.begin(), values, sums, q);
        BOOST_TEST(same(sums, {7, 7, 7, 7}));
    });
}

BOOST_AUTO_TEST_CASE(an_index_outside_is_found_among_many_for_few_bins)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = 1000;
        const dc::vector<int> zeros(size, 0, q);
        dc::vector<cl_long> indices(size, 3, q);
        dc::vector<int> sums(4, 7, q);
        for (const cl_long outside : {cl_long(4), cl_long(-1), cl_long(1) << 32}) {
            for (const std::size_t at : {std::size_t(5), size - 2}) {
                indices[at] = outside;
                BOOST_CHECK_EXCEPTION(
                    dc::reduce_by_index(dc::views::iota(0, int(size)), indices, sums, q),
                    std::out_of_range, says({"position " + std::to_string(at)}));
                BOOST_CHECK_THROW(dc::reduce_by_index(zeros, indices, sums, q), std::out_of_range);
                BOOST_TEST(same(sums, {7, 7, 7, 7}));
                indices[at] = 3;
            }
        }
        indices[size - 2] = 0;
        std::vector<int> on_host(5, 1);
        dc::reduce_by_index(dc::views::iota(0, int(size)), indices, on_host, q);
        BOOST_TEST(on_host == (std::vector<int>{999, 1, 1, 498503, 1}));
    });
}

BOOST_AUTO_TEST_SUITE_END()
