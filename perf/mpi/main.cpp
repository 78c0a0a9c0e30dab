// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Weak scaling and traffic of a queue that spans ranks. Each rank takes two cores of its CPU.

#include "traffic.hpp"

#include <boost/compute/distributed.hpp>
#include <boost/compute/distributed/mpi.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <thread>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

namespace {

int rank = 0;
int ranks = 1;

void check(bool right, const char *what)
{
    if (!right) {
        throw std::runtime_error(std::string("wrong result: ") + what);
    }
}

/// A barrier that leaves the cores to those who are still working.
void meet()
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), done == 0;) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    MPI_Barrier(MPI_COMM_WORLD);
}

/// The median seconds of `work`, over the slowest rank. The first round is not counted.
double seconds(const std::function<void()> &work, int rounds)
{
    std::vector<double> times(rounds + 1);
    for (double &each : times) {
        meet();
        const double start = MPI_Wtime();
        work();
        each = MPI_Wtime() - start;
    }
    meet();
    MPI_Allreduce(MPI_IN_PLACE, times.data(), rounds + 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    std::sort(times.begin() + 1, times.end());
    return times[1 + rounds / 2];
}

cl_uint churn_on_host(cl_uint x)
{
    for (cl_uint i = 0; i < 1000; ++i) {
        x = (x ^ x >> 13) * 0x5bd1e995U + i;
    }
    return x;
}

/// Each rank's share takes one rank alone a certain time; all together should take no longer.
void weak_scaling(const dc::command_queue &local, const dc::command_queue &all)
{
    BOOST_COMPUTE_FUNCTION(cl_uint, churn, (cl_uint x), {
        for (uint i = 0; i < 1000; ++i)
            x = (x ^ x >> 13) * 0x5bd1e995u + i;
        return x;
    });
    constexpr cl_uint share = 1 << 17;
    const auto times_on = [&](const dc::command_queue &q, cl_uint size) {
        const auto numbers = dc::views::iota(cl_uint(0), size);
        dc::vector<cl_uint> out(size, q);
        cl_uint sum = 0;
        const std::pair<double, double> times{
            seconds([&] { dc::transform(numbers, out, churn, q); }, 7),
            seconds(
                [&] {
                    sum = dc::transform_reduce(numbers, cl_uint(0), churn, bc::plus<cl_uint>(), q);
                },
                7)};
        check(sum == dc::reduce(out, cl_uint(0), q) &&
                  (size == 0 || out.back() == churn_on_host(size - 1)),
              "compute-bound transform and reduce");
        return times;
    };
    const auto alone = times_on(local, rank == 0 ? share : 0);
    const auto together = times_on(all, share * ranks);
    if (rank == 0) {
        std::printf("  transform: %.1f ms, one rank alone %.1f ms, efficiency %.1f%%\n",
                    1e3 * together.first, 1e3 * alone.first, 100 * alone.first / together.first);
        std::printf("  reduce: %.1f ms, one rank alone %.1f ms, efficiency %.1f%%\n",
                    1e3 * together.second, 1e3 * alone.second,
                    100 * alone.second / together.second);
    }
}

void print_traffic(const char *name, std::size_t share, const std::function<void()> &work)
{
    work();
    meet();
    const traffic before = traffic_so_far();
    const double start = MPI_Wtime();
    work();
    const double time = MPI_Wtime() - start;
    const traffic after = traffic_so_far();
    unsigned long long most = after.bytes - before.bytes;
    MPI_Allreduce(MPI_IN_PLACE, &most, 1, MPI_UNSIGNED_LONG_LONG, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0) {
        std::printf("  %s, %zu elements a rank: at most %llu bytes (%.3f of a share), %zu "
                    "collectives, %.3f ms\n",
                    name, share, most, double(most) / double(share * sizeof(cl_uint)),
                    after.collectives - before.collectives, 1e3 * time);
    }
}

void traffic_of_algorithms(const dc::command_queue &q, std::size_t share)
{
    const std::size_t size = share * ranks;
    dc::vector<cl_uint> ones(size, 1, q), keys(size, q), out(size, q), unique(q), sums(q);
    // Runs of 1,000 cross every boundary between ranks.
    dc::transform(dc::views::iota(std::size_t(0), size), keys, bc::lambda::_1 / 1000, q);
    print_traffic("reduce", share,
                  [&] { check(dc::reduce(ones, cl_uint(0), q) == size, "reduce"); });
    print_traffic("scan", share, [&] { dc::inclusive_scan(ones, out, q); });
    check(dc::equal(out, dc::views::iota(cl_uint(1), cl_uint(size + 1)), q), "scan");
    print_traffic("reduce_by_key", share,
                  [&] { dc::reduce_by_key(keys, ones, dc::into(unique), dc::into(sums), q); });
    check(dc::count(sums, 1000, q) == size / 1000, "reduce_by_key");

    const auto random = dc::views::random(size, 1, std::uniform_int_distribution<cl_uint>());
    print_traffic("generate and sort", share, [&] {
        dc::copy(random, out, q);
        dc::sort(out, q);
    });
    check(dc::is_sorted(out, q) &&
              dc::reduce(out, cl_ulong(0), q) == dc::reduce(random, cl_ulong(0), q),
          "sort");
}

/// The terms of the cost model.
void costs(const dc::command_queue &q)
{
    constexpr int repeats = 200;
    std::int64_t votes[3] = {};
    const double collective = seconds(
        [&] {
            for (int i = 0; i < repeats; ++i) {
                MPI_Allreduce(MPI_IN_PLACE, votes, 3, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD);
            }
        },
        5);
    const dc::vector<cl_uint> few(1024 * std::size_t(ranks), 1, q);
    const double call = seconds(
        [&] {
            for (int i = 0; i < repeats; ++i) {
                check(dc::reduce(few, cl_uint(0), q) == few.size(), "small reduce");
            }
        },
        5);
    constexpr std::size_t share = 1 << 24;
    const dc::vector<cl_uint> from(share * ranks, 1, q);
    dc::vector<cl_uint> to(from.size(), 0, q);
    const double shift =
        seconds([&] { dc::copy(from.begin() + share, from.end(), to.begin(), q); }, 5);
    check(dc::count(to, 1, q) == to.size() - share, "shift");
    if (rank == 0) {
        std::printf("  a small MPI_Allreduce: %.1f us; a small reduce: %.1f us\n",
                    1e6 * collective / repeats, 1e6 * call / repeats);
    }
    if (rank == 0 && ranks > 1) {
        std::printf("  moving each share to the rank before: %.2f GB/s a rank\n",
                    double(share * sizeof(cl_uint)) / shift / 1e9);
    }
}

/// Plays the first of many ranks, whose others do nothing and take no time.
struct silent_network : dc::detail::network
{
    int rank() const override { return 0; }
    std::uint64_t group() const override { return 1; }
    void check_use(const char *, bool) const override {}
    ballot least(ballot values) override { return values; }
    void share(const std::vector<shared_block> &) override {}
    void deliver(const std::vector<message> &, const slots &, const block_copier &) override {}
};

/// Every rank plans a call for all devices, so this is what small calls cost in a large job.
void planning(const dc::command_queue &local, int pretended)
{
    const auto &own = dc::detail::access::state(local);
    auto device_queues = own->device_queues;
    for (int i = 1; i < pretended; ++i) {
        device_queues.push_back(dc::detail::queue_summary(*device_queues[0]).on_rank(i));
    }
    const auto q =
        dc::detail::access::make<dc::command_queue>(std::make_shared<dc::detail::queue_state>(
            own, device_queues, std::make_shared<silent_network>()));
    dc::vector<cl_uint> x(1024 * std::size_t(pretended), 1, q), y(x.size(), q);
    const double reduce = seconds([&] { dc::reduce(x, cl_uint(0), q); }, 21);
    const double scan = seconds([&] { dc::inclusive_scan(x, y, q); }, 21);
    std::printf("  one rank's own time among %d: a small reduce %.2f ms, a small scan %.2f ms\n",
                pretended, 1e3 * reduce, 1e3 * scan);
}

} // namespace

int main(int argc, char **argv)
try {
    int level = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    {
        const bc::device cpu = dc::detail::find_devices(dc::detail::is_cpu).front();
        const std::vector<bc::device> pairs = cpu.partition_equally(2);
        const dc::command_queue local = dc::context({pairs[rank % pairs.size()]});
        const dc::command_queue all = dc::mpi::join(local, MPI_COMM_WORLD);
        if (rank == 0) {
            std::printf("%d ranks on %u cores of %s\n", ranks, cpu.compute_units(),
                        cpu.name().c_str());
        }
        weak_scaling(local, all);
        traffic_of_algorithms(all, std::size_t(1) << 16);
        traffic_of_algorithms(all, std::size_t(1) << 24);
        costs(all);
        if (ranks == 1) {
            planning(local, 64);
            planning(local, 1024);
        }
    }
    MPI_Finalize();
} catch (const std::exception &error) {
    std::fprintf(stderr, "perf_mpi: %s\n", error.what());
    return 1;
}
