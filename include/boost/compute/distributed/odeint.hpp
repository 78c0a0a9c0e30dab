// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_ODEINT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_ODEINT_HPP

#include <boost/compute/distributed/detail/container/vector/linear_combination.hpp>
#include <boost/compute/distributed/vector.hpp>

#include <boost/numeric/odeint/algebra/algebra_dispatcher.hpp>
#include <boost/numeric/odeint/algebra/norm_result_type.hpp>
#include <boost/numeric/odeint/algebra/operations_dispatcher.hpp>
#include <boost/numeric/odeint/algebra/vector_space_algebra.hpp>
#include <boost/numeric/odeint/util/copy.hpp>
#include <boost/numeric/odeint/util/is_resizeable.hpp>
#include <boost/numeric/odeint/util/resize.hpp>
#include <boost/numeric/odeint/util/same_size.hpp>

#include <complex>
#include <type_traits>
#include <vector>

/// \file
/// Lets Boost.Odeint's steppers take a `distributed::vector` as their state. Its elements are
/// floats or doubles, OpenCL vectors of those, or complex numbers. Each stage is one kernel, on the
/// queue that made the state.

namespace boost::compute::distributed::detail {

template<class T>
struct real_of
{
    using type = typename bc::scalar_type<T>::type;
};
template<class T>
struct real_of<std::complex<T>>
{
    using type = T;
};

template<class T>
operand state_operand(const vector<T> &state)
{
    // It makes a type that is only stored so far known to the devices.
    type_of<T>();
    return device_iterator<iterator<const T>>::from(state.begin());
}

/// The factors of one of Odeint's operations, and the function that performs it.
template<class Factor, void (*Perform)(const std::vector<operand> &, const std::vector<bytes> &)>
class state_operation
{
public:
    template<class... Factors>
    explicit state_operation(const Factor &first, const Factors &...more)
        : m_factors{first, static_cast<Factor>(more)...}
    {}

    template<class T, class... Others>
    void operator()(vector<T> &first, const Others &...others) const
    {
        using real = typename real_of<T>::type;
        static_assert(std::is_floating_point_v<real> && (std::is_same_v<Others, vector<T>> && ...),
                      "Odeint's states must be vectors of one floating-point type");
        std::vector<bytes> factors;
        factors.reserve(m_factors.size());
        for (const Factor &each : m_factors) {
            factors.push_back(to_bytes(static_cast<real>(each)));
        }
        Perform({state_operand(first), state_operand(others)...}, factors);
    }

private:
    std::vector<Factor> m_factors;
};

struct odeint_operations
{
    template<class Factor = double, class...>
    using scale_sum1 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum2 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum3 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum4 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum5 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum6 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum7 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum8 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum9 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum10 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum11 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum12 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum13 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum14 = state_operation<Factor, combine_states>;
    template<class Factor = double, class...>
    using scale_sum_swap2 = state_operation<Factor, combine_and_shift_states>;
    template<class Factor = double>
    using rel_error = state_operation<Factor, relate_error>;
};

/// As in Odeint's algebra for vector spaces, an operation takes whole states.
struct odeint_algebra : numeric::odeint::vector_space_algebra
{
    template<class T>
    static typename real_of<T>::type norm_inf(const vector<T> &state)
    {
        return from_bytes<typename real_of<T>::type>(largest_magnitude(state_operand(state)));
    }
};

} // namespace boost::compute::distributed::detail

/// \cond
namespace boost::numeric::odeint {

template<class T>
struct algebra_dispatcher<compute::distributed::vector<T>>
{
    using algebra_type = compute::distributed::detail::odeint_algebra;
};

template<class T>
struct operations_dispatcher<compute::distributed::vector<T>>
{
    using operations_type = compute::distributed::detail::odeint_operations;
};

template<class T>
struct norm_result_type<compute::distributed::vector<T>>
{
    using type = typename compute::distributed::detail::real_of<T>::type;
};

/// Odeint wants `boost::true_type` or `std::true_type` here, depending on its version.
template<class T>
struct is_resizeable<compute::distributed::vector<T>> : is_resizeable<std::vector<T>>
{};

/// A stepper's own vectors follow the layout of the state, so that no stage moves data.
template<class T>
struct same_size_impl<compute::distributed::vector<T>, compute::distributed::vector<T>>
{
    static bool same_size(const compute::distributed::vector<T> &a,
                          const compute::distributed::vector<T> &b)
    {
        return compute::distributed::detail::are_laid_out_alike(
            compute::distributed::detail::state_operand(a),
            compute::distributed::detail::state_operand(b));
    }
};

template<class T>
struct resize_impl<compute::distributed::vector<T>, compute::distributed::vector<T>>
{
    static void resize(compute::distributed::vector<T> &own,
                       const compute::distributed::vector<T> &like)
    {
        own = like;
    }
};

template<class T>
struct copy_impl<compute::distributed::vector<T>, compute::distributed::vector<T>>
{
    static void copy(const compute::distributed::vector<T> &from,
                     compute::distributed::vector<T> &to)
    {
        if (from.size() != to.size()) {
            to = from;
        } else {
            compute::distributed::detail::copy_state(
                compute::distributed::detail::state_operand(from),
                compute::distributed::detail::state_operand(to));
        }
    }
};

} // namespace boost::numeric::odeint
/// \endcond

#endif
