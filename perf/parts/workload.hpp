// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_WORKLOAD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_PARTS_WORKLOAD_HPP

#include <boost/compute/distributed.hpp>

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace parts {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

using numbers = std::vector<cl_uint>;

/// The inputs, whose size is a power of two.
template<class Array>
struct arrays
{
    /// Random numbers below 8.
    Array digits;
    /// Ascending, in runs of 16 on average.
    Array keys;
    /// A random permutation of the positions.
    Array order;
};

arrays<numbers> make_inputs(unsigned log2_size);

/// What a workload has on the devices of one queue.
struct operands : arrays<dc::vector<cl_uint>>
{
    operands(const arrays<numbers> &host, dc::execution_policy policy);

    dc::execution_policy q;
    std::size_t size;
    /// Outputs of the inputs' size, and outputs for `into`.
    dc::vector<cl_uint> out, out2, made, made2;
    /// The number of elements that the last call wrote, where that depends on the data.
    std::size_t written = 0;
    boost::optional<dc::concurrent::unordered_map<cl_uint, cl_uint>> map;
    boost::optional<dc::concurrent::vector<cl_uint>> sequence;
};

/// The right result of a workload, and the bytes that must change context for it.
struct reference
{
    /// The context of a position in a vector of the inputs' size.
    std::size_t context_of(std::size_t position) const { return position >> shift; }

    /// Counts `count` numbers if the two positions are in different contexts.
    void move(std::size_t from, std::size_t to, std::size_t count = 1)
    {
        bytes += context_of(from) != context_of(to) ? count * sizeof(cl_uint) : 0;
    }

    std::size_t contexts;
    unsigned shift;
    numbers result = {};
    std::size_t bytes = 0;
};

struct workload
{
    std::string name;
    std::function<void(const arrays<numbers> &, reference &)> solve;
    std::function<void(operands &)> run;
    /// Reads the result, in the form that `solve` gives it.
    std::function<numbers(operands &)> result;
    /// Restores what `run` changes. It is not timed.
    std::function<void(operands &)> prepare = nullptr;
    /// Whether its kernels pass over their buffers in order, as the link model assumes.
    bool streams = true;
    /// What one part does instead, if it would have nothing to do.
    std::function<void(operands &)> on_one_part = nullptr;
};

std::vector<workload> all_workloads();

} // namespace parts

#endif
