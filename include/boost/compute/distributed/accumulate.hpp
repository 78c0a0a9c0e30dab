// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ACCUMULATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ACCUMULATE_HPP

#include <boost/compute/distributed/reduce.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

/// Whether `T` is an integer, or a vector of integers, that wraps around.
template<class T>
inline constexpr bool wraps =
    std::is_integral_v<typename bc::scalar_type<T>::type> && !std::is_same_v<T, bool>;

/// Whether `reduce` is certain to give what a left fold of `Element`s into a `T` gives.
template<class T, class Element, class Function>
constexpr bool is_associative()
{
    using declared = declared_result_t<Function, T>;
    if constexpr (!is_selection<Function>) {
        return is_modular<Function> && wraps<T> && wraps<declared> &&
               (wraps<Element> || std::is_same_v<Element, bool>);
    } else if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<Element>) {
        return std::is_same_v<declared, T> && std::is_same_v<std::common_type_t<T, Element>, T>;
    } else {
        return std::is_same_v<declared, T> && std::is_same_v<Element, T>;
    }
}

/// The left fold of `values`, which are `Element`s.
template<class Element, class T, class Function>
pending_fold<T> accumulated(const operand &values, const T &initial, const Function &function)
{
    if constexpr (is_associative<T, Element, Function>()) {
        return plan_fold<T>(values, erase<T, T>(function), initial);
    } else {
        const type &sum = type_of<T>();
        callable op = erase<T, Element>(function);
        if (!sum.is_scalar()) {
            op.expression = convert(op.expression, type_of<result_t<Function, T, Element>>(), sum);
        }
        return {{&sum, std::move(op), values, to_bytes(initial), true}};
    }
}

struct accumulate_algorithm
{
    static constexpr const char *name = "accumulate";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, initial, [function,] [into,] queue)");

    template<class Iterator, class T, class Function = bc::plus<T>>
    static pending_fold<T> run(call &, const input<Iterator> &in, const T &initial,
                               const Function &function = {})
    {
        return accumulated<value_t<Iterator>>(in.data, initial, function);
    }
};

} // namespace detail

/// `accumulate(first, last, initial, [function,] queue)` folds the elements into `initial` from
/// left to right, as `std::accumulate` does. `function` is addition unless given, and may be any
/// function of the result so far and an element. Only sums, products and bitwise operators on
/// integers, and `min` and `max`, run in parallel. For speed with anything else that is
/// associative, such as a sum of floats, use `reduce`. With `into(scalar)` before the queue, the
/// result stays on the devices.
inline constexpr detail::front_end<detail::accumulate_algorithm> accumulate{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::accumulate_algorithm> accumulate_async{};

} // namespace boost::compute::distributed

#endif
