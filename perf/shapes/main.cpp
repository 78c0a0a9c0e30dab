// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Usage: perf_shapes gpu|cpu [LOG2_SIZE [PART_OF_A_NAME]]
//
// Segments, sparse matrices and grids on one part, on four queues and in two contexts, beside their
// peers and our flat algorithms in the same run.

#include "../harness/parts_on.hpp"
#include "data.hpp"
#include "ours.hpp"

#include <boost/compute/distributed.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>

namespace shapes {
namespace {

namespace bc = boost::compute;

using job = std::function<contender(const library &)>;

class benchmark
{
public:
    benchmark(const bc::device &device, unsigned log2_size, std::string filter)
        : m_log2_size(log2_size), m_size(std::size_t(1) << log2_size), m_filter(std::move(filter)),
          m_one(perf::parts_on(device, 1, 1))
    {
        for (const queue &each :
             {m_one, perf::parts_on(device, 1, 4), perf::parts_on(device, 2, 1)}) {
            m_libraries.push_back(on_queue(each));
        }
        if ((device.type() & CL_DEVICE_TYPE_CPU) != 0) {
            m_libraries.push_back(on_host());
        }
#ifdef BOOST_COMPUTE_DISTRIBUTED_PERF_CUDA
        if (device.platform().name() == "NVIDIA CUDA") {
            m_libraries.push_back(with_cuda());
        }
#endif
        std::printf(
            "%s, 2^%u elements: ms, and our time on one part over the peer's and the yardstick's\n"
            "%-38s %9s %9s %9s %9s %6s  %s\n",
            device.name().c_str(), log2_size, "", "one part", "4 queues", "2 contexts", "peer",
            "ratio", "yardstick");
    }

    void time_segments() const
    {
        const words values = random_integers<unsigned>(m_size, 0, std::uint64_t(1) << 32);
        for (const std::size_t mean : {4, 32, 256, 4096, 1 << 17, 1 << 24, 0}) {
            const positions offsets = random_offsets(m_size, mean);
            const std::string lengths =
                mean != 0 ? ", mean " + std::to_string(mean) : ", power law";
            // A copy moves each of its elements twice.
            row(
                "segmented_reduce" + lengths,
                [&](const library &in) { return in.segmented_reduce(values, offsets); }, "copy",
                [&] { return flat_copy(m_one, m_size / 2 + offsets.size()); });
            row(
                "segmented_scan" + lengths,
                [&](const library &in) { return in.segmented_scan(values, offsets); }, "copy",
                [&] { return flat_copy(m_one, m_size + offsets.size() / 2); });
            row(
                "segmented_sort" + lengths,
                [&](const library &in) { return in.segmented_sort(values, offsets); }, "sort",
                [&] { return flat_sort(m_one, values); });
        }
        for (const int bins : {100, 1 << 20}) {
            positions indices = random_integers<int>(m_size, 0, bins);
            const job add = [&](const library &in) {
                return in.reduce_by_index(values, indices, bins);
            };
            row("reduce_by_index, " + std::to_string(bins) + " bins", add);
            std::replace_if(
                indices.begin(), indices.end(), [](int at) { return at % 10 != 9; }, 7);
            row("reduce_by_index, " + std::to_string(bins) + " bins, 1 hot", add);
        }
    }

    void time_matrices() const
    {
        for (const int side : {128, 1024, 4096}) {
            if (std::size_t(side) * side <= m_size) {
                const matrix a = five_point(side);
                const std::string name = ", five-point " + std::to_string(side) + "^2";
                row("multiply" + name, [&](const library &in) { return in.multiply(a); });
                row(std::to_string(steps) + " CG steps" + name,
                    [&](const library &in) { return in.solve(a); });
            }
        }
        const matrix a = power_law(m_size / 2);
        row("multiply, power law", [&](const library &in) { return in.multiply(a); });
    }

    void time_grids() const
    {
        const std::vector<float> cells = random_integers<float>(m_size, -3, 7);
        const auto copy = [&] { return flat_copy(m_one, m_size); };
        const auto reduce = [&] { return flat_reduce(m_one, m_size); };
        const std::size_t side = std::size_t(1) << m_log2_size / 2;
        const std::size_t edge = std::size_t(1) << m_log2_size / 3;
        row(
            "stencil, five points",
            [&](const library &in) {
                return in.stencil({1, side, m_size / side, cells});
            },
            "copy", copy);
        row(
            "stencil, seven points",
            [&](const library &in) {
                return in.stencil({edge, edge, m_size / edge / edge, cells});
            },
            "copy", copy);
        for (const std::size_t rows :
             {side, m_size / 16, m_size / 4, std::size_t(16), std::size_t(4)}) {
            const grid g{1, rows, m_size / rows, cells};
            const std::string shape =
                ", " + std::to_string(rows) + " x " + std::to_string(g.columns);
            row(
                "transpose" + shape, [&](const library &in) { return in.transpose(g); }, "copy",
                copy);
            row(
                "reduce_rows" + shape, [&](const library &in) { return in.reduce_rows(g); },
                "reduce", reduce);
            row(
                "reduce_columns" + shape, [&](const library &in) { return in.reduce_columns(g); },
                "reduce", reduce);
        }
    }

private:
    /// Appends the times in ms of the runs after a first: nine, or three if they are long.
    static void take_turn(const contender &way, std::vector<double> &times)
    {
        using clock = std::chrono::steady_clock;
        for (int run = 0; run <= (run > 1 && times.back() > 5 ? 3 : 9); ++run) {
            way.reset();
            const clock::time_point start = clock::now();
            way.run();
            const std::chrono::duration<double, std::milli> taken = clock::now() - start;
            if (run != 0) {
                times.push_back(taken.count());
            }
        }
    }

