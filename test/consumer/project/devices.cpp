// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include <iostream>

#include <boost/compute/distributed/all_devices.hpp>

int main()
{
    const boost::compute::distributed::command_queue q = boost::compute::distributed::all_devices();
    std::cout << q.size() << " devices\n";
    return q.size() > 0 ? 0 : 1;
}
