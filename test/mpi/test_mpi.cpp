// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "../../perf/mpi/traffic.hpp"
#include "support/data.hpp"
#include "support/gate.hpp"
#include "support/spy.hpp"

#include <boost/compute/distributed/detail/runtime/device/device_shares.hpp>
#include <boost/compute/distributed/mpi.hpp>

#include <array>
#include <cstdlib>
#include <future>
#include <numeric>
#include <thread>
#include <unistd.h>

namespace {

bool is_last_rank()
{
    return this_job().rank + 1 == this_job().ranks;
}

/// Rank r has r % 2 + 1 devices.
dc::command_queue uneven_queue()
{
    dc::command_queue queue = this_job().join(separate_queue(this_job().rank % 2 + 1));
    queue.set_weights(dc::equal_weights);
    return queue;
}

boost::test_tools::assertion_result under_mpirun(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(this_job().ranks > 1);
    result.message() << "needs mpirun and two ranks";
    return result;
}

boost::test_tools::assertion_result with_12_gibibytes(boost::unit_test::test_unit_id)
{
    boost::test_tools::assertion_result result(
        this_job().ranks == 2 && sysconf(_SC_PHYS_PAGES) >= (12LL << 30) / sysconf(_SC_PAGESIZE));
    result.message() << "needs two ranks and 12 GiB";
    return result;
}

} // namespace

BOOST_AUTO_TEST_SUITE(test_mpi, *boost::unit_test::precondition(under_mpirun))

BOOST_AUTO_TEST_CASE(a_joined_queue_has_the_devices_of_all_ranks_in_order)
{
    const int rank = this_job().rank, ranks = this_job().ranks;
    const dc::command_queue q = uneven_queue();
    BOOST_TEST(q.size() == std::size_t(ranks + ranks / 2));
    const dc::vector<int> v(q.size() * 10, q);
    const std::size_t first = rank + rank / 2;
    for (std::size_t i = 0; i < q.size(); ++i) {
        const bool mine = i >= first && i <= first + rank % 2;
        BOOST_TEST(q.is_local(i) == mine);
        BOOST_TEST(v.is_local(i) == mine);
        BOOST_TEST((v.get_buffer(i).get() != nullptr) == mine);
        BOOST_TEST(v.part_size(i) == 10U);
        if (!mine) {
            BOOST_CHECK_EXCEPTION(q.get(i), std::invalid_argument, says({"belongs to rank"}));
        }
    }
    q.finish();
    BOOST_CHECK_THROW(dc::mpi::join(q, MPI_COMM_NULL), std::invalid_argument);
    BOOST_CHECK_EXCEPTION(dc::mpi::join(is_last_rank() ? q : shared_queue(1), MPI_COMM_WORLD),
                          std::invalid_argument, says({"spans ranks already"}));
}

BOOST_AUTO_TEST_CASE(the_users_communicator_is_left_alone)
{
    struct wrapper
    {
        operator MPI_Comm() const { return handle; }
        MPI_Comm handle;
    } half{};
    MPI_Comm_split(MPI_COMM_WORLD, this_job().rank / 2, -this_job().rank, &half.handle);
    const dc::command_queue q = dc::mpi::join(shared_queue(1), half);
    int received = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &request);
    dc::vector<int> v({1, 2, 3, 4}, q);
    dc::reverse(v, q);
    int arrived = 1;
    MPI_Test(&request, &arrived, MPI_STATUS_IGNORE);
    BOOST_TEST(arrived == 0);
    MPI_Cancel(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_free(&half.handle);
    BOOST_TEST(same(v, {4, 3, 2, 1}));
    BOOST_CHECK_EXCEPTION(dc::reduce(v, 0, uneven_queue()), std::invalid_argument,
                          says({"same ranks"}));
}

