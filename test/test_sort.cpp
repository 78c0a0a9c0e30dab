// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "support/features.hpp"
#include "support/orders.hpp"
#include "support/spy.hpp"

#include <boost/compute/container/vector.hpp>

#include <cstring>
#include <deque>
#include <limits>
#include <list>
#include <numeric>

/// Too large for a GPU to stage, or for a CPU to gather.
struct long_record
{
    cl_int id;
    cl_int padding[19];
};
BOOST_COMPUTE_ADAPT_STRUCT(long_record, long_record, (id, padding))

BOOST_AUTO_TEST_SUITE(test_sort)

namespace {

std::vector<int> positions(std::size_t size)
{
    std::vector<int> all(size);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

/// Where each element of the stably sorted keys comes from.
template<class Key, class Compare = std::less<>>
std::vector<int> stable_order(const std::vector<Key> &keys, Compare compare = {})
{
    return sorted(positions(keys.size()), [&](int a, int b) { return compare(keys[a], keys[b]); });
}

std::vector<int> any_ints(std::size_t size)
{
    return random_values(size, std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
}

template<class To, class From>
std::vector<To> bits_as(const std::vector<From> &values)
{
    std::vector<To> result(values.size() * sizeof(From) / sizeof(To));
    std::memcpy(result.data(), values.data(), result.size() * sizeof(To));
    return result;
}

/// The rigs of one part and small tiles, on which a type of key costs one build.
void on_one_part(const std::function<void(const dc::execution_policy &)> &body)
{
    static const auto *const queue = new dc::command_queue(shared_queue(1));
    dc::detail::retune(*queue, "smallest_chunk=64,radix_group=64,radix_bytes=32,radix_from=100,"
                               "radix_pair_bytes=16,merge_group=32,merge_bytes=16,stream_from=" +
                                   std::to_string(dc::detail::is_cpu(test_device())));
    for (const dc::kernel_kind kind : {dc::kernel_kind::cpu, dc::kernel_kind::gpu}) {
        BOOST_TEST_CONTEXT((kind == dc::kernel_kind::cpu ? "cpu" : "gpu"))
        {
            body(dc::execution_policy(*queue).kernels(kind));
        }
    }
}

/// Compares bits, which tells the zeros apart.
template<class T>
void check_both_directions(const std::vector<T> &keys, const dc::execution_policy &q)
{
    dc::vector<T> up(keys, q);
    dc::vector<T> down(keys, q);
    dc::stable_sort(up, q);
    dc::stable_sort(down, bc::greater<T>(), q);
    BOOST_TEST(same(bits_as<char>(to_host(up, q)), bits_as<char>(sorted(keys))));
    BOOST_TEST(
        same(bits_as<char>(to_host(down, q)), bits_as<char>(sorted(keys, std::greater<>()))));
}

template<class T>
void check_integers(const dc::execution_policy &q)
{
    const std::size_t size = simulated() ? 300 : some_size();
    auto keys = bits_as<T>(any_ints(2 * size));
    keys.resize(size);
    keys[3] = keys[size - 1] = std::numeric_limits<T>::max();
    keys[7] = keys[size - 2] = std::numeric_limits<T>::min();
    check_both_directions(keys, q);
}

template<class T>
std::vector<T> awkward_floats(std::size_t size)
{
    using limits = std::numeric_limits<T>;
    const T special[] = {
        0, 0, limits::infinity(), limits::max(), limits::denorm_min(), limits::min()};
    std::vector<T> keys;
    for (const int each : any_ints(size)) {
        const T magnitude = each % 3 == 0 ? special[unsigned(each) / 8 % 6] : T(each) / 977;
        keys.push_back(each % 2 == 0 ? magnitude : -magnitude);
    }
    return keys;
}

} // namespace

BOOST_AUTO_TEST_CASE(sorts_numbers)
{
    on_all_rigs_and_sizes([](const rig &q, std::size_t size) {
        const auto keys = any_ints(size);
        dc::vector<int> k(keys, q);
        dc::sort(k.begin(), k.end(), q);
        BOOST_TEST(same(k, sorted(keys)));
    });
}

BOOST_AUTO_TEST_CASE(keeps_values_of_equal_numbers_in_order)
{
    on_all_rigs([](const rig &q) {
        for (const std::size_t size : {std::size_t(40), simulated() ? 701 : std::size_t(70001)}) {
            const auto keys = random_values(size, -300, 300);
            dc::vector<int> k(keys, q);
            dc::vector<int> v(positions(size), q);
            dc::stable_sort_by_key(k.begin(), k.end(), v.begin(), _1 > _2, q);
            BOOST_TEST(same(k, sorted(keys, std::greater<>())));
            BOOST_TEST(same(v, stable_order(keys, std::greater<>())));
        }
    });
}

BOOST_AUTO_TEST_CASE(sorts_stably_by_any_comparator)
{
    switchable_order order(switchable_order::by_tens);
    on_all_rigs_and_sizes([&](const rig &q, std::size_t size) {
        if (simulated() && size > 2000) {
            return;
        }
        const auto keys = random_values(size);
        dc::vector<int> k(keys, q);
        dc::vector<int> v(positions(size), q);
        dc::stable_sort_by_key(k, v, order.on_device(), q);
        BOOST_TEST(same(k, sorted(keys, by_tens_on_host)));
        BOOST_TEST(same(v, stable_order(keys, by_tens_on_host)));
    });
}

BOOST_AUTO_TEST_CASE(sorts_stably_what_is_partly_in_order)
{
    switchable_order order(switchable_order::by_tens);
    on_both_families([&](const rig &q) {
        // Steps of 10 make no ties, and smaller ones make ties between neighbouring runs.
        std::vector<int> keys{100000};
        for (const int step : {10, -10, 3, -3, -1, 0, -9}) {
            for (int i = 0; i < (simulated() ? 70 : 700); ++i) {
                keys.push_back(keys.back() + step);
            }
        }
        dc::vector<int> k(keys, q);
        dc::vector<int> v(positions(keys.size()), q);
        dc::stable_sort_by_key(k, v, order.on_device(), q);
        BOOST_TEST(same(k, sorted(keys, by_tens_on_host)));
        BOOST_TEST(same(v, stable_order(keys, by_tens_on_host)));
    });
}

BOOST_AUTO_TEST_CASE(keeps_the_layout_for_equal_skewed_and_ordered_keys)
{
    on_both_families([](const rig &q) {
        const std::size_t size = some_size();
        std::vector<int> skewed = random_values(size, 0, 99);
        std::replace_if(
            skewed.begin(), skewed.end(), [](int key) { return key > 4 && key < 95; }, 50);
        for (const auto &keys : {std::vector<int>(size, 7), skewed, positions(size),
                                 sorted(positions(size), std::greater<>())}) {
            dc::vector<int> k(keys, q);
            dc::vector<int> v(positions(size), q);
            const dc::vector<int> untouched(size, q);
            const bc::buffer first = k.get_buffer(0);
            dc::stable_sort_by_key(k, v, q);
            BOOST_TEST(same(k, sorted(keys)));
            BOOST_TEST(same(v, stable_order(keys)));
            BOOST_TEST((k.get_buffer(0) == first));
            for (std::size_t i = 0; i < untouched.parts(); ++i) {
                BOOST_TEST(k.part_size(i) == untouched.part_size(i));
            }
        }
    });
}

BOOST_AUTO_TEST_CASE(sorts_integers_of_every_width)
{
    on_one_part([](const dc::execution_policy &q) {
        check_integers<cl_char>(q);
        check_integers<cl_uchar>(q);
        check_integers<cl_short>(q);
        check_integers<cl_uint>(q);
        check_integers<cl_long>(q);
        if (!simulated()) {
            check_integers<cl_ushort>(q);
            check_integers<cl_ulong>(q);
        }
    });
}

BOOST_AUTO_TEST_CASE(treats_the_two_zeros_as_equal_and_keeps_their_signs)
{
    on_both_families([](const rig &q) {
        check_both_directions(awkward_floats<float>(some_size()), q);
        check_both_directions(awkward_floats<float>(50), q);
    });
}

BOOST_AUTO_TEST_CASE(sorts_doubles_of_every_kind,
                     *boost::unit_test::precondition(device_has_doubles))
{
    on_one_part([](const dc::execution_policy &q) {
        check_both_directions(awkward_floats<double>(simulated() ? 200 : some_size()), q);
    });
}

BOOST_AUTO_TEST_CASE(permutes_keys_with_nans)
{
    on_both_families([](const rig &q) {
        auto keys = awkward_floats<float>(some_size());
        for (std::size_t i = 0; i < keys.size(); i += 5) {
            keys[i] = bits_as<float>(std::vector<cl_uint>{i % 2 == 0 ? ~0u : ~0u >> 1})[0];
        }
        dc::vector<float> k(keys, q);
        dc::sort(k, q);
        BOOST_TEST(same(sorted(bits_as<cl_uint>(to_host(k, q))), sorted(bits_as<cl_uint>(keys))));
    });
}

BOOST_AUTO_TEST_CASE(permutes_for_comparators_that_are_no_order)
{
    const auto check = [](const rig &q) {
        for (const auto mode : {switchable_order::always, switchable_order::not_after,
                                switchable_order::cyclic, switchable_order::erratic}) {
            switchable_order order(mode);
            const auto keys = random_values(simulated() ? 500 : 40009);
            dc::vector<int> k(keys, q);
            dc::vector<int> v(positions(keys.size()), q);
            dc::sort_by_key(k, v, order.on_device(), q);

            const auto origins = to_host(v, q);
            BOOST_TEST_REQUIRE(same(sorted(origins), positions(keys.size())));
            std::vector<int> expected(keys.size());
            std::transform(origins.begin(), origins.end(), expected.begin(),
                           [&](int origin) { return keys[origin]; });
            BOOST_TEST(same(k, expected));
        }
    };
    (simulated() ? on_both_families : on_all_rigs)(check);
}

BOOST_AUTO_TEST_CASE(sorts_structs)
{
    BOOST_COMPUTE_FUNCTION(bool, by_shift, (affine a, affine b), { return a.shift < b.shift; });
    on_one_part([&](const dc::execution_policy &q) {
        for (const std::size_t size : {std::size_t(33), some_size()}) {
            const auto keys = random_affines(size);
            dc::vector<affine> k(keys, q);
            dc::stable_sort(k, by_shift, q);
            BOOST_TEST(same(k, sorted(keys, [](affine a, affine b) { return a.shift < b.shift; })));
        }
    });
}

BOOST_AUTO_TEST_CASE(sorts_pairs_with_too_little_local_memory_for_a_tile)
{
    const dc::command_queue q = shared_queue(1);
    dc::detail::retune(q, "local_memory=256");
    std::vector<std::pair<int, float>> keys;
    for (const int each : random_values(some_size())) {
        keys.emplace_back(each % 7, float(each) / 4);
    }
    dc::vector<std::pair<int, float>> k(keys, q);
    dc::sort(k, bc::greater<std::pair<int, float>>(),
             dc::execution_policy(q).kernels(dc::kernel_kind::gpu));
    BOOST_TEST(same(k, sorted(keys, std::greater<>())));
}

BOOST_AUTO_TEST_CASE(sorts_columns_together)
{
    const auto major = random_values<cl_short>(some_size(), -5, 5);
    const auto minor = random_values<cl_long>(some_size());
    std::vector<std::pair<cl_short, cl_long>> rows;
    for (std::size_t i = 0; i < major.size(); ++i) {
        rows.emplace_back(major[i], minor[i]);
    }
    on_one_part([&](const dc::execution_policy &q) {
        bc::command_queue local = q.get_queue().get(0);
        bc::vector<cl_short> a(rows.size(), local.get_context());
        bc::vector<cl_long> b(rows.size(), local.get_context());
        const auto zip = bc::make_zip_iterator(boost::make_tuple(a.begin(), b.begin()));
        const auto load = [&] {
            dc::copy(major, a, q);
            dc::copy(minor, b, q);
        };
        const auto stored_rows = [&] {
            std::vector<cl_short> x(rows.size());
            std::vector<cl_long> y(rows.size());
            dc::copy(a, x, q);
            dc::copy(b, y, q);
            auto all = rows;
            std::transform(x.begin(), x.end(), y.begin(), all.begin(),
                           [](cl_short first, cl_long second) { return std::pair(first, second); });
            return all;
        };

        load();
        dc::sort(zip, zip + std::ptrdiff_t(rows.size()), q);
        BOOST_TEST(same(stored_rows(), sorted(rows)));

        load();
        dc::vector<int> keys(std::vector<int>(major.begin(), major.end()), q);
        dc::stable_sort_by_key(keys, zip, q);
        BOOST_TEST(
            same(stored_rows(), sorted(rows, [](auto x, auto y) { return x.first < y.first; })));
    });
}

BOOST_AUTO_TEST_CASE(sorts_zips_of_unlike_layouts)
{
    on_both_families([](const rig &q) {
        const auto major = random_values(some_size(), 0, 20);
        std::vector<double> weights(q.get_queue().size(), 1.0);
        dc::vector<int> a(major, q);
        dc::vector<int> b(major.size(), q, dc::fixed_weights(weights));
        dc::copy(positions(major.size()), b, q);
        dc::sort(dc::views::zip(a, b), q);
        BOOST_TEST(same(a, sorted(major)));
        BOOST_TEST(same(b, stable_order(major)));
    });
}

BOOST_AUTO_TEST_CASE(moves_large_values)
{
    on_one_part([](const dc::execution_policy &q) {
        const auto keys = random_values<cl_uchar>(some_size(), 0, 255);
        std::vector<long_record> values(keys.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i].id = values[i].padding[18] = int(i);
        }
        dc::vector<cl_uchar> k(keys, q);
        dc::stable_sort_by_key(k, values, q);
        std::vector<int> ids;
        ids.reserve(values.size());
        for (const long_record &each : values) {
            ids.push_back(each.id == each.padding[18] ? each.id : -1);
        }
        BOOST_TEST(same(ids, stable_order(keys)));
    });
}

BOOST_AUTO_TEST_CASE(takes_any_writable_range)
{
    on_both_families([](const rig &q) {
        const auto keys = random_values(some_size());

        dc::vector<int> k(keys, q);
        dc::sort(k.begin() + 3, k.end() - 50, q);
        auto expected = keys;
        std::sort(expected.begin() + 3, expected.end() - 50);
        BOOST_TEST(same(k, expected));

        // The values are shifted against the keys, and go on past them.
        auto values = positions(keys.size() + 120);
        dc::vector<int> v(values, q);
        dc::copy(keys, k, q);
        dc::stable_sort_by_key(k, v.begin() + 101, q);
        const auto order = stable_order(keys);
        std::transform(order.begin(), order.end(), values.begin() + 101,
                       [](int origin) { return origin + 101; });
        BOOST_TEST(same(v, values));

        std::vector<int> host = keys;
        const auto counted = positions(keys.size());
        std::list<int> list(counted.begin(), counted.end());
        dc::stable_sort_by_key(host, list, q);
        BOOST_TEST(same(host, sorted(keys)));
        BOOST_TEST(same(std::vector<int>(list.begin(), list.end()), order));

        std::deque<int> deque(keys.begin(), keys.begin() + 30);
        dc::sort(deque.begin(), deque.end(), q);
        BOOST_TEST(same(std::vector<int>(deque.begin(), deque.end()),
                        sorted(std::vector<int>(keys.begin(), keys.begin() + 30))));
    });
}

BOOST_AUTO_TEST_CASE(picks_the_cheapest_kernels)
{
    on_one_part([](const dc::execution_policy &q) {
        dc::vector<int> k(random_values(150), q);
        spy::watch spy;
        dc::sort(k, q);
        dc::sort(k, bc::less<int>(), q);
        dc::sort(k, bc::greater<int>(), q);
        dc::sort(k, _1 < _2, q);
        dc::sort(k, _1 > _2, q);
        BOOST_TEST(spy.seen.launches_of("dc_radix_scatter") == 5 * sizeof(int));
        BOOST_TEST(spy.seen.builds <= 1);
        BOOST_TEST(same(k, sorted(random_values(150), std::greater<>())));

        spy.seen = {};
        dc::sort(k.begin(), k.begin() + 60, q);
        BOOST_TEST(spy.seen.launches.size() == 1);
    });
}

BOOST_AUTO_TEST_CASE(refuses_misuse)
{
    const dc::command_queue q = shared_queue(2);
    const auto keys = random_values(100);
    dc::vector<int> k(keys, q);
    dc::vector<int> few(99, q);
    BOOST_CHECK_EXCEPTION(dc::sort_by_key(k, few, q), std::out_of_range,
                          says({"sort_by_key", "99", "100"}));
    BOOST_CHECK_EXCEPTION(dc::stable_sort_by_key(k.begin(), k.begin() + 60, k.begin() + 40, q),
                          std::invalid_argument, says({"stable_sort_by_key", "overlap"}));
    const auto computed = bc::make_transform_iterator(k.begin(), bc::abs<int>());
    BOOST_CHECK_EXCEPTION(dc::stable_sort(computed, computed + 100, q), std::invalid_argument,
                          says({"stable_sort", "cannot be written"}));
    BOOST_TEST(same(k, keys));
}

BOOST_AUTO_TEST_CASE(leaves_the_input_if_an_allocation_fails,
                     *boost::unit_test::precondition(on_real_device))
{
    const dc::command_queue q = shared_queue(3);
    const auto keys = any_ints(20000);
    dc::vector<int> k(keys, q);
    int failures = 0;
    for (bool done = false; !done;) {
        for (const auto &one_queue : dc::detail::access::state(q)->device_queues) {
            one_queue->pool.clear();
        }
        spy::watch spy;
        spy.failing_allocation = failures + 1;
        try {
            dc::sort(k, q);
            done = true;
        } catch (const bc::opencl_error &) {
            ++failures;
        }
        BOOST_TEST(same(k, done ? sorted(keys) : keys));
    }
    // A GPU sorts the three parts as one piece.
    BOOST_TEST(failures >= (dc::detail::is_cpu(test_device()) ? 6 : 2));
}

BOOST_AUTO_TEST_CASE(counts_every_element_of_a_large_input,
                     *boost::unit_test::precondition(on_real_device))
{
    // The keys are a permutation of the positions, since the factor is coprime to the size.
    const std::size_t size = (1 << 24) + 1;
    std::vector<int> keys(size);
    for (std::size_t i = 0; i < size; ++i) {
        keys[i] = int((i + 1) * 1000003 % size);
    }
    const auto expected = positions(size);
    for (const std::size_t parts : {1, 2}) {
        const dc::command_queue q = shared_queue(parts);
        dc::vector<int> k(keys, q);
        spy::watch spy;
        dc::sort(k, q);
        BOOST_TEST(spy.seen.allocated < size * sizeof(int) * 11 / 10);
        BOOST_TEST(same(k, expected));
    }
}

BOOST_AUTO_TEST_CASE(suits_apples_cpu_compiler, *boost::unit_test::precondition(on_cpu_device))
{
    const bc::device cpu = dc::all_devices(dc::detail::is_cpu).get_device(0);
    spy::watch spy;
    spy.platform_name = "Apple";
    const dc::command_queue q = dc::context({cpu});
    // That runtime allows one work-item per group in a kernel with a barrier.
    dc::detail::retune(q, "radix_group=1,merge_group=1");
    for (const std::size_t size : {500, 5000}) {
        dc::vector<int> k(any_ints(size), q);
        dc::sort(k, q);
        BOOST_TEST(same(k, sorted(any_ints(size))));
    }
    BOOST_TEST(spy.seen.sources.size() == 2);
    for (const std::string &source : spy.seen.sources) {
        BOOST_TEST(source.find("#define DC_GPU 1") != std::string::npos);
    }
}

BOOST_AUTO_TEST_SUITE_END()
