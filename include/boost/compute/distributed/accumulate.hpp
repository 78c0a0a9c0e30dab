// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ACCUMULATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ACCUMULATE_HPP

#include <boost/compute/distributed/reduce.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct accumulate_algorithm
{
    static constexpr const char *name = "accumulate";

    template<class Iterator, class T, class Function = default_sum>
    static T run(call &work, const input<Iterator> &in, const T &initial,
                 const Function &function = {})
    {
        using declared = declared_result_t<Function, T>;
        static_assert(!std::is_same_v<Function, bc::minus<declared>> &&
                          !std::is_same_v<Function, bc::divides<declared>>,
                      "unlike Boost.Compute's, this accumulate needs an associative function");
        return *fold<T>(work, in.data, erase_operator<T>(function), initial);
    }
};

} // namespace detail

/// `accumulate(first, last, initial, [function,] queue)` is `reduce` with an initial value, so
/// `function` must be associative.
inline constexpr detail::front_end<detail::accumulate_algorithm> accumulate{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::accumulate_algorithm> accumulate_async{};

} // namespace boost::compute::distributed

#endif
