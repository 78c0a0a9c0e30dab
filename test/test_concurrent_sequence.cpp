// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"

#include <deque>
#include <numeric>

namespace {

std::vector<int> numbers_from(int first, std::size_t count)
{
    std::vector<int> values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_concurrent_sequence)

BOOST_AUTO_TEST_CASE(bulk_operations_of_a_deque_match_the_standard_one)
{
    alone_and_spread([](const rig &q) {
        constexpr std::size_t capacity = 101;
        cc::deque<int> ours(capacity, q);
        std::deque<int> model;
        std::mt19937 engine(5);
        for (int step = 0; step < (simulated() ? 40 : 200); ++step) {
            const std::size_t kind = engine() % 4;
            const std::size_t most = kind < 2 ? capacity - model.size() : model.size();
            const std::size_t count = engine() % 3 == 0 ? most : engine() % (most + 1);
            std::vector<int> values = numbers_from(step * 1000, count);
            if (kind == 0) {
                ours.push_back(values, q);
                std::copy(values.begin(), values.end(), std::back_inserter(model));
            } else if (kind == 1) {
                ours.push_front(values, q);
                std::copy(values.begin(), values.end(), std::front_inserter(model));
            } else {
                kind == 2 ? ours.pop_back(count, values, q) : ours.pop_front(count, values, q);
                std::vector<int> expected;
                while (expected.size() < count) {
                    expected.push_back(kind == 2 ? model.back() : model.front());
                    kind == 2 ? model.pop_back() : model.pop_front();
                }
                BOOST_TEST(same(values, expected));
            }
            BOOST_TEST_REQUIRE(same(contents(ours, q), {model.begin(), model.end()}));
            BOOST_TEST(ours.full(q) == (model.size() == capacity));
            BOOST_TEST(ours.empty(q) == model.empty());
        }
        BOOST_TEST(ours.valid(q));
    });
}

BOOST_AUTO_TEST_CASE(a_full_queue_turns_over_on_shards_that_cannot_grow)
{
    dc::command_queue q = shared_queue(3);
    q.set_weights(dc::equal_weights);
    dc::detail::retune(q, "largest_allocation=1424");
    BOOST_CHECK_EXCEPTION(cc::queue<int>(303, q), std::length_error, says({"at most 100"}));
    cc::queue<int> ours(300, q);
    ours.push(numbers_from(0, 300), q);
    for (int first = 0; first < 700; first += 70) {
        std::vector<int> taken;
        ours.pop(70, std::back_inserter(taken), q);
        BOOST_TEST(same(taken, numbers_from(first, 70)));
        ours.push(numbers_from(first + 300, 70), q);
    }
    BOOST_TEST(same(contents(ours, q), numbers_from(700, 300)));
}

BOOST_AUTO_TEST_CASE(a_vector_inserts_and_erases_ranges)
{
    alone_and_spread([](const rig &q) {
        cc::vector<int> ours(120, q);
        std::vector<int> model;
        std::mt19937 engine(3);
        for (int step = 0; step < 30; ++step) {
            const std::size_t at = engine() % (model.size() + 1);
            const auto position = model.begin() + static_cast<std::ptrdiff_t>(at);
            if (step % 3 != 2) {
                const auto values = numbers_from(step * 1000, engine() % (121 - model.size()));
                ours.insert(at, values, q);
                model.insert(position, values.begin(), values.end());
            } else {
                const std::size_t count = engine() % (model.size() - at + 1);
                ours.erase(at, at + count, q);
                model.erase(position, position + static_cast<std::ptrdiff_t>(count));
            }
            BOOST_TEST_REQUIRE(same(contents(ours, q), model));
        }
        ours.clear(q);
        ours.push_back(std::vector<int>{1, 2, 3}, q);
        ours.insert(1, ours.device_range(q), q);
        dc::transform(ours.device_range(q), ours.device_range(q), _1 * 2, q);
        BOOST_TEST(same(contents(ours, q), {2, 2, 4, 6, 4, 6}));
    });
}

BOOST_AUTO_TEST_CASE(a_refused_operation_changes_nothing)
{
    on_both_families([](const rig &q) {
        cc::vector<int> v(5, q);
        v.push_back(std::vector<int>{1, 2, 3}, q);
        BOOST_CHECK_EXCEPTION(v.push_back(std::vector<int>(3), q), std::length_error,
                              says({"push_back", "capacity is 5"}));
        BOOST_CHECK_THROW(v.insert(0, std::vector<int>(3), q), std::length_error);
        BOOST_CHECK_THROW(v.insert(4, std::vector<int>(1), q), std::out_of_range);
        BOOST_CHECK_THROW(v.erase(2, 1, q), std::out_of_range);
        BOOST_CHECK_THROW(v.pop_back(4, q), std::out_of_range);
        std::vector<int> one(1);
        BOOST_CHECK_THROW(v.pop_back(2, one, q), std::length_error);
        BOOST_CHECK_EXCEPTION(v.size(one_device()), std::invalid_argument, says({"same order"}));
        BOOST_TEST(same(contents(v, q), {1, 2, 3}));

        cc::stack<int> none(0, q);
        BOOST_TEST((none.empty(q) && none.full(q) && none.valid(q)));
        BOOST_CHECK_THROW(none.push(one, q), std::length_error);
        BOOST_CHECK_THROW(cc::stack<int>(std::size_t(-1), q), std::length_error);
    });
}

BOOST_AUTO_TEST_CASE(kernels_fill_the_capacity_from_any_device)
{
    alone_and_spread([](const rig &q) {
        // All pushes come from the first numbers, and so from one device.
        const int count = crowd();
        int wanted = count / 4;
        cc::vector<int> v(wanted, q);
        cc::stack<affine> s(wanted / 2, q);
        BOOST_COMPUTE_CLOSURE(int, push, (int i), (v, s, wanted), {
            affine both = {i, 2 * i};
            return i < wanted ? concurrent_push_back(v, i) + concurrent_push(s, both) : 0;
        });
        const std::vector<int> pushes = results_of(count, push, q);
        BOOST_TEST(occurrences(pushes, 2) == s.capacity());
        BOOST_TEST(same(in_order(contents(v, q)), numbers_from(0, wanted)));
        const std::vector<affine> stacked = contents(s, q);
        BOOST_TEST(std::all_of(stacked.begin(), stacked.end(), [&](affine each) {
            return each.shift == 2 * each.scale && pushes.at(each.scale) == 2;
        }));
        BOOST_TEST(occurrences(results_of(count, push, q), 0) == std::size_t(count));
        BOOST_TEST((v.full(q) && s.full(q) && v.valid(q) && s.valid(q)));

        // Now every device has more to push than fits.
        v.clear(q);
        s.clear(q);
        wanted = count;
        const std::vector<int> crowded = results_of(count, push, q);
        BOOST_TEST(std::size_t(std::accumulate(crowded.begin(), crowded.end(), 0)) ==
                   v.capacity() + s.capacity());
        BOOST_TEST(v.size(q) == v.capacity());
        BOOST_TEST(s.size(q) == s.capacity());
    });
}

BOOST_AUTO_TEST_CASE(kernels_push_and_pop_at_both_ends_at_once)
{
    alone_and_spread([](const rig &q) {
        const int count = crowd();
        cc::deque<int> d(count, q);
        d.push_back(numbers_from(0, count / 3), q);
        std::vector<int> entered = contents(d, q);
        std::vector<int> left;
        int round = 0;
        BOOST_COMPUTE_CLOSURE(int, mix, (int i), (d, round, count), {
            int x = round * count + i;
            const int kind = i * round % 7;
            const bool done = kind < 2    ? concurrent_push_back(d, x)
                              : kind < 4  ? concurrent_push_front(d, x)
                              : kind == 4 ? concurrent_pop_back(d, &x)
                                          : concurrent_pop_front(d, &x);
            return done ? x : -1;
        });
        for (round = 1; round < 5; ++round) {
            const std::vector<int> results = results_of(count, mix, q);
            for (int i = 0; i < count; ++i) {
                if (results[i] >= 0) {
                    (i * round % 7 < 4 ? entered : left).push_back(results[i]);
                }
            }
        }
        BOOST_TEST(left.size() > std::size_t(count / 2));
        d.pop_front(d.size(q), std::back_inserter(left), q);
        BOOST_TEST(same(in_order(left), in_order(entered)));
        BOOST_TEST(d.valid(q));
    });
}

BOOST_AUTO_TEST_CASE(each_end_is_the_right_one_in_a_kernel)
{
    const dc::command_queue &q = one_device();
    cc::queue<int> fifo(9, q);
    cc::stack<int> lifo(9, q);
    cc::deque<int> both(9, q);
    cc::vector<int> list(9, q);
    const std::vector<int> start{1, 2, 3};
    fifo.push(start, q);
    lifo.push(start, q);
    both.push_back(start, q);
    list.push_back(start, q);
    BOOST_COMPUTE_CLOSURE(int, turn, (int i), (fifo, lifo, both, list), {
        int x = 0;
        concurrent_pop(fifo, &x) && concurrent_push(fifo, 10 * x);
        concurrent_pop(lifo, &x) && concurrent_push(lifo, 10 * x);
        concurrent_pop_back(both, &x) && concurrent_push_front(both, 10 * x);
        concurrent_pop_front(both, &x) && concurrent_push_back(both, 10 * x);
        concurrent_pop_back(list, &x) && concurrent_get(list, 0, &x);
        return 100 * concurrent_size(list) + 10 * x + concurrent_get(list, 3, &x);
    });
    BOOST_TEST(same(results_of(1, turn, q), {310}));
    BOOST_TEST(same(contents(fifo, q), {2, 3, 10}));
    BOOST_TEST(same(contents(lifo, q), {1, 2, 30}));
    BOOST_TEST(same(contents(both, q), {30, 2, 10}));
    BOOST_TEST(same(contents(list, q), {1, 2}));
}

BOOST_AUTO_TEST_SUITE_END()
