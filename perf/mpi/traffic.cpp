// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include "traffic.hpp"

#include <mpi.h>

namespace {

traffic total;

std::size_t add(int count, MPI_Datatype type)
{
    int size = 0;
    MPI_Type_size(type, &size);
    total.bytes += std::size_t(count) * size;
    return std::size_t(count) * size;
}

int rank_in(MPI_Comm ranks)
{
    int rank = 0;
    MPI_Comm_rank(ranks, &rank);
    return rank;
}

} // namespace

traffic traffic_so_far()
{
    return total;
}

int MPI_Isend(const void *data, int count, MPI_Datatype type, int to, int tag, MPI_Comm ranks,
              MPI_Request *request)
{
    add(count, type);
    return PMPI_Isend(data, count, type, to, tag, ranks, request);
}

int MPI_Bcast(void *data, int count, MPI_Datatype type, int root, MPI_Comm ranks)
{
    add(root == rank_in(ranks) ? count : 0, type);
    ++total.collectives;
    return PMPI_Bcast(data, count, type, root, ranks);
}

int MPI_Allgatherv(const void *mine, int count, MPI_Datatype type, void *all, const int *counts,
                   const int *starts, MPI_Datatype all_type, MPI_Comm ranks)
{
    add(counts[rank_in(ranks)], all_type);
    ++total.collectives;
    return PMPI_Allgatherv(mine, count, type, all, counts, starts, all_type, ranks);
}

int MPI_Allreduce(const void *mine, void *result, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm ranks)
{
    total.vote_bytes += add(count, type);
    ++total.collectives;
    return PMPI_Allreduce(mine, result, count, type, op, ranks);
}
