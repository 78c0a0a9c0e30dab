// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_BALANCE_LINKS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_BALANCE_LINKS_HPP

#include "race.hpp"

#include <boost/compute/algorithm/copy.hpp>
#include <boost/compute/container/vector.hpp>

// Host data on its way to and from a GPU.

namespace perf {

/// The arrays of Z = 2X + Y, whose values are exact.
template<class Allocator>
struct saxpy_arrays
{
    saxpy_arrays(std::size_t size, const Allocator &allocator)
        : x(size, allocator), y(size, allocator), z(size, allocator)
    {
        for (std::size_t i = 0; i < size; ++i) {
            x[i] = float(i % 1021);
            y[i] = float(i % 77);
        }
    }

    /// Runs it once, checks it, and returns the work to time.
    work checked(const dc::execution_policy &policy)
    {
        work run = [this, policy] {
            dc::transform(x, y, z, 2.0F * bc::lambda::_1 + bc::lambda::_2, policy);
        };
        std::fill(z.begin(), z.end(), -1.0F);
        run();
        bool right = true;
        for (std::size_t i = 0; i < z.size(); ++i) {
            right &= z[i] == 2 * x[i] + y[i];
        }
        check(right, "SAXPY");
        return run;
    }

    std::vector<float, Allocator> x, y, z;
};

using pageable_arrays = saxpy_arrays<std::allocator<float>>;
using pinned_arrays = saxpy_arrays<dc::pinned_allocator<float>>;

inline void race_copies(const dc::command_queue &gpu, pageable_arrays &host, int rounds)
{
    bc::command_queue &plain = gpu.get(0);
    dc::vector<float> ours(host.x.size(), gpu);
    bc::vector<float> theirs(host.x.size(), plain.get_context());
    const auto up = race({[&] { dc::copy(host.x, ours, gpu); },
                          [&] {
                              bc::copy(host.x.begin(), host.x.end(), theirs.begin(), plain);
                              plain.finish();
                          }},
                         rounds);
    const auto down = race({[&] { dc::copy(ours, host.z, gpu); },
                            [&] { bc::copy(theirs.begin(), theirs.end(), host.z.begin(), plain); }},
                           rounds);
    std::fill(host.z.begin(), host.z.end(), -1.0F);
    dc::copy(ours, host.z, gpu);
    check(host.z == host.x && dc::equal(ours, theirs, gpu), "pageable copies");
    print_ratio("pageable upload", up[0], "bc::copy", up[1]);
    print_ratio("pageable download", down[0], "bc::copy", down[1]);
}

inline void race_pinned(const dc::command_queue &gpu, pinned_arrays &host, int rounds)
{
    dc::vector<float> x(host.x.size(), gpu), y(host.y.size(), gpu);
    const auto upload = [&] {
        dc::copy(host.x, x, gpu);
        dc::copy(host.y, y, gpu);
    };
    const auto times = race(
        {host.checked(gpu), upload, host.checked(dc::execution_policy(gpu).partitions(1))}, rounds);
    print_ratio("pinned SAXPY, GPU", times[0], "uploading its inputs", times[1]);
    print_ratio("pinned SAXPY, GPU", times[0], "one partition", times[2]);
}

inline void race_together(const dc::command_queue &gpu, const dc::command_queue &cpu,
                          const dc::command_queue &both, pageable_arrays &host, int rounds)
{
    const auto times = race({host.checked(both), host.checked(cpu), host.checked(gpu)}, rounds);
    print_ratio("pageable SAXPY, GPU and CPU", times[0], "CPU alone", times[1]);
    print_ratio("pageable SAXPY, GPU and CPU", times[0], "GPU alone", times[2]);
}

} // namespace perf

#endif
