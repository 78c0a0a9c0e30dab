// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_CONTENTS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_CONTENTS_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>
#include <boost/compute/distributed/detail/runtime/threads/async_state.hpp>

#include <memory>

namespace boost::compute::distributed::detail {

/// The whole state of a vector.
struct contents
{
    /// Null for a vector that was moved from.
    std::shared_ptr<const operand> elements;

    /// The weights that the user chose. It is empty if the queue's weights apply.
    weight_function weights;

    /// Keeps the graphs that use the elements from running.
    void mark_replaced() const
    {
        if (elements) {
            elements->data->mark_replaced();
        }
    }
};

/// A vector and its pending calls share this, so that either may end first.
using shared_contents = std::shared_ptr<async_state<contents>>;

/// Creates a new state for a vector that was moved from.
inline async_state<contents> &ensure_state(shared_contents &state)
{
    if (!state) {
        state = std::make_shared<async_state<contents>>();
    }
    return *state;
}

} // namespace boost::compute::distributed::detail

#endif
