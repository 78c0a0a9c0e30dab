// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_ORDER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_ORDER_HPP

#include <boost/compute/distributed/detail/codegen/function.hpp>
#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <boost/optional.hpp>

#include <type_traits>

// Comparators, and what is known of those that order plain numbers.

namespace boost::compute::distributed::detail {

/// Stands for `<`, which is lexicographic on pairs and tuples.
struct default_order
{};

/// Whether `default_order` is known not to exist for a type.
template<class T>
inline constexpr bool lacks_order = is_complex<T> ||
                                    (is_printable_class<T> && !bc::is_vector_type<T>::value);
template<class A, class B>
inline constexpr bool lacks_order<std::pair<A, B>> = lacks_order<A> || lacks_order<B>;
template<class... Parts>
inline constexpr bool lacks_order<boost::tuple<Parts...>> = (lacks_order<Parts> || ...);

/// The text of a comparator's call, as 0 or 1.
template<class Compare, class A, class B>
std::string print_order(callable &target, const Compare &compare, const term<A> &a,
                        const term<B> &b)
{
    if constexpr (std::is_same_v<Compare, default_order>) {
        static_assert(!lacks_order<A>,
                      "a struct or a complex number has no order on a device: pass a "
                      "comparator, such as a BOOST_COMPUTE_FUNCTION");
        return "(" + less_by_parts(type_of<A>(), "(" + a.name() + ")", "(" + b.name() + ")") +
               " ? 1 : 0)";
    } else {
        return print_test(target, compare, a, b);
    }
}

/// Erases a comparator on an `A` and a `B`; the result is 0 or 1.
template<class A, class B, class Compare>
callable erase_order(const Compare &compare)
{
    callable before;
    before.expression = print_order(before, compare, term<A>("$0"), term<B>("$1"));
    check_one_result(before);
    int order = 1;
    if constexpr (!std::is_same_v<Compare, default_order>) {
        order = order_of<Compare, A>();
    }
    if (order != 0) {
        before.order = order > 0 ? callable::direction::ascending : callable::direction::descending;
    }
    return before;
}

/// The unsigned integer of `size` bytes.
const type &unsigned_type(std::size_t size);

/// Stored scalars as unsigned integers with the same bits, so that one kernel moves all types of a
/// size. Other operands stay as they are.
operand as_bits(operand data);

/// An ascending or descending order of numbers, for keys that are read `as_bits`.
struct numeric_order
{
    /// Maps a key to an unsigned integer that ascends in this order.
    callable bits;
    /// Compares two keys by those integers.
    callable before;
    /// A key that no other follows.
    index last = 0;
    /// Whether equal keys have equal bits, which is not true of the two zeros of a float.
    bool exact = true;
};

/// The numeric order that an erased comparator on two `key`s amounts to, if it is `<` or `>`.
boost::optional<numeric_order> find_numeric_order(const type &key, const callable &before);

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/codegen/order.ipp>
#endif

#endif
