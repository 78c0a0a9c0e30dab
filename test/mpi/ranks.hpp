// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_MPI_RANKS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_MPI_RANKS_HPP

#include "support/rigs.hpp"

#include <boost/compute/distributed/mpi.hpp>

#include <cstddef>

/// Bytes that this rank has put into messages and collectives since it started.
std::size_t bytes_sent();

#endif
