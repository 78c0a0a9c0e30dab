// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

namespace {

boost::test_tools::assertion_result on_large_device(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(test_device().global_memory_size() > cl_ulong(60)
                                                                                        << 30);
    result.message() << "needs a device with 60 GiB";
    return result;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_large)

BOOST_AUTO_TEST_CASE(more_elements_than_32_bits_count_and_than_one_buffer_holds,
                     *boost::unit_test::precondition(on_large_device))
{
    const dc::command_queue q = shared_queue(1);
    const cl_ulong size = (cl_ulong(3) << 31) + 7;
    dc::vector<cl_uint> v(size, 1, q);
    BOOST_TEST((v.parts() > 1) == (size * 4 > test_device().max_memory_alloc_size()));
    BOOST_TEST(dc::reduce(v, cl_ulong(0), q) == size);
    dc::exclusive_scan(v, v, q);
    BOOST_TEST(cl_uint(v.back()) == cl_uint(size - 1));

    std::vector<cl_uint> keys(8);
    std::vector<cl_ulong> counts(8);
    dc::reduce_by_key(dc::views::transform(v, _1 >> 31), dc::views::constant(1, size), keys, counts,
                      q);
    const cl_ulong half = cl_ulong(1) << 31;
    BOOST_TEST(same(keys, {0, 1, 0, 1, 0, 0, 0, 0}));
    BOOST_TEST(same(counts, {half, half, half, 7, 0, 0, 0, 0}));
}

BOOST_AUTO_TEST_CASE(a_sort_with_more_equal_digits_than_30_bits_count,
                     *boost::unit_test::precondition(on_large_device))
{
    // All keys have the same two upper bytes.
    const dc::command_queue q = shared_queue(1);
    const cl_uint size = (3U << 30) + 7;
    dc::vector<cl_uint> v(size, q);
    dc::transform(dc::views::iota(0U, size), v, _1 * 2654435761U >> 16U, q);
    const cl_ulong squares = dc::transform_reduce(v, cl_ulong(0), _1 * _1, bc::plus<cl_ulong>(), q);
    dc::sort(v, q);
    BOOST_TEST(dc::is_sorted(v, q));
    BOOST_TEST(dc::transform_reduce(v, cl_ulong(0), _1 * _1, bc::plus<cl_ulong>(), q) == squares);
}

BOOST_AUTO_TEST_SUITE_END()
