// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <climits>
#include <cmath>
#include <limits>

BOOST_AUTO_TEST_SUITE(test_histogram)

BOOST_AUTO_TEST_CASE(elements_name_their_bins)
{
    on_all_rigs([](const rig &q) {
        // Many bins do not fit near a work-group.
        const auto most =
            dc::detail::access::state(q.get_queue())->device_queues[0]->info.largest_allocation /
            16;
        for (const int bins : {1, 256, int(std::min<cl_ulong>(most, 5000))}) {
            const auto host = random_values(simulated() ? 999 : 100003, -3, bins + 3);
            std::vector<cl_ulong> expected(bins);
            for (const int x : host) {
                if (x >= 0 && x < bins) {
                    ++expected[x];
                }
            }
            dc::vector<cl_ulong> counts(std::vector<cl_ulong>(bins, 99), q);
            dc::histogram(dc::vector<int>(host, q), counts, q);
            BOOST_TEST(same(counts, expected));
        }
    });
}

BOOST_AUTO_TEST_CASE(equal_bins_have_exact_edges)
{
    on_both_families([](const rig &q) {
        const auto bytes = random_values<cl_uchar>(some_size(), 0, 255);
        std::vector<int> expected(7);
        for (const int x : bytes) {
            ++expected[(x + 4) * 7 / 260];
        }
        std::vector<int> counts(7);
        dc::histogram(bytes, counts, -4, 256, q);
        BOOST_TEST(same(counts, expected));

        const cl_long far = cl_long(1) << 62;
        counts.resize(2);
        dc::histogram(std::vector<cl_long>{-far - 1, -far, -1, 0, far - 1, far - 1, far}, counts,
                      -far, far, q);
        BOOST_TEST(same(counts, {2, 3}));

        // A third lies between these two floats.
        const std::vector<float> floats = {
            0, std::nextafter(1 / 3.0F, 0.0F), 1 / 3.0F, 1, NAN, -INFINITY};
        counts.resize(3);
        dc::histogram(floats, counts, 0, 1, q);
        BOOST_TEST(same(counts, {2, 1, 0}));
        dc::histogram(floats.begin(), floats.begin(), counts, 0, 1, q);
        BOOST_TEST(same(counts, {0, 0, 0}));
    });
}

BOOST_AUTO_TEST_CASE(bounds_of_another_type_are_exact)
{
    on_one_part_and_several([](const rig &q) {
        const int big = 1 << 24;
        std::vector<int> counts(4);
        dc::histogram(std::vector<int>{big - 1, big, big + 1, big + 1, big + 2, big + 3, big + 4},
                      counts, float(big), float(big + 4), q);
        BOOST_TEST(same(counts, {1, 2, 1, 1}));

        dc::histogram(std::vector<cl_ulong>{0, 4, 5, 9, 10, cl_ulong(-3)}, counts, -10, 10, q);
        BOOST_TEST(same(counts, {0, 0, 2, 2}));
        dc::histogram(std::vector<int>{-2, -1, 0, 1}, counts, -1.5, 0.5, q);
        BOOST_TEST(same(counts, {0, 1, 0, 1}));
        dc::histogram(std::vector<int>{0, 1}, counts, 0.25, 0.75, q);
        BOOST_TEST(same(counts, {0, 0, 0, 0}));

        // No float reaches these bounds. The last float lies in bin 34 of 1,000 above zero.
        counts.resize(2000);
        const float most = std::numeric_limits<float>::max();
        dc::histogram(std::vector<float>{-most, -1, 0, 1, most, INFINITY}, counts, -1e40, 1e40, q);
        std::vector<int> expected(2000);
        expected[965] = expected[999] = expected[1034] = 1;
        expected[1000] = 2;
        BOOST_TEST(same(counts, expected));
    });
}