    /// The contenders' median times, or NaN where there is none. They take five turns, so that a
    /// busy moment of the machine does not fall on one alone. Runs of over 100 ms need only one.
    static std::vector<double> milliseconds(const std::vector<contender> &ways)
    {
        std::vector<std::vector<double>> times(ways.size());
        for (int turn = 0; turn < 5; ++turn) {
            for (std::size_t i = 0; i < ways.size(); ++i) {
                if (ways[i].run && (turn == 0 || times[i][0] < 100)) {
                    take_turn(ways[i], times[i]);
                }
            }
        }
        std::vector<double> medians;
        for (std::vector<double> &each : times) {
            std::sort(each.begin(), each.end());
            medians.push_back(each.empty() ? NAN : each[each.size() / 2]);
        }
        return medians;
    }

    /// Integers must be equal, and the solver's results close.
    static bool agree(const results &found, const results &right)
    {
        const auto *const reals = std::get_if<std::vector<double>>(&right);
        if (reals == nullptr) {
            return found == right;
        }
        const auto &own = std::get<std::vector<double>>(found);
        return std::equal(own.begin(), own.end(), reals->begin(), reals->end(),
                          [](double a, double b) {
                              return std::abs(a - b) <= std::min(1e-9 * std::abs(b), 0.5);
                          });
    }

    void row(const std::string &name, const job &make, const char *yardstick_name = nullptr,
             const std::function<contender()> &yardstick = {}) const
    {
        if (name.find(m_filter) == std::string::npos) {
            return;
        }
        results right;
        {
            const contender reference = make(*m_reference);
            reference.reset();
            reference.run();
            right = reference.result();
        }
        // Ours in the three settings, the peer and the yardstick.
        std::vector<contender> ways(5);
        for (std::size_t i = 0; i < m_libraries.size(); ++i) {
            ways[i] = make(*m_libraries[i]);
        }
        if (yardstick) {
            ways[4] = yardstick();
        }
        const std::vector<double> times = milliseconds(ways);
        for (std::size_t i = 0; i < m_libraries.size(); ++i) {
            if (ways[i].run && !agree(ways[i].result(), right)) {
                throw std::runtime_error(name + ": wrong result in column " +
                                         std::to_string(i + 1));
            }
        }
        std::printf("%-38s %9.3f %9.3f %9.3f %9.3f %6.2f", name.c_str(), times[0], times[1],
                    times[2], times[3], times[0] / times[3]);
        if (yardstick) {
            std::printf("  %5.2f %s", times[0] / times[4], yardstick_name);
        }
        std::cout << std::endl;
    }

    unsigned m_log2_size;
    std::size_t m_size;
    std::string m_filter;
    queue m_one;
    std::unique_ptr<library> m_reference = on_host();
    /// Ours in the three settings, and the device's peer if it has one.
    std::vector<std::unique_ptr<library>> m_libraries;
};

} // namespace
} // namespace shapes

int main(int argc, char **argv)
try {
    const std::string kind = argc > 1 ? argv[1] : "";
    const int log2_size = argc > 2 ? std::atoi(argv[2]) : 27;
    if ((kind != "gpu" && kind != "cpu") || log2_size < 12 || log2_size > 30 || argc > 4) {
        throw std::invalid_argument(
            "usage: perf_shapes gpu|cpu [LOG2_SIZE [PART_OF_A_NAME]], with a size from 12 to 30");
    }
    const cl_device_type type = kind == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
    const shapes::queue found = boost::compute::distributed::all_devices(
        [type](const boost::compute::device &each) { return (each.type() & type) != 0; });
    const shapes::benchmark all(found.get_device(0), log2_size, argc > 3 ? argv[3] : "");
    all.time_segments();
    all.time_matrices();
    all.time_grids();
} catch (const std::exception &error) {
    std::cerr << "perf_shapes: " << error.what() << '\n';
    return 1;
}
