// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SELECT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SORT_SELECT_HPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

#include <vector>

namespace boost::compute::distributed::detail {

// Selection. A sorted sample gives pivots near the wanted rank, filters keep what lies between
// them, and only that is sorted. Of equivalent keys the earlier counts as less, so ties cost
// nothing.

/// Returns the columns of the first `count` rows that a stable sort would give. `rows` are keys, or
/// with `has_values` pairs of a key and a value.
std::vector<operand> select_first(call &work, const operand &rows, bool has_values,
                                  const callable &before, index count);

/// Puts `out`, whose contents are `keys`, in an order in which none before position `nth` follows
/// one from there on, and none after it precedes it.
void select_nth(call &work, const operand &keys, const callable &before, index nth,
                destination &out);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/sort/select.ipp>
#endif

#endif
