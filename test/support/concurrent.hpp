// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_CONCURRENT_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_CONCURRENT_HPP

#include "data.hpp"

namespace cc = boost::compute::distributed::concurrent;

/// One device, on which a capacity is exact. Its programs are built once for all cases.
inline const dc::command_queue &one_device()
{
    static const auto *const queue = new dc::command_queue(shared_queue(1));
    return *queue;
}

/// Runs `body` on one device, and on several with either kernel family.
inline void alone_and_spread(const std::function<void(const rig &)> &body)
{
    BOOST_TEST_CONTEXT("rig: one device")
    {
        body({one_device(), "one device"});
    }
    on_both_families(body);
}

/// Enough work-items to keep the test device contending.
inline int crowd()
{
    return simulated() ? 1500 : dc::detail::is_cpu(test_device()) ? 60000 : 1500000;
}

/// The elements of a concurrent container.
template<class Container>
std::vector<typename Container::value_type> contents(const Container &container,
                                                     const dc::execution_policy &where)
{
    const auto range = container.device_range(where);
    std::vector<typename Container::value_type> host(range.size());
    dc::copy(range, host, where);
    return host;
}

template<class T>
std::vector<T> in_order(std::vector<T> values)
{
    std::sort(values.begin(), values.end());
    return values;
}

/// What `function` gives for each number below `count`.
template<class Function>
std::vector<int> results_of(int count, const Function &function, const dc::execution_policy &where)
{
    dc::vector<int> results(count, where);
    dc::transform(dc::views::iota(0, count), results, function, where);
    return to_host(results, where);
}

inline std::size_t occurrences(const std::vector<int> &values, int wanted)
{
    return static_cast<std::size_t>(std::count(values.begin(), values.end(), wanted));
}

#endif
