// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_RANDOM_SHUFFLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_RANDOM_SHUFFLE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/permute.hpp>
#include <boost/compute/distributed/detail/primitives/random/random.cl.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstdint>
#include <random>
#include <string>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

/// A random permutation of the numbers below `size`.
inline operand random_places(index size, std::uint64_t seed)
{
    cl_uint bits = 6;
    while (size > index(1) << bits) {
        ++bits;
    }
    std::mt19937_64 engine(seed);
    const bc::ulong2_ key{engine(), engine()};
    callable place;
    place.expression = place.add_definition("dc_random_place", kernels::random_place) + "($0, ";
    place.expression += place.add_value(size) + ", ";
    place.expression += place.add_value(bits) + ", ";
    place.expression += place.add_value(key) + ")";
    return applied(bits <= 32 ? type_of<cl_uint>() : type_of<index>(), std::move(place),
                   {positions()})
        .slice(0, size);
}

struct random_shuffle_algorithm
{
    static constexpr const char *name = "random_shuffle";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, [seed,] queue)");

    template<class Iterator>
    static void run(call &work, const input<Iterator> &range)
    {
        work.forbid_recording("it would draw one seed for all runs; give the seed");
        std::random_device source;
        std::uint64_t seed = std::uint64_t(source()) << 32 | source();
        if (work.ranks().group() != 0) {
            // All ranks read what the first device's rank has drawn.
            seed = from_bytes<std::uint64_t>(
                read_elements(work, copy_to_devices(work, constant(seed).slice(0, 1)), {0}));
        }
        run(work, range, seed);
    }

    template<class Iterator>
    static void run(call &work, const input<Iterator> &range, std::uint64_t seed)
    {
        auto out = as_output(work, range);
        gather_elements(work, random_places(range.size(), seed), range.data, out.target());
        out.finish();
    }
};

} // namespace detail

/// `random_shuffle(first, last, [seed,] queue)` puts the elements in a random order, through one
/// copy of them in scratch memory. The order depends on the 64-bit `seed` and the number of
/// elements alone, on any layout and devices. Without a seed, `std::random_device` gives one.
inline constexpr detail::front_end<detail::random_shuffle_algorithm> random_shuffle{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::random_shuffle_algorithm> random_shuffle_async{};

} // namespace boost::compute::distributed

#endif
