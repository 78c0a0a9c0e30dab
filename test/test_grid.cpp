// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <array>

BOOST_AUTO_TEST_SUITE(test_grid)

namespace {

/// The cell of a grid at any position, by one kind of edge: 0 clamps, 1 wraps and 2 fills.
int cell_of(const std::vector<int> &cells, std::array<int, 3> shape, std::array<int, 3> at,
            int edges)
{
    int flat = 0;
    for (int i = 0; i < 3; ++i) {
        if (edges == 2 && (at[i] < 0 || at[i] >= shape[i])) {
            return 77;
        }
        flat = flat * shape[i] + (edges == 1 ? (at[i] % shape[i] + shape[i]) % shape[i]
                                             : std::clamp(at[i], 0, shape[i] - 1));
    }
    return cells[flat];
}

/// Checks a function that hashes a cell's position and its whole neighbourhood.
template<class Grid, class Digest>
void check_digests(const rig &q, const std::vector<int> &cells, const Grid &grid, int radius,
                   const Digest &digest)
{
    const std::array<int, 3> shape{int(grid.planes()), int(grid.rows()), int(grid.columns())};
    const int depth = Grid::dimensions == 3 ? radius : 0;
    const int side = 2 * radius + 1;
    const auto check = [&](int kind, const auto &edges) {
        std::vector<cl_uint> expected;
        for (int i = 0; i < int(cells.size()); ++i) {
            const int z = i / shape[2] / shape[1];
            const int y = i / shape[2] % shape[1];
            const int x = i % shape[2];
            cl_uint sum = z * 1000003 + y * 1009 + x;
            for (int k = 0; k < (2 * depth + 1) * side * side; ++k) {
                sum = sum * 31 + cell_of(cells, shape,
                                         {z + k / side / side - depth, y + k / side % side - radius,
                                          x + k % side - radius},
                                         kind);
            }
            expected.push_back(sum);
        }
        dc::vector<cl_uint> result(cells.size(), q, dc::equal_weights);
        dc::stencil(grid, result, radius, digest, edges, q);
        BOOST_TEST(same(result, expected),
                   kind << " on " << shape[0] << " x " << shape[1] << " x " << shape[2]);
    };
    check(0, dc::clamp_edges);
    check(1, dc::wrap_edges);
    check(2, dc::constant_edges(77));
}

void check_plane(const rig &q, std::size_t rows, std::size_t columns, int radius)
{
    BOOST_COMPUTE_CLOSURE(uint, digest, (dc::neighbourhood<int, 2> u, bc::int2_ at), (radius), {
        uint sum = at.y * 1009 + at.x;
        for (int y = -radius; y <= radius; ++y) {
            for (int x = -radius; x <= radius; ++x) {
                sum = sum * 31 + u[y][x];
            }
        }
        return sum;
    });
    const auto cells = random_values(rows * columns);
    check_digests(q, cells, dc::views::grid(dc::vector<int>(cells, q), rows, columns), radius,
                  digest);
}

} // namespace

BOOST_AUTO_TEST_CASE(a_stencil_in_two_dimensions_with_each_kind_of_edge)
{
    on_all_rigs(
        [](const rig &q) { check_plane(q, simulated() ? 9 : 101, simulated() ? 99 : 403, 2); });
    on_both_families([](const rig &q) {
        check_plane(q, 0, 5, 2);
        check_plane(q, 1, 1, 2);
        check_plane(q, some_size() / 3, 3, 2);
        check_plane(q, 2, some_size() / 2, 2);
        check_plane(q, some_size(), 1, 2);
    });
}

BOOST_AUTO_TEST_CASE(a_neighbourhood_may_exceed_local_memory)
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        check_plane(new_rig(family, "local_memory=512"), simulated() ? 3 : 70, 20, 6);
    }
}

