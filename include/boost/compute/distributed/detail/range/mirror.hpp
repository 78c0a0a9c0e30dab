// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_MIRROR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_RANGE_MIRROR_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <algorithm>
#include <vector>

namespace boost::compute::distributed::detail {

/// Two stretches of one length that change places when a range is reversed.
struct mirrored_pair
{
    operand front;
    operand back;
};

/// Cuts a stored operand, but for its middle element, into pairs. Each stretch is in one buffer,
/// and has at most `longest` elements.
inline std::vector<mirrored_pair> mirrored_pairs(const operand &data, index longest)
{
    std::vector<mirrored_pair> pairs;
    for (index done = 0; done < data.size / 2;) {
        const index first = data.offset + done;
        const index last = data.offset + data.size - 1 - done;
        const index count =
            std::min({longest, data.size / 2 - done, data.data->find(first).end() - first,
                      last + 1 - data.data->find(last).begin});
        pairs.push_back({data.slice(done, count), data.slice(data.size - done - count, count)});
        done += count;
    }
    return pairs;
}

} // namespace boost::compute::distributed::detail

#endif
