// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_EDITS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_EDITS_HPP

#include <boost/compute/distributed/detail/container/vector/vector_changes.hpp>

namespace boost::compute::distributed::detail {

// A vector's spare room is at the ends of its buffers, from the last part with elements on. Edits
// at the end use it, and all others build new contents.

index capacity_of(const contents &old);

/// The elements in buffers with room for `capacity`, which the weights divide and the elements fill
/// from the first on.
shared_elements with_capacity(call &work, const type &element, const contents &old, index capacity);

/// The elements with `gap` unspecified ones in the place of the `count` from `begin`. One of the
/// two numbers is zero. The old elements stay as they are.
shared_elements spliced(call &work, const type &element, const contents &old, index begin,
                        index count, index gap);

/// The position of an iterator in a vector. Throws unless `count` elements follow it there.
index edited_position(const call &work, const contents &old, const cursor &at, index count);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/container/vector/vector_edits.ipp>
#endif

#endif
