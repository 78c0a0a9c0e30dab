// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "support/data.hpp"
#include "support/spy.hpp"

#include <list>
#include <numeric>

BOOST_AUTO_TEST_SUITE(test_graph)

/// Operands for a call of each kind that a graph takes.
struct everything
{
    everything(const rig &q, std::size_t size)
        : x(random_values<unsigned>(size, 0, 1000), q), y(size, 1, q, dc::equal_weights),
          z(size, 2, q), keys(random_runs(size, 9), q), reals(size, 0.25F, q), host(size),
          sum(0, q), count(0, q), exact(0, q)
    {}

    void step(const dc::execution_policy &p)
    {
        dc::inner_product(x, y, 1U, dc::into(sum), p);
        dc::transform(x, y, y, _1 + sum * _2, p);
        dc::inclusive_scan(y, z, p);
        dc::exclusive_scan(z, z, 3U, p);
        dc::inclusive_scan_by_key(keys, z, y, p);
        dc::stencil(y, z, 1, _1[-1] + 3U * _1[1], dc::constant_edges(5U), p);
        dc::stencil(z, z, 300, _1[-300] + _1[2], p);
        dc::copy(z.begin() + 7, z.end(), x.begin(), p);
        dc::reduce(z, x.end() - 1, p);
        dc::adjacent_difference(x, x, p);
        dc::reverse(y, p);
        dc::count_if(x, _1 % 2U == 0U, dc::into(count), p);
        dc::accumulate(y, 0U, _1 * 3U + _2, dc::into(sum), p);
        dc::exact_sum(reals, dc::into(exact), p);
        sum.assign(sum + count, p);
        dc::transform(reals, reals, _1 + exact / 1024.0F, p);
        dc::transform(host, x, host, _1 + _2 + sum, p);
    }

    std::vector<unsigned> results(const rig &q) const
    {
        std::vector<unsigned> all = host;
        for (const dc::vector<unsigned> *each : {&x, &y, &z}) {
            dc::copy(*each, std::back_inserter(all), q);
        }
        all.push_back(sum.get(q));
        all.push_back(unsigned(exact.get(q)));
        return all;
    }

    dc::vector<unsigned> x, y, z;
    dc::vector<int> keys;
    dc::vector<float> reals;
    std::vector<unsigned> host;
    dc::scalar<unsigned> sum, count;
    dc::scalar<float> exact;
};

BOOST_AUTO_TEST_CASE(runs_give_what_the_plain_calls_give)
{
    on_one_part_and_several([](const rig &q) {
        const std::size_t size = simulated() ? 701 : 20011;
        everything plain(q, size);
        everything recorded(q, size);
        const dc::graph step =
            dc::record(q, [&](const dc::execution_policy &p) { recorded.step(p); });
        BOOST_TEST(same(recorded.results(q), plain.results(q)));
        plain.step(q);
        step.run(q);
        BOOST_TEST(same(recorded.results(q), plain.results(q)));
        for (int i = 0; i < 3; ++i) {
            plain.step(q);
        }
        step.run(0, q);
        step.run_async(q);
        step.run_async(2, q).get();
        BOOST_TEST(same(recorded.results(q), plain.results(q)));
    });
}

BOOST_AUTO_TEST_CASE(a_run_builds_and_allocates_nothing_and_waits_once,
                     *boost::unit_test::precondition(in_one_process))
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        for (const std::size_t parts : {1, 4}) {
            const dc::execution_policy q =
                dc::execution_policy(shared_queue(parts)).kernels(family);
            dc::vector<int> x(some_size(), 1, q), y(x.size(), q);
            dc::scalar<int> sum(0, q);
            const dc::graph step = dc::record(q, [&](const dc::execution_policy &p) {
                dc::stencil(x, y, 1, _1[-1] + _1[1], dc::constant_edges(1), p);
                dc::inner_product(x, y, 0, dc::into(sum), p);
                dc::transform(y, x, _1 - sum / int(2 * x.size()), p);
            });
            step.run(q);
            q.get_queue().trim();
            const spy::watch spy;
            step.run(10, q);
            BOOST_TEST(
                spy.seen.builds + spy.seen.allocations + spy.seen.transfers + spy.seen.copies == 0);
            BOOST_TEST(spy.seen.waits_between_launches == 0);
            BOOST_TEST(spy.seen.launches.size() == 10 * (parts == 1 ? 3 : 3 * parts + 1));
            BOOST_TEST(sum.get(q) == int(2 * x.size()));
        }
    }
}

