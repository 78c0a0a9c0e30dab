// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_EXACT_DOT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_EXACT_DOT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/primitives/exact/exact.hpp>
#include <boost/compute/distributed/weights.hpp>

#include <type_traits>

namespace boost::compute::distributed {

namespace detail {

struct exact_dot_algorithm
{
    static constexpr const char *name = "exact_dot";
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_FORMS("(first, last, first2, [into,] queue)");

    template<class Iterator, class Second>
    static auto run(call &work, const input<Iterator> &in, Second &second)
    {
        static_assert(std::is_floating_point_v<value_t<Iterator>> &&
                          std::is_floating_point_v<element_t<Second>>,
                      "exact_sum and exact_dot take floats or doubles");
        using common = std::common_type_t<value_t<Iterator>, element_t<Second>>;
        return pending_exact_sum<common>{
            {widened<common, value_t<Iterator>>(in.data),
             widened<common, element_t<Second>>(detail::second_input(work, second, in.size()))}};
    }

    /// A device may flush a float's denormals as it converts them, so those go by their bits.
    template<class To, class From>
    static operand widened(const operand &values)
    {
        if constexpr (std::is_same_v<To, From>) {
            return values;
        } else {
            return applied(
                type_of<double>(),
                from_expression(
                    "(as_uint($0) & 0x7f800000) != 0 ? (double)$0 : "
                    "(as_int($0) < 0 ? -0x1p-149 : 0x1p-149) * (as_uint($0) & 0x7fffff)"),
                {values});
        }
    }
};

} // namespace detail

/// `exact_dot(first, last, first2, [into,] queue)` is `exact_sum` of the products, none of which is
/// rounded. If one input has floats and the other doubles, the result is a double.
inline constexpr detail::front_end<detail::exact_dot_algorithm> exact_dot{};

/// The same, returning at once with a `future`.
inline constexpr detail::async_front_end<detail::exact_dot_algorithm> exact_dot_async{};

} // namespace boost::compute::distributed

#endif
