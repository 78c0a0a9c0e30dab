// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_FRONT_END_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_FRONT_END_HPP

#include <boost/compute/distributed/detail/algorithm/call_forms.hpp>
#include <boost/compute/distributed/detail/algorithm/defer.hpp>
#include <boost/compute/distributed/detail/algorithm/grid_input.hpp>
#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/algorithm/output.hpp>
#include <boost/compute/distributed/detail/algorithm/queue_argument.hpp>

#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed::detail {

/// Whether arguments begin with a range and not with two iterators. An array could be either; it
/// is an iterator if a pointer to its elements follows.
template<class First, class Second>
inline constexpr bool begins_with_range =
    is_range<First> && !(std::is_array_v<First> && std::is_pointer_v<Second> &&
                         std::is_convertible_v<std::decay_t<First>, Second>);

template<class Algorithm, class = void>
inline constexpr bool takes_count = false;
template<class Algorithm>
inline constexpr bool takes_count<Algorithm, std::enable_if_t<Algorithm::counted>> = true;

/// Whether the second argument is an iterator within the input, which `run` gets as a position.
template<class Algorithm, class = void>
inline constexpr bool takes_middle = false;
template<class Algorithm>
inline constexpr bool takes_middle<Algorithm, std::enable_if_t<Algorithm::has_middle>> = true;

template<class Iterator, class Middle>
index position_within(const call &work, const input<Iterator> &range, const Middle &middle)
{
    using common = std::common_type_t<Iterator, std::decay_t<const Middle>>;
    detail::check_same_sequence(work.name(), common(range.first), common(middle));
    const auto position = std::distance<common>(range.first, middle);
    if (position < 0 || index(position) > range.size()) {
        refuse<std::out_of_range>(work.name(), "position " + std::to_string(position) +
                                                   " is outside the range of " +
                                                   std::to_string(range.size()) + " elements");
    }
    return index(position);
}

/// Whether `into(scalar)` can be the one argument after the input, in the place of an iterator.
template<class Algorithm, class = void>
inline constexpr bool takes_result = false;
template<class Algorithm>
inline constexpr bool takes_result<Algorithm, std::enable_if_t<Algorithm::has_result>> = true;

/// Whether an algorithm's result is a fold that has yet to run, `to_host` or `to_scalar`.
template<class Result, class = void>
inline constexpr bool is_pending = false;
template<class Result>
inline constexpr bool is_pending<Result, std::void_t<decltype(&Result::to_scalar)>> = true;

/// The function object that users call. It opens a call from the last argument, makes an `input`
/// of the first one or two, and hands the rest to `Algorithm::run(call, input, rest...)`. Being an
/// object, it keeps unqualified calls from falling into `boost::compute` or `std`.
template<class Algorithm>
class front_end
{
public:
    template<class... Arguments>
    auto operator()(Arguments &&...given) const
    {
        if constexpr (!ends_in_policy<Arguments...>) {
            return forgotten_queue<Arguments...>();
        } else if constexpr (!fits_forms<Arguments...>(Algorithm::forms)) {
            return typename Algorithm::template wrong_call<Arguments...>();
        } else {
            return call::perform(Algorithm::name, detail::policy_among(given...), [&](call &work) {
                work.allow_late_waits();
                return within(work, given...);
            });
        }
    }

    /// The same in a call that is open already.
    template<class... Arguments>
    static auto within(call &work, Arguments &...given)
    {
        constexpr std::size_t count = sizeof...(Arguments);
        const std::tuple<Arguments &...> all(given...);
        auto &first = std::get<0>(all);
        auto &second = std::get<1>(all);
        using first_type = std::remove_reference_t<decltype(first)>;
        using second_type = std::remove_reference_t<decltype(second)>;
        if constexpr (is_matrix<std::remove_const_t<first_type>>) {
            return Algorithm::run(work, given...);
        } else if constexpr (takes_count<Algorithm>) {
            const index size = checked_count(work.name(), "count", second);
            const input<iterator_t<first_type>> range{detail::first_of(first),
                                                      detail::second_input(work, first, size)};
            return run<2>(work, range, all, std::make_index_sequence<count - 3>());
        } else if constexpr (takes_middle<Algorithm> &&
                             begins_with_range<first_type, std::remove_const_t<second_type>>) {
            return run_at<2>(work, detail::make_input(work, first), all,
                             std::make_index_sequence<count - 3>());
        } else if constexpr (takes_middle<Algorithm>) {
            return run_at<3>(work, detail::input_between(work, first, std::get<2>(all)), all,
                             std::make_index_sequence<count - 4>());
        } else if constexpr (begins_with_range<first_type, std::remove_const_t<second_type>>) {
            return run<1>(work, detail::first_input(work, first), all,
                          std::make_index_sequence<count - 2>());
        } else {
            return run<2>(work, detail::input_between(work, first, second), all,
                          std::make_index_sequence<count - 3>());
        }
    }

private:
    template<std::size_t Used, class Input, class Tuple, std::size_t... I>
    static auto run_at(call &work, const Input &range, const Tuple &all, std::index_sequence<I...>)
    {
        const index middle = detail::position_within(work, range, std::get<1>(all));
        work.ranks().note({middle});
        return run<0>(work, range, std::tie(middle, std::get<Used + I>(all)...),
                      std::make_index_sequence<1 + sizeof...(I)>());
    }

    template<std::size_t Used, class Input, class Tuple, std::size_t... I>
    static auto plan(call &work, const Input &range, [[maybe_unused]] const Tuple &all,
                     std::index_sequence<I...>)
    {
        return Algorithm::run(work, range, std::get<Used + I>(all)...);
    }

    template<std::size_t Used, class Input, class Tuple, std::size_t... I>
    static auto run(call &work, const Input &range, const Tuple &all,
                    [[maybe_unused]] std::index_sequence<I...> rest)
    {
        work.expect(range.size());
        work.timing().count_as_algorithm();
        using last = std::decay_t<std::tuple_element_t<Used + sizeof...(I) - 1, Tuple>>;
        if constexpr (is_scalar_result<last> && !(sizeof...(I) == 1 && takes_result<Algorithm>)) {
            const scalar_state &target = std::get<Used + sizeof...(I) - 1>(all).target.get();
            plan<Used>(work, range, all, std::make_index_sequence<sizeof...(I) - 1>())
                .to_scalar(work, target);
        } else if constexpr (is_pending<decltype(plan<Used>(work, range, all, rest))>) {
            return plan<Used>(work, range, all, rest).to_host(work);
        } else {
            return plan<Used>(work, range, all, rest);
        }
    }
};

/// The `_async` form. It takes the same arguments, and returns at once with a future.
template<class Algorithm>
struct async_front_end
{
    template<class... Arguments>
    auto operator()(Arguments &&...given) const
    {
        if constexpr (!ends_in_policy<Arguments...>) {
            return forgotten_queue<Arguments...>();
        } else if constexpr (!fits_forms<Arguments...>(Algorithm::forms)) {
            return typename Algorithm::template wrong_call<Arguments...>();
        } else {
            return detail::defer<true>(
                Algorithm::name, detail::policy_among(given...),
                [](call &work, auto &...kept) {
                    return front_end<Algorithm>::within(work, kept...);
                },
                std::forward<Arguments>(given)...);
        }
    }
};

} // namespace boost::compute::distributed::detail

#endif
