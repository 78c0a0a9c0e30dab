// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"

BOOST_AUTO_TEST_SUITE(test_replicated)

BOOST_AUTO_TEST_CASE(one_closure_sees_the_table_on_every_device)
{
    on_both_families([](const rig &q) {
        dc::replicated<affine> table({{2, 1}, {3, 0}}, q);
        const dc::replicated<int> shift(std::vector<int>{100}, q);
        BOOST_COMPUTE_CLOSURE(int, apply, (int x), (table, shift),
                              { return x * table[x % 2].scale + table[x % 2].shift + shift[0]; });
        dc::vector<int> v(q);
        dc::transform(dc::views::iota(0, 6), dc::into(v), apply, q);
        BOOST_TEST(same(v, {101, 103, 105, 109, 109, 115}));

        const dc::vector<affine> next(2, {0, 5}, q);
        table.assign(next.begin(), next.end(), q);
        dc::transform(v, v, apply, q);
        BOOST_TEST(same(v, std::vector<int>(6, 105)));
        BOOST_TEST(table.size() == 2U);
        BOOST_CHECK(q.get_queue().is_local(2)
                        ? table.get_buffer(2).get_context() == q.get_queue().get_context(2)
                        : table.get_buffer(2).get() == nullptr);
    });
}

BOOST_AUTO_TEST_CASE(a_table_may_be_empty_but_not_huge_or_elsewhere)
{
    const dc::command_queue q = shared_queue(1);
    const dc::replicated<int> none(std::vector<int>(), q);
    BOOST_COMPUTE_CLOSURE(int, guarded, (int x), (none), { return x < 0 ? none[0] : x + 1; });
    dc::vector<int> v({1}, q);
    dc::transform(v, v, guarded, q);
    BOOST_TEST(same(v, {2}));

    const dc::replicated<int> here({1}, q);
    BOOST_COMPUTE_CLOSURE(int, first, (int x), (here), { return here[0]; });
    const dc::command_queue wider = separate_queue(2);
    dc::vector<int> spread({5, 6}, wider);
    BOOST_CHECK_THROW(dc::transform(spread, spread, first, wider), std::invalid_argument);

    dc::detail::retune(q, "largest_allocation=64");
    BOOST_CHECK_THROW(dc::replicated<int>(std::vector<int>(17), q), std::length_error);
}

BOOST_AUTO_TEST_SUITE_END()
