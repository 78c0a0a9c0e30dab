// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Computes Z = aX + Y on every OpenCL device of this machine, and checks each element.

#include <cstddef>
#include <exception>
#include <iostream>
#include <vector>

#include <boost/compute/distributed.hpp>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;
using bc::lambda::_2;

int main()
try {
    // Small whole numbers keep every result exact, so the check needs no tolerance.
    const std::size_t n = 10'000'000;
    const float a = 2.5f;
    std::vector<float> host_x(n), host_y(n), host_z(n);
    for (std::size_t i = 0; i < n; ++i) {
        host_x[i] = static_cast<float>(i % 1000);
        host_y[i] = static_cast<float>(i % 77);
    }

    dc::command_queue q = dc::all_devices();
    dc::vector<float> x(host_x, q), y(host_y, q), z(n, q);
    dc::transform(x, y, z, a * _1 + _2, q);
    dc::copy(z, host_z.begin(), q);

    for (std::size_t i = 0; i < q.size(); ++i) {
        std::cout << q.get_device(i).name() << ": " << z.part_size(i) << " elements\n";
    }
    for (std::size_t i = 0; i < n; ++i) {
        if (host_z[i] != a * host_x[i] + host_y[i]) {
            std::cerr << "saxpy: element " << i << " is wrong: " << host_z[i] << '\n';
            return 1;
        }
    }
    std::cout << "Z = " << a << " X + Y: all " << n << " elements are correct\n";
} catch (const std::exception &error) {
    std::cerr << "saxpy: " << error.what() << '\n';
    return 1;
}