BOOST_AUTO_TEST_CASE(a_stencil_in_three_dimensions_with_each_kind_of_edge)
{
    BOOST_COMPUTE_FUNCTION(uint, digest, (dc::neighbourhood<int, 3> u, bc::long4_ at), {
        uint sum = at.z * 1000003 + at.y * 1009 + at.x;
        for (int k = 0; k < 27; ++k) {
            sum = sum * 31 + u[k / 9 - 1][k / 3 % 3 - 1][k % 3 - 1];
        }
        return sum;
    });
    on_one_part_and_several([&](const rig &q) {
        const auto [planes, rows, columns] =
            simulated() ? std::array{3, 5, 10} : std::array{19, 27, 200};
        const auto cells = random_values(std::size_t(planes) * rows * columns);
        check_digests(q, cells, dc::views::grid(dc::vector<int>(cells, q), planes, rows, columns),
                      1, digest);
    });
}

BOOST_AUTO_TEST_CASE(a_stencil_takes_lambdas_and_reads_nothing_beyond_its_radius)
{
    BOOST_COMPUTE_FUNCTION(int, far_right, (dc::neighbourhood<int, 2> u), { return u[0][2]; });
    on_both_families([&](const rig &q) {
        dc::vector<int> v({1, 0, 2, 0, 1, 0}, q);
        const auto grid = dc::views::grid(v, 2, 3);
        dc::vector<int> out(6, 7, q);
        BOOST_CHECK_THROW(dc::stencil(grid, out, 1, _1[0][2], q), std::out_of_range);
        BOOST_CHECK_THROW(dc::stencil(grid, out, 1, _1[0][_1[0][0]], q), std::out_of_range);
        BOOST_CHECK_THROW(dc::stencil(grid, out, 1 << 20, _1[0][0], q), std::length_error);
        BOOST_TEST(same(out, std::vector<int>(6, 7)));

        dc::stencil(grid, out, 1, far_right, q);
        BOOST_TEST(same(out, {2, 2, 2, 0, 0, 0}));
        dc::stencil_async(grid, grid, 1,
                          _1[-1][0] + 10 * bc::lambda::get<1>(_2) + 100 * bc::lambda::get<0>(_2),
                          dc::wrap_edges, q)
            .get();
        BOOST_TEST(same(v, {0, 101, 200, 11, 110, 212}));
    });
}

BOOST_AUTO_TEST_CASE(constant_subscripts_find_their_cells_in_whole_and_partial_tiles)
{
    const std::array<int, 3> solid = simulated() ? std::array{3, 5, 10} : std::array{41, 11, 100};
    const std::array<int, 3> flat{1, solid[0] * solid[1], solid[2]};
    const auto cells = random_values(std::size_t(flat[1]) * flat[2]);
    const auto sums = [&](const std::array<int, 3> &shape, int r) {
        std::vector<int> all;
        for (int i = 0; i < int(cells.size()); ++i) {
            const auto at = [&](int z, int y, int x) {
                return cell_of(
                    cells, shape,
                    {i / shape[2] / shape[1] + z, i / shape[2] % shape[1] + y, i % shape[2] + x},
                    2);
            };
            all.push_back(at(0, 0, 0) + 2 * at(0, 0, -r) + 3 * at(0, r, 1) + 4 * at(0, -1, 0) +
                          (shape == solid ? 5 * at(-r, 0, 0) + 6 * at(1, -r, r) : 0));
        }
        return all;
    };
    on_both_families([&](const rig &q) {
        const dc::vector<int> v(cells, q);
        dc::vector<int> result(cells.size(), q);
        for (const int r : {1, 2}) {
            dc::stencil(dc::views::grid(v, flat[1], flat[2]), result, r,
                        _1[0][0] + 2 * _1[0][-r] + 3 * _1[r][1] + 4 * _1[-1][0],
                        dc::constant_edges(77), q);
            BOOST_TEST(same(result, sums(flat, r)));
            dc::stencil(dc::views::grid(v, solid[0], solid[1], solid[2]), result, r,
                        _1[0][0][0] + 2 * _1[0][0][-r] + 3 * _1[0][r][1] + 4 * _1[0][-1][0] +
                            5 * _1[-r][0][0] + 6 * _1[1][-r][r],
                        dc::constant_edges(77), q);
            BOOST_TEST(same(result, sums(solid, r)));
        }
    });
}

