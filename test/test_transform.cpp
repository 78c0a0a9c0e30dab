// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

#include <boost/compute/container/vector.hpp>

#include <list>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_transform)

BOOST_AUTO_TEST_CASE(unary_and_binary_in_place)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        auto xs = random_values(size);
        const auto ys = random_values(size, -50, 50, 2);
        dc::vector<int> x(xs, q);
        const dc::vector<int> y(ys, q);
        dc::vector<int> z(size, q);

        BOOST_CHECK(dc::transform(x.begin(), x.end(), z.begin(), _1 * 3, q) == z.end());
        dc::transform(z, y, x, _1 - _2, q);
        dc::transform(x, x, _1 * 2, q);
        std::transform(xs.begin(), xs.end(), ys.begin(), xs.begin(),
                       [](int a, int b) { return (a * 3 - b) * 2; });
        BOOST_TEST(same(x, xs));
    });
}

BOOST_AUTO_TEST_CASE(aligns_layouts_and_offsets)
{
    on_all_rigs([](const rig &q) {
        const auto xs = random_values(some_size());
        std::vector<int> expected(xs.size(), 9);
        const dc::vector<int> x(xs, q, dc::equal_weights);
        dc::vector<int> z(expected, q);
        dc::transform(x.begin() + 1, x.end() - 70, x.begin() + 66, z.begin() + 3, _1 - _2, q);
        std::transform(xs.begin() + 1, xs.end() - 70, xs.begin() + 66, expected.begin() + 3,
                       std::minus<>());
        BOOST_TEST(same(z, expected));
    });
}

BOOST_AUTO_TEST_CASE(reads_all_before_it_overwrites)
{
    on_both_families([](const rig &q) {
        auto expected = random_values(some_size());
        dc::vector<int> x(expected, q);
        dc::transform(x.begin() + 1, x.end(), x.begin(), x.begin() + 1, _1 - _2, q);
        std::adjacent_difference(expected.begin(), expected.end(), expected.begin());
        BOOST_TEST(same(x, expected));
    });
}

BOOST_AUTO_TEST_CASE(takes_the_host_plain_vectors_and_into,
                     *boost::unit_test::precondition(in_one_process))
{
    on_both_families([](const rig &q) {
        const auto xs = random_values(simulated() ? 999 : 70001);
        std::vector<int> expected(xs.size());
        std::transform(xs.begin(), xs.end(), expected.begin(), [](int a) { return a * 8; });

        bc::vector<int> plain(xs.size(), q.get_queue().get_context(2));
        dc::vector<int> spread({1, 2}, q);
        std::list<int> list;
        dc::transform(xs, plain, _1 * 2, q);
        const auto end = dc::transform(plain, dc::into(spread), _1 * 2, q);
        BOOST_CHECK(end == spread.end());
        BOOST_TEST(spread.parts() == q.get_queue().size());
        dc::transform(spread, std::back_inserter(list), _1 * 2, q);
        BOOST_TEST(same(std::vector<int>(list.begin(), list.end()), expected));
    });
}

BOOST_AUTO_TEST_CASE(changes_the_width_of_elements)
{
    on_both_families([](const rig &q) {
        const auto xs = random_values<cl_uchar>(some_size(), 0, 255);
        dc::vector<cl_long> wide(xs.size(), q);
        dc::vector<cl_uchar> narrow(xs.size(), q);
        dc::transform(dc::vector<cl_uchar>(xs, q), wide, _1 * (cl_long(1) << 40), q);
        dc::transform(wide, narrow, _1 >> 40, q);
        BOOST_TEST(cl_long(wide.back()) == cl_long(xs.back()) << 40);
        BOOST_TEST(same(narrow, xs));
    });
}

