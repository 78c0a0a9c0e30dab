// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_PRIMITIVES_REDUCE_FOLD_HPP

#include <boost/compute/distributed/detail/operand/operand.hpp>
#include <boost/compute/distributed/detail/operand/scalar_state.hpp>

#include <boost/optional.hpp>

#include <functional>
#include <utility>

namespace boost::compute::distributed::detail {

// The fold primitive combines many values into one, in their order.

/// A fold that has yet to run, to the host or to the devices.
struct fold_job
{
    /// The type of the result. Unless `from_left`, the values have it too.
    const type *sum;
    callable op;
    operand values;
    /// It goes before the values. There is one if there are no values.
    boost::optional<bytes> seed;
    /// Whether it must take the values one after the other.
    bool from_left = false;
};

bytes fold_to_host(call &work, const fold_job &job);

/// Writes the result to the first element of `to`, which is on a device. On one device, the host
/// does not wait for it.
void fold_to_device(call &work, const fold_job &job, const operand &to);

/// Has `write(copy)` write the copy of a scalar that is nearest to `source`, and gives the value to
/// the others. One device computes it, so that all have the same bits.
void write_scalar(call &work, const scalar_state &target, const operand &source,
                  const std::function<void(const operand &)> &write);

/// What an algorithm returns that folds to one value. The front end runs it.
template<class T>
struct pending_fold
{
    using value_type = T;

    T to_host(call &work) const { return from_bytes<T>(fold_to_host(work, job)); }

    void to_scalar(call &work, const scalar_state &target) const
    {
        write_scalar(work, target, job.values,
                     [&](const operand &copy) { fold_to_device(work, job, copy); });
    }

    fold_job job;
};

/// The fold of `seed`, if any, and `values` as `T`s.
template<class T>
pending_fold<T> plan_fold(operand values, callable op, const boost::optional<T> &seed = boost::none)
{
    return {{&type_of<T>(), std::move(op), converted(type_of<T>(), std::move(values)),
             seed ? boost::make_optional(to_bytes(*seed)) : boost::none}};
}

/// The same, at once. It gives nothing if there is neither a seed nor a value.
template<class T>
boost::optional<T> fold(call &work, const operand &values, callable op,
                        const boost::optional<T> &seed = boost::none)
{
    if (values.size == 0) {
        return seed;
    }
    return plan_fold<T>(values, std::move(op), seed).to_host(work);
}

} // namespace boost::compute::distributed::detail

#ifndef BOOST_COMPUTE_DISTRIBUTED_COMPILED
#include <boost/compute/distributed/detail/primitives/reduce/fold.ipp>
#endif

#endif
