// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

BOOST_AUTO_TEST_SUITE(test_for_each_part)

BOOST_AUTO_TEST_CASE(a_users_kernel_gets_each_part_with_its_offset)
{
    const dc::command_queue q = separate_queue(3);
    dc::vector<int> v(8, -1, q, dc::fixed_weights({1, 0, 1}));
    int calls = 0;
    const auto number = [&](const dc::part<int> &part) {
        const char *source = "__kernel void number(__global int *v, ulong first, ulong offset)"
                             "{ v[first + get_global_id(0)] = offset + get_global_id(0); }";
        bc::kernel kernel = bc::program::build_with_source(source, part.get_queue().get_context())
                                .create_kernel("number");
        kernel.set_args(part.get_buffer(), cl_ulong(part.begin().get_index()),
                        cl_ulong(part.offset()));
        part.get_queue().enqueue_1d_range_kernel(kernel, 0, part.size(), 1);
        BOOST_CHECK(part.get_queue() == q.get(2 * calls++));
    };
    dc::for_each_part(v.begin() + 1, v.end() - 2, number, q);
    BOOST_TEST(same(v, {-1, 1, 2, 3, 4, 5, -1, -1}));
    BOOST_TEST(calls == 2);
}

BOOST_AUTO_TEST_CASE(errors_reach_the_caller)
{
    const dc::command_queue q = shared_queue(2);
    const dc::vector<int> v({1, 2}, q);
    const auto fail = [](const dc::part<int> &) { throw std::domain_error("mine"); };
    BOOST_CHECK_THROW(dc::for_each_part(v, fail, q), std::domain_error);
    BOOST_CHECK_THROW(dc::for_each_part(dc::views::iota(0, 2), fail, q), std::invalid_argument);
}

BOOST_AUTO_TEST_SUITE_END()
