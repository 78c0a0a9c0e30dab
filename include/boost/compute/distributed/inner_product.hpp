// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_INNER_PRODUCT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_INNER_PRODUCT_HPP

#include <boost/compute/distributed/transform_reduce.hpp>

namespace boost::compute::distributed {

namespace detail {

struct inner_product_algorithm
{
    static constexpr const char *name = "inner_product";

    template<class Iterator, class Second, class T>
    static T run(call &work, const input<Iterator> &in, Second &second, const T &initial)
    {
        return run(work, in, second, initial, default_sum(), bc::multiplies<T>());
    }

    template<class Iterator, class Second, class T, class Function, class Transform>
    static T run(call &work, const input<Iterator> &in, Second &second, const T &initial,
                 const Function &function, const Transform &transform)
    {
        return transform_reduce_algorithm::run(work, in, second, initial, transform, function);
    }
};

} // namespace detail

/// `inner_product(first, last, first2, initial, [function, transform,] queue)` returns the fold of
/// `initial` and each `transform(x, y)`: a sum of products, in the type of `initial`, unless given.
inline constexpr detail::front_end<detail::inner_product_algorithm> inner_product{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::inner_product_algorithm> inner_product_async{};

} // namespace boost::compute::distributed

#endif