BOOST_AUTO_TEST_CASE(two_independent_maps_share_a_launch,
                     *boost::unit_test::precondition(in_one_process))
{
    for (const dc::kernel_kind family : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const dc::execution_policy q = dc::execution_policy(shared_queue(2)).kernels(family);
        dc::vector<int> x(some_size(), 1, q), y(x.size(), 2, q);
        dc::vector<float> z(x.size(), 0.0F, q);
        const dc::scalar<int> factor(3, q);
        const dc::graph step = dc::record(q, [&](const dc::execution_policy &p) {
            dc::transform(x, y, z, _1 + 0.5F * _2, p);
            dc::transform(y, y, _1 * factor, p);
            // A call that fails leaves the one before it alone.
            dc::transform(x, x, _1 + 1, p);
            BOOST_CHECK_THROW(dc::transform(y, y.begin() + 1, _1 + 1, p), std::length_error);
        });
        const spy::watch spy;
        step.run(2, q);
        BOOST_TEST(spy.seen.launches.size() == 8);
        BOOST_TEST(same(x, std::vector<int>(x.size(), 3)));
        BOOST_TEST(same(y, std::vector<int>(x.size(), 18)));
        BOOST_TEST(same(z, std::vector<float>(x.size(), 5.0F)));
    }
}

BOOST_AUTO_TEST_CASE(maps_in_a_row_see_each_others_results)
{
    on_one_part_and_several([](const rig &q) {
        constexpr int size = 1500;
        struct state
        {
            std::vector<dc::vector<unsigned>> vectors;
            dc::scalar<unsigned> a, b;
        };
        const auto fresh = [&] {
            state made{{}, dc::scalar<unsigned>(3, q), dc::scalar<unsigned>(5, q)};
            for (unsigned i = 0; i < 4; ++i) {
                dc::iota(made.vectors.emplace_back(size + 1, q), i, q);
            }
            return made;
        };
        const auto calls = [&](state &on, const dc::execution_policy &p) {
            std::mt19937 random(16);
            const auto any = [&] { return on.vectors[random() % 4].begin() + (random() % 8 == 0); };
            for (int i = 0; i < (simulated() ? 12 : 120); ++i) {
                if (i % 12 == 11) {
                    on.a.assign(on.a * on.b + 1U, p);
                    on.b.assign(on.b * on.a + 1U, p);
                    continue;
                }
                const auto first = any();
                const auto second = any();
                dc::transform(first, first + size, second, any(), _1 * 3U + _2 + on.b, p);
            }
        };
        state plain = fresh();
        state recorded = fresh();
        calls(plain, q);
        dc::record(q, [&](const dc::execution_policy &p) { calls(recorded, p); }).run(q);
        BOOST_TEST(recorded.b.get(q) == plain.b.get(q));
        for (std::size_t i = 0; i < plain.vectors.size(); ++i) {
            BOOST_TEST(dc::equal(recorded.vectors[i], plain.vectors[i], q));
        }
    });
}

BOOST_AUTO_TEST_CASE(keeps_its_operands_alive)
{
    on_both_families([](const rig &q) {
        dc::vector<int> out(100, 0, q);
        dc::graph step;
        step.run(q);
        {
            const dc::vector<int> ones(100, 1, q);
            const dc::scalar<int> factor(2, q);
            const dc::replicated<int> table({0, 5}, q);
            BOOST_COMPUTE_CLOSURE(int, add, (int sum, int i), (factor, table),
                                  { return sum + factor * table[i]; });
            step = dc::record(q, [&](const dc::execution_policy &p) {
                dc::vector<int> own(100, p);
                dc::transform(out, ones, own, add, p);
                dc::copy(own, out, p);
            });
        }
        q.get_queue().trim();
        const dc::vector<int> others(100, -1, q);
        step.run(3, q);
        BOOST_TEST(same(out, std::vector<int>(100, 30)));
    });
}

