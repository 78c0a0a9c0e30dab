// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

// Prices a European call option by simulation. The random numbers are a view, so no path is
// stored, and the option reaches the kernel as one struct.

#include "arguments.hpp"

#include <boost/compute/distributed.hpp>

#include <cmath>
#include <exception>
#include <iostream>
#include <random>

struct option
{
    float spot;
    float strike;
    float rate;
    float volatility;
    float years;
};
BOOST_COMPUTE_ADAPT_STRUCT(option, option, (spot, strike, rate, volatility, years))

namespace bc = boost::compute;
namespace dc = boost::compute::distributed;

int main(int argc, char **argv)
try {
    const std::size_t paths = count_argument(argc, argv, "paths", 20'000'000);
    const dc::command_queue q = dc::all_devices();

    const option call = {100, 100, 0.05f, 0.2f, 1};
    BOOST_COMPUTE_CLOSURE(bc::float2_, payoff_and_square, (float z), (call), {
        const float drift = (call.rate - call.volatility * call.volatility / 2) * call.years;
        const float price = call.spot * exp(drift + call.volatility * sqrt(call.years) * z);
        const float payoff = exp(-call.rate * call.years) * fmax(price - call.strike, 0.0f);
        return (float2)(payoff, payoff * payoff);
    });
    const bc::float2_ sums =
        dc::transform_reduce(dc::views::random(paths, 1, std::normal_distribution<float>()),
                             bc::float2_(0), payoff_and_square, bc::plus<bc::float2_>(), q);

    const auto n = double(paths);
    const double mean = sums.x / n;
    std::cout << "price\t" << mean << "\nstandard error\t"
              << std::sqrt(std::abs(sums.y / n - mean * mean) / n) << '\n';
} catch (const std::exception &error) {
    std::cerr << "monte_carlo: " << error.what() << '\n';
    return 1;
}
