// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "layer.hpp"
#include "support/orders.hpp"
#include "sweep.hpp"

BOOST_AUTO_TEST_SUITE(faults_algorithms, *boost::unit_test::precondition(faults::with_layer))

using faults::keeps;
using faults::operands;
using faults::sweep;

constexpr keeps in_place = keeps::if_memory_or_build_fails;

/// A part of another layout then arrives in several blocks, and the host's through pinned ones.
const char *const small_blocks = "staging_bytes=1024,pinned_block=256,pageable_threads=2";

BOOST_AUTO_TEST_CASE(map)
{
    sweep("transform", in_place,
          [](operands &o, const rig &q) { dc::transform(o.values, o.values, _1 * 2, q); });
    sweep(
        "transform with another layout", in_place,
        [](operands &o, const rig &q) { dc::transform(o.values, o.skewed, o.values, _1 - _2, q); },
        "staging_bytes=1024");
    sweep(
        "transform of the host's with a vector", in_place,
        [](operands &o, const rig &q) { dc::transform(o.host, o.skewed, o.host, _1 - _2, q); },
        small_blocks);
    sweep("transform with a shift", in_place, [](operands &o, const rig &q) {
        dc::transform(o.values.begin(), o.values.end() - 9, o.values.begin() + 9, _1 * 2, q);
    });
}

BOOST_AUTO_TEST_CASE(fold)
{
    sweep("reduce", keeps::always,
          [](operands &o, const rig &q) { o.results = {dc::reduce(o.values, 0, q)}; });
    sweep("find", keeps::always, [](operands &o, const rig &q) {
        o.results = {int(dc::find(o.skewed, 1000, q) - o.skewed.begin())};
    });
    sweep("histogram", keeps::inputs_only, [](operands &o, const rig &q) {
        o.results.resize(5);
        dc::histogram(o.keys, o.results, q);
    });
}

BOOST_AUTO_TEST_CASE(scan)
{
    sweep("inclusive_scan", in_place,
          [](operands &o, const rig &q) { dc::inclusive_scan(o.values, o.values, q); });
    sweep("inclusive_scan_by_key of the host's", in_place,
          [](operands &o, const rig &q) { dc::inclusive_scan_by_key(o.keys, o.host, o.host, q); });
}

BOOST_AUTO_TEST_CASE(filter)
{
    sweep("copy_if", keeps::inputs_only,
          [](operands &o, const rig &q) { dc::copy_if(o.values, dc::into(o.skewed), _1 < 0, q); });
    sweep("remove_if", in_place, [](operands &o, const rig &q) {
        o.results = {int(dc::remove_if(o.values, _1 < 0, q) - o.values.begin())};
    });
    sweep("stable_partition", in_place,
          [](operands &o, const rig &q) { dc::stable_partition(o.values, _1 < 0, q); });
}

BOOST_AUTO_TEST_CASE(reduce_by_key)
{
    sweep("reduce_by_key", keeps::inputs_only, [](operands &o, const rig &q) {
        dc::reduce_by_key(o.keys, o.values, dc::into(o.skewed), dc::into(o.values), q);
    });
    sweep("reduce_by_key in place", in_place, [](operands &o, const rig &q) {
        dc::reduce_by_key(o.keys, o.values, o.keys, o.values, q);
    });
}

BOOST_AUTO_TEST_CASE(sort)
{
    sweep("radix sort", in_place, [](operands &o, const rig &q) { dc::sort(o.values, q); });
    sweep(
        "radix sort of the host's", in_place,
        [](operands &o, const rig &q) { dc::sort(o.host, q); }, "pinned_block=256");
    sweep("merge sort with values of another layout", in_place, [](operands &o, const rig &q) {
        switchable_order order(switchable_order::by_tens);
        dc::stable_sort_by_key(o.values, o.skewed, order.on_device(), q);
    });
}

BOOST_AUTO_TEST_CASE(merge_and_search)
{
    sweep("merge", keeps::always,
          [](operands &o, const rig &q) { dc::merge(o.keys, o.keys, dc::into(o.skewed), q); });
    sweep("lower_bound", keeps::inputs_only,
          [](operands &o, const rig &q) { dc::lower_bound(o.keys, o.skewed, o.values, q); });
}

BOOST_AUTO_TEST_CASE(rearrange)
{
    sweep("reverse", in_place, [](operands &o, const rig &q) { dc::reverse(o.values, q); });
    sweep(
        "reverse the host's", in_place, [](operands &o, const rig &q) { dc::reverse(o.host, q); },
        small_blocks);
    sweep("gather", in_place,
          [](operands &o, const rig &q) { dc::gather(o.skewed, o.values, o.values, q); });
    sweep("scatter", in_place,
          [](operands &o, const rig &q) { dc::scatter(o.values, o.skewed, o.values, q); });
    sweep("stencil", in_place,
          [](operands &o, const rig &q) { dc::stencil(o.values, o.values, 1, _1[1] - _1[-1], q); });
}

