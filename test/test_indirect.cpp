// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>
#include <boost/compute/iterator/constant_buffer_iterator.hpp>
#include <boost/compute/iterator/detail/swizzle_iterator.hpp>
#include <boost/compute/iterator/function_input_iterator.hpp>
#include <boost/compute/iterator/permutation_iterator.hpp>
#include <boost/compute/iterator/strided_iterator.hpp>

#include <algorithm>
#include <iterator>

BOOST_AUTO_TEST_SUITE(test_indirect)

namespace views = dc::views;

/// Reads and writes a view whose element i is element `places[i]` of `v`.
template<class View>
void expect_places(const View &view, dc::vector<int> &v, const std::vector<int> &places,
                   const rig &q)
{
    std::vector<int> host = to_host(v, q), picked;
    picked.reserve(places.size());
    for (const int each : places) {
        picked.push_back(host[each]);
    }
    BOOST_TEST(same(dc::vector<int>(view, q), picked));
    BOOST_TEST(int(view[1]) == picked[1]);

    dc::transform(view, view, _1 + 1, q);
    view[0] = -5000;
    dc::sort(view, q);
    picked[0] = -5001;
    std::sort(picked.begin(), picked.end());
    for (std::size_t i = 0; i < places.size(); ++i) {
        host[places[i]] = picked[i] + 1;
    }
    BOOST_TEST(same(v, host));
}

std::vector<int> every(int first, int step, int end)
{
    std::vector<int> places;
    for (int i = first; i >= 0 && i < end; i += step) {
        places.push_back(i);
    }
    return places;
}

BOOST_AUTO_TEST_CASE(views_reverse_stride_and_permute)
{
    on_one_part_and_several([](const rig &q) {
        const int size = int(some_size());
        dc::vector<int> v(random_values(size), q);
        expect_places(views::reverse(v), v, every(size - 1, -1, size), q);
        expect_places(views::stride(v, 3), v, every(0, 3, size), q);
        expect_places(views::stride(v, size - 1), v, {0, size - 1}, q);
        expect_places(views::stride(views::reverse(views::slice(v, 0, size - 2)), 7), v,
                      every(size - 3, -7, size), q);
        const std::vector<int> places = every(size - 1, -2, size);
        const dc::vector<int> indices(places, q);
        expect_places(views::permute(v, indices), v, places, q);
        expect_places(views::reverse(views::permute(v, indices)), v,
                      {places.rbegin(), places.rend()}, q);
    });
}

BOOST_AUTO_TEST_CASE(views_nest_overlap_and_check)
{
    on_one_part_and_several([](const rig &q) {
        dc::vector<int> v({1, 2, 3, 4, 5, 6}, q), w(q);
        dc::copy(views::reverse(v), v, q);
        BOOST_TEST(same(v, {6, 5, 4, 3, 2, 1}));
        dc::copy(views::reverse(views::stride(views::iota(0, 7), 3)), dc::into(w), q);
        BOOST_TEST(same(w, {6, 3, 0}));

        std::vector<int> host(5, 0);
        dc::copy(views::zip(w, w), views::zip(views::stride(host, 2), views::stride(v, 2)), q);
        BOOST_TEST(same(host, {6, 0, 3, 0, 0}));
        BOOST_TEST(same(v, {6, 5, 3, 3, 0, 1}));
        BOOST_TEST(dc::reduce(views::stride(host, 2), 0, q) == 9);
        dc::for_each(views::stride(v, 4), _1 = _1 + 10, q);
        BOOST_TEST(same(v, {16, 5, 3, 3, 10, 1}));

        BOOST_CHECK_EXCEPTION(dc::fill(views::permute(v, w), 0, q), std::out_of_range,
                              says({"fill", "index 6"}));
        BOOST_CHECK_THROW(dc::transform(views::reverse(v), v, _1 = _1 + 1, q),
                          std::invalid_argument);
        BOOST_CHECK_THROW(views::stride(v, 0), std::invalid_argument);
        BOOST_TEST(same(v, {16, 5, 3, 3, 10, 1}));
        BOOST_TEST(dc::reduce(views::reverse(views::slice(v, 2, 2)), 0, q) == 0);
    });
}

