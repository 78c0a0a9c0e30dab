// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_SCALAR_STATE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_OPERAND_SCALAR_STATE_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>

#include <memory>
#include <string>
#include <vector>

namespace boost::compute::distributed::detail {

/// One value, of which each device of a queue has a copy.
class scalar_state
{
public:
    /// Its value is unspecified.
    scalar_state(call &work, const type &element);

    const type &element() const { return *m_capture.element; }

    /// Adds it to a function, and returns the text of its value.
    std::string add_to(callable &target) const { return target.add(m_capture) + "[0]"; }

    /// The copy on a device queue's device, or else the first. It throws unless the call reaches
    /// every copy.
    const operand &copy_near(const call &work, std::size_t queue_index) const;

    const std::vector<operand> &copies() const { return m_copies; }

private:
    std::vector<operand> m_copies;
    callable::capture m_capture;
};

/// What lambdas, closures and asynchronous calls keep of a `scalar`.
template<class T>
struct scalar_handle
{
    /// Throws if the scalar was moved from.
    const scalar_state &get() const
    {
        if (!state) {
            refuse("scalar", "has been moved from");
        }
        return *state;
    }

    std::shared_ptr<const scalar_state> state;
};

/// The type of a lambda's terminal, as the device sees it.
template<class T>
struct terminal_value
{
    using type = T;
};
template<class T>
struct terminal_value<scalar_handle<T>>
{
    using type = T;
};

/// What `into` returns for a scalar.
template<class T>
struct scalar_result
{
    scalar_handle<T> target;
};

template<class T>
inline constexpr bool is_scalar_result = false;
template<class T>
inline constexpr bool is_scalar_result<scalar_result<T>> = true;

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/operand/scalar_state.ipp>
#endif

#endif
