// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_REDUCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_REDUCE_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

/// Stands for addition in whichever type accumulates.
struct default_sum
{};

/// Erases an operator on two `T`s.
template<class T, class Function>
callable erase_operator(const Function &function)
{
    if constexpr (std::is_same_v<Function, default_sum>) {
        return erase<T, T>(bc::plus<T>());
    } else {
        return erase<T, T>(function);
    }
}

struct reduce_algorithm
{
    static constexpr const char *name = "reduce";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, result, [function,] queue) or "
                                           "(first, last, into, [function,] queue) or "
                                           "(first, last, initial, [function,] [into,] queue)");
    static constexpr bool has_result = true;

    template<class Iterator, class Result, class Function = default_sum>
    static auto run(call &work, const input<Iterator> &in, Result &result,
                    const Function &function = {})
    {
        return finish<value_t<Iterator>>(work, in.data, result, function);
    }

    /// Folds `values` of type `Element` to a result iterator or a scalar, or from an initial value.
    template<class Element, class Result, class Function>
    static auto finish(call &work, operand values, Result &result, const Function &function)
    {
        if constexpr (is_scalar_result<std::remove_cv_t<Result>>) {
            using sum =
                declared_result_t<Function, typename terminal_value<decltype(result.target)>::type>;
            if (values.size != 0) {
                plan_fold<sum>(values, erase_operator<sum>(function))
                    .to_scalar(work, result.target.get());
            }
        } else if constexpr (is_iterator<Result> || is_range<Result>) {
            using sum = declared_result_t<Function, output_t<Result, Element>>;
            output<Result, sum, true> out(work, result);
            out.target().check(work, values.size != 0 ? 1 : 0);
            if (values.size == 0) {
                return;
            }
            const pending_fold<sum> total = plan_fold<sum>(values, erase_operator<sum>(function));
            if (device_iterator<iterator_t<Result>>::value || work.recorded() != nullptr) {
                out.target().open_like(work, {}, 1);
                fold_to_device(work, total.job, out.target().data);
            } else {
                map(work, host_copy(work, type_of<sum>(), to_bytes(total.to_host(work))),
                    out.target());
            }
            out.finish();
        } else {
            using sum = std::remove_cv_t<Result>;
            return plan_fold<sum>(std::move(values), erase_operator<sum>(function), result);
        }
    }
};

} // namespace detail

/// `reduce(first, last, result, [function,] queue)` folds the elements and writes the result
/// through an iterator of the host or a device; an empty range writes nothing.
/// `reduce(first, last, initial, [function,] queue)` folds `initial` and the elements, and returns
/// the result. `into(scalar)` may stand for `result`, or come before the queue in the second form,
/// which then returns nothing.
///
/// `function` is addition unless given. It must be associative; it need not commute or have an
/// identity. Elements are converted to the type of `initial`, else to the function's declared
/// result type, else to the output's type.
inline constexpr detail::front_end<detail::reduce_algorithm> reduce{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::reduce_algorithm> reduce_async{};

} // namespace boost::compute::distributed

#endif
