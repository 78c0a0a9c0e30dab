// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_JOB_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXAMPLE_JOB_HPP

#include <boost/compute/distributed.hpp>

#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#ifdef EXAMPLES_HAVE_MPI
#include <boost/compute/distributed/mpi.hpp>
#endif

/// One context with an equal share for each item of a list such as "gpu,gpu" or "gpu,cpu".
inline boost::compute::distributed::command_queue chosen_devices(const std::string &kinds)
{
    namespace bc = boost::compute;
    std::vector<bc::context> contexts;
    std::istringstream list(kinds + ',');
    for (std::string kind; std::getline(list, kind, ',');) {
        if (kind != "gpu" && kind != "cpu") {
            throw std::invalid_argument("EXAMPLE_DEVICES has \"" + kind + "\", not gpu or cpu");
        }
        const cl_device_type type = kind == "gpu" ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
        const bc::distributed::command_queue found = bc::distributed::all_devices(
            [type](const bc::device &each) { return (each.type() & type) != 0; });
        contexts.emplace_back(found.get_device(0));
    }
    bc::distributed::command_queue queue = bc::distributed::context(contexts);
    queue.set_weights(bc::distributed::equal_weights);
    return queue;
}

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

    /// All devices of all ranks, or in one process those that `EXAMPLE_DEVICES` lists.
    boost::compute::distributed::command_queue devices() const
    {
        namespace dc = boost::compute::distributed;
        if (!m_launched) {
            const char *const kinds = std::getenv("EXAMPLE_DEVICES");
            return kinds != nullptr ? chosen_devices(kinds) : dc::command_queue(dc::all_devices());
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