BOOST_AUTO_TEST_CASE(streaming)
{
    sweep(
        "transform", in_place,
        [](operands &o, const rig &q) { dc::transform(o.host, o.host, _1 * 2, q.partitions(2)); },
        "pinned_block=256,pageable_threads=2");
    sweep("reduce", keeps::always,
          [](operands &o, const rig &q) { o.results = {dc::reduce(o.host, 0, q.partitions(2))}; });
}

BOOST_AUTO_TEST_CASE(asynchronous_calls)
{
    sweep("a chain", keeps::inputs_only, [](operands &o, const rig &q) {
        const auto kept = dc::copy_if_async(o.values, dc::into(o.skewed), _1 < 0, q);
        o.results = {dc::reduce_async(o.skewed, 0, q.after(kept)).get()};
    });
    sweep("resize_async", keeps::always,
          [](operands &o, const rig &q) { o.values.resize_async(2000, 7, q).get(); });
}

BOOST_AUTO_TEST_CASE(sets_selection_and_edits)
{
    sweep("set_difference", in_place, [](operands &o, const rig &q) {
        dc::set_difference(o.keys, dc::views::slice(o.keys, 0, 99), o.values, q);
    });
    sweep("nth_element", in_place,
          [](operands &o, const rig &q) { dc::nth_element(o.values, o.values.begin() + 400, q); });
    sweep("rotate", in_place,
          [](operands &o, const rig &q) { dc::rotate(o.values, o.values.begin() + 400, q); });
    sweep(
        "random_shuffle", in_place,
        [](operands &o, const rig &q) { dc::random_shuffle(o.values, 3, q); }, "host_memory=0");
    sweep("gather_if", in_place, [](operands &o, const rig &q) {
        dc::gather_if(o.skewed, o.values, o.keys, o.values, _1 < 0, q);
    });
    sweep("a strided view", in_place, [](operands &o, const rig &q) {
        dc::transform(dc::views::stride(o.values, 3), dc::views::stride(o.values, 3), _1 * 2, q);
    });
    sweep("insert", keeps::always, [](operands &o, const rig &q) {
        o.values.insert(o.values.begin() + 5, o.keys.begin(), o.keys.end(), q);
    });
}

BOOST_AUTO_TEST_CASE(scalars_and_graphs)
{
    const auto step = [](operands &o, dc::scalar<int> &sum, const dc::execution_policy &p) {
        dc::reduce(o.skewed, 0, dc::into(sum), p);
        dc::transform(o.keys, o.values, _1 + sum, p);
    };
    sweep("a graph", keeps::inputs_only, [&](operands &o, const rig &q) {
        dc::scalar<int> sum(0, q);
        dc::record(q, [&](const dc::execution_policy &p) { step(o, sum, p); }).run(2, q);
    });
    sweep("a chain through a scalar", keeps::inputs_only, [](operands &o, const rig &q) {
        dc::scalar<int> sum(0, q);
        const auto summed = dc::reduce_async(o.skewed, 0, dc::into(sum), q);
        dc::transform_async(o.keys, o.values, _1 + sum, q.after(summed)).get();
    });
    sweep("exact_sum", keeps::always, [](operands &o, const rig &q) {
        o.results = {int(dc::exact_sum(dc::views::transform(o.values, bc::convert<float>()), q))};
    });
}

// There a call waits only at its end, and may map its result instead of reading it.
BOOST_AUTO_TEST_CASE(short_calls_on_one_queue)
{
    const auto alone = [](const char *name, keeps promise, void (*act)(operands &, const rig &)) {
        sweep({name, promise, [](const rig &q) { return std::make_unique<operands>(q); }, act,
               "host_buffers=1", false, new_single_rig});
    };
    alone("transform", in_place,
          [](operands &o, const rig &q) { dc::transform(o.values, o.values, _1 * 2, q); });
    alone("transform into a new size", keeps::always, [](operands &o, const rig &q) {
        dc::transform(dc::views::slice(o.values, 0, 99), dc::into(o.values), _1 * 2, q);
    });
    alone("reduce", keeps::always,
          [](operands &o, const rig &q) { o.results = {dc::reduce(o.values, 0, q)}; });
    alone("exact_sum", keeps::always, [](operands &o, const rig &q) {
        o.results = {int(dc::exact_sum(dc::views::transform(o.values, bc::convert<float>()), q))};
    });
}