BOOST_AUTO_TEST_CASE(integers_fall_in_the_bins_that_division_gives)
{
    const dc::command_queue q = shared_queue(1);
    const auto check = [&](auto low, auto high, cl_long bins) {
        using number = decltype(low);
        const cl_long width = cl_long(high) - low;

        // The values are those on both sides of each edge.
        std::vector<number> host;
        std::vector<cl_ulong> expected(bins);
        for (cl_long edge = 0; edge <= bins; ++edge) {
            for (const cl_long step : {-1, 0, 1}) {
                const cl_long distance = width * edge / bins + step;
                host.push_back(number(low + distance));
                if (distance >= 0 && distance < width) {
                    ++expected[distance * bins / width];
                }
            }
        }
        dc::vector<cl_ulong> counts(bins, q);
        dc::histogram(dc::vector<number>(host, q), counts, low, high, q);
        BOOST_TEST(same(counts, expected), low << " to " << high << " in " << bins << " bins");
    };

    for (int bits = 1; bits < 50; bits += simulated() ? 12 : 1) {
        const auto widths = random_values<cl_long>(3, 1, 1LL << bits, bits);
        const cl_long bins = 1 + widths[2] % 300;
        check(-widths[0], widths[1], bins);
        check(cl_long(0), cl_long(1) << bits, 64);
        if (bits < 31) {
            check(int(-widths[0]), int(widths[1]), bins);
        }
    }
}

BOOST_AUTO_TEST_CASE(bins_of_a_power_of_two_reach_the_ends_of_their_type)
{
    on_both_families([](const rig &q) {
        const std::vector<int> ints = {INT_MIN, -1, 0, 1 << 30, INT_MAX};
        std::vector<int> counts(4);
        dc::histogram(ints, counts, cl_long(INT_MIN), cl_long(1) << 31, q);
        BOOST_TEST(same(counts, {1, 1, 1, 2}));
        dc::histogram(ints, counts, cl_long(0), cl_long(1) << 32, q);
        BOOST_TEST(same(counts, {1, 2, 0, 0}));
        dc::histogram(ints, counts, -4, 4, q);
        BOOST_TEST(same(counts, {0, 1, 1, 0}));

        // The low 32 bits of the last two would be a bin's number.
        const std::vector<cl_long> longs = {LLONG_MIN, -1, 3, 1LL << 32, (1LL << 32) + 1};
        dc::histogram(longs, counts, 0, 4, q);
        BOOST_TEST(same(counts, {0, 0, 0, 1}));
        dc::histogram(longs, counts, LLONG_MIN, (1ULL << 63) + 4, q);
        BOOST_TEST(same(counts, {1, 1, 3, 0}));
    });
}

BOOST_AUTO_TEST_CASE(floats_beside_an_edge_fall_on_their_side)
{
    const dc::command_queue q = shared_queue(1);
    for (int seed = 0; seed < (simulated() ? 2 : 40); ++seed) {
        const auto numbers = random_values(3, 1, 1 << (4 + seed % 16), seed);
        const int low = seed % 2 == 0 ? -numbers[0] : numbers[0];
        const int width = numbers[1];
        const int bins = 1 + numbers[2] % 500;
        std::vector<float> host;
        std::vector<int> expected(bins);
        for (int half = 0; half <= 2 * bins; ++half) {
            const auto near = float(low + double(width) * half / (2 * bins));
            for (const float x :
                 {std::nextafter(near, -INFINITY), near, std::nextafter(near, INFINITY)}) {
                // Both sides of this comparison are exact in doubles.
                int above = 0;
                while (above <= bins &&
                       double(x) * bins >= double(low) * bins + double(width) * above) {
                    ++above;
                }
                host.push_back(x);
                if (above != 0 && above <= bins) {
                    ++expected[above - 1];
                }
            }
        }
        std::vector<int> counts(bins);
        dc::histogram(host, counts, low, low + width, q);
        BOOST_TEST(same(counts, expected),
                   low << " and " << width << " on, in " << bins << " bins");
    }
}

