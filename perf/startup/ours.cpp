// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#include <boost/compute/distributed/all_devices.hpp>
#include <boost/compute/distributed/reduce.hpp>
#include <boost/compute/distributed/transform.hpp>
#include <boost/compute/distributed/vector.hpp>

#include <cstdio>
#include <exception>
#include <vector>

int main()
try {
    namespace lib = boost::compute::distributed;
    using boost::compute::lambda::_1;
    const lib::command_queue queue = lib::all_devices();
    const std::vector<float> ones(1000, 1.0F);
    lib::vector<float> values(ones.begin(), ones.end(), queue);
    lib::transform(values.begin(), values.end(), values.begin(), _1 * 3.0F, queue);
    float sum = 0;
    lib::reduce(values.begin(), values.end(), &sum, queue);
    return sum == 3000.0F ? 0 : 1;
} catch (const std::exception &error) {
    std::puts(error.what());
    return 1;
}
