// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/data.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>

#include <cmath>
#include <list>

BOOST_AUTO_TEST_SUITE(test_reduce_by_key)

namespace {

template<class Key, class Value>
struct runs
{
    std::vector<Key> keys;
    std::vector<Value> values;
};

template<class Key, class Value, class Function = std::plus<>, class Predicate = std::equal_to<>>
runs<Key, Value> reference(const std::vector<Key> &keys, const std::vector<Value> &values,
                           Function function = {}, Predicate predicate = {})
{
    runs<Key, Value> result;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        if (i != 0 && predicate(keys[i - 1], keys[i])) {
            result.values.back() = function(result.values.back(), values[i]);
        } else {
            result.keys.push_back(keys[i]);
            result.values.push_back(values[i]);
        }
    }
    return result;
}

} // namespace

BOOST_AUTO_TEST_CASE(sums_runs_of_any_length)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        // These are reused, so that they are too small for some results and too large for others.
        dc::vector<int> new_keys(q);
        dc::vector<int> new_values(q);
        for (const long long mean : {16, 1, 3000, 1 << 30}) {
            const auto keys = random_runs(size, mean);
            const auto values = random_values(size);
            auto expected = reference(keys, values);
            const dc::vector<int> k(keys, q);
            const dc::vector<int> v(values, q);

            dc::reduce_by_key(k, v, dc::into(new_keys), dc::into(new_values), q);
            BOOST_TEST(same(new_keys, expected.keys));
            BOOST_TEST(same(new_values, expected.values));

            dc::vector<int> out_keys(std::vector<int>(size, -7), q);
            dc::vector<int> out_values(out_keys);
            const auto ends = dc::reduce_by_key(k.begin(), k.end(), v.begin(), out_keys.begin(),
                                                out_values.begin(), q);
            BOOST_TEST(ends.first.get_index() == expected.keys.size());
            BOOST_TEST(ends.second.get_index() == expected.keys.size());
            expected.keys.resize(size, -7);
            expected.values.resize(size, -7);
            BOOST_TEST(same(out_keys, expected.keys));
            BOOST_TEST(same(out_values, expected.values));
        }
    });
}

BOOST_AUTO_TEST_CASE(keeps_order_and_first_keys_with_a_function_and_a_predicate)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto keys = random_runs(size, size % 2 == 0 ? 2 : 200);
        const auto values = random_affines(size);
        const auto expected =
            reference(keys, values, compose_on_host, [](int a, int b) { return a / 10 == b / 10; });
        dc::vector<int> out_keys(q);
        dc::vector<affine> out_values(q);
        dc::reduce_by_key(dc::vector<int>(keys, q), dc::vector<affine>(values, q),
                          dc::into(out_keys), dc::into(out_values), compose_on_device(),
                          _1 / 10 == _2 / 10, q);
        BOOST_TEST(same(out_keys, expected.keys));
        BOOST_TEST(same(out_values, expected.values));
    });
}

BOOST_AUTO_TEST_CASE(keeps_the_order_of_integers_in_long_runs)
{
    // The upper half is that of the last value, and the lower half is a sum.
    const auto on_host = [](cl_uint a, cl_uint b) { return b >> 16 << 16 | ((a + b) & 0xFFFF); };
    on_all_rigs([&](const rig &q) {
        const auto keys = random_runs(simulated() ? 5000 : 300007, simulated() ? 2000 : 30000);
        const auto signed_values = random_values(keys.size(), 0, 1 << 30);
        const std::vector<cl_uint> values(signed_values.begin(), signed_values.end());
        dc::vector<int> out_keys(q);
        dc::vector<cl_uint> out_values(q);
        dc::reduce_by_key(dc::vector<int>(keys, q), dc::vector<cl_uint>(values, q),
                          dc::into(out_keys), dc::into(out_values),
                          _2 >> 16U << 16U | ((_1 + _2) & 0xFFFFU), q);
        BOOST_TEST(same(out_values, reference(keys, values, on_host).values));
    });
}

