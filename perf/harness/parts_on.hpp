// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_PARTS_ON_HPP
#define BOOST_COMPUTE_DISTRIBUTED_PERF_HARNESS_PARTS_ON_HPP

#include <boost/compute/distributed/command_queue.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <vector>

namespace perf {

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

/// Equal parts on one device, with `queues` in each of `contexts`.
inline dc::command_queue parts_on(const bc::device &device, int contexts, int queues)
{
    std::vector<bc::context> kept;
    std::vector<bc::command_queue> all;
    for (int i = 0; i < contexts; ++i) {
        const bc::context &context = kept.emplace_back(device);
        for (int k = 0; k < queues; ++k) {
            all.emplace_back(context, device);
        }
    }
    dc::command_queue queue(all);
    queue.set_weights(dc::equal_weights);
    return queue;
}

} // namespace perf

#endif
