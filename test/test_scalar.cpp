// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/gate.hpp"
#include "support/spy.hpp"

#include <numeric>

BOOST_AUTO_TEST_SUITE(test_scalar)

BOOST_AUTO_TEST_CASE(combines_with_others_and_with_constants)
{
    on_both_families([](const rig &q) {
        dc::scalar<int> a(6, q);
        dc::scalar<float> b(0.5F, q);
        BOOST_TEST(a.get(q) == 6);
        a.assign(8, q);
        b.assign(a / b + 1, q);
        BOOST_TEST(b.get(q) == 17.0F);
        a.assign(b, q);
        a.assign_async(-a * 2, q);
        BOOST_TEST(a.get_async(q).get() == -34);
        b.assign(bc::lambda::sqrt(b - 1.0F), q);
        BOOST_TEST(b.get(q) == 4.0F);

        dc::scalar<int> moved(std::move(a));
        BOOST_TEST(moved.get(q) == -34);
        // NOLINTNEXTLINE(bugprone-use-after-move): that is what is checked
        BOOST_CHECK_EXCEPTION(a.get(q), std::invalid_argument, says({"moved from"}));
    });
}

BOOST_AUTO_TEST_CASE(lambdas_and_closures_read_it_on_every_device)
{
    on_both_families([](const rig &q) {
        dc::scalar<int> a(12, q);
        dc::scalar<int> b(4, q);
        dc::vector<int> v(some_size(), 1, q);
        dc::transform(v, v, v, _1 + a / b * _2, q);
        BOOST_COMPUTE_CLOSURE(int, scaled, (int x), (b), { return x * b; });
        const auto later = dc::views::transform(v, scaled);
        b.assign(5, q);
        dc::transform_async(v, v, scaled, q);
        {
            // The call keeps what it needs of a scalar that is gone.
            const dc::scalar<int> brief(1, q);
            dc::transform_async(v, v, _1 + brief, q);
        }
        BOOST_TEST(same(v, std::vector<int>(v.size(), 21)));
        BOOST_TEST(dc::count(later, 105, q) == v.size());
    });
}

BOOST_AUTO_TEST_CASE(every_fold_writes_it)
{
    on_one_part_and_several([](const rig &q) {
        for (const std::size_t size : {std::size_t(0), std::size_t(1), some_size()}) {
            const std::vector<int> host = random_values(size, -9, 9);
            const int sum = std::accumulate(host.begin(), host.end(), 0);
            const int squares = std::inner_product(host.begin(), host.end(), host.begin(), 0);
            const dc::vector<int> v(host, q);
            dc::vector<int> seen(20, q);
            dc::scalar<int> s(-77, q);
            // Each part's device has to see the value.
            const auto holds = [&](int wanted) {
                dc::transform(seen, seen, _1 * 0 + s, q);
                return same(seen, std::vector<int>(20, wanted));
            };
            dc::reduce(v, dc::into(s), q);
            BOOST_TEST(holds(size != 0 ? sum : -77));
            dc::reduce(v.begin(), v.end(), 5, bc::plus<int>(), dc::into(s), q);
            BOOST_TEST(holds(sum + 5));
            dc::reduce(host, 6, dc::into(s), q);
            BOOST_TEST(holds(sum + 6));
            dc::inner_product(v, v, 1, dc::into(s), q);
            BOOST_TEST(holds(squares + 1));
            dc::transform_reduce(v, 0, _1 * 0 + s, bc::plus<int>(), dc::into(s), q);
            BOOST_TEST(holds((squares + 1) * int(size)));
            dc::accumulate(v, 2, _1 - _2, dc::into(s), q);
            BOOST_TEST(holds(2 - sum));
            dc::count(v, 3, dc::into(s), q);
            BOOST_TEST(holds(int(std::count(host.begin(), host.end(), 3))));
            dc::count_if_async(v, _1 < 100, dc::into(s), q);
            BOOST_TEST(holds(int(size)));
        }
    });
}

