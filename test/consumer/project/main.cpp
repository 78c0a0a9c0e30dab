// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include <iostream>

#include <boost/compute/distributed.hpp>

namespace dc = boost::compute::distributed;

int main()
{
    dc::command_queue q = dc::all_devices();
    dc::vector<int> values(1025, 1, q);
    dc::transform(values, values, boost::compute::lambda::_1 * 3, q);

    const int total = dc::reduce(values, 0, q);
    std::cout << "1025 threes make " << total << '\n';
    return total == 3075 ? 0 : 1;
}
