// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_RANDOM_SHUFFLE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_RANDOM_SHUFFLE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/random/shuffle.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <cstdint>
#include <random>

namespace boost::compute::distributed {

namespace detail {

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
        shuffle_elements(work, range.data, seed, out.target());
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
