// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_SCALAR_HPP
#define BOOST_COMPUTE_DISTRIBUTED_SCALAR_HPP

#include <boost/compute/distributed/detail/algorithm/defer.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>
#include <boost/compute/distributed/detail/exchange/transfer.hpp>
#include <boost/compute/distributed/detail/operand/scalar_state.hpp>
#include <boost/compute/distributed/detail/primitives/map/map.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/fold.hpp>
#include <boost/compute/distributed/into.hpp>

#include <memory>
#include <string>
#include <type_traits>
#include <utility>

namespace boost::compute::distributed {

namespace detail {

template<class T>
using scalar_terminal = bc::lambda::expression<typename proto::terminal<scalar_handle<T>>::type>;

/// One element with the value of a constant, or of a lambda without inputs.
template<class T, class Value>
operand one_value(const Value &value)
{
    if constexpr (proto::is_expr<Value>::value) {
        using made = typename lambda_result<Value, boost::tuple<>>::type;
        callable function;
        function.expression = print_lambda(function, value).text;
        return applied(type_of<made>(), std::move(function), {}).slice(0, 1);
    } else {
        return constant(static_cast<T>(value)).slice(0, 1);
    }
}

} // namespace detail

/// A value that every device of a queue has. Folds write it through `into`, and lambdas and
/// closures read it when their kernels run, so that it need never come to the host. In a lambda it
/// combines with other scalars and with constants, as in `_1 + a / b * _2`. It can be moved but not
/// copied.
template<class T>
class scalar : public detail::scalar_terminal<T>
{
public:
    /// The type of the value.
    using value_type = T;

    /// A scalar with `value` on the devices of a queue.
    scalar(const T &value, const execution_policy &policy)
    {
        detail::call::perform("scalar", policy, [&](detail::call &work) {
            const auto state =
                std::make_shared<const detail::scalar_state>(work, detail::type_of<T>());
            const detail::operand one =
                detail::host_copy(work, detail::type_of<T>(), detail::to_bytes(value));
            for (const detail::operand &each : state->copies()) {
                detail::start_transfer(work, one, each);
            }
            work.wait();
            detail::proto::value(*this).state = state;
        });
    }

    /// Takes the place of `other` in the graphs that use that. Any further use of `other` throws.
    scalar(scalar &&other) noexcept
    {
        detail::proto::value(*this).state.swap(detail::proto::value(other).state);
    }

    /// \cond
    scalar(const scalar &) = delete;
    template<class Value>
    void operator=(const Value &)
    {
        static_assert(sizeof(Value) == 0, "write a scalar with assign(value, queue)");
    }
    scalar &operator=(const scalar &) = delete;
    /// \endcond

    /// Sets it to a constant, to another scalar, or to an expression of scalars and constants,
    /// which may include this one.
    template<class Value>
    void assign(const Value &value, const execution_policy &policy)
    {
        detail::call::perform("scalar::assign", policy, assigning(value));
    }

    /// Reads it, after the queue's earlier calls.
    T get(const execution_policy &policy) const
    {
        return detail::call::perform("scalar::get", policy, reading());
    }

    /// \{
    /// As the member without `_async`, returning at once with a `future`.
    template<class Value>
    future<void> assign_async(const Value &value, const execution_policy &policy)
    {
        return detail::defer<true>("scalar::assign", policy, assigning(value));
    }

    future<T> get_async(const execution_policy &policy) const
    {
        return detail::defer("scalar::get", policy, reading());
    }
    /// \}

private:
    const detail::scalar_handle<T> &handle() const { return detail::proto::value(*this); }

    template<class Value>
    auto assigning(const Value &value) const
    {
        return [target = handle(), one = detail::one_value<T>(value)](detail::call &work) {
            detail::write_scalar(work, target.get(), one, [&](const detail::operand &copy) {
                detail::map(work, one, copy);
            });
        };
    }

    auto reading() const
    {
        return [source = handle()](detail::call &work) {
            return detail::from_bytes<T>(
                detail::read_elements(work, source.get().copy_near(work, 0), {0}));
        };
    }
};

/// An output for a fold to one value, which leaves that value on the devices.
template<class T>
detail::scalar_result<T> into(scalar<T> &target)
{
    return {detail::proto::value(target)};
}

namespace detail {

template<class T>
struct capturer<scalar_handle<T>>
{
    static std::string add(callable &target, const scalar_handle<T> &given)
    {
        return given.get().add_to(target);
    }
};

template<class T>
struct capturer<scalar<T>>
{
    static std::string add(callable &target, const scalar<T> &given)
    {
        return proto::value(given).get().add_to(target);
    }
};

template<class T>
struct retainer<scalar<T>>
{
    static scalar_handle<T> keep(const scalar<T> &given) { return proto::value(given); }
};

} // namespace detail

} // namespace boost::compute::distributed

#endif
