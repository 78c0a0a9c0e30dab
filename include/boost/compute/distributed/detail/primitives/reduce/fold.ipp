// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_IPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_IPP

#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>

#include <boost/compute/distributed/detail/core/config.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/left_fold.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/reducer.hpp>

namespace boost::compute::distributed::detail {

BOOST_COMPUTE_DISTRIBUTED_DECL
bytes fold_to_host(call &work, const fold_job &job)
{
    work.forbid_recording(needs_the_host);
    if (job.values.size == 0) {
        return *job.seed;
    }
    if (job.from_left) {
        return read_elements(work, left_fold(work, job.values, job.op, *job.sum, *job.seed), {0});
    }
    return reducer(work, *job.sum, job.op).to_host(job.values, job.seed);
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void fold_to_device(call &work, const fold_job &job, const operand &to)
{
    if (job.values.size == 0) {
        map(work, constant(*job.sum, *job.seed).slice(0, 1), to);
    } else if (job.from_left) {
        map(work, left_fold(work, job.values, job.op, *job.sum, *job.seed), to);
    } else if (const operand result =
                   reducer(work, *job.sum, job.op).to_device(job.values, job.seed, to);
               result.data != to.data) {
        map(work, result, to);
    }
}

BOOST_COMPUTE_DISTRIBUTED_DECL
void write_scalar(call &work, const scalar_state &target, const operand &source,
                  const std::function<void(const operand &)> &write)
{
    std::size_t queue_index = 0;
    bool found = false;
    source.for_each_leaf([&](const operand &leaf) {
        if (!leaf.is_on_host() && leaf.size != 0 && !std::exchange(found, true)) {
            queue_index = queue_index_of(work, leaf.data->find(leaf.offset));
        }
    });
    const operand &first = target.copy_near(work, queue_index);
    const auto for_others = [&](const auto &step) {
        for (const operand &each : target.copies()) {
            if (&each != &first) {
                step(work, first, each);
            }
        }
    };
    for_others(reserve_transfer);
    write(first);
    if (target.copies().size() > 1) {
        for_others(start_transfer);
        work.wait();
    }
}

} // namespace boost::compute::distributed::detail

#endif
