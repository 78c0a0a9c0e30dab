// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_PATTERN_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_SEARCH_PATTERN_HPP

#include <boost/compute/distributed/detail/primitives/map/map.hpp>

namespace boost::compute::distributed::detail {

enum class occurrence
{
    first,
    last
};

/// The position at which `pattern` occurs in `text`, else the size of that. Both have one element
/// type, and the pattern is not empty. The time does not grow with the product of their sizes.
index find_pattern(call &work, const operand &text, const operand &pattern, occurrence wanted);

/// The first position from which `test` holds for `count` elements in a row, else their size.
/// The test gives 0 or 1, and has no side effects.
index find_run(call &work, const operand &values, callable test, index count);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/search/pattern.ipp>
#endif

#endif
