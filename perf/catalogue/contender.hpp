// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_CATALOGUE_CONTENDER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_CATALOGUE_CONTENDER_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace catalogue {

using number = std::uint32_t;

/// The arrays of a run, all of one size.
enum array
{
    /// Uniform over 31 bits.
    keys,
    /// 16 values.
    tied,
    /// Two sorted halves, in which about two in five elements have an equal in the other.
    halves,
    /// Each is its index.
    ascending,
    /// A permutation that jumps far.
    places,
    out,
    out2,
    array_count
};

/// Returns the algorithm's result as a number. An iterator counts as its position.
using job = std::function<std::size_t()>;

/// One library's algorithms, on its own copy of the arrays.
struct contender
{
    std::string name;
    std::map<std::string, job> jobs;
    /// Copies one array to `out` and another to `out2`, and waits.
    std::function<void(array, array)> reset;
    /// The sum of `digest` over the first elements of an array.
    std::function<std::uint64_t(array, std::size_t count, bool ordered)> checksum;
};

#ifdef __CUDACC__
#define CATALOGUE_ANYWHERE __host__ __device__
#else
#define CATALOGUE_ANYWHERE
#endif

struct digest
{
    bool ordered;

    CATALOGUE_ANYWHERE std::uint64_t operator()(std::uint64_t index, number value) const
    {
        return (value ^ value >> 7) * (ordered ? 2 * index + 1 : value);
    }
};

/// Half of `keys` pass it.
struct is_small
{
    static constexpr number limit = 1U << 30;

    CATALOGUE_ANYWHERE bool operator()(number x) const { return x < limit; }
};

struct is_below
{
    number limit;

    CATALOGUE_ANYWHERE bool operator()(number x) const { return x < limit; }
};

struct increment
{
    CATALOGUE_ANYWHERE void operator()(number &x) const { ++x; }
};

struct seven
{
    CATALOGUE_ANYWHERE number operator()() const { return 7; }
};

/// The length of the patterns, which are taken from near the far end of `keys`.
constexpr std::ptrdiff_t pattern_size = 32;

/// Adds the cases of `top_k`. `job_for(input, k)` returns the job of one.
template<class JobFor>
void add_top_k(contender &library, const JobFor &job_for)
{
    for (const int k : {1, 65536}) {
        library.jobs["top_k:" + std::to_string(k)] = job_for(keys, k);
        library.jobs["top_k:tied:" + std::to_string(k)] = job_for(tied, k);
    }
}

using host_arrays = std::vector<std::vector<number>>;

contender on_thrust(const host_arrays &inputs);
contender on_standard_library(const host_arrays &inputs);

} // namespace catalogue

#endif
