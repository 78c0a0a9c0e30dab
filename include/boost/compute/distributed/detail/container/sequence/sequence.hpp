// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_SEQUENCE_SEQUENCE_HPP

#include <boost/compute/distributed/detail/container/common/concurrent.hpp>
#include <boost/compute/distributed/detail/container/sequence/sequence_state.hpp>
#include <boost/compute/distributed/into.hpp>

#include <cstddef>
#include <type_traits>

namespace boost::compute::distributed::detail {

/// The members of `vector`, `deque`, `queue` and `stack`.
template<class Derived, class T>
class sequence_container : public bounded_container<Derived, sequence_state>
{
public:
    /// The type of the elements.
    using value_type = T;

    /// The elements from front to back, where they are. Algorithms may read and write them through
    /// it until the container next changes or is given to a kernel that may change it.
    view<T> device_range(const execution_policy &policy) { return elements<T>(policy); }

    /// The same, read-only.
    view<const T> device_range(const execution_policy &policy) const
    {
        return elements<const T>(policy);
    }

    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(device_range, )
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(device_range, const)

protected:
    sequence_container(const char *name, sequence_kind kind, std::size_t capacity,
                       const execution_policy &policy)
        : bounded_container<Derived, sequence_state>(name, policy, kind, type_of<T>(),
                                                     index(capacity))
    {}

    /// It acts as if the elements were handled one by one.
    template<class Range>
    void push_at(const char *name, sequence_end side, const Range &values,
                 const execution_policy &policy)
    {
        call::perform(name, policy, [&](call &work) {
            const operand data = detail::make_input(work, values).data;
            work.expect(data.size);
            if (side == sequence_end::back) {
                this->m_state->push(work, side, data);
            } else {
                this->m_state->check_fits(work, data.size);
                this->m_state->push(work, side, resolved(work, reversed(data)));
            }
        });
    }

    /// It acts as if the elements were handled one by one.
    template<class Output>
    auto pop_at(const char *name, sequence_end side, std::size_t count, Output &result,
                const execution_policy &policy)
    {
        return call::perform(name, policy, [&](call &work) {
            work.expect(count);
            output<Output, T, true> out(work, result);
            this->m_state->pop(work, side, count, [&](const operand &taken) {
                out.target().check(work, count);
                map(work, side == sequence_end::front ? taken : resolved(work, reversed(taken)),
                    out.target());
            });
            return out.finish();
        });
    }

    void drop_at(const char *name, sequence_end side, std::size_t count,
                 const execution_policy &policy)
    {
        call::perform(name, policy, [&](call &work) {
            work.expect(count);
            this->m_state->pop(work, side, count, [](const operand &) {});
        });
    }

private:
    template<class Element>
    view<Element> elements(const execution_policy &policy) const
    {
        return access::make<view<Element>>(
            this->run("concurrent::device_range", policy, &sequence_state::elements));
    }
};

} // namespace boost::compute::distributed::detail

#endif
