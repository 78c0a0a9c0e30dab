// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_ROUTE_ROUTE_HPP

#include <boost/compute/distributed/detail/codegen/kernel.hpp>
#include <boost/compute/distributed/detail/exchange/all_to_all.hpp>
#include <boost/compute/distributed/detail/range/alignment.hpp>

#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// Cuts the positions of `inputs` into pieces for a `router`. `widest` is the size of the largest
/// element that it will carry.
layout routed_pieces(const call &work, const operand_list &inputs, index widest);

/// The same in up to three batches, each with work for all device queues. A router's scratch memory
/// is several times its input. Where the pools would not keep that much, batches bring it near the
/// size of the whole input.
std::vector<layout> routed_batches(const call &work, const operand_list &inputs, index widest);

/// Sends keys, and perhaps values, to their owners. Each owner gets its own in their order. Without
/// values, one answer per key can be sent back.
class router
{
public:
    /// Sends the positions in `pieces`, of which there is at least one. `owners` are `uint`s, and
    /// owner n is on the device queue `homes[n]`. No operand has effects. `keys` is null if the
    /// owners know what they will be asked. With a `mask`, only the positions count where it is not
    /// zero.
    router(call &work, layout pieces, const operand *keys, const operand *values,
           const operand &owners, const std::vector<std::size_t> &homes,
           const operand *mask = nullptr);

    /// Where the keys and values now are: one share per owner.
    const layout &shares() const { return m_shares; }
    const operand &keys() const { return m_keys; }
    const operand &values() const { return m_beside; }

    /// Writes the answers, which are laid out as `shares`, to the positions that the keys had. If
    /// there was a mask, `result` must be in place for the pieces.
    void answer(const operand &answers, const operand &result) const;

private:
    static std::vector<placed_run> runs(const operand &data, const layout &pieces);

    /// Orders each piece by owner, and finds where each owner's keys begin in it. With a mask,
    /// there is one more of `owners` than of `homes`.
    void partition(const kernel_bindings &bindings, const std::string &settings,
                   const std::vector<std::size_t> &homes, index owners);

    operand start_to_send(const operand &sorted) const;

    call &m_work;
    layout m_pieces;
    /// The same pieces without gaps, as they are in scratch memory.
    layout m_packed;
    layout m_shares;
    cut_table m_cuts;
    operand m_keys;
    /// The values that arrived, or else the place that each key took in its piece.
    operand m_beside;
};

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/route/route.ipp>
#endif

#endif
