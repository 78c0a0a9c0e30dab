// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_REDUCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TRANSFORM_REDUCE_HPP

#include <boost/compute/distributed/reduce.hpp>

namespace boost::compute::distributed {

namespace detail {

struct transform_reduce_algorithm
{
    static constexpr const char *name = "transform_reduce";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, [first2,] result, transform, function, queue) or "
        "(first, last, [first2,] into, transform, function, queue) or "
        "(first, last, [first2,] initial, transform, function, [into,] queue)");

    template<class Iterator, class Result, class Transform, class Function>
    static auto run(call &work, const input<Iterator> &in, Result &result,
                    const Transform &transform, const Function &function)
    {
        using made = result_t<Transform, value_t<Iterator>>;
        return reduce_algorithm::finish<made>(
            work, applied(type_of<made>(), erase<value_t<Iterator>>(transform), {in.data}), result,
            function);
    }

    template<class Iterator, class Second, class Result, class Transform, class Function>
    static auto run(call &work, const input<Iterator> &in, Second &second, Result &result,
                    const Transform &transform, const Function &function)
    {
        using made = result_t<Transform, value_t<Iterator>, element_t<Second>>;
        operand values =
            applied(type_of<made>(), erase<value_t<Iterator>, element_t<Second>>(transform),
                    detail::two_inputs(in.data, detail::second_input(work, second, in.size())));
        return reduce_algorithm::finish<made>(work, std::move(values), result, function);
    }
};

} // namespace detail

/// `transform_reduce(first, last, [first2,] result, transform, function, queue)` is `reduce` of
/// `transform(x)`, or of `transform(x, y)`, in one pass. As there, an initial value may stand in
/// place of `result`, and the result is then returned, or written through `into(scalar)`.
inline constexpr detail::front_end<detail::transform_reduce_algorithm> transform_reduce{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::transform_reduce_algorithm>
    transform_reduce_async{};

} // namespace boost::compute::distributed

#endif
