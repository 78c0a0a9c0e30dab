// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TASK_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_EXCHANGE_TASK_HPP

#include <boost/compute/distributed/detail/codegen/kernel_bindings.hpp>
#include <vector>

namespace boost::compute::distributed::detail {

/// A piece of the inputs, and the positions in the outputs that its device queue will write.
struct task
{
    piece in;
    piece out;
    /// Stands for the outputs if `out` is empty, since a kernel's argument needs a buffer.
    cl_mem no_output = nullptr;

    const piece &side(bool output) const { return output ? out : in; }
};

inline std::vector<task> in_step(const layout &pieces)
{
    std::vector<task> tasks;
    tasks.reserve(pieces.size());
    for (const piece &each : pieces) {
        tasks.push_back({each, each});
    }
    return tasks;
}

enum class schedule
{
    /// All device queues work at once.
    together,
    /// For outputs that overwrite the inputs at the same or earlier positions. No task runs before
    /// an earlier one, and none writes a position that has yet to be read.
    in_order,
    /// The same for kernels that can write over their own input.
    in_order_in_place,
    /// As `together`, but the outputs go to scratch memory and no further.
    dry_run
};

/// Where position `begin` of a leaf is in its buffer.
inline location locate_in_place(const operand &leaf, index begin)
{
    const segment &found = leaf.data->find(leaf.offset + begin);
    location result{found.buffer.get(), found.in_buffer(leaf.offset + begin)};
    if (leaf.joined) {
        result.first = &found;
        result.last = &leaf.data->find(leaf.offset + leaf.size - 1);
    }
    return result;
}

} // namespace boost::compute::distributed::detail

#endif