BOOST_AUTO_TEST_CASE(stores_past_the_cache_rightly)
{
    const auto q = dc::execution_policy(shared_queue(1)).kernels(dc::kernel_kind::cpu);
    const bool streams = dc::detail::query_device_info(test_device()).tuned.nontemporal_from != 0;
    dc::detail::retune(q.get_queue(), streams ? "stream_from=1" : "");
    auto xs = random_values(some_size());
    const dc::vector<int> x(xs, q);
    dc::vector<int> z(xs.size() + 3, q);
    dc::vector<int> w(xs.size(), q);
    std::transform(xs.begin(), xs.end(), xs.begin(), std::negate<>());
    for (const int offset : {0, 1, 3}) {
        const auto end = dc::transform(x, z.begin() + offset, -_1, q);
        BOOST_TEST(same(dc::vector<int>(z.begin() + offset, end, q), xs));

        // Unless the offset is 0, these two outputs are never aligned at the same position.
        dc::fill(z, 0, q);
        const auto negated = dc::views::transform(x, -_1);
        dc::copy(dc::views::zip(negated, negated),
                 dc::views::zip(dc::views::slice(z, offset, offset + xs.size()), w), q);
        BOOST_TEST(same(dc::vector<int>(z.begin() + offset, end, q), xs));
        BOOST_TEST(same(w, xs));
    }
}

BOOST_AUTO_TEST_CASE(refuses_misuse_and_writes_nothing)
{
    const dc::command_queue q = separate_queue(2);
    const std::vector<int> blank(10, 7);
    const dc::vector<int> x(10, 1, q);
    const dc::vector<int> foreign(10, 1, dc::command_queue(bc::context(test_device())));
    dc::vector<int> z(blank, q);

    BOOST_CHECK_EXCEPTION(dc::transform(x, z.begin() + 1, _1 + 1, q), std::length_error,
                          says({"transform", "9", "10"}));
    BOOST_CHECK_THROW(dc::transform(x, x.begin() + 1, z, _1 + _2, q), std::out_of_range);
    BOOST_CHECK_THROW(dc::transform(x.begin(), x.end() + 1, z, _1 + 1, q), std::out_of_range);
    BOOST_CHECK_THROW(dc::transform(x.end(), x.begin(), z, _1 + 1, q), std::invalid_argument);
    BOOST_CHECK_THROW(dc::transform(x.begin(), foreign.end(), z, _1 + 1, q), std::invalid_argument);
    BOOST_CHECK_EXCEPTION(
        dc::transform(x, foreign, z, _1 + _2, q), std::invalid_argument,
        says({"transform", test_device().name(), "context that the queue lacks"}));

    const auto broken = bc::make_function_from_source<int(int)>(
        "broken", "int broken(int x) { return no_such_name; }");
    BOOST_CHECK_EXCEPTION(dc::transform(z, z, broken, q), bc::program_build_failure,
                          says({"transform", test_device().name(), "no_such_name"}));
    BOOST_CHECK_THROW(dc::transform(x, dc::into(z), broken, q), dc::build_error);
    BOOST_CHECK_THROW(dc::reduce(x, z.begin(), bc::function<int(int, int)>("if"), q),
                      dc::build_error);
    BOOST_TEST(same(z, blank));
}

BOOST_AUTO_TEST_CASE(sub_buffers_overlap_as_their_parent_does,
                     *boost::unit_test::precondition(in_one_process))
{
    for (const std::size_t parts : {1, 3}) {
        const dc::command_queue q = shared_queue(parts);
        const std::size_t shift =
            test_device().get_info<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
        const std::size_t size = some_size();
        std::vector<int> host = random_values(size + shift / sizeof(int));
        bc::buffer whole(q.get(0).get_context(), host.size() * sizeof(int));
        const bc::buffer part =
            whole.create_subbuffer(CL_MEM_READ_WRITE, shift, size * sizeof(int));
        const auto first = bc::make_buffer_iterator<int>(whole);
        dc::copy(host, first, q);
        dc::transform(first, first + std::ptrdiff_t(size), bc::make_buffer_iterator<int>(part),
                      _1 + 1, q);

        std::vector<int> expected = host;
        std::transform(host.begin(), host.begin() + std::ptrdiff_t(size),
                       expected.end() - std::ptrdiff_t(size), [](int x) { return x + 1; });
        dc::copy_n(first, host.size(), host, q);
        BOOST_TEST(same(host, expected));
    }
}

BOOST_AUTO_TEST_SUITE_END()
