// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Usage: saxpy [ELEMENTS [PARTITIONS_PER_DEVICE]]
//
// Computes Z = aX + Y on host arrays with every OpenCL device of this machine, checks each element,
// and prints what each device did.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <unistd.h>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

constexpr std::size_t bytes_per_element = 3 * sizeof(float);

double gigabytes_a_second(std::size_t elements, std::chrono::duration<double> time)
{
    return elements == 0 ? 0 : double(elements * bytes_per_element) / time.count() / 1e9;
}

int main(int argc, char **argv)
try {
    const std::optional<std::size_t> elements = argc > 1 ? parse_count(argv[1]) : 10'000'000;
    const std::optional<std::size_t> partitions = argc > 2 ? parse_count(argv[2]) : 1;
    if (argc > 3 || !elements || partitions.value_or(0) == 0) {
        std::cerr << "usage: saxpy [ELEMENTS [PARTITIONS_PER_DEVICE]]\n"
                     "Both are whole numbers, and there is at least one partition.\n";
        return 2;
    }
    const std::size_t n = *elements;
    if (n > std::size_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE) / bytes_per_element) {
        throw std::length_error("three arrays of that size exceed this machine's memory");
    }

    const dc::command_queue q(dc::all_devices().get_context(), CL_QUEUE_PROFILING_ENABLE);
    const dc::execution_policy policy =
        argc > 2 ? dc::execution_policy(q).partitions(*partitions) : q;

    // Small whole numbers keep every result exact, so the check needs no tolerance.
    const float a = 2.5f;
    std::vector<float, dc::pinned_allocator<float>> x(n, q), y(n, q), z(n, q);
    for (std::size_t i = 0; i < n; ++i) {
        x[i] = static_cast<float>(i % 1000);
        y[i] = static_cast<float>(i % 77);
    }

    // A first call builds the kernels, so the second is timed.
    dc::transform(x, y, z, 0.0f * _1 + _2, policy);
    q.reset_profile();
    const auto start = std::chrono::steady_clock::now();
    dc::transform(x, y, z, a * _1 + _2, policy);
    const auto time = std::chrono::steady_clock::now() - start;

    for (std::size_t i = 0; i < n; ++i) {
        if (z[i] != a * x[i] + y[i]) {
            std::cerr << "saxpy: element " << i << " is wrong: " << z[i] << '\n';
            return 1;
        }
    }
    for (std::size_t i = 0; i < q.size(); ++i) {
        const std::size_t share = q.processed_elements(i);
        std::printf("%s: %zu elements (%.1f%%), %.2f GB/s while busy\n",
                    q.get_device(i).name().c_str(), share,
                    n == 0 ? 0 : 100 * double(share) / double(n),
                    gigabytes_a_second(share, q.busy_time(i)));
    }
    std::printf("Z = %g X + Y at %.2f GB/s: all %zu elements are correct\n", a,
                gigabytes_a_second(n, time), n);
} catch (const std::exception &error) {
    std::cerr << "saxpy: " << error.what() << '\n';
    return 1;
}