BOOST_AUTO_TEST_CASE(one_device_reads_them_where_they_are,
                     *boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue q = shared_queue(3);
    const dc::vector<int> v(some_size(), 1, q);
    dc::vector<int> out(v.size(), q);
    const spy::watch spy;
    dc::copy(views::reverse(v), out, q);
    dc::copy(views::stride(v, 2), out, q);
    BOOST_TEST(spy.seen.allocations + spy.seen.transfers == 0);
}

BOOST_AUTO_TEST_CASE(into_takes_zipped_results)
{
    on_both_families([](const rig &q) {
        dc::vector<int> a({1, -2, 3, -4}, q);
        dc::vector<float> b({0.5F, 1.5F, 2.5F, 3.5F}, q), kept;
        const auto end =
            dc::copy_if(views::zip(a, b), dc::into(a, kept), bc::lambda::get<0>(_1) < 0, q);
        BOOST_TEST(end.get_index() == 2);
        BOOST_TEST(same(a, {-2, -4}));
        BOOST_TEST(same(kept, {1.5F, 3.5F}));
        dc::copy_async(views::zip(kept, a), dc::into(b, kept), q);
        BOOST_TEST(same(b, {1.5F, 3.5F}));
        BOOST_TEST(same(kept, {-2, -4}));
        BOOST_CHECK_THROW(dc::copy(views::zip(b, b), dc::into(kept, kept), q),
                          std::invalid_argument);
    });
}

/// The buffers are in the queue's own context, or in one that it lacks.
void expect_compute_iterators(const dc::command_queue &q, bc::command_queue &own)
{
    const std::vector<int> host{10, 11, 12, 13, 14, 15}, places{5, 0, 3, 1, 2, 4};
    bc::vector<int> v(host.begin(), host.end(), own), map(places.begin(), places.end(), own);
    own.finish();
    const auto read = [&](auto first, auto last) {
        std::vector<int> all;
        dc::copy(first, last, std::back_inserter(all), q);
        return all;
    };
    const auto permuted = bc::make_permutation_iterator(v.begin(), map.begin());
    BOOST_TEST(same(read(permuted, bc::make_permutation_iterator(v.end(), map.end())),
                    {15, 10, 13, 11, 12, 14}));
    const auto fourth = bc::make_strided_iterator(v.begin(), 4);
    BOOST_TEST(same(read(fourth, bc::make_strided_iterator_end(v.begin(), v.end(), 4)), {10, 14}));
    const auto fixed = bc::make_constant_buffer_iterator<int>(v.get_buffer(), 4);
    BOOST_TEST(same(read(fixed, fixed + 2), {14, 15}));
    const bc::detail::device_ptr<int> pointer(v.get_buffer(), 1);
    BOOST_TEST(same(read(pointer, pointer + 2), {11, 12}));
    BOOST_COMPUTE_FUNCTION(int, answer, (), { return 42; });
    BOOST_TEST(same(read(bc::make_function_input_iterator(answer, 0),
                         bc::make_function_input_iterator(answer, 2)),
                    {42, 42}));

    dc::copy(std::vector<int>{1, 2}, permuted, q);
    dc::copy_async(std::vector<int>{3}, fourth + 1, q).get();
    dc::transform(pointer, pointer + 2, pointer, -_1, q);
    dc::sort(std::make_reverse_iterator(v.end()), std::make_reverse_iterator(v.begin() + 3), q);
    BOOST_TEST(same(read(v.begin(), v.end()), {2, -11, -12, 13, 3, 1}));
    BOOST_CHECK_THROW(dc::copy(host, fourth, q), std::length_error);

    const bc::buffer_iterator<bc::int2_> pairs(v.get_buffer(), 0);
    const auto seconds = bc::detail::make_swizzle_iterator<1>(pairs, "y");
    BOOST_TEST(same(read(seconds, seconds + 3), {-11, 13, 1}));
    dc::fill(seconds, seconds + 2, 0, q);
    BOOST_TEST(same(read(v.begin(), v.end()), {2, 0, -12, 0, 3, 1}));
}

BOOST_AUTO_TEST_CASE(the_iterators_of_boost_compute,
                     *boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue q = separate_queue(2);
    expect_compute_iterators(q, q.get(1));
    expect_compute_iterators(q.get(0), q.get(0));
    expect_compute_iterators(q, shared_queue(1).get(0));
}

BOOST_AUTO_TEST_SUITE_END()
