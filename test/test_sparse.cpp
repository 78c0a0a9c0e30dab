// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/features.hpp"
#include "support/segments.hpp"
#include "support/spy.hpp"

#include <complex>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_sparse)

namespace {

struct host_matrix
{
    host_matrix(std::vector<int> cuts, int width)
        : columns(width), offsets(std::move(cuts)),
          indices(random_values(offsets.back(), 0, std::max(width, 1) - 1)),
          values(mixed_magnitudes(offsets.back()))
    {}

    std::size_t rows() const { return offsets.size() - 1; }

    dc::csr_matrix<float> on(const dc::execution_policy &q) const
    {
        return {rows(), columns, offsets, indices, values, q};
    }

    /// Sums in the order that the manual gives.
    std::vector<float> times(const std::vector<float> &x) const
    {
        std::vector<float> y;
        for (std::size_t row = 0; row < rows(); ++row) {
            std::vector<float> terms;
            for (int i = offsets[row]; i < offsets[row + 1]; ++i) {
                terms.push_back(values[i] * x[indices[i]]);
            }
            for (int level = 0; level < 2; ++level) {
                std::vector<float> sums((terms.size() + 31) / 32);
                for (std::size_t i = 0; i < terms.size(); ++i) {
                    sums[i / 32] += terms[i];
                }
                terms = sums;
            }
            y.push_back(std::accumulate(terms.begin(), terms.end(), 0.0f));
        }
        return y;
    }

    std::size_t columns;
    std::vector<int> offsets;
    std::vector<int> indices;
    std::vector<float> values;
};

/// Each row has an entry in its own column and in those beside it.
host_matrix tridiagonal(int size)
{
    std::vector<int> offsets{0};
    std::vector<int> indices;
    for (int row = 0; row < size; ++row) {
        for (int column = std::max(row - 1, 0); column <= std::min(row + 1, size - 1); ++column) {
            indices.push_back(column);
        }
        offsets.push_back(int(indices.size()));
    }
    host_matrix made(offsets, size);
    made.indices = indices;
    return made;
}

} // namespace