BOOST_AUTO_TEST_CASE(questions_about_all_elements_write_it)
{
    on_one_part_and_several([](const rig &q) {
        const int size = int(some_size());
        const dc::vector<int> v(dc::views::iota(0, size), q);
        dc::vector<int> other(v);
        dc::scalar<int> s(7, q);
        // The test holds nowhere, for the first element, for all but the last, and everywhere.
        for (const int limit : {0, 1, size - 1, size}) {
            dc::all_of(v, _1 < limit, dc::into(s), q);
            BOOST_TEST(s.get(q) == int(limit == size));
            dc::any_of(v.begin(), v.end(), _1 < limit, dc::into(s), q);
            BOOST_TEST(s.get(q) == int(limit != 0));
            dc::none_of_async(v, _1 < limit, dc::into(s), q);
            BOOST_TEST(s.get(q) == int(limit == 0));
        }
        // Any value but zero is true.
        dc::all_of(v, (_1 + 1) * 2, dc::into(s), q);
        BOOST_TEST(s.get(q) == 1);
        dc::any_of(v.begin(), v.begin(), _1 >= 0, dc::into(s), q);
        BOOST_TEST(s.get(q) == 0);
        dc::all_of(v.begin(), v.begin(), _1 < 0, dc::into(s), q);
        BOOST_TEST(s.get(q) == 1);

        dc::scalar<bool> alike(false, q);
        const dc::graph compare = dc::record(
            q, [&](const dc::execution_policy &p) { dc::equal(v, other, dc::into(alike), p); });
        compare.run(q);
        BOOST_TEST(alike.get(q));
        dc::fill(other.end() - 1, other.end(), size, q);
        compare.run(q);
        BOOST_TEST(!alike.get(q));
        dc::equal(v.begin(), v.end(), other.begin(), _1 <= _2, dc::into(alike), q);
        BOOST_TEST(alike.get(q));
        dc::equal(v.begin(), v.end(), v.begin(), v.end() - 1, dc::into(alike), q);
        BOOST_TEST(!alike.get(q));
    });
}

BOOST_AUTO_TEST_CASE(has_the_bits_that_the_host_would_get)
{
    const std::vector<float> host = mixed_magnitudes(10 * some_size());
    on_one_part_and_several([&](const rig &q) {
        const dc::vector<float> v(host, q);
        dc::scalar<float> s(0, q);
        dc::reduce(v, 1.0F, dc::into(s), q);
        BOOST_TEST(s.get(q) == dc::reduce(v, 1.0F, q));
    });
}

BOOST_AUTO_TEST_CASE(refuses_a_queue_with_other_contexts,
                     *boost::unit_test::precondition(in_one_process))
{
    const dc::command_queue one = separate_queue(1);
    const dc::command_queue two = separate_queue(2);
    dc::scalar<int> narrow(1, one);
    dc::scalar<int> wide(1, two);
    dc::vector<int> v(10, 2, two);
    BOOST_CHECK_EXCEPTION(dc::transform(v, v, _1 + narrow, two), std::invalid_argument,
                          says({"scalar", "not in the context"}));
    BOOST_CHECK_THROW(wide.assign(2, one), std::invalid_argument);
    BOOST_TEST(same(v, std::vector<int>(10, 2)));
    BOOST_TEST(wide.get(two) == 1);
}

BOOST_AUTO_TEST_CASE(a_chain_on_one_device_neither_downloads_nor_waits,
                     *boost::unit_test::precondition(on_real_device))
{
    for (const std::size_t parts : {1, 3}) {
        const dc::command_queue q = shared_queue(parts);
        dc::vector<int> v(1000, 1, q), sums(v.size(), q);
        dc::scalar<int> total(0, q), steps(0, q);
        const auto chain = [&](const dc::execution_policy &first) {
            std::vector<dc::future<void>> ends{steps.assign_async(steps + 1, first)};
            for (int i = 0; i < 8; ++i) {
                ends.push_back(dc::inner_product_async(v, v, 0, dc::into(total), q));
                dc::transform_async(v, v, (_1 + total / 1000) % 7 + 1, q);
                dc::inclusive_scan_async(v, sums, q);
                ends.push_back(steps.assign_async(steps + 1, q));
            }
            return ends;
        };
        chain(q).back().get();
        gate closed(q.get_context(0));
        const std::vector<dc::future<void>> ends = chain(closed.before(q));
        const spy::watch spy;
        closed.open();
        ends.back().get();
        BOOST_TEST(spy.seen.transfers == 0);
        BOOST_TEST(spy.seen.waits_between_launches == 0);
        BOOST_TEST(std::all_of(ends.begin(), ends.end(), std::mem_fn(&dc::future<void>::ready)));
        int expected = 1;
        for (int i = 0; i < 16; ++i) {
            expected = (expected + expected * expected) % 7 + 1;
        }
        BOOST_TEST(int(sums.back()) == 1000 * expected);
        BOOST_TEST(steps.get(q) == 18);
    }
}

BOOST_AUTO_TEST_SUITE_END()
