// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Heat spreads along a ring from one hot cell. Prints the hottest cell, its temperature, and the
// total heat, which stays 1.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>

#include <exception>
#include <iostream>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;

int main(int argc, char **argv)
try {
    const std::size_t steps = count_argument(argc, argv, "steps", 1000);
    const std::size_t cells = 1'000'000;
    const dc::command_queue q = dc::all_devices();

    dc::vector<float> now(cells, 0.0f, q);
    dc::vector<float> next(cells, q);
    now[0] = 1;

    // _1[-1], _1[0] and _1[1] are a cell's left neighbour, the cell and its right neighbour.
    const float rate = 0.25f;
    for (std::size_t step = 0; step < steps; ++step) {
        dc::stencil(now, next, 1, _1[0] + rate * (_1[-1] - 2 * _1[0] + _1[1]), dc::wrap_edges, q);
        now.swap(next);
    }

    const auto hottest = dc::max_element(now, q);
    std::cout << "cell\t" << hottest - now.begin() << "\ntemperature\t" << *hottest << "\ntotal\t"
              << dc::reduce(now, 0.0f, q) << '\n';
} catch (const std::exception &error) {
    std::cerr << "heat: " << error.what() << '\n';
    return 1;
}
