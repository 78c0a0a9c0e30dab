// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_ORDERS_HPP
#define BOOST_COMPUTE_DISTRIBUTED_TEST_SUPPORT_ORDERS_HPP

#include "data.hpp"

#include <algorithm>
#include <functional>
#include <vector>

template<class T, class Compare = std::less<>>
std::vector<T> sorted(std::vector<T> values, Compare compare = {})
{
    std::stable_sort(values.begin(), values.end(), compare);
    return values;
}

/// An order under which unequal numbers are equivalent, so that a loss of stability shows.
inline bool by_tens_on_host(int a, int b)
{
    return a / 10 < b / 10;
}

/// One comparator, and so one build, for `by_tens_on_host` and for several that are no order.
class switchable_order
{
public:
    enum mode
    {
        by_tens,
        always,
        not_after,
        cyclic,
        erratic
    };

    explicit switchable_order(mode chosen) : m_mode(chosen) {}

    /// Refers to this object.
    auto on_device()
    {
        int &mode = m_mode;
        BOOST_COMPUTE_CLOSURE(bool, compare, (int a, int b), (mode), {
            const uint mixed = ((uint)a * 2654435761u ^ (uint)b) * 2246822519u;
            return mode == 0   ? a / 10 < b / 10
                   : mode == 1 ? true
                   : mode == 2 ? a <= b
                   : mode == 3 ? ((uint)a + 1) % 3 == (uint)b % 3
                               : mixed >> 31;
        });
        return compare;
    }

private:
    int m_mode;
};

#endif
