// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SRC_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SRC_HPP

// The library's compiled part. Exactly one file of a program includes this, and the others define
// BOOST_COMPUTE_DISTRIBUTED_COMPILED.

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#ifdef BOOST_COMPUTE_DISTRIBUTED_DECL
#error "define BOOST_COMPUTE_DISTRIBUTED_COMPILED, or include src.hpp before the other headers"
#endif
#define BOOST_COMPUTE_DISTRIBUTED_COMPILED
#endif

#include <boost/compute/distributed/all_devices.ipp>
#include <boost/compute/distributed/command_queue.ipp>
#include <boost/compute/distributed/context.ipp>
#include <boost/compute/distributed/describe_devices.ipp>
#include <boost/compute/distributed/detail/codegen/builtins.ipp>
#include <boost/compute/distributed/detail/codegen/function.ipp>
#include <boost/compute/distributed/detail/codegen/handle.ipp>
#include <boost/compute/distributed/detail/codegen/kernel.ipp>
#include <boost/compute/distributed/detail/codegen/kernel_bindings.ipp>
#include <boost/compute/distributed/detail/codegen/operators.ipp>
#include <boost/compute/distributed/detail/codegen/order.ipp>
#include <boost/compute/distributed/detail/container/bits/bits_state.ipp>
#include <boost/compute/distributed/detail/container/common/container_state.ipp>
#include <boost/compute/distributed/detail/container/hash_table/table_format.ipp>
#include <boost/compute/distributed/detail/container/hash_table/table_look_ups.ipp>
#include <boost/compute/distributed/detail/container/hash_table/table_shards.ipp>

