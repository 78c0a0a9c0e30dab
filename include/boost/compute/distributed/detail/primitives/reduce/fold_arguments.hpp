// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_ARGUMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_ARGUMENTS_HPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>

#include <array>

namespace boost::compute::distributed::detail {

/// The parameters of the fold kernels, for both the host and the device; see fold.cl.hpp.
struct fold_arguments
{
    static constexpr const char *macro = "DC_FOLD_PARAMETERS";

    index size = 0;
    index chunk = 0;
    location partials;
    bytes seed;
    bool seeded = false;
    /// It is null unless there are several tiles that join their results.
    cl_mem tree = nullptr;
    cl_uint stamp = 0;

    template<class Visit>
    void each(const Visit &visit) const
    {
        // One argument is passed sooner than four.
        visit("ulong4 numbers", std::array<cl_ulong, 4>{size, chunk, partials.offset, seeded});
        visit("__global dc_value *partials", partials.buffer);
        visit("dc_value seed", seed);
        visit("__global ulong *tree", tree);
        visit("uint stamp", stamp);
    }
};

} // namespace boost::compute::distributed::detail

#endif
