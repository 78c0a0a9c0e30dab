// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_GENERATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_GENERATE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/weights.hpp>

namespace boost::compute::distributed {

namespace detail {

struct generate_algorithm
{
    static constexpr const char *name = "generate";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, generator, queue)");

    template<class Iterator, class Generator>
    static void run(call &work, const input<Iterator> &range, const Generator &generator)
    {
        auto out = as_output(work, range);
        const type &made = type_of<declared_result_t<Generator, written_t<Iterator>>>();
        map(work, applied(made, erase<>(generator), {}).slice(0, range.size()), out.target());
        out.finish();
    }
};

} // namespace detail

/// `generate(first, last, generator, queue)` sets each element to a call of `generator()`.
inline constexpr detail::front_end<detail::generate_algorithm> generate{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::generate_algorithm> generate_async{};

} // namespace boost::compute::distributed

#endif
