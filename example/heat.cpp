// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Heat spreads from one hot cell along a ring, or over a plate if a picture is asked for. Prints
// the hottest cell, its temperature, and the total heat, which stays 1.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>

#include <cerrno>
#include <exception>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <vector>

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;
using bc::lambda::_1;

namespace {

constexpr std::size_t plate_side = 256;

dc::vector<float> heat_ring(std::size_t steps, const dc::command_queue &q)
{
    dc::vector<float> now(1'000'000, 0.0f, q);
    dc::vector<float> next(now.size(), q);
    now[0] = 1;

    // _1[-1], _1[0] and _1[1] are a cell's left neighbour, the cell and its right neighbour.
    const float rate = 0.25f;
    for (std::size_t step = 0; step < steps; ++step) {
        dc::stencil(now, next, 1, _1[0] + rate * (_1[-1] - 2 * _1[0] + _1[1]), dc::wrap_edges, q);
        now.swap(next);
    }
    return now;
}

dc::vector<float> heat_plate(std::size_t steps, const dc::command_queue &q)
{
    dc::vector<float> now(plate_side * plate_side, 0.0f, q);
    dc::vector<float> next(now.size(), q);
    now[plate_side / 2 * plate_side + plate_side / 2] = 1;

    // The first subscript steps through the rows. Clamped edges let no heat out.
    const float rate = 0.125f;
    for (std::size_t step = 0; step < steps; ++step) {
        dc::stencil(dc::views::grid(now, plate_side, plate_side), next, 1,
                    _1[0][0] + rate * (_1[-1][0] + _1[1][0] + _1[0][-1] + _1[0][1] - 4 * _1[0][0]),
                    q);
        now.swap(next);
    }
    return now;
}

/// Writes a binary PGM picture, in which the hottest cell is white.
void write_picture(const std::string &path, const dc::vector<float> &plate, float hottest,
                   const dc::command_queue &q)
{
    std::vector<unsigned char> grey(plate.size());
    dc::transform(plate, grey, 255 * (_1 / hottest) + 0.5f, q);
    std::ofstream file(path, std::ios::binary);
    file << "P5\n"
         << plate_side << ' ' << plate_side << "\n255\n"
         << std::string(grey.begin(), grey.end());
    if (!file.flush()) {
        throw std::system_error(errno, std::generic_category(), path);
    }
}

} // namespace

int main(int argc, char **argv)
try {
    const std::string picture = argc > 2 ? argv[2] : "";
    const std::size_t steps = argc == 1 ? 1000 : parse_count(argv[1]).value_or(0);
    const bool is_pgm = picture.size() > 4 && picture.substr(picture.size() - 4) == ".pgm";
    if (steps == 0 || argc > 3 || (argc == 3 && !is_pgm)) {
        throw std::invalid_argument("takes a positive number of steps, and for two dimensions the "
                                    "name of a .pgm picture after that");
    }
    const dc::command_queue q = dc::all_devices();
    const dc::vector<float> cells = is_pgm ? heat_plate(steps, q) : heat_ring(steps, q);

    const auto hottest = dc::max_element(cells, q);
    if (is_pgm) {
        write_picture(picture, cells, *hottest, q);
    }
    std::cout << "cell\t" << hottest - cells.begin() << "\ntemperature\t" << *hottest << "\ntotal\t"
              << dc::reduce(cells, 0.0f, q) << '\n';
} catch (const std::exception &error) {
    std::cerr << "heat: " << error.what() << '\n';
    return 1;
}