BOOST_AUTO_TEST_CASE(only_halos_move_and_each_in_one_transfer)
{
    const dc::command_queue q = linked_queue(3);
    const std::size_t columns = 20;
    const dc::vector<int> v(30 * columns, 1, q);
    dc::vector<int> result(v.size(), q);
    const spy::watch spy;
    dc::stencil(dc::views::grid(v, 30, columns), result, 2, _1[-2][0] + _1[2][1], q);
    BOOST_TEST(spy.seen.bytes_read == 4 * 2 * columns * sizeof(int));
    BOOST_TEST(spy.seen.transfers <= 2 * 4);
    BOOST_TEST(same(result, std::vector<int>(v.size(), 2)));
}

BOOST_AUTO_TEST_CASE(rows_and_columns_fold_in_order_and_transpose)
{
    const affine initial{3, 5};
    on_all_rigs([&](const rig &q) {
        const std::size_t n = simulated() ? 131 : 20011;
        const std::size_t side = simulated() ? 9 : 131;
        for (const auto &[rows, columns] :
             std::initializer_list<std::pair<std::size_t, std::size_t>>{
                 {0, 3}, {3, 0}, {1, 1}, {1, n}, {n, 1}, {n, 3}, {2, n}, {side, 3 * side - 1}}) {
            const auto host = random_affines(rows * columns);
            std::vector<affine> by_row(rows, initial);
            std::vector<affine> by_column(columns, initial);
            std::vector<affine> turned(host.size());
            for (std::size_t i = 0; i < host.size(); ++i) {
                by_row[i / columns] = compose_on_host(by_row[i / columns], host[i]);
                by_column[i % columns] = compose_on_host(by_column[i % columns], host[i]);
                turned[i % columns * rows + i / columns] = host[i];
            }

            BOOST_TEST_INFO_SCOPE(rows << " x " << columns);
            const auto grid = dc::views::grid(dc::vector<affine>(host, q), rows, columns);
            dc::vector<affine> out(q);
            dc::reduce_rows(grid, dc::into(out), initial, compose_on_device(), q);
            BOOST_TEST(same(out, by_row));
            dc::reduce_columns(grid, dc::into(out), initial, compose_on_device(), q);
            BOOST_TEST(same(out, by_column));
            out = dc::vector<affine>(host.size(), q, dc::equal_weights);
            dc::transpose(grid, out, q);
            BOOST_TEST(same(out, turned));
        }
    });
}

BOOST_AUTO_TEST_CASE(sums_of_thin_grids_on_the_host_and_in_a_graph)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t rows = simulated() ? 3000 : 100003;
        const auto host = random_values(3 * rows);
        std::vector<int> expected(3, 1);
        for (std::size_t i = 0; i < host.size(); ++i) {
            expected[i % 3] += host[i];
        }
        std::vector<int> on_host(3);
        dc::reduce_columns(dc::views::grid(host, rows, 3), on_host, 1, q);
        BOOST_TEST(same(on_host, expected));

        dc::vector<int> v(host, q);
        dc::vector<int> sums(3, q);
        dc::record(q, [&](const dc::execution_policy &p) {
            dc::transpose(dc::views::grid(v, rows, 3), v, p);
            dc::reduce_rows(dc::views::grid(v, 3, 1, rows), sums, 1, p);
        }).run(q);
        BOOST_TEST(same(sums, expected));
    });
}

BOOST_AUTO_TEST_CASE(sums_of_round_shapes_at_any_offset)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t length = simulated() ? 1024 : 3 << 16;
        const auto host = random_values(4 * length + 1);
        const dc::vector<int> v(host, q);
        for (const std::size_t first : {0, 1}) {
            for (const std::size_t columns : {std::size_t(4), length}) {
                const std::size_t rows = 4 * length / columns;
                std::vector<int> by_row(rows, 5);
                std::vector<int> by_column(columns, 5);
                for (std::size_t i = 0; i < rows * columns; ++i) {
                    by_row[i / columns] += host[first + i];
                    by_column[i % columns] += host[first + i];
                }
                const auto grid = dc::views::grid(
                    dc::views::slice(v, first, first + rows * columns), rows, columns);
                dc::vector<int> out(q);
                dc::reduce_rows(grid, dc::into(out), 5, q);
                BOOST_TEST(same(out, by_row));
                dc::reduce_columns(grid, dc::into(out), 5, q);
                BOOST_TEST(same(out, by_column));
            }
        }
    });
}