BOOST_AUTO_TEST_CASE(reports_the_first_of_keys_that_are_equal_by_predicate)
{
    on_both_families([](const rig &q) {
        std::vector<int> keys;
        std::list<int> values;
        dc::reduce_by_key(dc::vector<int>({11, 12}, q), dc::vector<int>({1, 2}, q),
                          std::back_inserter(keys), std::back_inserter(values), bc::plus<int>(),
                          _1 / 10 == _2 / 10, q);
        BOOST_TEST(same(keys, {11}));
        BOOST_CHECK(values == std::list<int>{3});
    });
}

BOOST_AUTO_TEST_CASE(works_in_place)
{
    on_all_rigs([](const rig &q) {
        for (const long long mean : {1, 3, 5000}) {
            const auto keys = random_runs(simulated() ? 1500 : 200003, mean);
            const auto values = random_values(keys.size());
            const auto expected = reference(keys, values);
            dc::vector<int> k(keys, q);
            dc::vector<int> v(values, q);
            const auto ends = dc::reduce_by_key(k, v, k, v, q);
            BOOST_TEST(same(dc::vector<int>(k.begin(), ends.first, q), expected.keys));
            BOOST_TEST(same(dc::vector<int>(v.begin(), ends.second, q), expected.values));

            k.assign(keys.begin(), keys.end(), q);
            v.assign(values.begin(), values.end(), q);
            dc::reduce_by_key(k, v, dc::into(k), dc::into(v), q);
            BOOST_TEST(same(k, expected.keys));
            BOOST_TEST(same(v, expected.values));
        }
    });
}

BOOST_AUTO_TEST_CASE(mixes_layouts_offsets_and_the_host,
                     *boost::unit_test::precondition(in_one_process))
{
    on_both_families([](const rig &q) {
        const auto keys = random_runs(some_size(), 9);
        const auto values = random_values(keys.size());
        const auto expected =
            reference<int, int>({keys.begin() + 3, keys.end()}, {values.begin(), values.end() - 3});
        const dc::vector<int> k(keys, q);
        const dc::vector<int> v(values, q, dc::equal_weights);
        std::vector<int> out_keys(expected.keys.size());
        bc::vector<int> out_values(expected.keys.size() + 1, q.get_queue().get_context(0));
        dc::reduce_by_key(k.begin() + 3, k.end(), v, out_keys, out_values.begin() + 1, q);
        BOOST_TEST(same(out_keys, expected.keys));
        BOOST_TEST(
            same(dc::vector<int>(out_values.begin() + 1, out_values.end(), q), expected.values));
    });
}

BOOST_AUTO_TEST_CASE(takes_pair_keys_and_widens_values)
{
    on_both_families([](const rig &q) {
        using key = std::pair<char, cl_long>;
        std::vector<key> keys(600, {'a', 1});
        keys.resize(900, {'a', 2});
        keys.resize(901, {'b', 2});
        dc::vector<key> out_keys(q);
        dc::vector<cl_ulong> counts(q);
        dc::reduce_by_key(dc::vector<key>(keys, q), dc::vector<cl_uchar>(901, 255, q),
                          dc::into(out_keys), dc::into(counts), q);
        BOOST_TEST(same(out_keys, {{'a', 1}, {'a', 2}, {'b', 2}}));
        BOOST_TEST(same(counts, {600 * 255, 300 * 255, 255}));
    });
}

BOOST_AUTO_TEST_CASE(writes_nothing_to_an_output_that_is_too_short)
{
    on_all_rigs([](const rig &q) {
        const auto keys = random_runs(some_size(), 4);
        const auto expected = reference(keys, keys);
        const std::vector<int> blank(expected.keys.size(), -1);
        const dc::vector<int> k(keys, q);
        dc::vector<int> a(blank, q);
        dc::vector<int> b(blank, q);
        BOOST_CHECK_EXCEPTION(dc::reduce_by_key(k, k, a, b.begin() + 1, q), std::length_error,
                              says({"reduce_by_key", "needs " + std::to_string(blank.size())}));
        BOOST_CHECK_THROW(dc::reduce_by_key(k, k, a, a, q), std::invalid_argument);
        BOOST_CHECK_THROW(dc::reduce_by_key(k, k.begin() + 1, a, b, q), std::out_of_range);
        BOOST_TEST(same(a, blank));
        BOOST_TEST(same(b, blank));
        dc::reduce_by_key(k, k, a, b, q);
        BOOST_TEST(same(b, expected.values));
    });
}

