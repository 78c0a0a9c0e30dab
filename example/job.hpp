// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_JOB_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_JOB_HPP

#include <boost/compute/distributed.hpp>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <vector>

#ifdef EXAMPLES_HAVE_MPI
#include <boost/compute/distributed/mpi.hpp>
#endif

/// Makes an example one job under mpirun, in which only the first rank prints results.
class job
{
public:
    job()
    {
#ifdef EXAMPLES_HAVE_MPI
        if (m_launched) {
            int level = 0;
            MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &level);
            MPI_Comm_rank(MPI_COMM_WORLD, &m_rank);
        }
#endif
        if (m_rank != 0 && std::freopen("/dev/null", "w", stdout) == nullptr) {
            throw std::runtime_error("cannot silence standard output");
        }
    }

    job(const job &) = delete;
    job &operator=(const job &) = delete;

    ~job()
    {
#ifdef EXAMPLES_HAVE_MPI
        // After an error of its own, a rank would wait here for others that are waiting for it.
        // Leaving without this call ends the job.
        if (m_launched && std::uncaught_exceptions() == 0) {
            MPI_Finalize();
        }
#endif
    }

    bool is_first_rank() const
    {
        return m_rank == 0;
    }

    /// All devices of all ranks.
    boost::compute::distributed::command_queue devices() const
    {
        namespace dc = boost::compute::distributed;
        if (!m_launched) {
            return dc::all_devices();
        }
#ifdef EXAMPLES_HAVE_MPI
        return dc::mpi::join(dc::mpi::local_devices(MPI_COMM_WORLD), MPI_COMM_WORLD);
#else
        throw std::runtime_error("was built without MPI; install its headers (libopenmpi-dev)");
#endif
    }

    /// The first rank's `values`, laid out by the queue's weights. The other ranks give none.
    template<class T>
    boost::compute::distributed::vector<T>
    spread(const std::vector<T> &values, const boost::compute::distributed::command_queue &q) const
    {
#ifdef EXAMPLES_HAVE_MPI
        if (m_launched) {
            auto all = boost::compute::distributed::mpi::concatenate(values, q);
            all.rebalance(q);
            return all;
        }
#endif
        return {values, q};
    }

private:
    /// Launchers set one of these. Without one, starting MPI would only take time.
    bool m_launched = std::getenv("PMIX_RANK") != nullptr || std::getenv("PMI_RANK") != nullptr;
    int m_rank = 0;
};

#endif
