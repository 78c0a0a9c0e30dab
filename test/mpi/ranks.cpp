// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Under mpirun, starts MPI and has the rigs span all ranks.

#include "mpi/ranks.hpp"

#include <cstdlib>

namespace {

std::size_t sent = 0;

/// A rank that has left a case by an exception would keep the others waiting.
struct job_ender : boost::unit_test::test_observer
{
    void exception_caught(const boost::execution_exception &) override
    {
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    int priority() override { return 10; }
} ender;

struct mpi_job
{
    mpi_job()
    {
        if (std::getenv("TEST_MPI") == nullptr) {
            return;
        }
        const bool funneled = std::string(std::getenv("TEST_MPI")) == "funneled";
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, funneled ? MPI_THREAD_FUNNELED : MPI_THREAD_SERIALIZED,
                        &provided);
        boost::unit_test::framework::register_observer(ender);
        MPI_Comm_rank(MPI_COMM_WORLD, &this_job().rank);
        MPI_Comm_size(MPI_COMM_WORLD, &this_job().ranks);
        this_job().join = [](const dc::command_queue &local) {
            return dc::mpi::join(local, MPI_COMM_WORLD);
        };
    }

    mpi_job(const mpi_job &) = delete;
    mpi_job &operator=(const mpi_job &) = delete;

    ~mpi_job()
    {
        if (this_job().join) {
            MPI_Finalize();
        }
    }
};

} // namespace

BOOST_TEST_GLOBAL_CONFIGURATION(mpi_job);

std::size_t bytes_sent()
{
    return sent;
}

// MPI's profiling interface: these stand in for the calls with which the library sends data.

int MPI_Isend(const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks,
              MPI_Request *request)
{
    sent += count;
    return PMPI_Isend(data, count, type, to, tag, ranks, request);
}

int MPI_Bcast(void *data, int count, MPI_Datatype type, int root, MPI_Comm ranks)
{
    sent += root == this_job().rank ? count : 0;
    return PMPI_Bcast(data, count, type, root, ranks);
}

int MPI_Allgatherv(const void *mine, int count, MPI_Datatype type, void *all, const int *counts,
                   const int *starts, MPI_Datatype all_type, MPI_Comm ranks)
{
    int rank = 0;
    MPI_Comm_rank(ranks, &rank);
    sent += counts[rank];
    return PMPI_Allgatherv(mine, count, type, all, counts, starts, all_type, ranks);
}
