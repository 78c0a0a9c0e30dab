// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INNER_PRODUCT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INNER_PRODUCT_HPP

#include <boost/compute/distributed/accumulate.hpp>

#include <boost/compute/distributed/transform_reduce.hpp>

namespace boost::compute::distributed {

namespace detail {

struct inner_product_algorithm
{
    static constexpr const char *name = "inner_product";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS(
        "(first, last, first2, initial, [function, transform,] [into,] queue)");

    template<class Iterator, class Second, class T>
    static pending_fold<T> run(call &work, const input<Iterator> &in, Second &second,
                               const T &initial)
    {
        using product =
            typename decltype(product_type<T, value_t<Iterator>, element_t<Second>>())::type;
        if constexpr (std::is_same_v<product, T>) {
            return transform_reduce_algorithm::run(work, in, second, initial, bc::multiplies<T>(),
                                                   default_sum());
        } else {
            return run(work, in, second, initial, bc::plus<T>(), bc::multiplies<product>());
        }
    }

    template<class Iterator, class Second, class T, class Function, class Transform>
    static pending_fold<T> run(call &work, const input<Iterator> &in, Second &second,
                               const T &initial, const Function &function,
                               const Transform &transform)
    {
        using made = result_t<Transform, value_t<Iterator>, element_t<Second>>;
        const operand values =
            applied(type_of<made>(), erase<value_t<Iterator>, element_t<Second>>(transform),
                    detail::two_inputs(in.data, detail::second_input(work, second, in.size())));
        return accumulated<made>(values, initial, function);
    }

    /// The type of a product, which is wide enough that nothing is lost before the addition.
    template<class T, class A, class B>
    static auto product_type()
    {
        if constexpr (std::is_arithmetic_v<T> && std::is_arithmetic_v<A> &&
                      std::is_arithmetic_v<B>) {
            return tag<std::common_type_t<T, A, B>>();
        } else {
            return tag<T>();
        }
    }
};

} // namespace detail

/// `inner_product(first, last, first2, initial, function, transform, queue)` is `accumulate` of
/// each `transform(x, y)`. Without the two functions it is the dot product, which adds floats in
/// parallel, as `reduce` does. With `into(scalar)` before the queue, the result stays on the
/// devices.
inline constexpr detail::front_end<detail::inner_product_algorithm> inner_product{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::inner_product_algorithm> inner_product_async{};

} // namespace boost::compute::distributed

#endif