BOOST_AUTO_TEST_CASE(ranks_load_and_read_only_their_own_parts)
{
    const int rank = this_job().rank, ranks = this_job().ranks;
    const dc::command_queue local = separate_queue(rank % 2 + 1);
    const dc::command_queue q = dc::mpi::join(local, MPI_COMM_WORLD);
    // Rank r has 1000 * r elements, so the first has none.
    std::vector<int> mine(1000 * rank);
    const int start = 500 * rank * (rank - 1), total = 500 * ranks * (ranks - 1);
    std::iota(mine.begin(), mine.end(), start);
    const spy::watch spy;
    dc::vector<int> v = dc::mpi::concatenate(mine, q);
    BOOST_TEST(spy.seen.allocated == mine.size() * sizeof(int));
    BOOST_TEST(dc::mpi::local_start(v) == std::size_t(start));
    BOOST_TEST(dc::equal(v, dc::views::iota(0, total), q));

    dc::transform(dc::mpi::local_part(v), dc::mpi::local_part(v), -_1, local);
    dc::sort(v, q);
    std::vector<int> sorted;
    dc::copy(dc::mpi::local_part(std::as_const(v)), std::back_inserter(sorted), local);
    std::iota(mine.begin(), mine.end(), start + 1 - total);
    BOOST_TEST(same(sorted, mine));
    BOOST_TEST((mine.empty() || int(dc::mpi::local_part(v)[0]) == mine[0]));

    std::size_t shown = 0;
    dc::for_each_part(
        v, [&](const dc::part<int> &part) { shown += part.size(); }, q);
    BOOST_TEST(shown == mine.size());
    BOOST_CHECK_EXCEPTION(dc::reduce(dc::mpi::local_part(v), 0, q), std::invalid_argument,
                          says({"same ranks"}));
    BOOST_CHECK_EXCEPTION(dc::reduce(v, 0, local), std::invalid_argument, says({"same ranks"}));
    BOOST_CHECK_THROW(v.rebalance(local), std::invalid_argument);
    const bc::buffer plain(local.get_context(0), 2 * sizeof(int));
    BOOST_CHECK_THROW(dc::fill_n(bc::make_buffer_iterator<int>(plain), 2, 0, q),
                      std::invalid_argument);
}

BOOST_AUTO_TEST_CASE(ranks_supply_only_their_own_rows)
{
    const int rank = this_job().rank, ranks = this_job().ranks;
    const dc::command_queue q = uneven_queue();

    // Rank r has 100 * r rows. Row i has i % 3 entries of i, in the columns from 5 * i % 7 on.
    const int first = 50 * rank * (rank - 1), total = 50 * ranks * (ranks - 1);
    std::vector<int> offsets = {0}, columns;
    std::vector<float> values, expected(total);
    for (int i = 0; i < total; ++i) {
        const bool is_own = i >= first && i < first + 100 * rank;
        for (int column = 5 * i % 7; column < 5 * i % 7 + i % 3; ++column) {
            expected[i] += float(i * column);
            if (is_own) {
                columns.push_back(column);
                values.push_back(float(i));
            }
        }
        if (is_own) {
            offsets.push_back(int(columns.size()));
        }
    }
    const dc::csr_matrix<float> a = dc::mpi::concatenate_rows(8, offsets, columns, values, q);
    dc::vector<float> y(q);
    dc::multiply(a, dc::views::iota(0, 8), dc::into(y), q);
    BOOST_TEST(same(y, expected));

    if (is_last_rank()) {
        offsets[1] = offsets[2] + 1;
    }
    BOOST_CHECK_EXCEPTION(dc::mpi::concatenate_rows(8, offsets, columns, values, q),
                          std::invalid_argument, says({"offsets fall"}));
}

BOOST_AUTO_TEST_CASE(a_vector_moves_between_queues_of_the_same_ranks_and_outlives_them)
{
    const std::vector<int> host = random_values(1000);
    dc::vector<int> v(host, uneven_queue());
    v.rebalance(this_job().join(shared_queue(3)));
    BOOST_TEST(v.parts() == std::size_t(3 * this_job().ranks));
    v[999] = 7;
    BOOST_TEST(int(dc::vector<int>(v).back()) == 7);
    v[999] = host[999];
    BOOST_TEST(same(v, host));
}

BOOST_AUTO_TEST_CASE(unlike_ranks_agree_on_measured_weights)
{
    const dc::command_queue local = shared_queue(1);
    dc::detail::access::state(local)->device_queues[0]->info.name +=
        std::to_string(this_job().rank);
    const dc::command_queue q = dc::mpi::join(local, MPI_COMM_WORLD);
    BOOST_TEST(dc::reduce(dc::vector<int>(1000, 2, q), 0, q) == 2000);
    const std::vector<double> weights = dc::measured_weights(q);
    std::vector<double> first = weights;
    MPI_Bcast(first.data(), int(first.size()), MPI_DOUBLE, 0, MPI_COMM_WORLD);
    BOOST_TEST(same(weights, first));
}

