// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MPI_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MPI_HPP

/// \file
/// Queues that span the ranks of an MPI job. It is not part of `distributed.hpp`; link
/// `Boost::compute_distributed_mpi` for it.

#include <boost/compute/distributed/mpi/concatenate_rows.hpp>
#include <boost/compute/distributed/mpi/join.hpp>
#include <boost/compute/distributed/mpi/local_devices.hpp>
#include <boost/compute/distributed/mpi/local_part.hpp>

#endif
