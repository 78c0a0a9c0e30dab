// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_LAYOUT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CORE_LAYOUT_HPP

#include <boost/compute/distributed/detail/core/integers.hpp>

#include <cstddef>
#include <vector>

namespace boost::compute::distributed::detail {

/// Consecutive positions, and the device queue that owns or works on them.
struct piece
{
    index begin = 0;
    index size = 0;
    std::size_t queue_index = 0;

    index end() const { return begin + size; }
};

/// Pieces in order, with no gaps.
using layout = std::vector<piece>;

void check_weights(const char *operation, const std::vector<double> &weights,
                   std::size_t queue_count);

/// Divides `size` positions among the device queues, one piece each, by weights that passed the
/// check.
layout divide(index size, const std::vector<double> &weights);

/// Changes `weights` so that no device queue's share of `size` exceeds its `room`. What does not
/// fit goes to the other device queues that have a weight, and then to the rest, by their `spare`
/// weights. If there is no room for all, every device queue gets too much.
std::vector<double> fit_weights(index size, const std::vector<double> &weights,
                                const std::vector<double> &spare, const std::vector<double> &room);

std::vector<std::size_t> queues_of(const layout &pieces);

/// Appends a piece that begins where the others end.
inline piece append_piece(layout &pieces, index size, std::size_t queue_index)
{
    pieces.push_back({pieces.empty() ? 0 : pieces.back().end(), size, queue_index});
    return pieces.back();
}

/// Appends `whole` in pieces of at most `limit` positions. An empty piece stays one piece.
void append_split(layout &pieces, const piece &whole, index limit);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/core/layout.ipp>
#endif

#endif