BOOST_AUTO_TEST_CASE(a_machines_ranks_share_its_devices)
{
    const dc::command_queue local = dc::mpi::local_devices(MPI_COMM_WORLD);
    const dc::command_queue q = dc::mpi::join(local, MPI_COMM_WORLD);
    BOOST_TEST(dc::reduce(dc::views::iota(0, 1000), 0, q) == 499500);

    const std::vector<bc::device> devices = dc::detail::find_devices();
    const dc::detail::visible_devices seen(2, dc::detail::keys_of(devices));
    const auto allowed = static_cast<cl_uint>(dc::detail::allowed_cores().size());
    std::size_t gpus = 0;
    for (std::size_t rank = 0; rank < 2; ++rank) {
        for (const bc::device &each : dc::detail::share_of_devices(devices, seen, rank)) {
            gpus += dc::detail::is_cpu(each) ? 0 : 1;
            for (const bc::device &whole : devices) {
                BOOST_TEST((!dc::detail::is_cpu(each) || !dc::detail::is_cpu(whole) ||
                            each.compute_units() ==
                                std::max(std::min(whole.compute_units(), allowed) / 2, 1U)));
            }
        }
    }
    BOOST_TEST(gpus >=
               devices.size() - std::count_if(devices.begin(), devices.end(), dc::detail::is_cpu));

    const scoped_variable none("BOOST_COMPUTE_DISTRIBUTED_DEVICES",
                               is_last_rank() ? "no such device" : "");
    BOOST_CHECK_EXCEPTION(dc::mpi::local_devices(MPI_COMM_WORLD), dc::device_error,
                          says({"no such device"}));
}

BOOST_AUTO_TEST_CASE(each_failed_allocation_on_one_rank_throws_on_all_and_loses_nothing)
{
    const std::vector<int> host = random_values(5000);
    const std::function<void(dc::vector<int> &, const dc::command_queue &)> changes[] = {
        [](auto &v, auto &q) { v.resize(9000, q); },
        [](auto &v, auto &q) { v.resize_async(9000, q).get(); },
        [](auto &v, auto &q) { dc::copy_if(v, dc::into(v), _1 > 0, q); },
        [](auto &v, auto &q) { dc::inclusive_scan(v, v, q); },
        [](auto &v, auto &q) { dc::sort(v, q); }};
    for (const auto &change : changes) {
        int failing = 1;
        for (;; ++failing) {
            const dc::command_queue q = uneven_queue();
            dc::vector<int> v(host, q);
            spy::watch spy;
            spy.failing_allocation = is_last_rank() ? failing : 0;
            try {
                change(v, q);
                break;
            } catch (const dc::device_error &error) {
                BOOST_TEST(error.error_code() == CL_MEM_OBJECT_ALLOCATION_FAILURE);
                BOOST_TEST(says({is_last_rank() ? "" : "on rank", "allocate"})(error));
                BOOST_TEST(same(v, host));
            }
        }
        BOOST_TEST(failing > 1);
    }
}

BOOST_AUTO_TEST_CASE(any_error_on_one_rank_throws_on_all)
{
    const dc::command_queue q = uneven_queue();
    const dc::execution_policy policy(q);
    const std::vector<int> ones(100, 1);
    dc::vector<int> v(ones, q);
    const bool last = is_last_rank();

    const auto twice = bc::make_function_from_source<int(int)>(
        "twice", last ? "int twice(int x) { return oops; }" : "int twice(int x) { return 2 * x; }");
    BOOST_CHECK_EXCEPTION(dc::transform(v, v, twice, q), dc::build_error,
                          says({"transform", "oops"}));
    std::vector<int> host(last ? 99 : 100);
    BOOST_CHECK_EXCEPTION(dc::copy(v, host, q), std::length_error, says({"room for 99"}));
    BOOST_CHECK_THROW(dc::transform(v, host, v, _1 + _2, q), std::out_of_range);
    BOOST_CHECK_THROW(std::as_const(v).at(last ? 100 : 0), std::out_of_range);
    BOOST_CHECK_THROW(v.rebalance(q, last ? dc::fixed_weights({}) : dc::equal_weights),
                      std::invalid_argument);
    const auto complain = [&](auto &&...) {
        if (last) {
            throw std::runtime_error("mine");
        }
    };
    BOOST_CHECK_EXCEPTION(dc::for_each_part(v, complain, q), std::runtime_error, says({"mine"}));
    BOOST_CHECK_EXCEPTION(dc::reduce(v, 0, policy.progress(complain)), std::runtime_error,
                          says({"mine"}));

    gate start(q.get_context().get(0));
    const auto filled = dc::fill_async(v, 2, start.before(q));
    const auto sum = dc::reduce_async(v, 0, q);
    start.open(last ? CL_OUT_OF_RESOURCES : CL_COMPLETE);
    BOOST_CHECK_THROW(filled.get(), dc::device_error);
    BOOST_TEST(sum.get() == 100);
    BOOST_TEST(same(v, ones));
}

