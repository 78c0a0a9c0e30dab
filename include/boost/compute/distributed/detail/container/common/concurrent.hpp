// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_COMMON_CONCURRENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_COMMON_CONCURRENT_HPP

#include <boost/compute/distributed/detail/algorithm/front_end.hpp>
#include <boost/compute/distributed/detail/container/common/container_state.hpp>
#include <boost/compute/distributed/view.hpp>

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

/// Declares `name_async`, which has the queue's worker call the member `name` of a copy of the
/// container. `qualifier` is `const` or nothing.
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(name, qualifier)                                    \
    template<class... Arguments>                                                                   \
    auto name##_async(Arguments &&...given) qualifier                                              \
    {                                                                                              \
        return ::boost::compute::distributed::detail::defer_member(                                \
            #name, *this, [](auto &self, auto &...kept) { return self.name(kept...); },            \
            std::forward<Arguments>(given)...);                                                    \
    }

namespace boost::compute::distributed::detail {

/// The last of `given` is the policy.
template<class Container, class Member, class... Arguments>
auto defer_member(const char *name, Container &container, Member member, Arguments &&...given)
{
    return detail::defer(
        name, detail::policy_among(container, given...),
        [copy = container, member](call &, auto &...kept) mutable {
            return member(static_cast<Container &>(copy), kept...);
        },
        std::forward<Arguments>(given)...);
}

template<class Container, class... Arguments>
future<Container> defer_creation(Arguments &&...given)
{
    return detail::defer(
        "create", detail::policy_among(0, given...),
        [](call &, auto &...kept) { return Container(kept...); },
        std::forward<Arguments>(given)...);
}

struct concurrent_tag
{};

/// The members of every concurrent container.
template<class Derived, class State>
class concurrent_container : concurrent_tag
{
public:
    /// The type of sizes.
    using size_type = std::size_t;

    /// \{
    /// A handle is never empty, so moving one copies it.
    concurrent_container(const concurrent_container &) = default;
    concurrent_container &operator=(const concurrent_container &) = default;
    /// \}

    /// Takes a constructor's arguments, and returns at once with a future of the container.
    template<class... Arguments>
    static future<Derived> create_async(Arguments &&...given)
    {
        return detail::defer_creation<Derived>(std::forward<Arguments>(given)...);
    }

    /// Frees the device memory now, for all copies. Afterwards `valid` is false, and other
    /// operations throw `std::invalid_argument`.
    void destroy(const execution_policy &policy)
    {
        call::perform("concurrent::destroy", policy, [](call &) {});
        m_state->destroy();
    }

    /// Whether it has not been destroyed, and its shards pass a check on their devices.
    bool valid(const execution_policy &policy) const
    {
        return call::perform("concurrent::valid", policy,
                             [&](call &work) { return m_state->is_valid(work); });
    }

    /// OpenCL C for a program of the user's own. It declares the element types, the functions of
    /// this container, and its handle under `name`. A kernel makes the handle from a
    /// `__global uint *` parameter: `name handle = {parameter};`.
    std::string source(const std::string &name) const
    {
        return m_state->capability_source() + standalone_source(m_state->get_handle(true), name);
    }

    /// The value of that parameter for each of the queue's devices. Until the container is next
    /// used in any other way, kernels may take these buffers; they must be complete by then.
    std::vector<compute::buffer> get_buffers(const execution_policy &policy)
    {
        return call::perform("concurrent::get_buffers", policy,
                             [&](call &work) { return m_state->lend(work, true); });
    }

    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(destroy, )
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(valid, const)
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(get_buffers, )

protected:
    template<class... Arguments>
    concurrent_container(const char *name, const execution_policy &policy,
                         const Arguments &...given)
    {
        m_state = call::perform(
            name, policy, [&](call &work) { return std::make_shared<State>(work, given...); });
    }

    /// Runs a member of the state in a call of its own.
    template<class Member, class... Arguments>
    auto run(const char *name, const execution_policy &policy, Member member,
             const Arguments &...given) const
    {
        return call::perform(name, policy,
                             [&](call &work) { return (*m_state.*member)(work, given...); });
    }

    std::shared_ptr<State> m_state;

    friend access;
};

/// The members of the containers that have a capacity.
template<class Derived, class State>
class bounded_container : public concurrent_container<Derived, State>
{
public:
    /// The number of elements that it is sure to take.
    std::size_t capacity() const noexcept { return this->m_state->capacity(); }

    /// The number of elements in all shards.
    std::size_t size(const execution_policy &policy) const
    {
        return this->run("concurrent::size", policy, &State::size);
    }

    /// Whether there are none.
    bool empty(const execution_policy &policy) const { return size(policy) == 0; }

    /// Whether the size has reached the capacity.
    bool full(const execution_policy &policy) const
    {
        // The capacity is read second, as a call that is still pending may change it.
        const std::size_t count = size(policy);
        return count >= capacity();
    }

    /// Removes all elements, and keeps the capacity.
    void clear(const execution_policy &policy)
    {
        this->run("concurrent::clear", policy, &State::clear);
    }

    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(size, const)
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(empty, const)
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(full, const)
    BOOST_COMPUTE_DISTRIBUTED_DETAIL_ASYNC(clear, )

protected:
    using concurrent_container<Derived, State>::concurrent_container;
};

/// A `const` container gives a kernel only the operations that change nothing.
template<class Container>
struct capturer<Container, std::enable_if_t<std::is_base_of_v<concurrent_tag, Container>>>
{
    template<class Captured>
    static std::string add(callable &target, Captured &container)
    {
        constexpr bool writable = !std::is_const_v<Captured>;
        const auto &state = access::state(container);
        return add_handle(target, state->get_handle(writable), state, writable);
    }
};

/// What an asynchronous call keeps of a captured container. It remembers whether that was `const`.
struct kept_container
{
    std::shared_ptr<container_state> state;
    bool writable;
};

template<class Container>
struct retainer<Container, std::enable_if_t<std::is_base_of_v<concurrent_tag, Container>>>
{
    template<class Captured>
    static kept_container keep(Captured &container)
    {
        return {access::state(container), !std::is_const_v<Captured>};
    }
};

template<>
struct capturer<kept_container>
{
    static std::string add(callable &target, const kept_container &kept)
    {
        return add_handle(target, kept.state->get_handle(kept.writable), kept.state, kept.writable);
    }
};

} // namespace boost::compute::distributed::detail

#endif