BOOST_AUTO_TEST_CASE(refuses_to_run_once_an_operand_has_other_memory)
{
    on_both_families([](const rig &q) {
        const std::vector<std::function<void(dc::vector<int> &)>> changes{
            [&](dc::vector<int> &v) { v.resize(60, q); },
            [&](dc::vector<int> &v) { v.resize_async(60, q); },
            [&](dc::vector<int> &v) { v.rebalance(q, dc::equal_weights); },
            [&](dc::vector<int> &v) { v.assign(50, 1, q); },
            [&](dc::vector<int> &v) { v = dc::vector<int>(50, 1, q); },
            [&](dc::vector<int> &v) {
                dc::copy_if(dc::vector<int>(50, 1, q), dc::into(v), _1 > 0, q);
            },
            [&](dc::vector<int> &v) { v.clear(); }};
        for (const auto &change : changes) {
            dc::vector<int> first(50, 0, q), second(50, 1, q);
            const auto calls = [&](const dc::execution_policy &p) {
                dc::fill(first, 7, p);
                dc::fill(second, 7, p);
            };
            const dc::graph step = dc::record(q, calls);
            change(second);
            BOOST_CHECK_EXCEPTION(step.run(q), std::invalid_argument,
                                  says({"graph::run", "resized, rebalanced"}));
            BOOST_TEST(same(first, std::vector<int>(50, 0)));
            dc::record(q, calls).run(q);
            BOOST_TEST(same(second, std::vector<int>(second.size(), 7)));
        }
    });
}

BOOST_AUTO_TEST_CASE(says_why_a_call_cannot_be_recorded)
{
    on_both_families([](const rig &q) {
        dc::vector<int> v(500, 1, q), out(500, 0, q);
        cc::vector<int> pushed(500, q);
        BOOST_COMPUTE_CLOSURE(void, push, (int x), (pushed), { concurrent_push_back(pushed, x); });
        std::list<int> list(500);
        boost::optional<dc::execution_policy> escaped;
        const dc::graph step = dc::record(q, [&](const dc::execution_policy &p) {
            const auto refused = [](const char *reason, const std::function<void()> &call) {
                BOOST_CHECK_EXCEPTION(call(), std::invalid_argument,
                                      says({"cannot be recorded", reason}));
            };
            refused("host needs a value", [&] { dc::reduce(v, 0, p); });
            refused("host needs a value", [&] { dc::copy_if(v, out, _1 > 0, p); });
            refused("host needs a value", [&] { dc::sort(v, p); });
            refused("host needs a value", [&] { dc::transform(v, list, _1 + 1, p); });
            refused("contiguous", [&] { dc::copy(list, out, p); });
            refused("`into`", [&] { dc::copy(v, dc::into(out), p); });
            refused("vector's memory", [&] { v.resize(5, p); });
            refused("asynchronous", [&] { dc::fill_async(out, 1, p); });
            refused("concurrent container", [&] { dc::for_each(v, push, p); });
            refused("concurrent container", [&] { pushed.push_back(v, p); });
            refused("on the host", [&] {
                dc::for_each_part(
                    v, [](const auto &) {}, p);
            });
            refused("progress",
                    [&] { dc::fill(out, 1, p.progress([](std::size_t, std::size_t) {})); });
            refused("graph", [&] { dc::graph().run(p); });
            dc::transform(v, v, _1 + 1, p);
            escaped = p;
        });
        BOOST_CHECK_EXCEPTION(dc::fill(out, 1, *escaped), std::invalid_argument,
                              says({"has ended"}));
        BOOST_CHECK_THROW(step.run(-1, q), std::invalid_argument);
        BOOST_CHECK_EXCEPTION(step.run(shared_queue(1)), std::invalid_argument,
                              says({"another queue"}));
        // The refused calls have left nothing behind.
        step.run(q);
        BOOST_TEST(same(v, std::vector<int>(500, 2)));
        BOOST_TEST(same(out, std::vector<int>(500, 0)));
        BOOST_TEST(pushed.empty(q));
    });
}

BOOST_AUTO_TEST_SUITE_END()