BOOST_AUTO_TEST_CASE(ranks_that_make_different_calls_are_told_so)
{
    const dc::command_queue q = uneven_queue();
    dc::vector<int> v(100, 1, q);
    const auto differ = says({"different calls"});
    const int odd = is_last_rank() ? 1 : 0;
    BOOST_CHECK_EXCEPTION(dc::vector<int>(100 + odd, q), std::invalid_argument, differ);
    BOOST_CHECK_EXCEPTION(dc::fill(v.begin() + odd, v.end() - 1 + odd, 0, q), std::invalid_argument,
                          differ);
    BOOST_CHECK_EXCEPTION(odd != 0 ? dc::sort(v, q) : dc::fill(v, 0, q), std::invalid_argument,
                          differ);
    BOOST_CHECK_EXCEPTION(v[odd] = 5, std::invalid_argument, differ);
    BOOST_TEST(dc::reduce(v, 0, q) == 100);
}

// Only a kernel's own rank builds it, and learns that it needs a smaller work-group.
BOOST_AUTO_TEST_CASE(ranks_plan_alike_when_a_driver_shrinks_their_kernels)
{
    spy::watch spy;
    spy.kernel_group = is_last_rank() ? 32 : 64;
    const auto q = dc::execution_policy(uneven_queue()).kernels(dc::kernel_kind::gpu);
    const int length = 40000, rows = 2 * int(q.get_queue().size());
    const std::vector<int> host = random_values(std::size_t(rows) * length, 0, 999);
    const auto offsets = dc::views::transform(dc::views::iota(0, rows + 1), _1 * length);
    std::vector<int> sums, scans(host.size()), sorted = host;
    for (std::size_t first = 0; first < host.size(); first += length) {
        const auto row = sorted.begin() + std::ptrdiff_t(first);
        std::partial_sum(row, row + length, &scans[first]);
        sums.push_back(scans[first + length - 1]);
        std::sort(row, row + length);
    }
    // The second time, the shapes are known without messages.
    for (int time = 0; time < 2; ++time) {
        dc::vector<int> v(host, q), out(q);
        dc::reduce_rows(dc::views::grid(v, rows, length), dc::into(out), 0, q);
        BOOST_TEST(same(out, sums));
        dc::segmented_reduce(v, offsets, dc::into(out), 0, q);
        BOOST_TEST(same(out, sums));
        dc::segmented_inclusive_scan(v, offsets, dc::into(out), q);
        BOOST_TEST(same(out, scans));
        dc::segmented_sort(v, offsets, q);
        BOOST_TEST(same(v, sorted));
        dc::sort(v, q);
        dc::set_intersection(v, v, dc::into(out), q);
        BOOST_TEST(out == v);
    }
    for (const auto &[name, group] : spy.seen.launches) {
        BOOST_TEST(group <= spy.kernel_group, name << " has a group of " << group);
    }
}

BOOST_AUTO_TEST_CASE(only_sorting_sends_more_for_more_data)
{
    const dc::command_queue q = this_job().join(shared_queue(1));
    std::vector<std::size_t> summaries;
    // The first round also tells the ranks the shapes of each other's kernels.
    for (const std::size_t share : {10001, 10001, 1000001}) {
        const std::size_t size = share * this_job().ranks;
        dc::vector<int> keys(size, q), values(size, 1, q), unique(q), sums(q);
        dc::transform(dc::views::iota(0, size), keys, _1 / 1000, q);
        std::size_t before = traffic_so_far().data_bytes();
        dc::reduce(values, 0, q);
        dc::inclusive_scan(values, values, q);
        dc::reduce_by_key(keys, values, dc::into(unique), dc::into(sums), q);
        summaries.push_back(traffic_so_far().data_bytes() - before);

        dc::copy(dc::views::random(size, 1, std::uniform_int_distribution<int>()), keys, q);
        before = traffic_so_far().data_bytes();
        dc::sort(keys, q);
        BOOST_TEST(traffic_so_far().data_bytes() - before < share * sizeof(int) + 20000);
        BOOST_TEST(dc::is_sorted(keys, q));
    }
    BOOST_TEST(summaries[1] == summaries[2]);
}