BOOST_AUTO_TEST_CASE(runs_a_predicate_with_effects_once_a_pair)
{
    const dc::command_queue q = shared_queue(1);
    const auto keys = random_runs(4 * some_size(), 5);
    bc::vector<int> calls(1, q.get_context(0));
    dc::fill(calls, 0, q);
    BOOST_COMPUTE_CLOSURE(bool, counted, (int a, int b), (calls), {
        atomic_inc(calls);
        return a == b;
    });
    dc::vector<int> out_keys(q);
    dc::vector<int> sums(q);
    dc::reduce_by_key(keys, keys, dc::into(out_keys), dc::into(sums), bc::plus<int>(), counted, q);
    BOOST_TEST(same(out_keys, reference(keys, keys).keys));
    BOOST_TEST(same(sums, reference(keys, keys).values));
    BOOST_TEST(calls.begin().read(q.get(0)) == int(keys.size()) - 1);
}

BOOST_AUTO_TEST_CASE(float_sums_are_repeatable_and_pairwise_in_little_scratch,
                     *boost::unit_test::precondition(on_real_device))
{
    for (const dc::kernel_kind kind : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        const auto q = dc::execution_policy(shared_queue(1)).kernels(kind);
        const std::size_t size = (1 << 24) + 1;
        const dc::vector<int> keys(size, 4, q);
        const dc::vector<float> values(size, 0.1F, q);
        dc::vector<int> out_keys(1, q);
        dc::vector<float> sums(1, q);
        const spy::watch spy;
        dc::reduce_by_key(keys, values, out_keys, sums, q);
        BOOST_TEST(spy.seen.allocated < size * 8 / 100);

        BOOST_TEST(std::abs(sums[0] / (double(0.1F) * size) - 1) < 4e-6);

        const dc::vector<int> runs(random_runs(1 << 21, 100000), q);
        const dc::vector<float> mixed(mixed_magnitudes(runs.size()), q);
        dc::reduce_by_key(runs, mixed, dc::into(out_keys), dc::into(sums), q);
        const auto first = to_host(sums, q);
        for (int round = 0; round < 5; ++round) {
            dc::reduce_by_key(runs, mixed, dc::into(out_keys), dc::into(sums), q);
            BOOST_TEST(same(sums, first));
        }
    }
}

BOOST_AUTO_TEST_CASE(refuses_one_vector_for_both_outputs_even_if_it_is_empty)
{
    const dc::command_queue q = shared_queue(2);
    const std::vector<int> keys = {1, 1, 2};
    for (const std::size_t size : {0, 5}) {
        dc::vector<int> v(size, q);
        BOOST_CHECK_EXCEPTION(dc::reduce_by_key(keys, keys, dc::into(v), dc::into(v), q),
                              std::invalid_argument, says({"the two outputs are the same"}));
        BOOST_TEST(v.size() == size);
    }
}

BOOST_AUTO_TEST_CASE(joins_runs_in_zipped_values_that_it_overwrites)
{
    on_both_families([](const rig &q) {
        dc::vector<int> keys(900, 7, q);
        dc::vector<int> a(900, 1, q);
        dc::vector<int> b(900, 2, q);
        const auto both = dc::views::zip(a, b);
        dc::reduce_by_key(keys, both, keys, both, q);
        BOOST_TEST((a[0] == 900 && b[0] == 1800));
    });
}

BOOST_AUTO_TEST_SUITE_END()