#include <boost/compute/distributed/detail/algorithm/input.ipp>
#include <boost/compute/distributed/detail/container/hash_table/table_state.ipp>
#include <boost/compute/distributed/detail/container/sequence/sequence_state.ipp>
#include <boost/compute/distributed/detail/container/vector/linear_combination.ipp>
#include <boost/compute/distributed/detail/container/vector/vector_changes.ipp>
#include <boost/compute/distributed/detail/container/vector/vector_edits.ipp>
#include <boost/compute/distributed/detail/core/errors.ipp>
#include <boost/compute/distributed/detail/core/layout.ipp>
#include <boost/compute/distributed/detail/exchange/all_to_all.ipp>
#include <boost/compute/distributed/detail/exchange/halo.ipp>
#include <boost/compute/distributed/detail/exchange/replicate.ipp>
#include <boost/compute/distributed/detail/operand/callable.ipp>
#include <boost/compute/distributed/detail/operand/operand.ipp>
#include <boost/compute/distributed/detail/operand/reordered.ipp>
#include <boost/compute/distributed/detail/operand/scalar_state.ipp>
#include <boost/compute/distributed/detail/primitives/exact/exact.ipp>
#include <boost/compute/distributed/detail/primitives/grid/columns.ipp>
#include <boost/compute/distributed/detail/primitives/grid/grid_stencil.ipp>
#include <boost/compute/distributed/detail/primitives/grid/transpose.ipp>
#include <boost/compute/distributed/detail/primitives/histogram/fold_by_index.ipp>
#include <boost/compute/distributed/detail/primitives/histogram/histogram.ipp>
#include <boost/compute/distributed/detail/primitives/map/indirect.ipp>
#include <boost/compute/distributed/detail/primitives/map/map.ipp>
#include <boost/compute/distributed/detail/primitives/map/permute.ipp>
#include <boost/compute/distributed/detail/primitives/map/relayout.ipp>
#include <boost/compute/distributed/detail/primitives/map/reverse.ipp>
#include <boost/compute/distributed/detail/primitives/merge/merge.ipp>
#include <boost/compute/distributed/detail/primitives/merge/sets.ipp>
#include <boost/compute/distributed/detail/primitives/random/shuffle.ipp>
#include <boost/compute/distributed/detail/primitives/reduce/find.ipp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.ipp>
#include <boost/compute/distributed/detail/primitives/route/route.ipp>
#include <boost/compute/distributed/detail/primitives/scan/compact.ipp>
#include <boost/compute/distributed/detail/primitives/scan/scan.ipp>
#include <boost/compute/distributed/detail/primitives/scan/scan_job.ipp>
#include <boost/compute/distributed/detail/primitives/scan/split.ipp>
#include <boost/compute/distributed/detail/primitives/search/pattern.ipp>
#include <boost/compute/distributed/detail/primitives/search/search.ipp>
#include <boost/compute/distributed/detail/primitives/segments/offsets.ipp>
#include <boost/compute/distributed/detail/primitives/segments/segment_fold.ipp>
#include <boost/compute/distributed/detail/primitives/segments/segment_sort.ipp>
#include <boost/compute/distributed/detail/primitives/sort/combine.ipp>
#include <boost/compute/distributed/detail/primitives/sort/select.ipp>
#include <boost/compute/distributed/detail/primitives/sort/sort.ipp>
#include <boost/compute/distributed/detail/primitives/sparse/matrix.ipp>
#include <boost/compute/distributed/detail/primitives/sparse/product.ipp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil.ipp>
#include <boost/compute/distributed/detail/primitives/stencil/stencil_reach.ipp>
#include <boost/compute/distributed/detail/range/alignment.ipp>
#include <boost/compute/distributed/detail/range/destination.ipp>
#include <boost/compute/distributed/detail/range/overlap.ipp>
#include <boost/compute/distributed/detail/runtime/call/call.ipp>
#include <boost/compute/distributed/detail/runtime/call/call_commands.ipp>
#include <boost/compute/distributed/detail/runtime/call/call_recording.ipp>
#include <boost/compute/distributed/detail/runtime/call/call_resources.ipp>
#include <boost/compute/distributed/detail/runtime/call/command_tracker.ipp>
#include <boost/compute/distributed/detail/runtime/device/device_info.ipp>
#include <boost/compute/distributed/detail/runtime/device/device_queue.ipp>
#include <boost/compute/distributed/detail/runtime/device/device_shares.ipp>
#include <boost/compute/distributed/detail/runtime/device/queue_state.ipp>
#include <boost/compute/distributed/detail/runtime/device/shares.ipp>
#include <boost/compute/distributed/detail/runtime/device/tuning.ipp>
#include <boost/compute/distributed/detail/runtime/memory/buffer_pool.ipp>
#include <boost/compute/distributed/detail/runtime/memory/pinned_memory.ipp>
#include <boost/compute/distributed/detail/runtime/memory/storage.ipp>
#include <boost/compute/distributed/detail/runtime/program/compile.ipp>
#include <boost/compute/distributed/detail/runtime/program/program_cache.ipp>
#include <boost/compute/distributed/detail/runtime/ranks/rank_exchange.ipp>
#include <boost/compute/distributed/detail/runtime/threads/worker.ipp>
#include <boost/compute/distributed/detail/runtime/tracing/call_record.ipp>
#include <boost/compute/distributed/detail/runtime/tracing/log.ipp>
#include <boost/compute/distributed/detail/runtime/tracing/timeline.ipp>
#include <boost/compute/distributed/detail/runtime/transfer/call_transfers.ipp>
#include <boost/compute/distributed/detail/types/type.ipp>
#include <boost/compute/distributed/error.ipp>
#include <boost/compute/distributed/execution_policy.ipp>
#include <boost/compute/distributed/future.ipp>
#include <boost/compute/distributed/wait_list.ipp>
#include <boost/compute/distributed/weights.ipp>

/// \cond
template<>
// NOLINTNEXTLINE(misc-definitions-in-headers): only one file includes this header
bool boost::compute::distributed::detail::compiled_part_was_built_with(build_settings)
{
    return true;
}
/// \endcond

#endif
