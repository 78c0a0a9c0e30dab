// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_OFFSETS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEGMENTS_OFFSETS_HPP

#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <boost/optional.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

// The offsets that divide a range into segments, and their division among device queues.

struct segmentation
{
    /// One more integer than there are segments. They do not fall, and have no effects.
    operand offsets;
    /// The first offset and the last.
    index begin = 0;
    index end = 0;
    /// If it is not zero, all segments have this length, and no offset need be read.
    index length = 0;

    index count() const { return offsets.size - 1; }
};

/// The number of segments that a user's offsets describe. Throws if there is no offset.
index count_segments(const call &work, const operand &offsets);

/// Throws if an offset falls, or is outside a range of `size` elements. A `verdict` saves reading
/// them all again. It is 0 if they are right and span the range, 1 if they are right but do not,
/// and more if one is wrong.
segmentation checked_segments(call &work, const operand &offsets, index size,
                              boost::optional<cl_uint> verdict = boost::none);

/// `count` segments of one length.
segmentation even_segments(index count, index length);

/// The offsets with the given numbers.
std::vector<index> offsets_at(call &work, const segmentation &segments,
                              const std::vector<index> &numbers);

/// How many offsets are less than each of `positions`.
std::vector<index> offsets_below(call &work, const segmentation &segments,
                                 const std::vector<index> &positions);

/// Piece i of the values goes with piece i of the *marks*, which are the offsets that fall among
/// those values. Either may be empty.
struct segment_pieces
{
    layout values;
    layout marks;
};

/// Gives each piece of `values`, which count from the first offset, its marks. These are the
/// offsets from number `first_mark` on, and each operand of `beside` has one element per mark.
/// Pieces are cut further where those operands need it. A mark at a cut belongs to the later piece.
segment_pieces cut_segments(call &work, const segmentation &segments, const layout &values,
                            index first_mark, const operand_list &beside);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/segments/offsets.ipp>
#endif

#endif
