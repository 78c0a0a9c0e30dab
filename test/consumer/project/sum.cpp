// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include <boost/compute/distributed.hpp>

namespace dc = boost::compute::distributed;

int sum(const dc::vector<int> &values, const dc::command_queue &q)
{
    return dc::reduce(values, 0, boost::compute::plus<int>(), q);
}
