// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_MPI_CONCATENATE_ROWS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_MPI_CONCATENATE_ROWS_HPP

#include <boost/compute/distributed/csr_matrix.hpp>
#include <boost/compute/distributed/inclusive_scan.hpp>
#include <boost/compute/distributed/mpi/local_part.hpp>
#include <boost/compute/distributed/views.hpp>

namespace boost::compute::distributed {

namespace mpi {

/// A matrix of each rank's own rows, in the order of the ranks. The ranges are as for a
/// `csr_matrix` of those rows alone, so each rank's offsets begin at 0, and its column indices are
/// those of the whole matrix. No rank ever holds all of it. The call is collective.
template<class Offsets, class Indices, class Values>
csr_matrix<detail::element_t<const Values>>
concatenate_rows(std::size_t columns, const Offsets &offsets, const Indices &column_indices,
                 const Values &values, const execution_policy &policy)
{
    const execution_policy local =
        execution_policy(detail::local_queue(policy.get_queue())).kernels(policy.get_kernels());
    vector<cl_ulong> own_lengths;
    // One rank's error then reaches all.
    detail::call::perform("mpi::concatenate_rows", policy, [&](detail::call &work) {
        detail::call::perform(work.name(), local, [&](detail::call &alone) {
            const detail::operand own = detail::make_input(alone, offsets).data;
            const detail::operand lengths =
                detail::row_lengths(alone, own, detail::length_of(alone, column_indices),
                                    detail::length_of(alone, values));
            own_lengths =
                vector<cl_ulong>(detail::access::make<view<const cl_ulong>>(lengths), local);
        });
    });
    const vector<cl_ulong> lengths = concatenate(own_lengths, policy);
    vector<cl_ulong> ends(lengths.size() + 1, 0, policy);
    inclusive_scan(lengths, ends.begin() + 1, policy);
    const auto indices = concatenate(column_indices, policy);
    return {lengths.size(), columns, ends, indices, concatenate(values, policy), policy};
}

} // namespace mpi

} // namespace boost::compute::distributed

#endif
