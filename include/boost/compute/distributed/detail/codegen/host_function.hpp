// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HOST_FUNCTION_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_HOST_FUNCTION_HPP

// Tells C++ functions, which no device can run, from Boost.Compute's.

#include <boost/compute/distributed/detail/codegen/lambda.hpp>

#include <type_traits>

namespace boost::compute::distributed::detail {

template<class Function, class = void>
inline constexpr bool has_result_type = false;

template<class Function>
inline constexpr bool has_result_type<Function, std::void_t<typename Function::result_type>> = true;

/// No device function has one, since it is called on text.
template<class Function, class = void>
inline constexpr bool has_plain_call = false;

template<class Function>
inline constexpr bool has_plain_call<Function, std::void_t<decltype(&Function::operator())>> = true;

/// As `std::less<>` is.
template<class Function, class = void>
inline constexpr bool is_transparent = false;

template<class Function>
inline constexpr bool is_transparent<Function, std::void_t<typename Function::is_transparent>> =
    true;

/// A lambda with `auto` parameters cannot be tried, as its body would fail first. It is no
/// aggregate, and is either empty or not assignable.
template<class Function>
inline constexpr bool looks_like_closure =
    !is_lambda<Function> && !has_result_type<Function> && !std::is_aggregate_v<Function> &&
    (std::is_empty_v<Function> || !std::is_copy_assignable_v<Function>);

template<class Function>
inline constexpr bool is_host_function = !std::is_class_v<Function> || has_plain_call<Function> ||
                                         is_transparent<Function> || looks_like_closure<Function>;

} // namespace boost::compute::distributed::detail

#endif
