// Distributed under the Boost Software License, Version 1.0.
// See LICENSE_1_0.txt or https://www.boost.org/LICENSE_1_0.txt

#ifndef BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_VALUES_HPP
#define BOOST_COMPUTE_DISTRIBUTED_DETAIL_CONTAINER_VECTOR_VECTOR_VALUES_HPP

#include <boost/compute/distributed/detail/codegen/order.hpp>
#include <boost/compute/distributed/detail/container/vector/vector_changes.hpp>
#include <boost/compute/distributed/detail/primitives/reduce/find.hpp>

#include <ostream>
#include <vector>

namespace boost::compute::distributed::detail {

// The operators that take a vector as one value. They name no queue, so they use the first
// vector's.

/// Returns `compare(call, a, b)`. Neither is empty.
template<class Compare>
bool compare_vectors(const contents &a, const contents &b, const Compare &compare)
{
    return call::perform("vector", a.elements->data->home->get(), [&](call &work) {
        return compare(work, *a.elements, readable(work, *b.elements->element, b));
    });
}

template<class T>
bool are_equal(call &work, const operand &a, const operand &b)
{
    return find_first(work, {a, b}, negated(erase_test<T, T>(bc::equal_to<T>()))) == a.size;
}

template<class T>
bool is_less(call &work, const operand &a, const operand &b)
{
    return is_lexicographically_less(work, a, b, erase_order<T, T>(default_order()));
}

template<class T>
void print_elements(std::ostream &out, const operand &all)
{
    constexpr index shown = 10;
    const bool shortens = all.size > 2 * shown;
    std::vector<index> places(shortens ? 2 * shown : all.size);
    for (index i = 0; i < places.size(); ++i) {
        places[i] = i < shown ? i : all.size - places.size() + i;
    }
    const bytes values = call::perform("vector", all.data->home->get(), [&](call &work) {
        return read_elements(work, all, places);
    });
    for (index i = 0; i < places.size(); ++i) {
        out << (i == 0                   ? ""
                : shortens && i == shown ? ", ..., "
                                         : ", ")
            << from_bytes<T>(values.substr(i * sizeof(T), sizeof(T)));
    }
}

} // namespace boost::compute::distributed::detail

#endif