BOOST_AUTO_TEST_CASE(a_product_has_the_same_bits_on_every_rig)
{
    const std::size_t size = simulated() ? 400 : 30011;
    const std::vector<int> skewed = random_offsets(size, 0);
    const host_matrix matrices[] = {{skewed, int(skewed.size()) - 1},
                                    {random_offsets(size, 4), 3000},
                                    {random_offsets(size, 40), 2},
                                    {{0, 0, 1025, 1026, 2050, 2050}, 50},
                                    tridiagonal(int(size) / 3),
                                    {std::vector<int>(3000), 0},
                                    {{0}, 4}};
    on_all_rigs([&](const rig &q) {
        for (const host_matrix &host : matrices) {
            const dc::csr_matrix<float> a = host.on(q);
            BOOST_TEST(a.nonzeros() == host.values.size());
            const std::vector<float> factors = mixed_magnitudes(host.columns);
            const dc::vector<float> x(factors, q);
            for (const dc::weight_function &weights : {a.weights(), {dc::equal_weights}}) {
                dc::vector<float> y(a.rows(), -1.0f, q, weights);
                BOOST_TEST((dc::multiply(a, x, y, q) == y.end()));
                BOOST_TEST(same(y, host.times(factors)));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(takes_complex_doubles_and_wide_indices,
                     *boost::unit_test::precondition(device_has_doubles))
{
    using number = std::complex<double>;
    on_both_families([](const rig &q) {
        const dc::vector<cl_long> offsets({0, 3, 3, 4}, q);
        const dc::vector<cl_ulong> indices({1, 0, 1, 0}, q);
        const dc::vector<number> values({{0, 1}, {2, 0}, {1, 0}, {1, -1}}, q);
        const dc::csr_matrix<number> a(3, 2, offsets, indices, values, q);
        dc::vector<number> y(q);
        dc::multiply(a, std::vector<number>{{1, 2}, {3, 4}}, dc::into(y), q);
        BOOST_TEST(same(y, {{1, 11}, {0, 0}, {3, 1}}));

        const dc::csr_matrix<double> b(3, 2, offsets, indices, dc::views::iota(1, 5), q);
        std::vector<double> z(3);
        dc::multiply_async(b, dc::views::iota(10, 12), z, q).get();
        BOOST_TEST(same(z, {64, 0, 40}));
    });
}

BOOST_AUTO_TEST_CASE(a_matrix_may_have_far_more_columns_than_entries)
{
    on_both_families([](const rig &q) {
        std::vector<float> x(3000);
        std::iota(x.begin(), x.end(), 0.0F);
        const dc::csr_matrix<float> a(3, x.size(), std::vector{0, 2, 4, 6},
                                      std::vector{2999, 1500, 2999, 0, 7, 2000},
                                      std::vector<float>{1, 2, 3, 4, 5, 6}, q);
        std::vector<float> y(3);
        dc::multiply(a, x, y, q);
        BOOST_TEST(same(y, {5999, 8997, 12035}));
    });
}

BOOST_AUTO_TEST_CASE(rows_are_divided_by_their_nonzeros)
{
    const dc::command_queue q = separate_queue(2);
    const dc::csr_matrix<float> a = host_matrix({0, 6, 7, 8, 9, 10, 12}, 6).on(q);
    BOOST_TEST(dc::vector<float>(a.rows(), q, a.weights()).part_start(1) == 1u);
}

BOOST_AUTO_TEST_CASE(only_the_needed_elements_move)
{
    const dc::command_queue q = linked_queue(3);
    host_matrix host = tridiagonal(int(some_size()));
    host.indices[0] = int(some_size()) - 1;
    host.indices[1] = int(some_size()) - 9;
    const dc::csr_matrix<float> a = host.on(q);
    const std::vector<float> factors = mixed_magnitudes(host.columns);
    const dc::vector<float> x(factors, q, a.weights());
    dc::vector<float> y(a.rows(), q, a.weights());
    const spy::watch spy;
    dc::multiply(a, x, y, q);
    BOOST_TEST(spy.seen.bytes_read == (4 + 2) * sizeof(float));
    BOOST_TEST(same(y, host.times(factors)));
}

BOOST_AUTO_TEST_CASE(a_gpu_reads_up_to_four_of_its_parts_in_place,
                     *boost::unit_test::precondition(in_one_process))
{
    const std::vector<int> offsets = random_offsets(simulated() ? 600 : 20000, 5);
    const host_matrix host(offsets, int(offsets.size()) - 1);
    const std::vector<float> factors = mixed_magnitudes(host.columns);
    for (const std::size_t parts : {2, 4, 6}) {
        dc::command_queue queue = shared_queue(parts);
        queue.set_weights(dc::equal_weights);
        const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
        const dc::csr_matrix<float> a = host.on(q);
        const dc::vector<float> x(factors, q, a.weights());
        for (const dc::kernel_kind family : {dc::kernel_kind::gpu, dc::kernel_kind::cpu}) {
            dc::vector<float> y(a.rows(), q, a.weights());
            const spy::watch spy;
            dc::multiply(a, x, y, dc::execution_policy(queue).kernels(family));
            BOOST_TEST((spy.seen.launches_of("dc_pack_halo") != 0) == (parts > 4));
            BOOST_TEST(same(y, host.times(factors)));
        }
    }
}

BOOST_AUTO_TEST_CASE(inner_rows_run_beside_the_halo_and_a_graph_replays_that)
{
    const host_matrix host = tridiagonal(simulated() ? 2000 : 20000);
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const rig q = new_rig(family, "staging_bytes=4096");
        std::vector<float> expected(host.columns, 1e-20f);
        dc::vector<float> x(expected, q, host.on(q).weights());
        const dc::graph step = dc::record(
            q, [&, a = host.on(q)](const dc::execution_policy &p) { dc::multiply(a, x, x, p); });
        step.run(2, q);
        dc::multiply(host.on(q), x, x, q);
        BOOST_TEST(same(x, host.times(host.times(host.times(expected)))));
    }
}

BOOST_AUTO_TEST_CASE(arrays_that_are_no_matrix_are_named)
{
    on_both_families([](const rig &q) {
        const auto make = [&](const std::vector<int> &offsets, const std::vector<int> &indices) {
            return dc::csr_matrix<float>(2, 3, offsets, indices, std::vector<float>(3, 1), q);
        };
        using wrong = std::invalid_argument;
        BOOST_CHECK_EXCEPTION(make({0, 3}, {0, 1, 2}), wrong, says({"2 rows", "not 2"}));
        BOOST_CHECK_EXCEPTION(make({0, 2, 1}, {0, 1, 2}), wrong, says({"fall at position 2"}));
        BOOST_CHECK_EXCEPTION(make({1, 2, 3}, {0, 1, 2}), wrong, says({"position 0 is 1"}));
        BOOST_CHECK_EXCEPTION(make({0, 1, 2}, {0, 1, 2}), wrong, says({"position 2", "3 values"}));
        BOOST_CHECK_EXCEPTION(make({0, 1, 3}, {0, 1}), wrong, says({"2 column indices"}));
        BOOST_CHECK_EXCEPTION(make({0, 1, 4}, {0, 1, 2}), std::out_of_range,
                              says({"position 2 is 4"}));
        BOOST_CHECK_EXCEPTION(make({0, 1, 3}, {0, 3, 2}), std::out_of_range,
                              says({"position 1", "row 1", "is 3", "3 columns"}));
        BOOST_CHECK_EXCEPTION(make({0, 1, 3}, {-1, 1, 2}), std::out_of_range,
                              says({"row 0", "is -1"}));

        const dc::csr_matrix<float> a = make({0, 1, 3}, {0, 1, 2});
        dc::vector<float> y(2, 7.0f, q);
        BOOST_CHECK_THROW(dc::multiply(a, std::vector<float>(2), y, q), std::out_of_range);
        BOOST_CHECK_EXCEPTION(dc::multiply(a, std::vector<float>(4), y, q), wrong,
                              says({"3 columns"}));
        BOOST_CHECK_THROW(dc::multiply(a, std::vector<float>(3), y.begin() + 1, q),
                          std::length_error);
        BOOST_TEST(same(y, {7, 7}));
    });
}

BOOST_AUTO_TEST_CASE(a_row_must_fit_in_one_buffer)
{
    const rig q = new_rig(dc::kernel_kind::cpu, "largest_allocation=4096");
    BOOST_CHECK_EXCEPTION(host_matrix({0, 1, 514}, 9).on(q), std::length_error,
                          says({"row 1", "512 entries"}));
}

BOOST_AUTO_TEST_SUITE_END()