BOOST_AUTO_TEST_CASE(float_bins_of_a_power_of_two_from_zero_are_exact)
{
    on_both_families([](const rig &q) {
        const float tiny = std::numeric_limits<float>::min();
        for (const float width : {0x1p-60f, 0x1p-8f, 1.0f, 0x1p40f, 0x1p100f}) {
            std::vector<float> host = {NAN, INFINITY, -INFINITY, 3e38f, -width, -tiny, -0.0f, tiny};
            for (const float edge : {width, 2 * width, 3 * width}) {
                host.insert(host.end(), {std::nextafter(edge, 0.0f), edge});
            }
            std::vector<int> counts(3);
            dc::histogram(host, counts, 0, 3 * width, q);
            BOOST_TEST(same(counts, {3, 2, 2}), "width " << width);
            // As a float, this end would be the same.
            dc::histogram(host, counts, 0, std::nextafter(3.0 * width, HUGE_VAL), q);
            BOOST_TEST(same(counts, {4, 2, 2}), "width just over " << width);
        }
    });
}

BOOST_AUTO_TEST_CASE(one_queue_does_not_wait_between_the_steps,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = shared_queue(1);
    const dc::vector<int> values(1000, 3, q);
    dc::vector<int> counts(4, q);
    dc::histogram(values, counts, q);
    const spy::watch watch;
    dc::histogram(values, counts, q);
    BOOST_TEST(watch.seen.waits_between_launches == 0);
    BOOST_TEST(same(counts, {0, 0, 0, 1000}));
}

BOOST_AUTO_TEST_CASE(edges_agree_with_integer_arithmetic)
{
    const auto bounds = random_values<cl_long>(600, -(1LL << 50), 1LL << 50);
    for (std::size_t i = 0; i < bounds.size(); i += 2) {
        const auto [low, high] = std::minmax(bounds[i], bounds[i + 1]);
        const cl_long bins = 1 + cl_long(i);
        // In eighths, the bounds are exact as doubles.
        dc::detail::even_steps walk(double(low) / 8, double(high) / 8, bins);
        for (cl_long bin = 0; bin <= bins; ++bin, walk.advance()) {
            const cl_long scaled = low * bins + (high - low) * bin;
            cl_long edge = 0;
            BOOST_REQUIRE(walk.round_up_to(edge));
            BOOST_REQUIRE_EQUAL(edge, scaled / (8 * bins) + (scaled % (8 * bins) > 0));
        }
    }
}

BOOST_AUTO_TEST_CASE(counts_that_are_too_narrow_throw)
{
    on_one_part_and_several([](const rig &q) {
        std::vector<int> labels(300, 1);
        std::vector<cl_uchar> counts = {7, 7};
        BOOST_CHECK_EXCEPTION(dc::histogram(labels, counts, q), std::overflow_error,
                              says({"histogram", "bin 1", "255"}));
        BOOST_TEST(same(counts, {7, 7}));
        std::fill_n(labels.begin(), 45, 0);
        dc::histogram(labels, counts, q);
        BOOST_TEST(same(counts, {45, 255}));
    });
}

BOOST_AUTO_TEST_CASE(refuses_bad_bins)
{
    const dc::command_queue q = shared_queue(1);
    const std::vector<float> values = {1};
    std::vector<int> none;
    std::vector<int> counts = {7};
    BOOST_CHECK_THROW(dc::histogram(values, none, 0, 1, q), std::invalid_argument);
    BOOST_CHECK_THROW(dc::histogram(values, counts, 1, 1, q), std::invalid_argument);
    BOOST_CHECK_THROW(dc::histogram(values, counts, 0, INFINITY, q), std::invalid_argument);
    BOOST_CHECK_THROW(dc::histogram(values, counts, NAN, 1, q), std::invalid_argument);
    BOOST_TEST(counts[0] == 7);
}

BOOST_AUTO_TEST_SUITE_END()
