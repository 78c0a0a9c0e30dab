// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_QUEUE_ARGUMENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_QUEUE_ARGUMENT_HPP

// Finds the queue among a call's arguments, and stops the build with one message if there is none.

#include <boost/compute/distributed/execution_policy.hpp>

#include <tuple>
#include <type_traits>

namespace boost::compute::distributed::detail {

template<class... Arguments>
inline constexpr bool ends_in_policy =
    std::is_convertible_v<std::tuple_element_t<sizeof...(Arguments), std::tuple<int, Arguments...>>,
                          execution_policy>;

/// Lets a member that only reports the mistake take the calls which name no queue.
template<class... Arguments>
using if_no_policy =
    std::enable_if_t<!(std::is_convertible_v<const Arguments &, execution_policy> || ...)>;

/// The result of a call that has been reported as wrong. It stands for anything, so that no second
/// error follows.
struct any_result
{
    template<class T>
    operator T() const;

    any_result get() const;
    void wait() const;
};

template<class... Arguments>
struct forgotten_queue : any_result
{
    static_assert(ends_in_policy<Arguments...>,
                  "the last argument must be a distributed::command_queue or execution_policy: "
                  "there is no default queue");
};

template<class... Arguments>
execution_policy policy_among(const Arguments &...given)
{
    if constexpr (ends_in_policy<Arguments...>) {
        return std::get<sizeof...(Arguments) - 1>(std::tie(given...));
    } else {
        return forgotten_queue<Arguments...>();
    }
}

} // namespace boost::compute::distributed::detail

#endif