BOOST_AUTO_TEST_CASE(segments)
{
    const std::vector<int> offsets = {0, 3, 3, 700, 1000};
    sweep("segmented_reduce", keeps::inputs_only, [&](operands &o, const rig &q) {
        o.results.resize(4);
        dc::segmented_reduce(o.values, offsets, o.results, 0, q);
    });
    sweep("segmented_inclusive_scan", in_place, [&](operands &o, const rig &q) {
        dc::segmented_inclusive_scan(o.values, offsets, o.values, q);
    });
    sweep("segmented_sort_by_key", in_place, [&](operands &o, const rig &q) {
        dc::segmented_sort_by_key(o.values, o.skewed, offsets, q);
    });
    sweep("reduce_by_index to few bins", in_place,
          [](operands &o, const rig &q) { dc::reduce_by_index(o.values, o.keys, o.skewed, q); });
    sweep("reduce_by_index to many bins", in_place,
          [](operands &o, const rig &q) { dc::reduce_by_index(o.keys, o.skewed, o.values, q); });
}

BOOST_AUTO_TEST_CASE(matrices_and_grids)
{
    sweep("multiply", keeps::inputs_only, [](operands &o, const rig &q) {
        const int size = int(o.keys.size());
        const dc::csr_matrix<float> a(size, size, dc::views::iota(0, size + 1), o.skewed, o.keys,
                                      q);
        dc::multiply(a, o.values, o.values, q);
    });
    const auto plate = [](dc::vector<int> &v) {
        return dc::views::grid(dc::views::slice(v, 0, 1000), 25, 40);
    };
    sweep("stencil of a grid", in_place, [&](operands &o, const rig &q) {
        dc::stencil(plate(o.values), plate(o.values), 1, _1[1][0] - _1[0][-1], q);
    });
    sweep("transpose", in_place,
          [&](operands &o, const rig &q) { dc::transpose(plate(o.values), o.values, q); });
    sweep("reduce_columns", keeps::inputs_only,
          [&](operands &o, const rig &q) { dc::reduce_columns(plate(o.values), o.skewed, 0, q); });
}

BOOST_AUTO_TEST_CASE(copies)
{
    sweep(
        "upload", keeps::inputs_only,
        [](operands &o, const rig &q) { dc::copy(o.host, o.values, q); }, small_blocks);
    sweep(
        "download", keeps::inputs_only,
        [](operands &o, const rig &q) { dc::copy(o.values, o.host, q); }, small_blocks);
    sweep(
        "between layouts", keeps::inputs_only,
        [](operands &o, const rig &q) { dc::copy(o.skewed, o.values, q); }, small_blocks);
    sweep("one element", keeps::inputs_only,
          [](operands &o, const rig &) { o.values[1000] = int(o.skewed[3]); });
}

BOOST_AUTO_TEST_CASE(vectors)
{
    sweep("construct", keeps::always,
          [](operands &o, const rig &q) { o.values = dc::vector<int>(o.host, q); });
    sweep("copy", keeps::always, [](operands &o, const rig &) { o.values = o.skewed; });
    sweep("resize", keeps::always, [](operands &o, const rig &q) { o.skewed.resize(2000, 7, q); });
    sweep("assign", keeps::always, [](operands &o, const rig &q) { o.values.assign(900, 7, q); });
    sweep("assign a part of itself", keeps::always, [](operands &o, const rig &q) {
        o.values.assign(o.values.begin() + 300, o.values.end(), q);
    });
    sweep("rebalance", keeps::always, [](operands &o, const rig &q) {
        o.values.rebalance(q, dc::equal_weights);
        o.results = {int(o.values.part_size(0))};
    });
    sweep("replicated", in_place, [](operands &o, const rig &q) {
        dc::replicated<int> table(o.skewed, q);
        BOOST_COMPUTE_CLOSURE(int, look_up, (int key), (table), { return table[key]; });
        dc::transform(o.keys, o.keys, look_up, q);
    });
}

// Queues, programs and kernels are kept once they are made, so each fault needs a new queue.
BOOST_AUTO_TEST_CASE(creating_queues_programs_and_kernels)
{
    const std::vector<int> ones(1000, 1);
    new_rig(dc::kernel_kind::gpu);
    const long references = layer::references();
    long faults = 0;
    for (bool struck = true; struck; ++faults) {
        const rig q = new_rig(dc::kernel_kind::gpu, "pageable_threads=1");
        std::string message;
        layer::arm(layer::fault::creation, faults + 1);
        try {
            dc::reduce(ones, 0, q.partitions(2));
        } catch (const dc::device_error &error) {
            message = error.what();
        }
        const layer::strike strike = layer::disarm();
        struck = !strike.device.empty();
        BOOST_TEST(message.empty() == !struck);
        BOOST_TEST(message.find(strike.device) != std::string::npos);
        BOOST_TEST(dc::reduce(ones, 0, q.partitions(2)) == 1000);
    }
    BOOST_TEST(faults > 3);
    BOOST_TEST(layer::references() == references);
}

BOOST_AUTO_TEST_SUITE_END()
