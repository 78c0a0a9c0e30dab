// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_MPI_TRAFFIC_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_MPI_TRAFFIC_HPP

#include <cstddef>

/// What this rank has handed to MPI, counted through MPI's profiling interface.
struct traffic
{
    /// Its own part of each message and collective, once, however MPI then spreads that.
    std::size_t bytes = 0;
    /// The part of those by which ranks agree to go on.
    std::size_t vote_bytes = 0;
    std::size_t collectives = 0;

    std::size_t data_bytes() const { return bytes - vote_bytes; }
};

/// Since the process started.
traffic traffic_so_far();

#endif
