// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/concurrent.hpp"
#include "support/spy.hpp"

#include <map>
#include <numeric>

namespace {

template<class Key, class T>
boost::test_tools::assertion_result holds(const cc::unordered_map<Key, T> &ours,
                                          const std::map<Key, T> &model,
                                          const dc::execution_policy &where)
{
    return same(in_order(contents(ours, where)), {model.begin(), model.end()});
}

/// Random keys with repeats, and those that a table might be tempted to reserve.
template<class Key>
std::vector<Key> awkward_keys(std::size_t count, long long distinct, unsigned seed)
{
    std::vector<Key> keys = random_values<Key>(count, -distinct / 2, distinct / 2, seed);
    for (cl_uint code = 0; code < 5; ++code) {
        keys.push_back(static_cast<Key>(code ^ 0x8badc0d4U));
    }
    keys.insert(keys.end(), {Key(0), Key(-1), Key(-2)});
    return keys;
}

template<class Key>
void check_bulk_operations(const rig &q)
{
    const std::size_t count = some_size();
    cc::unordered_map<Key, int> ours(count, q);
    std::map<Key, int> model;
    for (unsigned round = 0; round < (simulated() ? 2 : 8); ++round) {
        const auto keys = awkward_keys<Key>(count, count - 10, round);
        std::vector<int> values;
        const std::size_t before = model.size();
        for (const Key key : keys) {
            values.push_back(static_cast<int>(key % 1000 * 8 + round));
            model.emplace(key, values.back());
        }
        BOOST_TEST(ours.insert(dc::vector<Key>(keys, q), values, q) == model.size() - before);

        const auto asked = awkward_keys<Key>(count, 2 * count, round + 50);
        std::vector<int> expected;
        expected.reserve(asked.size());
        for (const Key key : asked) {
            expected.push_back(model.count(key) != 0 ? model[key] : -77777);
        }
        dc::vector<int> found(q);
        ours.find(asked, dc::into(found), -77777, q);
        BOOST_TEST(same(found, expected));

        std::size_t erased = 0;
        for (const Key key : asked) {
            erased += model.erase(key);
        }
        BOOST_TEST(ours.erase(asked, q) == erased);
    }
    BOOST_TEST(holds(ours, model, q));
    BOOST_TEST(ours.valid(q));
}

/// Many work-items add to few keys, up to exactly the capacity.
template<class Key, class T>
void check_counting(const rig &q)
{
    const int count = crowd();
    const int distinct = count / 30;
    cc::unordered_map<Key, T> ours(distinct, q);
    // Sums of 64 bits carry into their upper half.
    const auto unit = static_cast<T>(sizeof(T) == 8 ? 1LL << 31 : 1);
    BOOST_COMPUTE_CLOSURE(int, add, (int i), (ours, distinct, unit), {
        return concurrent_insert_or_add(ours, i % 3 == 0 ? 0 : i / 2 % distinct, i % 4 * unit);
    });
    std::map<Key, T> model;
    for (int i = 0; i < count; ++i) {
        model[i % 3 == 0 ? 0 : i / 2 % distinct] += static_cast<T>(2 * (i % 4)) * unit;
    }
    for (int round = 0; round < 2; ++round) {
        BOOST_TEST(occurrences(results_of(count, add, q), 0) == 0U);
        ours.redistribute(bc::plus<T>(), q);
    }
    BOOST_TEST(holds(ours, model, q));
    BOOST_TEST(ours.full(q));
}

template<class Key, class T>
void check_limit_in_kernels()
{
    const dc::command_queue &q = one_device();
    const int count = crowd();
    cc::unordered_map<Key, T> ours(count / 20, q);
    int mode = 0;
    BOOST_COMPUTE_CLOSURE(int, change, (int i), (ours, mode), {
        if (mode == 0)
            return concurrent_insert(ours, i, 7);
        if (mode == 1)
            return concurrent_insert_or_add(ours, i / 5, 1);
        // A work-item whose key is there swaps it for another many times, in a full table.
        if (!concurrent_erase(ours, i))
            return 0;
        for (int k = 1; k <= 20; ++k) {
            const int key = i + k * (1 << 24);
            if (!concurrent_insert(ours, key, k) || concurrent_insert(ours, key, 0) ||
                !concurrent_contains(ours, key) || !concurrent_erase(ours, key))
                return -1;
        }
        return concurrent_insert(ours, i, 7) ? 1 : -1;
    });
    const std::vector<int> inserted = results_of(count, change, q);
    std::map<Key, T> model;
    for (int i = 0; i < count; ++i) {
        if (inserted[i] != 0) {
            model[i] = 7;
        }
    }
    BOOST_TEST(model.size() == ours.capacity());
    BOOST_TEST(holds(ours, model, q));

    mode = 2;
    for (int round = 0; round < 2; ++round) {
        BOOST_TEST(same(results_of(count, change, q), inserted));
    }
    BOOST_TEST(holds(ours, model, q));
    BOOST_TEST(ours.valid(q));

    // Past the capacity, what was accepted is counted and what was refused is not.
    mode = 1;
    ours.clear(q);
    model.clear();
    const std::vector<int> added = results_of(count, change, q);
    for (int i = 0; i < count; ++i) {
        if (added[i] != 0) {
            ++model[i / 5];
        }
    }
    BOOST_TEST(holds(ours, model, q));
    BOOST_TEST((ours.full(q) && ours.valid(q)));
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_concurrent_hash)

BOOST_AUTO_TEST_CASE(bulk_operations_match_the_standard_map)
{
    int turn = 0;
    alone_and_spread([&](const rig &q) {
        if (turn != 2) {
            check_bulk_operations<cl_uint>(q);
        }
        if (turn++ != 1) {
            check_bulk_operations<cl_long>(q);
        }
    });
}

BOOST_AUTO_TEST_CASE(a_set_fills_its_capacity_though_one_device_owns_every_key)
{
    on_both_families([](const rig &q) {
        const int seed = 12345;
        BOOST_COMPUTE_CLOSURE(cl_ulong, poor_hash, (int key), (seed), { return seed; });
        cc::unordered_set<int> ours(300, poor_hash, q);
        const auto keys = [](int first, int last) {
            std::vector<int> all;
            for (int key = first; key < last; ++key) {
                all.insert(all.end(), 2, key);
            }
            return all;
        };
        BOOST_TEST(ours.insert(keys(0, 200), q) == 200U);
        BOOST_CHECK_EXCEPTION(ours.insert(keys(100, 301), q), std::length_error,
                              says({"insert", "capacity is 300"}));
        BOOST_TEST(ours.size(q) == 200U);
        BOOST_TEST(ours.insert(keys(100, 300), q) == 100U);
        BOOST_TEST(ours.insert(keys(0, 300), q) == 0U);
        BOOST_TEST(ours.full(q));

        ours.reserve(301, q);
        BOOST_TEST(ours.capacity() == 301U);
        BOOST_TEST(ours.insert(keys(300, 301), q) == 1U);
        std::vector<int> flags(4);
        BOOST_CHECK(ours.contains(std::vector<int>{-1, 0, 300, 301}, flags, q) == flags.end());
        BOOST_TEST(same(flags, {0, 1, 1, 0}));
        BOOST_TEST(ours.valid(q));
        ours.clear(q);
        BOOST_TEST(ours.load_factor(q) == 0);
        BOOST_TEST(ours.insert(std::vector<int>(), q) == 0U);
    });
}

BOOST_AUTO_TEST_CASE(reduction_keeps_the_order_of_the_values)
{
    int turn = 0;
    on_both_families([&](const rig &q) {
        // One family will do: sorting has its own suite, and many kernels to build.
        if (turn++ != 0) {
            return;
        }
        const std::size_t count = some_size();
        cc::unordered_map<int, affine> ours(101, q);
        std::map<int, affine> model;
        const std::vector<affine> values = random_affines(count);
        for (const int lowest : {50, 0}) {
            const std::vector<int> keys = random_values(count, lowest, 100);
            const std::size_t before = model.size();
            for (std::size_t i = 0; i < count; ++i) {
                const auto [at, fresh] = model.emplace(keys[i], values[i]);
                at->second = fresh ? values[i] : compose_on_host(at->second, values[i]);
            }
            BOOST_TEST(ours.insert_or_reduce(keys, values, compose_on_device(), q) ==
                       model.size() - before);
        }
        BOOST_CHECK_THROW(
            ours.insert_or_reduce(random_values(count, 90, 110), values, compose_on_device(), q),
            std::length_error);
        const auto entries = contents(ours, q);
        BOOST_CHECK(std::map(entries.begin(), entries.end()) == model);
    });
}

BOOST_AUTO_TEST_CASE(struct_keys_use_their_own_maps_hash_and_equality)
{
    const dc::command_queue &q = one_device();
    // Two tables of one type, whose functions differ but have the same names.
    const auto set_by = [&](const std::string &member) {
        return cc::unordered_set<affine>(
            10,
            bc::make_function_from_source<cl_uint(affine)>(
                "hash", "uint hash(affine a) { return a." + member + "; }"),
            bc::make_function_from_source<bool(affine, affine)>(
                "equal",
                "bool equal(affine a, affine b) { return a." + member + " == b." + member + "; }"),
            q);
    };
    cc::unordered_set<affine> scales = set_by("scale");
    cc::unordered_set<affine> shifts = set_by("shift");
    cc::unordered_set<affine> whole(21, q);
    cc::unordered_map<bc::float2_, int> points(2, q);
    BOOST_COMPUTE_CLOSURE(int, fill, (int i), (scales, shifts, whole, points), {
        affine key = {i % 3, i % 7};
        concurrent_insert_or_add(points, (float2)(i % 2 ? 0.0f : -0.0f, 1.5f), 1);
        return concurrent_insert(scales, key) + concurrent_insert(shifts, key) +
               concurrent_insert(whole, key);
    });
    const std::vector<int> added = results_of(crowd(), fill, q);
    BOOST_TEST(std::accumulate(added.begin(), added.end(), 0) == 3 + 7 + 21);
    BOOST_TEST((scales.size(q) == 3U && shifts.size(q) == 7U && whole.size(q) == 21U));
    std::vector<int> sum(1);
    points.find(std::vector<bc::float2_>{{0.0F, 1.5F}}, sum, 0, q);
    BOOST_TEST(sum[0] == crowd());
}

BOOST_AUTO_TEST_CASE(kernels_count_under_contention)
{
    int turn = 0;
    alone_and_spread([&](const rig &q) {
        if (turn != 1) {
            check_counting<cl_uint, cl_uint>(q);
        }
        if (turn++ != 2) {
            has_64_bit_atomics() ? check_counting<cl_ulong, cl_long>(q)
                                 : check_counting<cl_ulong, int>(q);
        }
    });
    check_counting<int, float>({one_device(), ""});
}

BOOST_AUTO_TEST_CASE(kernels_stop_at_the_capacity_and_can_alternate_there)
{
    check_limit_in_kernels<cl_uint, cl_uint>();
    has_64_bit_atomics() ? check_limit_in_kernels<cl_ulong, cl_long>()
                         : check_limit_in_kernels<cl_ulong, int>();
}

BOOST_AUTO_TEST_CASE(entries_reach_their_owners_or_stay_where_they_are)
{
    on_both_families([](const rig &q) {
        cc::unordered_map<cl_uint, int> ours(400, q);
        BOOST_COMPUTE_CLOSURE(int, put, (int i), (ours),
                              { return concurrent_insert(ours, i, -i); });
        BOOST_TEST(occurrences(results_of(500, put, q), 1) == 500U);
        BOOST_CHECK_EXCEPTION(ours.size(q), std::invalid_argument, says({"redistribute"}));
        BOOST_CHECK_THROW(ours.redistribute(q), std::length_error);
        BOOST_TEST(ours.valid(q));
        ours.reserve(500, q);
        ours.redistribute(q);
        BOOST_TEST(ours.size(q) == 500U);

        const auto &fixed = ours;
        BOOST_COMPUTE_CLOSURE(int, look, (int i), (fixed), {
            int value = 1;
            const bool found = concurrent_find(fixed, i, &value);
            return !found || value != -i ? -1 : concurrent_owns(fixed, i);
        });
        const std::vector<int> seen = results_of(500, look, q);
        BOOST_TEST(occurrences(seen, -1) == 0U);
        BOOST_TEST((occurrences(seen, 0) != 0U && occurrences(seen, 1) != 0U));
    });
}

BOOST_AUTO_TEST_CASE(a_closure_finds_every_key_on_any_device)
{
    alone_and_spread([](const rig &q) {
        const int size = simulated() ? 100 : 3000;
        cc::unordered_map<int, int> map(size, q);
        cc::unordered_set<int> set(size, q);
        const auto &fixed = map;
        BOOST_COMPUTE_CLOSURE(int, look, (int i), (fixed), {
            int value = 0;
            return concurrent_find(fixed, i, &value) && value == i + 7;
        });
        // The set is not const, but the closure only searches it.
        BOOST_COMPUTE_CLOSURE(int, has, (int i), (set), { return concurrent_contains(set, i); });
        const auto found = [&](const auto &function) {
            return int(occurrences(results_of(2 * size, function, q), 1));
        };

        BOOST_TEST(found(look) == 0);
        map.insert(dc::views::iota(0, size), dc::views::iota(7, size + 7), q);
        set.insert(dc::views::iota(0, size), q);
        BOOST_TEST(found(look) == size);
        BOOST_TEST(found(has) == size);
        map.erase(dc::views::iota(0, 10), q);
        BOOST_TEST(found(look) == size - 10);
        map.clear(q);
        BOOST_TEST(found(look) == 0);

        BOOST_COMPUTE_CLOSURE(int, put, (int i), (map),
                              { return concurrent_insert(map, i % 10, i % 10 + 7); });
        results_of(size, put, q);
        BOOST_TEST(found(look) == 10);
    });
}

BOOST_AUTO_TEST_CASE(a_look_up_throws_where_it_cannot_know_the_answer)
{
    // A shard of half the keys fits, and a copy of the whole does not.
    const rig q = new_rig(dc::kernel_kind::gpu, has_64_bit_atomics() ? "largest_allocation=16384"
                                                                     : "largest_allocation=32768");
    cc::unordered_map<int, int> map(1200, q);
    const auto &fixed = map;
    BOOST_COMPUTE_CLOSURE(int, look, (int i), (fixed), { return concurrent_contains(fixed, i); });
    BOOST_COMPUTE_CLOSURE(int, guarded, (int i), (fixed), {
        return concurrent_owns(fixed, i) ? concurrent_contains(fixed, i) : -1;
    });
    map.insert(dc::views::iota(0, 1200), dc::views::iota(0, 1200), q);
    BOOST_CHECK_EXCEPTION(results_of(1200, look, q), std::length_error,
                          says({"too large to copy", "concurrent_owns"}));
    const std::vector<int> seen = results_of(1200, guarded, q);
    BOOST_TEST((occurrences(seen, 0) == 0U && occurrences(seen, 1) != 0U));

    map.clear(q);
    BOOST_COMPUTE_CLOSURE(int, count, (int i), (map),
                          { return concurrent_insert_or_add(map, 0, i); });
    results_of(100, count, q);
    BOOST_CHECK_EXCEPTION(results_of(10, look, q), std::invalid_argument, says({"redistribute"}));
}

BOOST_AUTO_TEST_CASE(neighbours_in_one_table_and_nan_keys_spread_over_the_slots,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue &q = one_device();
    const auto longest_path = [&](auto &table) {
        cl_uint steps = 0;
        q.get(0).enqueue_read_buffer(table.get_buffers(q)[0],
                                     dc::detail::kernels::table_word::longest * sizeof(steps),
                                     sizeof(steps), &steps);
        return steps;
    };
    cc::unordered_set<int> all(50000, q), tenth(5000, q);
    all.insert(dc::views::iota(0, 50000), q);
    BOOST_TEST(tenth.insert(dc::views::slice(all.device_range(q), 0, 5000), q) == 5000U);
    BOOST_TEST(longest_path(tenth) < 500U);

    cc::unordered_set<float> numbers(5000, q);
    BOOST_TEST(numbers.insert(dc::views::constant(float(NAN), 5000), q) == 5000U);
    BOOST_TEST(longest_path(numbers) < 500U);
    BOOST_TEST(numbers.valid(q));
}

BOOST_AUTO_TEST_CASE(a_table_refuses_what_it_cannot_hold)
{
    const dc::command_queue &q = one_device();
    using map = cc::unordered_map<cl_uint, int>;
    BOOST_CHECK_EXCEPTION(map(std::size_t(-1), q), std::length_error, says({"at most"}));
    map none(0, q);
    const std::vector<cl_uint> key{1};
    BOOST_CHECK_THROW(none.insert(key, std::vector<int>{1}, q), std::length_error);
    BOOST_CHECK_THROW(none.insert(key, std::vector<int>(), q), std::out_of_range);
    BOOST_CHECK_THROW(none.reserve(std::size_t(1) << 60, q), std::length_error);
    BOOST_TEST((none.capacity() == 0U && none.empty(q) && none.valid(q)));

    const dc::replicated<int> table({1}, q);
    BOOST_COMPUTE_CLOSURE(int, looks_up, (cl_uint k), (table), { return table[0]; });
    BOOST_CHECK_EXCEPTION(map(1, looks_up, q), std::invalid_argument, says({"no container"}));
}

BOOST_AUTO_TEST_CASE(works_without_64_bit_atomics)
{
    spy::watch spy;
    // On NVIDIA, the 32-bit atomics go through these names too.
    spy.source_prefix = "#undef cl_khr_int64_base_atomics\n#ifndef __NV_CL_C_VERSION\n"
                        "#define atom_add missing\n#define atom_cmpxchg missing\n"
                        "#define atom_xchg missing\n#endif\n";
    const rig q = new_rig(dc::kernel_kind::gpu, "single_pass=0,wide_atomics=0");
    check_bulk_operations<int>(q);
    check_counting<int, int>(q);

    // Sums of 64 bits then sort their batch.
    cc::unordered_map<int, cl_long> sums(10, q);
    const cl_long large = cl_long(1) << 40;
    sums.insert_or_reduce(std::vector<int>{1, 2, 1}, std::vector<cl_long>{large, 5, large},
                          bc::plus<cl_long>(), q);
    BOOST_TEST(holds(sums, std::map<int, cl_long>{{1, 2 * large}, {2, 5}}, q));
    BOOST_COMPUTE_CLOSURE(int, count, (int i), (sums),
                          { return concurrent_insert_or_add(sums, 1, i); });
    BOOST_CHECK_EXCEPTION(results_of(10, count, q), dc::build_error,
                          says({"needs cl_khr_int64_base_atomics"}));

    cc::atomic<cl_long> wide(0, q);
    BOOST_COMPUTE_CLOSURE(int, add, (int i), (wide), { return concurrent_fetch_add(wide, i); });
    BOOST_CHECK_EXCEPTION(results_of(10, add, q), dc::build_error,
                          says({"needs cl_khr_int64_base_atomics"}));
}

BOOST_AUTO_TEST_CASE(takes_no_keys_and_keys_that_the_answers_overlap)
{
    const dc::command_queue &q = one_device();
    cc::unordered_map<int, int> ours(10, q);
    ours.insert(std::vector<int>{1, 2, 3}, std::vector<int>{10, 20, 30}, q);
    const std::vector<int> none;
    dc::vector<int> v({1, 2, 4, 0}, q);
    BOOST_TEST(ours.erase(none, q) == 0U);
    ours.find(none, v, -1, q);
    ours.find(dc::views::slice(v, 0, 3), v.begin() + 1, -1, q);
    BOOST_TEST(same(v, {1, 10, 20, -1}));
}

BOOST_AUTO_TEST_CASE(a_hash_and_the_kernel_around_it_may_need_the_same_functions)
{
    BOOST_COMPUTE_FUNCTION(int, half_of, (int x), { return x / 2; });
    BOOST_COMPUTE_FUNCTION(int, quarter, (int x), { return half_of(half_of(x)); });
    BOOST_COMPUTE_FUNCTION(int, less_half, (int x), { return x - half_of(x); });
    on_both_families([&](const rig &q) {
        const auto count_known = [&](cc::unordered_set<int> known, const auto &halve) {
            known.insert(dc::vector<int>({3, 7, 25}, q), q);
            BOOST_COMPUTE_CLOSURE(bool, is_known, (int x), (known),
                                  { return concurrent_contains(known, x); });
            return dc::count_if(dc::views::transform(dc::views::iota(0, 100), halve), is_known, q);
        };
        BOOST_TEST(count_known({100, _1 / 10, _1 / 10 == _2 / 10, q}, _1 / 2) == 40U);
        BOOST_TEST(count_known({100, dc::with_helpers(quarter, half_of), q},
                               dc::with_helpers(less_half, half_of)) == 6U);
        using bc::lambda::min;
        BOOST_TEST(count_known({100, min(_1 * 1.0F, 50.0F) > 5, q}, min(_1 * 1.0F, 50.0F)) == 3U);
    });
}

BOOST_AUTO_TEST_SUITE_END()
