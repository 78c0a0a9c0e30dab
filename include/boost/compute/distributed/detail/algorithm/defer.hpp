// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_DEFER_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_ALGORITHM_DEFER_HPP

#include <boost/compute/distributed/detail/algorithm/input.hpp>
#include <boost/compute/distributed/detail/codegen/retain.hpp>
#include <boost/compute/distributed/detail/runtime/call/call.hpp>
#include <boost/compute/distributed/future.hpp>

#include <cstddef>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

// The one mechanism behind every `_async` function.

namespace boost::compute::distributed::detail {

template<class Iterator>
struct retainer<Iterator, std::enable_if_t<is_compute_iterator<Iterator>>>
{
    static retained_iterator<Iterator> keep(const Iterator &given)
    {
        return retained_iterator(given);
    }
};

/// Contiguous host elements.
template<class Iterator, class Pointer>
struct host_span : iterator_pair<Iterator>
{
    Pointer memory;

    Pointer data() const { return memory; }
};

/// What is kept of Boost.Compute's `vector` and `array`.
template<class T>
struct buffer_span
{
    using value_type = T;

    bc::buffer buffer;
    std::size_t size;

    const bc::buffer &get_buffer() const { return buffer; }
    bc::buffer_iterator<T> begin() const { return {buffer, 0}; }
    bc::buffer_iterator<T> end() const { return {buffer, size}; }
};

template<class Range, class = void>
inline constexpr bool has_one_buffer = false;

template<class Range>
inline constexpr bool
    has_one_buffer<Range, std::void_t<decltype(std::declval<const Range &>().get_buffer())>> = true;

/// Device memory is kept alive. The user must keep host memory alive, unless it was passed as a
/// temporary.
template<class Range>
struct retainer<Range, std::enable_if_t<is_range<Range> && !has_retainer<Range>>>
{
    template<class Given>
    static decltype(auto) keep(Given &&given)
    {
        using first = iterator_t<std::remove_reference_t<Given>>;
        if constexpr (std::is_array_v<Range>) {
            return given;
        } else if constexpr (has_one_buffer<Range>) {
            return buffer_span<value_t<first>>{given.get_buffer(), given.size()};
        } else if constexpr (device_iterator<first>::value) {
            return iterator_pair<decltype(detail::retain(std::begin(given)))>{
                detail::retain(std::begin(given)), detail::retain(std::end(given))};
        } else if constexpr (!std::is_lvalue_reference_v<Given>) {
            return Range(std::forward<Given>(given));
        } else if constexpr (has_data<Range>) {
            return host_span<first, decltype(std::data(given))>{
                {std::begin(given), std::end(given)}, std::data(given)};
        } else {
            return iterator_pair<first>{std::begin(given), std::end(given)};
        }
    }
};

/// A result in terms of the iterators that the user passed.
template<class Result>
struct as_given
{
    using type = Result;
};

template<class Iterator>
struct as_given<retained_iterator<Iterator>>
{
    using type = Iterator;
};

template<class First, class Second>
struct as_given<std::pair<First, Second>>
{
    using type = std::pair<typename as_given<First>::type, typename as_given<Second>::type>;
};

/// Retains `arguments`, and has the queue's worker run `function(call, retained arguments...)`
/// after the policy's wait list and the queue's earlier calls. With `Chains`, the next call may
/// begin while this one's commands are in flight, so it must commit nothing that depends on their
/// success.
template<bool Chains = false, class Function, class... Arguments>
auto defer(const char *name, const execution_policy &policy, Function function,
           Arguments &&...arguments)
{
    using kept = std::tuple<decltype(detail::retain(std::declval<Arguments>()))...>;
    const auto apply = [](Function &body, call &work, kept &all) {
        return std::apply([&](auto &...each) { return body(work, each...); }, all);
    };
    using result =
        typename as_given<std::invoke_result_t<decltype(apply), Function &, call &, kept &>>::type;

    if (access::state(policy)) {
        refuse_recording(
            name, "it is asynchronous; record the plain call, and use the graph's run_async");
    }
    const queue_state &queue = *access::state(policy.get_queue());
    if (queue.peers) {
        queue.peers->check_use(name, true);
    }
    const auto done = std::make_shared<outcome<result>>();
    auto run = [name, policy, apply, done, body = std::move(function),
                all = std::make_shared<kept>(detail::retain(
                    std::forward<Arguments>(arguments))...)](call_chain &chain) mutable {
        const auto within = [&](call &work) { return apply(body, work, *all); };
        if (!Chains) {
            chain.finish();
        }
        if constexpr (std::is_void_v<result>) {
            call::perform(name, policy, within, Chains ? &chain : nullptr);
        } else {
            done->value.emplace(call::perform(name, policy, within, Chains ? &chain : nullptr));
        }
    };
    queue.pending->submit({policy.get_wait_list(), std::move(run), done});
    return access::make<future<result>>(done);
}

} // namespace boost::compute::distributed::detail

#endif