BOOST_AUTO_TEST_CASE(gather_scatter_and_searches_send_only_what_is_asked_for)
{
    const dc::command_queue q = this_job().join(shared_queue(1));
    const std::size_t share = 100000;
    const int size = int(share) * this_job().ranks;
    dc::vector<int> positions(size, q), indices(size, q), out(size, q);
    dc::iota(positions, 0, q);
    // So many of each rank's indices point into the next rank.
    for (const int shift : {0, 1000}) {
        dc::transform(positions, indices, (_1 + shift) % size, q);
        const auto sends_little = [&](const auto &run) {
            const std::size_t before = traffic_so_far().data_bytes();
            run();
            return traffic_so_far().data_bytes() - before - 2 * sizeof(int) * shift < 500;
        };
        BOOST_TEST(sends_little([&] { dc::gather(indices, positions, out, q); }));
        BOOST_TEST(dc::equal(out, indices, q));
        BOOST_TEST(sends_little([&] { dc::scatter(indices, indices, out, q); }));
        BOOST_TEST(dc::equal(out, positions, q));
        BOOST_TEST(sends_little([&] { dc::lower_bound(positions, indices, out, q); }));
        BOOST_TEST(dc::equal(out, indices, q));
    }
}

BOOST_AUTO_TEST_SUITE_END()

// Each of these needs a job of its own.
BOOST_AUTO_TEST_SUITE(test_mpi_alone, *boost::unit_test::disabled())

BOOST_AUTO_TEST_CASE(huge, *boost::unit_test::precondition(with_12_gibibytes))
{
    const dc::command_queue q = this_job().join(shared_queue(1));
    const std::size_t size = (std::size_t(1) << 28) + 1001;
    dc::vector<cl_ulong> v(size, q, dc::fixed_weights({1, 0}));
    dc::iota(v, 0, q);
    const std::size_t before = traffic_so_far().data_bytes();
    v.rebalance(q, dc::fixed_weights({0, 1}));
    const std::unique_ptr<cl_ulong[]> host(new cl_ulong[size]);
    dc::copy(v, host.get(), q);
    BOOST_TEST(traffic_so_far().data_bytes() - before == size * sizeof(cl_ulong));
    std::size_t right = 0;
    for (const cl_ulong *each = host.get(); right < size && each[right] == right;) {
        ++right;
    }
    BOOST_TEST(right == size);
}

BOOST_AUTO_TEST_CASE(multiple)
{
    const dc::command_queue local = shared_queue(1);
    const std::array<dc::command_queue, 2> joined = {this_job().join(local),
                                                     this_job().join(local)};
    std::array<dc::vector<int>, 2> data = {dc::vector<int>(100, 1, joined[0]),
                                           dc::vector<int>(100, 2, joined[1])};

    // Two threads make the calls, in an order that differs between the ranks.
    std::array<dc::future<int>, 2> sums;
    std::array<std::thread, 2> threads;
    for (const int turn : {0, 1}) {
        const int i = (turn + this_job().rank) % 2;
        std::promise<void> made;
        const std::future<void> is_made = made.get_future();
        threads[i] = std::thread([&, i, made = std::move(made)]() mutable {
            sums[i] = dc::reduce_async(data[i], 0, joined[i]);
            made.set_value();
        });
        is_made.wait();
    }
    for (const int i : {0, 1}) {
        threads[i].join();
        BOOST_TEST(sums[i].get() == 100 * (i + 1));
    }

    // One thread's calls keep their order across all three queues.
    gate start(local.get_context(0));
    dc::fill_async(dc::mpi::local_part(data[0]), 3, start.before(local));
    dc::transform_async(data[0], data[0], _1 + 1, joined[0]);
    const auto sum = dc::reduce_async(data[0], 0, joined[1]);
    start.open();
    BOOST_TEST(sum.get() == 400);
}

BOOST_AUTO_TEST_CASE(funneled)
{
    const dc::command_queue q = uneven_queue();
    dc::vector<int> v(10, 1, q);
    const auto needs_more = says({"MPI_THREAD_SERIALIZED"});
    BOOST_CHECK_EXCEPTION(dc::fill_async(v, 2, q), std::invalid_argument, needs_more);
    std::thread([&] {
        BOOST_CHECK_EXCEPTION(dc::fill(v, 2, q), std::invalid_argument, needs_more);
    }).join();
    BOOST_TEST(dc::reduce(v, 0, q) == 10);
}

BOOST_AUTO_TEST_CASE(lost)
{
    const dc::command_queue q = uneven_queue();
    dc::vector<int> v(10, 1, q);
    if (is_last_rank()) {
        std::_Exit(42);
    }
    dc::reduce(v, 0, q);
    BOOST_ERROR("a call returned without one of its ranks");
}

BOOST_AUTO_TEST_SUITE_END()
