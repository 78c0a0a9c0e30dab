// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_ARGUMENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SCAN_SCAN_ARGUMENTS_HPP

#include <boost/compute/distributed/detail/runtime/arguments.hpp>

namespace boost::compute::distributed::detail {

/// What one launch of the scan kernel does with the tile tree. The values are those of
/// scan.cl.hpp.
enum class scan_phase : cl_uint
{
    fills_tree,
    reads_tree,
    fills_and_reads_tree
};

/// Where a piece finds its carry or its edge.
enum class scan_input : cl_uint
{
    none,
    argument,
    report
};

/// The parameters of the scan kernel, for both the host and the device.
struct scan_arguments
{
    static constexpr const char *macro = "DC_SCAN_PARAMETERS";

    bool nontemporal = false;
    cl_uint size = 0;
    cl_uint tile_size = 0;
    cl_uint first_tile = 0;
    scan_phase phase = scan_phase::reads_tree;
    /// The number of outputs that fit. A tile that would exceed it writes none.
    cl_uint room = 0;
    cl_mem tree = nullptr;
    cl_uint stamp = 0;
    cl_mem report = nullptr;
    /// `edge` is the key before the piece, if there is one.
    scan_input has_edge = scan_input::none;
    bytes edge;
    /// `carry` is the fold of all before the piece, if there is one.
    scan_input has_carry = scan_input::none;
    bytes carry;
    bytes seed;

    template<class Visit>
    void each(const Visit &visit) const
    {
        visit("uint nontemporal", nontemporal);
        visit("uint size", size);
        visit("uint tile_size", tile_size);
        visit("uint first_tile", first_tile);
        visit("uint phase", phase);
        visit("uint room", room);
        visit("__global ulong *tree", tree);
        visit("uint stamp", stamp);
        visit("__global uchar *report", report);
        visit("uint has_edge", has_edge);
        visit("dc_key edge", edge);
        visit("uint has_carry", has_carry);
        visit("dc_value carry", carry);
        visit("dc_value seed", seed);
    }
};

} // namespace boost::compute::distributed::detail

#endif
