// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DECLARED_RESULT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CODEGEN_DECLARED_RESULT_HPP

#include <boost/compute/distributed/detail/runtime/opencl.hpp>

#include <boost/compute/functional/bind.hpp>
#include <type_traits>

namespace boost::compute::distributed::detail {

namespace bc_detail = ::boost::compute::detail;

/// What `commutative` returns.
template<class Function>
struct commutative_function
{
    Function function;
};

template<class Function>
inline constexpr bool is_marked_commutative = false;

template<class Function>
inline constexpr bool is_marked_commutative<commutative_function<Function>> = true;

template<class Function, class Otherwise, class = void>
struct declared_result
{
    using type = Otherwise;
};

template<class Function, class Otherwise>
struct declared_result<Function, Otherwise, std::void_t<typename Function::result_type>>
{
    using type = typename Function::result_type;
};

/// `bind` always declares `int`.
template<class Function, class Bound, class Otherwise>
struct declared_result<bc_detail::bound_function<Function, Bound>, Otherwise, void>
    : declared_result<Function, Otherwise>
{};

template<class Function, class Otherwise>
struct declared_result<commutative_function<Function>, Otherwise, void>
    : declared_result<Function, Otherwise>
{};

/// The result type that a function declares, else `Otherwise`. A lambda declares none.
template<class Function, class Otherwise>
using declared_result_t = typename declared_result<Function, Otherwise>::type;

} // namespace boost::compute::distributed::detail

#endif