// Each of the three parts has whole rows. Small work-groups take longer stretches of them, and
// without local memory the CPU kernel stands in.
BOOST_AUTO_TEST_CASE(work_items_that_share_a_row_keep_its_order,
                     *boost::unit_test::precondition(in_one_process))
{
    const affine initial{3, 5};
    const std::size_t rows = simulated() ? 6 : 3 * 131;
    for (const char *settings : {"", "map_group=32", "map_group=1", "local_memory=64"}) {
        const dc::command_queue queue = separate_queue(3);
        dc::detail::retune(queue, settings);
        const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
        for (const std::size_t columns : {9, 16, 17, 30, 513, 1023}) {
            const auto host = random_affines(rows * columns);
            std::vector<affine> expected(rows, initial);
            for (std::size_t i = 0; i < host.size(); ++i) {
                expected[i / columns] = compose_on_host(expected[i / columns], host[i]);
            }
            const auto grid = dc::views::grid(dc::vector<affine>(host, q), rows, columns);
            dc::vector<affine> out(q);
            const spy::watch spy;
            dc::reduce_rows(grid, dc::into(out), initial, compose_on_device(), q);
            const bool is_too_long = settings == std::string("map_group=1") && columns > 32;
            BOOST_TEST(spy.seen.launches_of("dc_fold_rows") == (is_too_long ? 0 : 3));
            BOOST_TEST(same(out, expected), settings << " on " << columns << " columns");
        }
    }
}

// Each of the three parts has whole rows, which begin at any alignment and end within a tile.
BOOST_AUTO_TEST_CASE(long_rows_are_summed_tile_by_tile,
                     *boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue queue = separate_queue(3);
    dc::detail::retune(queue, "segment_group=32,fold_bytes=64");
    const auto q = dc::execution_policy(queue).kernels(dc::kernel_kind::gpu);
    for (const std::size_t columns : {256, 512, 1031, 5001}) {
        const auto host = random_values(6 * columns);
        std::vector<int> expected(6, 5);
        for (std::size_t i = 0; i < host.size(); ++i) {
            expected[i / columns] += host[i];
        }
        const dc::vector<int> v(host, q);
        BOOST_TEST(v.part_size(1) == 2 * columns);
        dc::vector<int> sums(6, q);
        dc::reduce_rows(dc::views::grid(v, 6, columns), sums, 5, q);
        BOOST_TEST(same(sums, expected));
    }
}

BOOST_AUTO_TEST_CASE(a_shape_that_does_not_fit_is_named)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v(6, 1, q);
        dc::vector<int> out(6, 7, q);
        using wrong = std::invalid_argument;
        BOOST_CHECK_EXCEPTION(dc::views::grid(v, 2, 2), wrong, says({"2 x 2", "6 elements"}));
        BOOST_CHECK_EXCEPTION(dc::views::grid(v, 0, 2, 3), wrong, says({"0 x 2 x 3"}));
        // The product of these wraps around to 6.
        BOOST_CHECK_THROW(dc::views::grid(v, (std::size_t(1) << 63) + 3, 2), wrong);

        const auto grid = dc::views::grid(v, 2, 3);
        BOOST_CHECK_EXCEPTION(dc::transpose(grid, dc::views::grid(out, 2, 3), q), wrong,
                              says({"grid of 2 x 3", "has 3 x 2"}));
        BOOST_CHECK_THROW(dc::stencil(grid, dc::views::grid(out, 3, 2), 0, _1[0][0], q), wrong);
        BOOST_CHECK_THROW(dc::reduce_columns(grid, out.end() - 2, 0, q), std::length_error);
        BOOST_TEST(same(out, std::vector<int>(6, 7)));
        BOOST_TEST(dc::reduce(grid, 0, q) == 6);
    });
}

BOOST_AUTO_TEST_SUITE_END()
